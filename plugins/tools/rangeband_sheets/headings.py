"""Which key of a row each of a sheet's headings stands for."""

import re
from collections.abc import Collection
from typing import NamedTuple

import rangeband as rb
from rangeband_sheets.cells import text_of
from rangeband_sheets.tables import SheetRule

_PART = re.compile(r'"([^"]*)"|([^.]+)')
_IN_BRACKETS = re.compile(r"(.+?) *[(\[]([^()\[\]]+)[)\]]")


class Heading(NamedTuple):
    keys: rb.Keys
    slot: rb.Slot | None = None
    unit: str = ""


NAME = Heading(("name",))
SKIPPED = Heading(())


class Headings:
    """The headings that a `row` may have. A ruleset's `entry` may also be like another, and have stand-ins."""

    def __init__(self, row: rb.Slot, rule: SheetRule, entry: bool) -> None:
        self._row = row
        self._rule = rule
        self._entry = entry
        self._common = row.of_type({"like": str, "stand_in": tuple[str, ...]} if entry else {})
        self._bands: Collection[str] = (row["ranges"].keys or ()) if "ranges" in (row.keys or ()) else ()

    def find(self, written: str, names: bool = True) -> Heading | None:
        """With `names` false, the names have their column already."""
        if rb.find_name(_tidy(written), self._rule.skip) is not None:
            return SKIPPED
        typed = self._renamed(written)
        if names and rb.find_name(typed, NAME.keys):
            return NAME
        if found := self._key(typed):
            return found
        noted = _IN_BRACKETS.fullmatch(typed)  # As in "Short (m)" or "Cost (points)".
        found = self.find(noted[1], names) if noted else None
        return found._replace(unit=noted[2]) if noted and found and found.slot else found

    def unknown(self, written: str) -> str:
        cause = rb.unknown("heading", self._renamed(written), [*(self._row.keys or ()), *self._bands])
        new = "declare it in [columns], or " if self._entry else ""
        return f"{cause} Either {new}give its key in rename, or list it in skip."

    def _renamed(self, written: str) -> str:
        typed = _tidy(written)
        return self._rule.rename.get(rb.find_name(typed, self._rule.rename) or typed, typed)

    def _key(self, typed: str) -> Heading | None:
        slot, parts = self._row, [quoted or plain for quoted, plain in _PART.findall(typed)]
        if rb.find_name(typed, slot.keys or ()) is None:
            if band := rb.find_name(typed, self._bands):
                parts = ["ranges", band]
            elif rb.find_name(typed, self._common.keys or ()):
                slot = self._common
        keys = []
        for part in parts:
            key = part if slot.keys is None else rb.find_name(part, slot.keys)
            if key is None:
                return None
            keys.append(key)
            slot = slot[key]
        return Heading(tuple(keys), slot, self._rule.unit) if keys else None


def _tidy(written: str) -> str:
    return " ".join(text_of(written).split())
