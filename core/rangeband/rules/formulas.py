"""Compiling formulas and labels against a ruleset's names. Plugins and tools use this as the core does."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from rangeband.errors import InputError, Keys, Problem
from rangeband.formula.compiler import Wanted
from rangeband.formula.formula import Formula, Template
from rangeband.formula.terms import AlreadyReported, Kind, Local, Vocabulary
from rangeband.names import quoted, suggest
from rangeband.rules.inputs import value_text
from rangeband.rules.merge import Merged

_NAME_IN_BRACES = re.compile(r"\{(\w+(?:\.\w+)*)\}")
_FORMULA_IN_BRACES = re.compile(r"\{([^{}]*)\}")
_FILLED = 100  # Characters of a value that a label shows.


class Written:
    """All that a ruleset's formulas come to: their `size`, as limits.RULE_WORK counts it, and the `names` they read."""

    def __init__(self) -> None:
        self.size = 0
        self.names: set[str] = set()


class Formulas:
    """The names that formulas may use. `rules.formulas` has the inputs, the tables, the lookups and `band`."""

    def __init__(self, vocabulary: Vocabulary, merged: Merged, written: Written) -> None:
        self._vocabulary = vocabulary
        self._merged = merged
        self._written = written

    def __contains__(self, name: str) -> bool:
        return name in self._vocabulary.names

    def with_locals(self, kinds: Mapping[str, Local]) -> "Formulas":
        """With names whose values come in `locals`. A table's member is the key `table.member` there."""
        return Formulas(self._vocabulary.with_locals(kinds), self._merged, self._written)

    def with_function(self, name: str, kind: Kind = "whole") -> "Formulas":
        """With a function of one quoted name: `name('some text')` is the key `name.some text` in `locals`."""
        functions = {**self._vocabulary.functions, name: kind}
        return Formulas(self._vocabulary._replace(functions=functions), self._merged, self._written)

    def without(self, *names: str) -> "Formulas":
        kept = {name: term for name, term in self._vocabulary.names.items() if name not in names}
        return Formulas(self._vocabulary._replace(names=kept), self._merged, self._written)

    def compile(self, text: str, wanted: Wanted, keys: Keys) -> Formula | None:
        """The formula written at `keys`, or `None` if it is empty or wrong. A mistake joins the ruleset's."""
        if not text:
            return None
        try:
            formula = Formula(text, self._vocabulary, wanted, partial(self._merged.problem, keys))
        except AlreadyReported:
            return None
        except ValueError as error:
            self._merged.complain(keys, str(error))
            return None
        self._written.size += 100 + len(text)
        self._written.names.update(formula.names)
        return formula

    def parse(self, text: str, wanted: Wanted, what: str = "formula") -> Formula:
        """A formula that is not the ruleset's, such as an event. It raises `InputError`, now or when it runs."""
        try:
            return Formula(text, self._vocabulary, wanted, partial(Problem, "", (what,)))
        except ValueError as error:
            raise InputError(f"{what} {quoted(text)}: {error}") from None

    def template(self, text: str, keys: Keys) -> Template | None:
        """Text in which each `{formula}` is filled in, as in `d{trait}!`. `None` if one is wrong."""
        parts: list[Any] = _FORMULA_IN_BRACES.split(text)
        if any(re.search("[{}]", part) for part in parts) or not all(map(str.strip, parts[1::2])):
            self._merged.complain(keys, f"{quoted(text)} needs a formula between each {{ and its }}")
            return None
        parts[1::2] = [self.compile(part, "value", keys) for part in parts[1::2]]
        return None if None in parts else Template(text, parts, self._filling)

    def label(self, text: str, keys: Keys) -> Template:
        """Text in which `{aim}` or `{weapon.cost}` is that value. Other braces are text, unless they look misspelt."""
        self._written.size += len(text) + _FILLED * text.count("{")
        parts: list[Any] = _NAME_IN_BRACES.split(text)
        parts[1::2] = [self._shown(name, keys) or f"{{{name}}}" for name in parts[1::2]]
        return Template(text, parts, self._wording)

    def _shown(self, dotted: str, keys: Keys) -> Formula | None:
        name = dotted.partition(".")[0]
        if name in self:
            return self.compile(dotted, "value", keys)
        if hint := suggest(name, self._vocabulary.names, nearness=0.85):
            self._merged.complain(keys, f"{{{name}}} is not an input.{hint}")
        return None

    def _wording(self, formula: Formula, value: Any) -> str:
        return value_text(value, self._vocabulary.units if formula.kind == "distance" else None)[:_FILLED]

    def _filling(self, formula: Formula, value: Any) -> str:
        if value is None:
            raise formula.not_given()
        return str(int(value)) if isinstance(value, bool) else self._wording(formula, value)
