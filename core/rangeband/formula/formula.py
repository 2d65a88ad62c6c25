"""Formulas and text with formulas in it, ready to run: on a shot, or bound to one for a loop."""

import copy
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial
from math import inf
from typing import Any, NamedTuple

import attrs

from rangeband import limits
from rangeband.errors import InputError, Keys, Problem, RangebandError, RulesetError
from rangeband.exact import plain_marks, simplest
from rangeband.formula.compiler import Compiler, Failure, Wanted
from rangeband.formula.terms import Evaluate, Kind, Local, Scope, Vocabulary, part_term
from rangeband.model import NOTHING
from rangeband.names import quoted

Place = Callable[[str], Problem]  # Puts a message where the formula was written.

_FAILURES = (ZeroDivisionError, TypeError, AttributeError, ValueError)
_LARGEST_DENOMINATOR = 10**40


class Formula:
    """A checked formula. Making one raises `ValueError`. Running it raises an error that names its `place`.

    `names` are the shot's values that it reads, and `locals` the keys of the locals that it reads.
    """

    def __init__(self, text: str, vocabulary: Vocabulary, wanted: Wanted, place: Place) -> None:
        self.text = " ".join(plain_marks(text).split())
        self._vocabulary = vocabulary
        self._wanted = wanted
        self._place = place
        compiler = Compiler(self.text, vocabulary)
        term = compiler.formula(wanted)
        self._value = term.value
        self._finish = _finisher(term.kind, wanted)
        self.kind: Kind = term.kind
        self.choices = term.choices
        self.names = tuple(compiler.names)
        self.locals = tuple(compiler.locals)

    def __repr__(self) -> str:
        return f"<Formula {self.text}>"

    @property
    def gives(self) -> Local:
        """What `with_locals` needs, for a name that will hold this formula's value."""
        return tuple(self.choices) if self.kind == "text" and self.choices is not None else self.kind

    def __call__(self, shot: Any = NOTHING, locals: Mapping[str, Any] = NOTHING) -> Any:
        return self.run(Scope(shot, locals))

    def run(self, scope: Scope) -> Any:
        """Like a call, and `scope.used` gains the keys of the ruleset's values that were read."""
        try:
            return self._finish(self._value(scope))
        except _FAILURES as error:
            raise self._failed(error) from None

    def of_any_precision(self) -> "Formula":
        """The same, for a value that no formula goes on to read: a fraction of any length, as exact means are."""
        twin = copy.copy(self)
        twin._finish = partial(_bounded, finest=inf)
        return twin

    def bind(self, shot: Any) -> "BoundFormula":
        """Work out now each part that reads no local."""
        value, parts = self._for_binding
        scope = Scope(shot)
        fixed = tuple(_attempt(part, scope) for part in parts)
        return BoundFormula(self, fixed, tuple(scope.used), value)

    def split(self, later: Collection[str]) -> tuple[tuple["Formula", ...], "Formula"]:
        """The largest parts that read some local but none of `later`, and the formula that is left.

        That one reads each part as the local named by its `text`, which may hold the error that the part raised.
        """
        terms = Compiler(self.text, self._vocabulary).parts(later)
        parts = tuple(Formula(text, self._vocabulary, "value", self._place) for text in terms)
        for part in parts:
            part._finish = bool if part.kind == "flag" else _unchecked  # The limits hold for the whole.
        read = {**self._vocabulary.parts, **{text: part_term(text, term) for text, term in terms.items()}}
        return parts, Formula(self.text, self._vocabulary._replace(parts=read), self._wanted, self._place)

    @cached_property
    def _for_binding(self) -> tuple[Evaluate, list[Evaluate]]:
        compiler = Compiler(self.text, self._vocabulary, splits=True)
        return compiler.formula(self._wanted).value, compiler.fixed

    def not_given(self) -> RangebandError:
        """The error for a value that is needed, where the formula came to none."""
        return self._failed(TypeError())

    def _failed(self, error: Exception) -> RangebandError:
        if isinstance(error, ZeroDivisionError):
            cause = "divides by zero"
        elif isinstance(error, ValueError):
            cause = f"fails: {error}"
        else:
            cause = "needs a value that was not given: test for it with given()"
        problem = self._place(f"{quoted(self.text)} {cause}")
        return RulesetError([problem]) if problem.file else InputError(str(problem))


@attrs.frozen(cache_hash=True, repr=False)
class BoundFormula:
    """A formula that needs only its locals. Shots that agree on its fixed parts give equal ones."""

    formula: Formula
    fixed: tuple[Any, ...]
    uses: tuple[Keys, ...] = attrs.field(eq=False, repr=False)
    _value: Evaluate = attrs.field(eq=False, repr=False)

    def __call__(self, locals: Mapping[str, Any] = NOTHING) -> Any:
        try:
            return self.formula._finish(self._value(Scope(self.fixed, locals)))
        except _FAILURES as error:
            raise self.formula._failed(error) from None


Show = Callable[[Formula, Any], str]


class Template:
    """Text with formulas in it. `show` words each one's value."""

    def __init__(self, text: str, parts: Sequence[str | Formula], show: Show) -> None:
        self.text = text
        self.formulas = tuple(part for part in parts if isinstance(part, Formula))
        self.names = tuple({name: None for formula in self.formulas for name in formula.names})
        self.locals = tuple({key: None for formula in self.formulas for key in formula.locals})
        self._parts = parts
        self._show = show

    def __call__(self, shot: Any = NOTHING, locals: Mapping[str, Any] = NOTHING) -> str:
        if not self.formulas:
            return self.text
        scope = Scope(shot, locals)
        return "".join(part if isinstance(part, str) else self._show(part, part.run(scope)) for part in self._parts)

    def bind(self, shot: Any) -> "BoundTemplate":
        parts = tuple(part if isinstance(part, str) else part.bind(shot) for part in self._parts)
        return BoundTemplate(parts, self._show)


class BoundTemplate(NamedTuple):
    """A template that needs only its locals."""

    parts: tuple[str | BoundFormula, ...]
    show: Show

    @property
    def uses(self) -> tuple[Keys, ...]:
        return tuple(keys for part in self.parts if not isinstance(part, str) for keys in part.uses)

    def __call__(self, locals: Mapping[str, Any] = NOTHING) -> str:
        return "".join(part if isinstance(part, str) else self.show(part.formula, part(locals)) for part in self.parts)


def _attempt(part: Evaluate, scope: Scope) -> Any:
    try:
        return part(scope)
    except _FAILURES as error:
        return Failure(type(error), str(error))


def _finisher(kind: Kind, wanted: Wanted) -> Callable[[Any], Any]:
    if kind == "flag":
        return bool
    if wanted != "value":
        return _bounded
    # As a bare value, an input may be not given, or be one of the words that a whole number allows.
    return lambda value: value if value is None else _bounded(value)


def _unchecked(value: Any) -> Any:
    return value


def _bounded(value: Any, finest: float = _LARGEST_DENOMINATOR) -> Any:
    if type(value) is int:
        within = -limits.NUMBER <= value <= limits.NUMBER
    elif type(value) in (Fraction, bool):
        value = simplest(value)
        within = abs(value) <= limits.NUMBER and value.denominator < finest
    elif value is None:
        raise TypeError
    else:
        return value  # Not a number, or a tool's own kind, such as a distance that notes its comparisons.
    if not within:
        raise ValueError(f"it gives a number past the limit of {limits.NUMBER:,}")
    return value
