"""From a game's text to its journal: at a glance while its checksum holds, and otherwise checking it all."""

import re
from collections.abc import Mapping
from typing import Any

import rangeband as rb
from rangeband_encounters import format_1, history
from rangeband_encounters.entries import ACTION, MOST_BYTES, UNDONE, Record, entry, read_head, versioned
from rangeband_encounters.flat import Flat, flat, nested
from rangeband_encounters.journal import Journal, checksum
from rangeband_encounters.state import State
from rangeband_encounters.text import comments
from rangeband_encounters.values import storable, structured

_ANY_HEADER = re.compile(r"^[ \t]*\[\[[ \t]*(actions|undone)[ \t]*\]\]", re.MULTILINE)
_ANY_NOW = re.compile(r"^[ \t]*\[[ \t]*now[ \t]*\]", re.MULTILINE)
_NOW = re.compile(r'\n\[now\]\nchecksum = "(\w+)"\n')


def read_journal(name: str, text: str) -> Journal:
    """Raises `InputError` for a file that is damaged, or newer than this program."""
    journal = _at_a_glance(name, text) or _in_full(name, text.removeprefix("\ufeff").replace("\r\n", "\n"))
    return format_1.with_who_has_acted(journal) if journal.head.format == 1 else journal


def _at_a_glance(name: str, text: str) -> Journal | None:
    if (now := _NOW.match(text, max(0, text.rfind("\n[now]\n")))) is None:
        return None
    body, summary, is_old = text[: now.start()], text[now.end() :], len(now[1]) > 8
    if now[1] != (format_1.checksum if is_old else checksum)(body.encode(errors="replace"), summary):
        return None
    state = flat(rb.parse_toml(summary, name, MOST_BYTES))
    journal = Journal(name, *_parts(body), state.pop(("actions",)), state)
    # Format 1 kept a header as somebody had spaced it.
    return None if is_old and body.count(ACTION) != journal.count else journal


def _parts(body: str) -> tuple[str, str, str]:
    """The head, the actions, and those undone."""
    last = body.rfind(ACTION)
    undone = body.find(UNDONE, max(last, 0))
    end = len(body) if undone < 0 else undone
    first = end if last < 0 else body.find(ACTION)
    return body[:first], body[first:end], body[end:]


def _in_full(name: str, text: str) -> Journal:
    data = versioned(name, text)
    now, marks = data.pop("now", None), list(_ANY_NOW.finditer(text))
    if not isinstance(now, dict) or not marks:
        raise rb.InputError(f"{name}: damaged: it stops before its last table, [now], so its end may be lost")
    body, tail = text[: marks[-1].start()], text[marks[-1].start() :]
    if rb.parse_toml(tail, name, MOST_BYTES).keys() != {"now"}:
        raise rb.InputError(f"{name}: [now] must be the last table: move what follows it")
    top, actions, undone = _parts(_ANY_HEADER.sub(r"[[\1]]", body).rstrip("\n") + "\n" + comments(tail))
    entries = [ACTION + each for each in actions.split(ACTION)[1:]]
    records = _records(data.pop("actions", []), len(entries), f"{name}: damaged: action")
    _records(data.pop("undone", []), undone.count(UNDONE), f"{name}: damaged: undone action")
    if versioned(name, top) != data:
        raise rb.InputError(f"{name}: every unit must come before the first action: move it up")
    state = flat(start := read_head(name, top).start)
    _check_state(start, f"{name}: damaged: start")
    for index, stored in enumerate(records):
        place = f"{name}: damaged: action {index + 1}"
        if stored.was is None and index and records[index - 1].was is not None:  # It cannot be from format 1.
            raise rb.InputError(f"{place}: was: is missing, so it could not be undone: put those lines back")
        if not now and stored.was is None:
            history.check_follows(state, stored, place)
        if (record := history.following(state, stored, place)) is not stored:
            entries[index] = entry(record, replacing=entries[index])
        history.change(state, record.was, record.changes)
    state = flat(nested(state))  # Format 1 could put a table where a value had been.
    _check_summary(name, now, state | {("actions",): len(records)})
    return Journal(name, top, "".join(entries), undone, len(records), state)


def _records(tables: object, headers: int, place: str) -> list[Record]:
    if not isinstance(tables, list) or len(tables) != headers:
        raise rb.InputError(f"{place}s: expected each under a line of its own, and those undone after the rest")
    records = [structured(each, Record, f"{place} {number}") for number, each in enumerate(tables, 1)]
    for number, record in enumerate(records, 1):  # Undo and replay see every state, not only the last.
        for key in ("changes", "was"):
            _check_state(getattr(record, key) or {}, f"{place} {number}: {key}")
    return records


def _check_state(tables: Mapping[str, Any], place: str) -> None:
    structured(tables, State, place)
    try:
        storable(tables)
    except rb.InputError as error:
        raise rb.InputError(f"{place}: {error}") from None


def _check_summary(name: str, now: Mapping[str, Any], summed: Flat) -> None:
    stated = flat({key: value for key, value in now.items() if key != "checksum"})
    for key, given, found in history.differences(stated, summed) if stated else ():
        raise rb.InputError(
            f"{name}: damaged: [now] gives {given} for {key}, but the actions give {found}. "
            "To go by the actions, delete every line below [now]."
        )
