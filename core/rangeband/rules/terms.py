"""What a ruleset's own names mean in a formula: its inputs, the values in its tables, and its lookups."""

from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from typing import Any, Literal, get_args, get_origin

import attrs

from rangeband.dice.notation import Notation
from rangeband.errors import Keys
from rangeband.exact import exact
from rangeband.formula.lookups import Lookup, lookup_term
from rangeband.formula.terms import Kind, Scope, Term, Vocabulary, shot_value
from rangeband.model import Input
from rangeband.names import Names, identifier, match_name, quoted
from rangeband.rules.convert import Mistakes
from rangeband.rules.fields import NameIn, bare, entry_type, fields_of, mark_of
from rangeband.rules.merge import Merged
from rangeband.rules.structure import Shape

_BROKEN = Term("broken", bool)
_INPUT_KINDS: dict[str, Kind] = {
    "flag": "flag",
    "whole": "whole",
    "number": "number",
    "distance": "distance",
    "choice": "text",
    "text": "text",
    "dice": "dice",
}
_FIELD_KINDS: dict[Any, Kind] = {bool: "flag", int: "whole", Fraction: "number", str: "text", Notation: "dice"}

_Place = Callable[[Scope], Keys]


class Terms:
    """Makes the terms for one ruleset."""

    def __init__(self, shape: Shape, tables: Mapping[str, Any]) -> None:
        self._shape = shape
        self._names = shape.reading.tables
        self._tables = tables

    def vocabulary(self, inputs: Mapping[str, Input], merged: Merged) -> Vocabulary:
        terms = dict.fromkeys(map(identifier, self._names["inputs"]), _BROKEN)
        for table, wanted in self._shape.types.items():
            if attrs.has(wanted):
                terms[table] = self._value(wanted, _at(table))
        terms |= {name: self._input(name, spec) for name, spec in inputs.items()}
        lookups = Names(dict.fromkeys(self._names["lookups"], _BROKEN))
        for name, rows in self._tables["lookups"].items():
            try:
                _check_rows(rows)
                lookups[name] = lookup_term(Lookup(("lookups", name), rows))
            except ValueError as error:
                merged.complain_of(error, "lookups", name)
        return Vocabulary(terms, lookups, self._shape.units)

    def band(self, names: Collection[str]) -> Term:
        return self._choice(Term("text", shot_value("band"), names), "bands")

    def _input(self, name: str, spec: Input) -> Term:
        choices = None
        if spec.type == "choice":
            choices = self._names.get(spec.table) or Names(dict.fromkeys(spec.choices))
        if spec.many:
            return Term("list", shot_value(name), choices)
        return self._choice(Term(_INPUT_KINDS.get(spec.type, "table"), shot_value(name), choices), spec.table)

    def _choice(self, term: Term, table: str) -> Term:
        """A name of one of a table's rows, which a dot may follow."""
        row = entry_type(self._shape.types.get(table))
        if row is None:
            return term

        def member(typed: str) -> Term:
            return self._member(row, lambda scope: (table, term.value(scope)), (), typed)

        return term._replace(member=member)

    def _value(self, wanted: Any, place: _Place, steps: Keys = ()) -> Term:
        """The value, of type `wanted`, that `steps` lead to from the keys that `place` gives."""

        def value(scope: Scope) -> Any:
            keys = place(scope) + steps
            found: Any = self._tables
            if None not in keys:  # A choice that was not given has no row.
                scope.used.append(keys)
            for key in keys:
                if found is not None:
                    found = found.get(key) if isinstance(found, dict) else getattr(found, key)
            return found

        wanted = bare(wanted)
        kind, choices = self._describe(wanted)
        if steps == ("tags",):
            choices = Names({tag: None for weapon in self._tables["weapons"].values() for tag in weapon.tags})
        if kind == "table":
            return Term(kind, value, member=lambda typed: self._member(wanted, place, steps, typed))
        mark = mark_of(wanted)
        return self._choice(Term(kind, value, choices), mark.table if isinstance(mark, NameIn) else "")

    def _member(self, wanted: Any, place: _Place, steps: Keys, typed: str) -> Term:
        if attrs.has(wanted):
            field = fields_of(wanted)[match_name("key", typed, fields_of(wanted))]
            return self._value(field.type, place, (*steps, field.name))
        if get_origin(wanted) is not dict:
            raise ValueError(f"{'.'.join(steps) or 'that table'} has no {typed!r}")
        key_type, item_type = get_args(wanted)
        keys = self._describe(key_type)[1] or [typed]
        return self._value(item_type, place, (*steps, match_name("key", typed, keys)))

    def _describe(self, wanted: Any) -> tuple[Kind, Collection[str] | None]:
        wanted = bare(wanted)
        mark, inside = mark_of(wanted), get_args(wanted)
        if isinstance(mark, NameIn):
            return "text", self._names.get(mark.table, ())
        if mark == "broken":
            return "broken", None
        if mark in ("distance", "length"):
            return "distance", None
        if get_origin(wanted) is Literal:
            return ("text", inside) if isinstance(inside[0], str) else ("whole", None)
        if get_origin(wanted) is tuple:
            return "list", self._describe(inside[0])[1]
        return _FIELD_KINDS.get(wanted, "table"), None


def _at(table: str) -> _Place:
    return lambda _: (table,)


def _check_rows(lookup: Mapping[str, Any]) -> None:
    """Each row is a whole number, a name or a further lookup, and all go equally deep."""
    level: list[tuple[Keys, Any]] = [((), lookup)]
    while level and all(isinstance(row, dict) for _, row in level):
        level = [((*keys, key), inner) for keys, row in level for key, inner in row.items()]
    found = []
    for keys, row in level:
        try:
            if isinstance(row, dict):
                raise ValueError("is a further lookup, but other rows are not: make all go equally deep")
            if type(row) is int:
                exact(row)
            elif not isinstance(row, str):
                raise ValueError(f"expected a whole number, or a name in quotes, got {quoted(row)}")
        except ValueError as error:
            found.append((keys, str(error)))
    if found:
        raise Mistakes(found)
