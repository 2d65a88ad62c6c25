"""Adding up a game's actions, also after somebody has edited them."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.changes import leaves, merged, nested, value_at, without
from rangeband_encounters.records import Record
from rangeband_encounters.upkeep import is_signed

_COUNTS = ("ammo", "taken")
_WORDS = ("acted", "distances", "inputs")  # These are replaced whatever they were.
_ADVICE = "An action before it has been deleted or changed"


def after(state: Mapping[str, Any], record: Record) -> dict[str, Any]:
    return merged(without(state, record.was or {}), record.changes)


def before(state: Mapping[str, Any], record: Record) -> dict[str, Any]:
    return merged(without(state, record.changes), record.was or {})


def replaced(state: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """The values in `state` that `changes` would replace."""
    return nested((keys, value_at(state, keys)) for keys, _ in leaves(changes))


def following(state: Mapping[str, Any], record: Record, place: str) -> Record:
    """The action as it goes on from `state`, which may not be the one that it was made in.

    It spends and inflicts as much as it did. If it rests on anything else that has changed, it is refused.
    """
    if record.was is None:
        return record
    was, changes = dict(leaves(record.was)), dict(leaves(record.changes))
    found = {keys: value_at(state, keys) for keys in was | changes}
    stale = [keys for keys, value in found.items() if value != was.get(keys)]
    for keys in stale:
        part = keys[2] if keys[0] == "units" and len(keys) > 2 else keys[0]
        if part in _COUNTS and not _adjusts(record, keys):
            continue
        if part == "taken" or (part == "ammo" and None not in (found[keys], was.get(keys))):
            changes[keys] = max(0, (found[keys] or 0) + changes.get(keys, 0) - was.get(keys, 0))
        elif part not in _WORDS:
            raise rb.InputError(f"{place}: rests on {'.'.join(keys)} as it no longer is. {_ADVICE}: put it back.")
    return attrs.evolve(record, was=nested(found.items()), changes=nested(changes.items())) if stale else record


def _adjusts(record: Record, keys: tuple[str, ...]) -> bool:
    """Whether an action added to a count, and did not replace it."""
    if record.command != "set":
        return record.command != "reload"
    values, name = record.inputs.get("values"), "ammo" if keys[2] == "ammo" else keys[-1]
    typed = values.items() if isinstance(values, Mapping) else ()
    return any(is_signed(value) for key, value in typed if rb.find_name(key.partition(".")[0], [name]))


def check_follows(state: Mapping[str, Any], record: Record, place: str) -> None:
    """Refuse an action of format 1, which has only new totals, if those hold more than it did itself."""
    for keys, stated, most in _past_its_result(state, record):
        raise rb.InputError(
            f"{place}: changes.{'.'.join(keys)} is {stated:,}, but this action would make it {most:,}. "
            f"{_ADVICE}: put it back, or correct that line."
        )


def _past_its_result(state: Mapping[str, Any], record: Record) -> Iterator[tuple[tuple[str, ...], int, int]]:
    by = record.inputs.get("by")
    for keys, stated in leaves(record.changes):
        was = value_at(state, keys)
        if keys == ("time",) and type(by) is int and stated != (time := (was or 0) + by):
            yield keys, stated, time
        if record.command != "attack" or len(keys) != 4:
            continue
        if keys[2] == "taken" and stated > (most := (was or 0) + record.result.get(keys[3], 0)):
            yield keys, stated, most
        if keys[2] == "ammo" and was is not None and stated < (least := was - record.result.get("ammo_used", 1)):
            yield keys, stated, least
