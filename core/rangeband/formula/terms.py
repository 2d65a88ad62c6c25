"""The parts of a formula: what each name means, and what kind of value it has."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import attrs

from rangeband.errors import Keys
from rangeband.model import NOTHING
from rangeband.names import Names, match_name
from rangeband.rules.convert import Between, NameIn
from rangeband.units import Units

Kind = Literal["flag", "whole", "number", "distance", "text", "list", "table", "broken"]


class Scope:
    """What a formula reads: a shot, local names, and a list for the ruleset's values that it used."""

    __slots__ = ("locals", "shot", "used")

    def __init__(self, shot: Any = NOTHING) -> None:
        self.shot = shot
        self.locals: dict[str, Any] = {}
        self.used: list[Keys] = []


class Term(NamedTuple):
    """A checked piece of a formula. `member` gives what follows a dot, and `literal` is a written value."""

    kind: Kind
    value: Callable[[Scope], Any]
    choices: Collection[str] | None = None
    member: "Callable[[str], Term] | None" = None
    literal: Any = None


class Vocabulary(NamedTuple):
    """The names that a formula may use."""

    names: Mapping[str, Term]
    lookups: Mapping[str, Mapping[str, int]] = NOTHING
    units: Units | None = None

    def with_locals(self, kinds: Mapping[str, Kind]) -> "Vocabulary":
        def local(name: str) -> Callable[[Scope], Any]:
            return lambda scope: scope.locals[name]

        added = {name: Term(kind, local(name)) for name, kind in kinds.items()}
        return self._replace(names={**self.names, **added})


def shot_value(name: str) -> Callable[[Scope], Any]:
    return lambda scope: scope.shot[name]


class Rows:
    """Terms for the values in a ruleset's tables, such as `weapon.ranges.long` and `settings.x`."""

    def __init__(self, tables: Mapping[str, Any], names: Mapping[str, Collection[str]]) -> None:
        self._tables = tables
        self._names = names

    def term(self, wanted: Any, place: Callable[[Scope], Keys], steps: Keys = ()) -> Term:
        """The value, of type `wanted`, that `steps` lead to from the keys that `place` gives."""

        def value(scope: Scope) -> Any:
            keys = place(scope) + steps
            found: Any = self._tables
            scope.used.append(keys)
            for key in keys:
                if found is not None:
                    found = found.get(key) if isinstance(found, Mapping) else getattr(found, key)
            return found

        def member(typed: str) -> Term:
            if attrs.has(wanted):
                fields = attrs.fields_dict(attrs.resolve_types(wanted))
                name = match_name("key", typed, fields)
                return self.term(fields[name].type, place, (*steps, name))
            if get_origin(wanted) is not dict:
                raise ValueError(f"{'.'.join(steps)} has no {typed!r}")
            key_type, item_type = get_args(wanted)
            keys = self._describe(key_type)[1] or [typed]
            return self.term(item_type, place, (*steps, match_name("key", typed, keys)))

        if get_origin(wanted) in (Union, UnionType):
            wanted = next(option for option in get_args(wanted) if option is not NoneType)
        kind, choices = self._describe(wanted)
        if steps == ("tags",):
            choices = self._tags
        return Term(kind, value, choices, member if kind == "table" else None)

    @cached_property
    def _tags(self) -> Collection[str]:
        return Names({tag: None for weapon in self._tables["weapons"].values() for tag in weapon.tags})

    def _describe(self, wanted: Any) -> tuple[Kind, Collection[str] | None]:
        origin, inside = get_origin(wanted), get_args(wanted)
        if origin is Annotated:
            if isinstance(inside[1], Between):
                return self._describe(inside[0])
            if isinstance(inside[1], NameIn):
                return "text", self._names.get(inside[1].table, ())
            return "distance" if inside[1] in ("distance", "length") else "table", None
        if origin is Literal:
            return "text", inside
        if origin is tuple:
            return "list", self._describe(inside[0])[1]
        plain: dict[Any, Kind] = {bool: "flag", int: "whole", Fraction: "number", str: "text"}
        return plain.get(wanted, "table"), None
