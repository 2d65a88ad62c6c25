"""Arithmetic in a formula: exact, and with distances kept apart from bare numbers."""

import ast
import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from rangeband.formula.terms import Evaluate, Kind, Term
from rangeband.names import quoted
from rangeband.units import Units

NUMERIC = ("flag", "whole", "number", "distance")
WORDS = {"text": "a name", "dice": "dice", "list": "a list", "table": "a whole table"}
_ADVICE = {"list": ": write 'NAME' in the list", "dice": ": only a step's roll can throw them"}


def _divide(top: Any, bottom: Any) -> Any:
    if type(top) in (int, bool) and type(bottom) in (int, bool):
        return Fraction(top, bottom)
    return top / bottom


OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


def paired(apply: Callable[[Any, Any], Any], left: Term, right: Term) -> Evaluate:
    """`apply` of two terms. A written number on the right is so common that it is worth a call less."""
    first, second, written = left.value, right.value, right.literal
    if type(written) is int:
        return lambda scope: apply(first(scope), written)
    return lambda scope: apply(first(scope), second(scope))


class Numbers:
    """Checks and joins the numbers of the formula `text`. Each method raises `ValueError`."""

    def __init__(self, text: str, units: Units | None) -> None:
        self._text = text
        self._units = units
        self.a_distance = f"'5 {units.default if units else 'm'}'"

    def mistake(self, cause: str) -> ValueError:
        return ValueError(f"{quoted(self._text)} {cause}")

    def number(self, term: Term) -> Term:
        """The term as a number. Text in quotes is a distance."""
        if isinstance(term.literal, str) and self._units:
            distance = self._units.parse(term.literal)
            return Term("distance", lambda _: distance)
        if term.kind not in NUMERIC:
            raise self.mistake(f"uses {WORDS[term.kind]} where it needs a number{_ADVICE.get(term.kind, '')}")
        return term

    def is_distance(self, term: Term) -> bool:
        try:
            return self.number(term).kind == "distance" and term.literal != "0"
        except ValueError:
            return False

    def alike(self, terms: Sequence[Term]) -> tuple[Kind, list[Term]]:
        """Numbers that can be added or compared: all distances, or none. Zero needs no unit."""
        terms = [self.number(term) for term in terms]
        kinds = {term.kind for term in terms if term.literal != 0}
        if "distance" not in kinds:
            return "number" if "number" in kinds else "whole", terms
        if len(kinds) > 1:
            raise self.mistake(f"mixes a distance with a bare number: give its unit, as {self.a_distance}")
        return "distance", terms

    def arithmetic(self, op: type, left: Term, right: Term) -> Term:
        left, right = self.number(left), self.number(right)
        kind = self._kind_of(op, left, right)
        if right.literal == 0 and op in (ast.Div, ast.FloorDiv, ast.Mod):
            raise self.mistake("divides by zero")
        return Term(kind, paired(OPERATORS[op], left, right))

    def _kind_of(self, op: type, left: Term, right: Term) -> Kind:
        distances = (left.kind == "distance", right.kind == "distance")
        if op is ast.Mult and all(distances):
            raise self.mistake("multiplies two distances")
        if (op is ast.Mult and any(distances)) or (op is ast.Div and distances == (True, False)):
            return "distance"
        kind, _ = self.alike([left, right])
        if op is ast.Div:
            return "number"
        return "whole" if op is ast.FloorDiv else kind

    def call(self, name: str, arguments: Sequence[Term]) -> Term:
        kind, terms = self.alike(arguments)
        values = [term.value for term in terms]
        first = values[0]
        if name == "abs":
            return Term(kind, lambda scope: abs(first(scope)))
        if name in ("min", "max"):
            extreme: Any = min if name == "min" else max
            if len(terms) == 2:
                return Term(kind, paired(extreme, *terms))
            return Term(kind, lambda scope: extreme([value(scope) for value in values]))
        rounded = math.floor if name == "floor" else math.ceil
        if len(terms) == 2:
            return Term(kind, paired(lambda size, step: rounded(_divide(size, step)) * step, *terms))
        if kind == "distance":
            raise ValueError(f"{name}() of a distance needs the step, as in {name}(distance, {self.a_distance})")
        return Term("whole", lambda scope: rounded(first(scope)))
