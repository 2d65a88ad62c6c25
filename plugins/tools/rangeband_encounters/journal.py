"""A game file's text: its head, the actions in order, and `[now]`, which sums them up.

The actions are the truth. `[now]` has a checksum of the whole, so that a file which nobody has edited is not parsed
again for each shot. Text is only ever added or cut, so a user's comments stay.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence
from functools import cached_property, reduce
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.changes import differences, merged
from rangeband_encounters.records import Head, Record, State, checked
from rangeband_encounters.text import comments, dotted_lines, lines

FORMAT = 1
MOST_BYTES = 20_000_000
_ACTION = "\n[[actions]]\n"
_ANY_ACTION = re.compile(r"^[ \t]*\[\[[ \t]*actions[ \t]*\]\]", re.MULTILINE)
_ANY_NOW = re.compile(r"^[ \t]*\[[ \t]*now[ \t]*\]", re.MULTILINE)
_NOW = re.compile(r'\n\[now\]\nchecksum = "(\w+)"\n')
_PREFACE = "# A rangeband encounter. Comments are kept. To correct a unit, use: rangeband encounter set\n"


@attrs.frozen(slots=False)
class Journal:
    """`body` is the text before `[now]`, and `state` is what its `count` actions add up to."""

    name: str
    head: Head
    body: str
    count: int
    state: Mapping[str, Any]

    @staticmethod
    def begin(name: str, ruleset: str, units: Mapping[str, Any], start: Mapping[str, Any]) -> "Journal":
        tables = "".join(f"\n[{rb.toml_key('units', unit)}]\n{lines(table)}" for unit, table in units.items())
        body = f"{_PREFACE}{lines({'format': FORMAT, 'ruleset': ruleset})}{tables}\n[start]\n{dotted_lines(start)}"
        return Journal(name, Head(FORMAT, ruleset, dict(units), dict(start)), body, 0, start)

    @staticmethod
    def parse(name: str, text: str) -> "Journal":
        """Raises `InputError` for a file that is damaged, or newer than this program."""
        now = _NOW.match(text, max(0, text.rfind("\n[now]\n")))
        if now is None or now[1] != _checksum(body := text[: now.start()], summary := text[now.end() :]):
            return _parse_in_full(name, text)
        first = _ANY_ACTION.search(body)
        data = _versioned(name, body[: first.start()] if first else body)
        state = rb.parse_toml(summary, name, MOST_BYTES)
        return Journal(name, checked(data, Head, name), body, state.pop("actions"), state)

    @cached_property
    def records(self) -> Sequence[Record]:
        return _records(self.name, _versioned(self.name, self.body).get("actions", []))

    @property
    def text(self) -> str:
        summary = lines({"actions": self.count}) + dotted_lines(self.state)
        text = f'{self.body}\n[now]\nchecksum = "{_checksum(self.body, summary)}"\n{summary}'
        if len(text.encode()) > MOST_BYTES:
            raise rb.LimitError(f"{self.name}: would be past the limit of {MOST_BYTES:,} bytes. Start a new game.")
        return text

    def plus(self, record: Record) -> "Journal":
        told = {name: getattr(record, name) for name in ("says", "command", "inputs", "dice", "facts", "result")}
        text = lines({key: value for key, value in told.items() if value or key == "inputs"})
        text += dotted_lines(record.changes, "changes") or "changes = {}\n"
        rb.parse_toml(_ACTION + text, f"{self.name}: the new action", MOST_BYTES)  # What is written must read back.
        state = merged(self.state, record.changes)
        return Journal(self.name, self.head, self.body + _ACTION + text, self.count + 1, state)

    def without_the_last(self) -> "Journal":
        starts = [found.start() for found in _ANY_ACTION.finditer(self.body)]
        if len(starts) != len(self.records):
            raise rb.InputError(f"{self.name}: cannot be undone unless each action has its own line [[actions]]")
        body = self.body[: starts[-1]].removesuffix("\n") + comments(self.body[starts[-1] :])
        return Journal(self.name, self.head, body, self.count - 1, _sum(self.head, self.records[:-1]))


def _checksum(body: str, summary: str) -> str:
    return hashlib.sha256(f"{body}\0{summary}".encode()).hexdigest()[:16]


def _versioned(name: str, text: str) -> dict[str, Any]:
    data = rb.parse_toml(text, name, MOST_BYTES)
    if type(version := data.get("format")) is not int or version < 1:
        raise rb.InputError(f"{name}: not a game file, as it has no format version. `encounter new` starts one.")
    if version > FORMAT:
        raise rb.InputError(f"{name}: has format {version}, which is newer than this rangeband reads ({FORMAT})")
    return data


def _records(name: str, actions: object) -> list[Record]:
    if not isinstance(actions, list):
        raise rb.InputError(f"{name}: damaged: actions: expected a list of tables")
    return [checked(each, Record, f"{name}: damaged: action {number}") for number, each in enumerate(actions, 1)]


def _sum(head: Head, records: Sequence[Record]) -> dict[str, Any]:
    return reduce(merged, (record.changes for record in records), head.start)


def _parse_in_full(name: str, text: str) -> Journal:
    data = _versioned(name, text)
    now, marks = data.pop("now", None), list(_ANY_NOW.finditer(text))
    if not isinstance(now, dict) or not marks:
        raise rb.InputError(f"{name}: damaged: it stops before its last table, [now], so its end may be lost")
    body, tail = text[: marks[-1].start()], text[marks[-1].start() :]
    first = _ANY_ACTION.search(body)
    records = _records(name, data.pop("actions", []))
    head = checked(data, Head, f"{name}: damaged")
    if rb.parse_toml(tail, name, MOST_BYTES).keys() != {"now"}:
        raise rb.InputError(f"{name}: [now] must be the last table: move what follows it")
    if _versioned(name, body[: first.start()] if first else body) != data:
        raise rb.InputError(f"{name}: every unit must come before the first action: move it up")
    checked(head.start, State, f"{name}: damaged: start")
    for number, record in enumerate(records, 1):  # Undo and replay see every state, not only the last.
        checked(record.changes, State, f"{name}: damaged: action {number}: changes")
    state = _sum(head, records)
    now.pop("checksum", None)
    for key, stated, found in differences(now, {"actions": len(records), **state}) if now else ():
        stated, found = ("nothing" if each is None else rb.toml_value(each)[:70] for each in (stated, found))
        raise rb.InputError(
            f"{name}: damaged: [now] gives {stated} for {key}, but the actions give {found}. "
            "To go by the actions, delete every line below [now]."
        )
    return Journal(name, head, body.rstrip("\n") + "\n" + comments(tail), len(records), state)
