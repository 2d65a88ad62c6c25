"""Which key of a row each of a sheet's headings stands for."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, get_args

import attrs

from rangeband.dice.notation import Notation
from rangeband.errors import Keys
from rangeband.names import find_name, listed, quoted, suggest
from rangeband.rules.fields import NameIn, bare, entry_type, fields_of, mark_of
from rangeband.rules.scalars import Reading
from rangeband.rules.sheets.cells import holds_distances, text_of
from rangeband.rules.tables import SheetRule

_PART = re.compile(r'"([^"]*)"|([^.]+)')
_IN_BRACKETS = re.compile(r"(.+?) *[(\[]([^()\[\]]+)[)\]]")
_OF_ANY_ENTRY = {"like": str, "stand_in": tuple[str, ...]}


class Heading(NamedTuple):
    keys: Keys
    wanted: Any
    unit: str = ""


NAME = Heading(("name",), None)
SKIPPED = Heading((), None)


class Headings:
    """The headings for rows of the type `row`, which may instead be a mapping from each key to its type."""

    def __init__(self, row: Any, rule: SheetRule, reading: Reading) -> None:
        self._row = row
        self._rule = rule
        self._reading = reading

    def find(self, written: str, names: bool = True) -> Heading | None:
        """With `names` false, the names have their column already."""
        typed = " ".join(text_of(written).split())
        if find_name(typed, self._rule.skip) is not None:
            return SKIPPED
        typed = self._rule.rename.get(find_name(typed, self._rule.rename) or typed, typed)
        if names and find_name(typed, NAME.keys):
            return NAME
        if found := self._key(typed):
            return found._replace(unit=self._rule.unit)
        noted = _IN_BRACKETS.fullmatch(typed)  # As in "Short (m)" or "Cost (points)".
        found = self.find(noted[1], names) if noted else None
        return found._replace(unit=noted[2]) if noted and found and holds_distances(found.wanted) else found

    def unknown(self, written: str) -> str:
        known = [*(self._known(self._row) or ()), *self._bands()]
        typed = self._rule.rename.get(find_name(written, self._rule.rename) or written, written)
        new = "" if isinstance(self._row, Mapping) else "declare it in [columns], or "
        return (
            f"unknown heading {quoted(typed)}.{suggest(typed, known)} Either {new}give its key in rename, "
            f"or list it in skip. Known: {listed(known)}."
        )

    def _key(self, typed: str) -> Heading | None:
        keys, wanted = [], self._row
        parts = [quoted_part or plain for quoted_part, plain in _PART.findall(typed)]
        known = self._known(wanted)
        if find_name(typed, known or ()) is None:
            if band := find_name(typed, self._bands()):
                parts = ["ranges", band]
            elif not isinstance(wanted, Mapping) and (key := find_name(typed, _OF_ANY_ENTRY)):
                return Heading((key,), _OF_ANY_ENTRY[key])
        for part in parts:
            known = self._known(wanted)
            key = part if known is None else find_name(part, known)
            if key is None:
                return None
            keys.append(key)
            wanted = _type_at(wanted, key)
        return Heading(tuple(keys), wanted) if keys else None

    def _bands(self) -> Collection[str]:
        return self._reading.tables["bands"] if "ranges" in (self._known(self._row) or ()) else ()

    def _known(self, wanted: Any) -> Collection[str] | None:
        """The keys that a value of this type has, or `None` if it may have any."""
        if isinstance(wanted, Mapping):
            return wanted
        wanted = bare(wanted)
        if entry_type(wanted):
            mark = mark_of(get_args(wanted)[0])
            return self._reading.tables["bands"] if mark == NameIn("bands") else None
        if attrs.has(wanted) and wanted is not Notation:
            return fields_of(wanted)
        return None if wanted is Any else ()


def _type_at(wanted: Any, key: str) -> Any:
    if isinstance(wanted, Mapping):
        return wanted[key]
    wanted = bare(wanted)
    if attrs.has(wanted):
        return fields_of(wanted)[key].type
    return entry_type(wanted) or Any
