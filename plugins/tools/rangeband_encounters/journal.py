"""A game file's text: its head, the actions in order, those undone, and `[now]`, which sums them up.

The actions are the truth. `[now]` has a checksum of the whole, so that in a file which nobody has edited only the
actions that are wanted are parsed. The rest stays as it was written, and so do a user's comments.
"""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters import entries
from rangeband_encounters.entries import ACTION, UNDONE, Record, entry, read_entry
from rangeband_encounters.flat import Flat, nested
from rangeband_encounters.history import change, following
from rangeband_encounters.text import comments, dotted_lines, lines

_PREFACE = "# A rangeband encounter. Comments are kept. To correct a unit, use: rangeband encounter set\n"


@attrs.frozen(slots=False, eq=False)
class Journal:
    """`top`, `actions` and `undone` are text. `state` is what the `count` actions add up to."""

    name: str
    top: str
    actions: str
    undone: str
    count: int
    state: Flat

    @staticmethod
    def begin(name: str, ruleset: str, units: Mapping[str, Any], start: Flat) -> "Journal":
        tables = "".join(f"\n[{rb.toml_key('units', unit)}]\n{lines(table)}" for unit, table in units.items())
        top = _PREFACE + lines({"format": entries.FORMAT, "ruleset": ruleset}) + tables
        return Journal(name, f"{top}\n[start]\n{dotted_lines(nested(start))}", "", "", 0, start)

    @property
    def head(self) -> entries.Head:
        return entries.read_head(self.name, self.top)

    @cached_property
    def text(self) -> str:
        body = entries.brought_up_to_date(self.top, []) + self.actions + self.undone
        in_order = dict(sorted(self.state.items()))  # Equal states have equal text, however they came about.
        summary = lines({"actions": self.count}) + dotted_lines(nested(in_order))
        encoded, most = body.encode(), entries.MOST_BYTES
        if len(encoded) + len(summary.encode()) > most - 100:
            raise rb.LimitError(f"{self.name}: would be past the limit of {most:,} bytes. Start a new game.")
        return f'{body}\n[now]\nchecksum = "{checksum(encoded, summary)}"\n{summary}'

    def newest_first(self) -> Iterator[Record]:
        for back, text in enumerate(entries.newest_first(self.actions)):
            yield read_entry(text, f"{self.name}: damaged: action {self.count - back}")

    def records(self, last: int | None = None) -> Sequence[Record]:
        """The actions, or the `last` so many, oldest first."""
        return list(islice(self.newest_first(), last))[::-1]

    def played_with(self, plugins: list[str]) -> "Journal":
        return attrs.evolve(self, top=entries.brought_up_to_date(self.top, plugins))

    def naming(self, ruleset: str) -> "Journal":
        journal = attrs.evolve(self, top=entries.with_ruleset(self.top, ruleset))
        if journal.head.ruleset != ruleset:
            raise rb.InputError(f"{self.name}: ruleset: expected on one line of its own, so change it by hand")
        return journal

    def plus(self, record: Record) -> "Journal":
        """With a new action, after which nothing that was undone can be redone."""
        read_entry(text := entry(record), f"{self.name}: the new action")  # What is written must read back.
        actions = self.actions + comments(self.undone) + text
        return self._with(actions, "", 1, record.was, record.changes)

    def with_the_last(self, record: Record) -> "Journal":
        """With another account of the last action."""
        last = next(entries.newest_first(self.actions))
        return attrs.evolve(self, actions=self.actions[: -len(last)] + entry(record, replacing=last))

    def undo(self) -> tuple["Journal", Record]:
        """Without the last action, which must have its `was`."""
        last, record = next(entries.newest_first(self.actions)), next(self.newest_first())
        undone = last.replace(ACTION, UNDONE, 1) + self.undone
        return self._with(self.actions[: -len(last)], undone, -1, record.changes, record.was), record

    def redo(self) -> tuple["Journal", Record]:
        if not self.undone:
            raise rb.InputError(f"{self.name}: there is nothing to redo")
        first = UNDONE + self.undone[len(UNDONE) :].partition(UNDONE)[0]
        stored = read_entry(first, place := f"{self.name}: damaged: the action to redo")
        record = following(self.state, stored, place)
        text = first.replace(UNDONE, ACTION, 1) if record is stored else entry(record, replacing=first)
        return self._with(self.actions + text, self.undone[len(first) :], 1, record.was, record.changes), record

    def _with(self, actions: str, undone: str, more: int, old: Any, new: Any) -> "Journal":
        return Journal(self.name, self.top, actions, undone, self.count + more, change(dict(self.state), old, new))


def checksum(body: bytes, summary: str) -> str:
    return f"{zlib.crc32(summary.encode(), zlib.crc32(body)):08x}"
