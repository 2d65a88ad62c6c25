"""Actions from format 1, which stay in a game as they were written. What they lack is found when it is needed."""

import re
from collections.abc import Iterator, Mapping
from functools import reduce
from itertools import islice, takewhile
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters import history
from rangeband_encounters.changes import leaves, nested, value_at
from rangeband_encounters.entries import ACTION
from rangeband_encounters.journal import Journal
from rangeband_encounters.records import Record

_ACTIONS_IN_A_TURN = 200  # As far back as it looks for who has acted.
_AS_WRITTEN = re.compile(r'\nchanges(?: = \{\}|(?:\.[\w-]+|\."[\w-]*[^\w"\n-][^"\n]*")+ = [^{])', re.ASCII)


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
    return attrs.evolve(noted, state={**journal.state, "acted": acted})


def _acted(journal: Journal, newest_first: Iterator[Record]) -> list[str]:
    turn = takewhile(lambda record: record.command != "advance", islice(newest_first, _ACTIONS_IN_A_TURN))
    typed = [record.inputs.get("shooter", record.inputs.get("unit")) for record in turn if record.command != "set"]
    found = (rb.find_name(str(name), journal.head.units) for name in reversed(typed))
    return list(dict.fromkeys(filter(None, found)))


def ready_to_undo(journal: Journal) -> Journal:
    """The last action with the values that it replaced."""
    last = next(journal.newest_first())
    if last.was is not None:
        return journal
    earlier = journal.actions[: journal.actions.rfind(ACTION)]
    if len(_AS_WRITTEN.findall(earlier)) == earlier.count("changes"):
        was = nested((keys, _last_written(earlier, keys, journal.head.start)) for keys, _ in leaves(last.changes))
    else:  # Somebody has laid the changes out in another way, so all must be parsed.
        was = history.replaced(reduce(history.after, journal.records()[:-1], journal.head.start), last.changes)
    if acted := _acted(journal, islice(journal.newest_first(), 1, None)):
        was["acted"] = acted
    return journal.with_the_last(attrs.evolve(last, was=was))


def _last_written(actions: str, keys: tuple[str, ...], start: Mapping[str, Any]) -> Any:
    lead = f"\n{rb.toml_key('changes', *keys)} = "
    if (found := actions.rfind(lead)) < 0:
        return value_at(start, keys)
    text = actions[actions.rfind(ACTION, 0, found) : found] + actions[found:].partition(ACTION)[0]
    return value_at(rb.parse_toml(text, "an earlier action")["actions"][0]["changes"], keys)
