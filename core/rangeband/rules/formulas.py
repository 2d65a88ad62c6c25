"""The names that a ruleset's formulas and labels may use, and compiling them with their places."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, get_args

import attrs

from rangeband.errors import Keys
from rangeband.formula.compiler import AlreadyReported, Formula, Wanted
from rangeband.formula.terms import Kind, Rows, Term, Vocabulary, shot_value
from rangeband.model import Shot
from rangeband.names import Names, suggest
from rangeband.rules.inputs import Inputs, identifier
from rangeband.rules.layers import Merged
from rangeband.rules.tables import Input
from rangeband.units import Units

_PLACE = re.compile(r"\{(\w+)\}")
_FILLED = 100  # Characters of an input that a label shows.
_KINDS: dict[str, Kind] = {
    "flag": "flag",
    "whole": "whole",
    "number": "number",
    "distance": "distance",
    "choice": "text",
    "text": "text",
}


class Formulas:
    """Compiles one ruleset's formulas. A mistake joins the ruleset's problems, so that all are found."""

    def __init__(
        self,
        merged: Merged,
        tables: Mapping[str, Any],
        types: Mapping[str, Any],
        names: Mapping[str, Collection[str]],
        inputs: Inputs,
        values: Mapping[str, Input],
        units: Units,
    ) -> None:
        self.merged = merged
        self.size = 0  # Of every rule so far, as limits.RULE_WORK counts it.
        self.named: set[str] = set()
        self._inputs = inputs
        self._fillable = {"band", *map(identifier, names.get("inputs", ())), *values}
        self._types = types
        self._rows = Rows(tables, names)
        terms = {identifier(key): Term("broken", bool) for key in names.get("inputs", ())}
        for table, wanted in types.items():
            if attrs.has(wanted):
                terms[table] = self._rows.term(wanted, _at(table))
        terms |= {name: self._term(name, spec) for name, spec in {**inputs, **values}.items()}
        self.vocabulary = Vocabulary(
            terms, Names({name: Names(rows) for name, rows in tables["lookups"].items()}), units
        )

    def with_band(self, bands: Collection[str]) -> Vocabulary:
        """The vocabulary once the shot's band is known."""
        band = Term("text", shot_value("band"), bands)
        return self.vocabulary._replace(names={**self.vocabulary.names, "band": band})

    def compile(self, text: str, keys: Keys, wanted: Wanted, vocabulary: Vocabulary) -> Formula | None:
        """The formula, or `None` if it is absent or wrong."""
        self.size += 100 + len(text) if text else 0
        try:
            formula = Formula(text, vocabulary, wanted, self.merged.problem(keys, "")) if text else None
        except AlreadyReported:
            return None
        except ValueError as error:
            self.merged.complain(keys, str(error))
            return None
        self.named.update(formula.names if formula else ())
        return formula

    def label(self, text: str, keys: Keys) -> Callable[[Shot], str]:
        """Text in which `{aim}` stands for that input. Any other braces are only text, unless they look misspelt."""
        self.size += len(text) + _FILLED * text.count("{")
        if "{" not in text:
            return lambda _: text
        for name in sorted(set(_PLACE.findall(text)) - self._fillable):
            if hint := suggest(name, self._fillable, nearness=0.85):
                self.merged.complain(keys, f"{{{name}}} is not an input.{hint}")

        def fill(found: re.Match[str], shot: Shot) -> str:
            return self._inputs.text(found[1], shot[found[1]])[:_FILLED] if found[1] in self._fillable else found[0]

        return lambda shot: _PLACE.sub(lambda found: fill(found, shot), text)

    def _term(self, name: str, spec: Input) -> Term:
        choices = Names(dict.fromkeys(spec.choices)) if spec.type == "choice" else None
        if spec.many:
            return Term("list", shot_value(name), choices)
        member = None
        if spec.table and len(row := get_args(self._types.get(spec.table))) == 2:
            member = self._rows.term(row[1], lambda scope: (spec.table, scope.shot[name])).member
        return Term(_KINDS.get(spec.type, "table"), shot_value(name), choices, member)


def _at(table: str) -> Callable[[object], Keys]:
    return lambda _: (table,)
