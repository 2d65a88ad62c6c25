"""The parts of a formula: what each name means, and what kind of value it has."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from rangeband.errors import Keys, RangebandError
from rangeband.model import NOTHING
from rangeband.names import match_name
from rangeband.units import Units

Kind = Literal["flag", "whole", "number", "distance", "text", "dice", "list", "table", "broken"]
# What a local name holds: a kind of value, one of some names, or a table of further locals.
Local = Kind | tuple[str, ...] | Mapping[str, "Local"]

_LITERAL_KINDS: dict[type, Kind] = {bool: "flag", int: "whole", Fraction: "number", str: "text"}


class AlreadyReported(ValueError):
    """The formula reads something that has a mistake of its own."""


class Scope:
    """What a formula reads: a shot, local names, and a list for the ruleset's values that it used."""

    __slots__ = ("locals", "shot", "used")

    def __init__(self, shot: Any = NOTHING, locals: Mapping[str, Any] = NOTHING) -> None:
        self.shot = shot
        self.locals = locals
        self.used: list[Keys] = []


Evaluate = Callable[[Scope], Any]


class Term(NamedTuple):
    """A checked piece of a formula."""

    kind: Kind
    value: Evaluate
    choices: Collection[str] | None = None
    member: "Callable[[str], Term] | None" = None  # Gives what follows a dot.
    row: "Callable[[Term, Term], Term] | None" = None  # Given this term and a key, what square brackets choose.
    literal: Any = None  # The value, if it is written out.
    local: str = ""  # Its key among the locals.


class Vocabulary(NamedTuple):
    """The names that a formula may use. Each of `functions` reads a local that its quoted argument names.

    `parts` are pieces of a formula, by their text, that have been worked out apart and are read as locals.
    """

    names: Mapping[str, Term]
    lookups: Mapping[str, Term] = NOTHING
    units: Units | None = None
    functions: Mapping[str, Kind] = NOTHING
    parts: Mapping[str, Term] = NOTHING

    def with_locals(self, kinds: Mapping[str, Local]) -> "Vocabulary":
        added = {name: local_term(name, kind) for name, kind in kinds.items()}
        return self._replace(names={**self.names, **added})


def literal_term(value: Any) -> Term:
    return Term(_LITERAL_KINDS[type(value)], lambda _: value, literal=value)


def local_term(key: str, holds: Local) -> Term:
    def value(scope: Scope) -> Any:
        return scope.locals[key]

    if isinstance(holds, str):
        return Term(holds, value, local=key)
    if not isinstance(holds, Mapping):
        return Term("text", value, holds, local=key)

    def member(typed: str) -> Term:
        name = match_name("key", typed, holds)
        return local_term(f"{key}.{name}", holds[name])

    return Term("table", value, member=member, local=key)


def part_term(key: str, like: Term) -> Term:
    """A part that was worked out apart. If that failed, its local holds the error, which matters only now."""

    def value(scope: Scope) -> Any:
        found = scope.locals[key]
        if isinstance(found, RangebandError):
            raise found
        return found

    return Term(like.kind, value, like.choices, local=key)


def shot_value(name: str) -> Evaluate:
    return lambda scope: scope.shot[name]
