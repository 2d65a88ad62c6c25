"""Conditions in a formula: comparing, joining and choosing."""

import ast
import operator
from collections.abc import Callable, Sequence
from typing import Any

from rangeband.dice.notation import Notation
from rangeband.formula.numbers import NUMERIC, Numbers, paired
from rangeband.formula.terms import Evaluate, Kind, Scope, Term
from rangeband.names import match_name

_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_UNTRUE = ("none", "", "no", "false", "off")  # A choice that a condition reads as false.

Side = Term | list[Term]


def truth(term: Term) -> Evaluate:
    if isinstance(term.literal, str):
        raise ValueError(f"{term.literal!r} alone is always true: compare it with something, or use `in`")
    if term.kind == "table" and term.local:
        raise ValueError(f"{term.local} is a whole table: say which of its values, as in {term.local}.KEY")
    value = term.value
    if term.kind == "text":
        return lambda scope: str(value(scope)).lower() not in _UNTRUE
    if term.kind == "dice":
        return lambda scope: str(value(scope)) not in ("None", "0")
    return value


def joined(conditions: Sequence[Evaluate], either: bool = False) -> Evaluate:
    """All of the conditions, or `either` of them. As in Python, the first that decides it is the last to run."""

    def holds(scope: Scope) -> bool:
        for condition in conditions:
            if bool(condition(scope)) is either:
                return either
        return not either

    return conditions[0] if len(conditions) == 1 else holds


class Conditions:
    """Checks and builds one formula's comparisons. Each method raises `ValueError`."""

    def __init__(self, numbers: Numbers) -> None:
        self._numbers = numbers
        self._mistake = numbers.mistake

    def comparison(self, left: Side, op: ast.cmpop, right: Side) -> Evaluate:
        if isinstance(left, Term) and isinstance(op, ast.In | ast.NotIn):
            holds = self._membership(left, right)
            return holds if isinstance(op, ast.In) else lambda scope: not holds(scope)
        if isinstance(left, list) or isinstance(right, list) or type(op) not in _COMPARISONS:
            raise self._mistake("cannot be read: compare with == != < <= > >=, or use `in`")
        compare = _COMPARISONS[type(op)]
        for side in (left, right):
            if side.kind == "text" and side.literal is None:
                return self._compare_names(compare, self._choice(left, side), self._choice(right, side), side)
        if {left.kind, right.kind} == {"flag", "text"}:
            raise self._mistake("compares a flag with text: write the flag's name alone")
        return paired(compare, *self._numbers.alike([left, right])[1])

    def choose(self, holds: Evaluate, yes: Term, no: Term) -> Term:
        """`yes if holds else no`, between numbers, names or dice."""
        sides, choices = [yes, no], None
        kind: Kind
        kinds = {yes.kind, no.kind}
        if "dice" in kinds:
            kind, sides = "dice", [self._dice(side) for side in sides]
        elif kinds == {"text"} and not any(map(self._numbers.is_distance, sides)):
            kind, choices = "text", _choices_of(sides)
        elif kinds == {"flag"}:
            kind = "flag"
        else:
            kind, sides = self._numbers.alike(sides)
        first, second = sides[0].value, sides[1].value
        return Term(kind, lambda scope: first(scope) if holds(scope) else second(scope), choices)

    def _dice(self, term: Term) -> Term:
        if term.kind == "dice":
            return term
        if term.literal is not None:
            Notation.parse(str(term.literal))
        elif term.kind not in ("whole", "text"):
            raise self._mistake("chooses between dice and something else")
        return Term("dice", lambda scope: Notation.parse(str(term.value(scope))))

    def _compare_names(self, compare: Callable[..., bool], first: Evaluate, second: Evaluate, named: Term) -> Evaluate:
        if compare in (operator.eq, operator.ne):
            return lambda scope: compare(first(scope), second(scope))
        if not named.choices:
            raise self._mistake("puts text in order: use == or !=")
        # Choices compare in the order that they are listed: band >= 'long'.
        rank = {choice: place for place, choice in enumerate(named.choices)}.get
        return lambda scope: compare(rank(first(scope), -1), rank(second(scope), -1))

    def _membership(self, item: Term, among: Side) -> Evaluate:
        if isinstance(among, list):
            return joined([self.comparison(item, ast.Eq(), each) for each in among], either=True)
        if isinstance(among.literal, str):
            return self.comparison(item, ast.Eq(), among)
        if among.kind != "list":
            raise self._mistake("needs a list after `in`")
        is_number = item.kind in NUMERIC and among.choices is None
        wanted, held = item.value if is_number else self._choice(item, among), among.value
        return lambda scope: wanted(scope) in (held(scope) or ())

    def _choice(self, term: Term, among: Term) -> Evaluate:
        if term.literal is None:
            if term.kind != "text":
                raise self._mistake(f"compares a name with a {term.kind}")
            return term.value
        typed = str(term.literal)
        if among.choices is not None and not among.choices:
            raise ValueError(f"{typed!r} is never in that list: no entry has it")
        choice = typed if among.choices is None else match_name("choice", typed, among.choices)
        return lambda _: choice


def _choices_of(terms: Sequence[Term]) -> tuple[str, ...] | None:
    """Every name that one of the terms may give, if that is known."""
    names: dict[str, None] = {}
    for term in terms:
        own = term.choices if term.literal is None else [term.literal]
        if own is None:
            return None
        names |= dict.fromkeys(own)
    return tuple(names)
