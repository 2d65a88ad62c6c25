"""Actions from format 1, which stay in a game as they were written. What they lack is found when it is needed."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

import attrs

import rangeband as rb
from rangeband_encounters.entries import Record, newest_first, read_entry
from rangeband_encounters.flat import Flat, flat, nested
from rangeband_encounters.journal import Journal

_ACTIONS_IN_A_TURN = 200  # As far back as it looks for who has acted.
_AS_WRITTEN = r'\nchanges(?: = \{\}|(?:\.[\w-]+|\."[\w-]*[^\w"\n-][^"\n]*")+ = [^{])'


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
    was = _before_the_last(journal, [keys for keys in flat(last.changes) if keys != ("acted",)])
    was["acted",] = _acted(journal, islice(journal.newest_first(), 1, None)) or None
    return journal.with_the_last(attrs.evolve(last, was=nested(was)))


def _before_the_last(journal: Journal, wanted: list[tuple[str, ...]]) -> Flat:
    """Only the actions that have those keys' lines are parsed, unless somebody has laid the changes out otherwise."""
    start, actions = flat(journal.head.start), journal.actions
    as_written = len(re.findall(_AS_WRITTEN, actions, re.ASCII)) == actions.lower().count("changes")
    was = {keys: start.get(keys) for keys in wanted}
    for keys in wanted:
        line = f"\n{rb.toml_key('changes', *keys)} = " if as_written else ""
        for text in (text for text in islice(newest_first(actions), 1, None) if line in text):
            if keys in (changes := flat(read_entry(text, f"{journal.name}: damaged: an earlier action").changes)):
                was[keys] = changes[keys]
                break
    return was
