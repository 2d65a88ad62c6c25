"""Actions from format 1, which stay in a game as they were written. What they lack is found when it is needed."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.entries import Record, newest_first, read_entry
from rangeband_encounters.journal import Journal
from rangeband_encounters.text import flat, nested

_ACTIONS_IN_A_TURN = 200  # As far back as it looks for who has acted.


def checksum(body: bytes, summary: str) -> str:
    import hashlib

    return hashlib.sha256(b"\0".join((body, summary.encode()))).hexdigest()[:16]


def with_who_has_acted(journal: Journal) -> Journal:
    """The last action notes who has acted since the clock moved, as a newer one would have."""
    last = next(journal.newest_first(), None)
    if last is None or last.was is not None or "acted" in last.changes:
        return journal
    if not (acted := _acted(journal, journal.newest_first())):
        return journal
    noted = journal.with_the_last(attrs.evolve(last, changes={**last.changes, "acted": acted}))
    return attrs.evolve(noted, state={**journal.state, ("acted",): acted})


def _acted(journal: Journal, records: Iterator[Record]) -> list[str]:
    turn = takewhile(lambda record: record.command != "advance", islice(records, _ACTIONS_IN_A_TURN))
    typed = [record.inputs.get("shooter", record.inputs.get("unit")) for record in turn if record.command != "set"]
    found = (rb.find_name(str(name), journal.head.units) for name in reversed(typed))
    return list(dict.fromkeys(filter(None, found)))


def ready_to_undo(journal: Journal) -> Journal:
    """The last action with the values that it replaced."""
    last = next(journal.newest_first())
    if last.was is not None:
        return journal
    was = {keys: _before_the_last(journal, keys) for keys in flat(last.changes) if keys != ("acted",)}
    was["acted",] = _acted(journal, islice(journal.newest_first(), 1, None)) or None
    return journal.with_the_last(attrs.evolve(last, was=nested(was)))


def _before_the_last(journal: Journal, keys: tuple[str, ...]) -> Any:
    for text in islice(newest_first(journal.actions), 1, None):
        # Parsing is slow, and an action can have changed only what its text names, or spells with escapes.
        if all(key in text for key in reversed(keys)) or "\\" in text:
            changes = flat(read_entry(text, f"{journal.name}: damaged: an earlier action").changes)
            if keys in changes:
                return changes[keys]
    return flat(journal.head.start).get(keys)
