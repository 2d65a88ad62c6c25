"""Adding up a game's actions, also after somebody has edited them. A state is here a value for each dotted key."""

from collections.abc import Mapping
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.entries import Record
from rangeband_encounters.flat import Flat, flat, nested
from rangeband_encounters.words import is_signed

_COUNTS = ("ammo", "taken")
_WORDS = ("acted", "distances", "inputs")  # These are replaced whatever they were.
_ADVICE = "An action before it has been deleted or changed"


def change(state: Flat, old: Mapping[str, Any] | None, new: Mapping[str, Any] | None) -> Flat:
    """Alter the state, and give it: the `old` values go, and the `new` ones come last."""
    coming = flat(new or {})
    for keys in flat(old or {}) | coming:
        state.pop(keys, None)
    state.update(coming)
    return state


def differences(one: Flat, other: Flat) -> list[tuple[str, str, str]]:
    """Each dotted key at which the two differ, with both values as text."""

    def shown(value: object) -> str:
        return "none" if value is None else rb.toml_value(value)[:200]

    differing = (keys for keys in one | other if one.get(keys) != other.get(keys))
    return [(".".join(keys), shown(one.get(keys)), shown(other.get(keys))) for keys in differing]


def following(state: Flat, record: Record, place: str) -> Record:
    """The action as it goes on from `state`, which may not be the one that it was made in.

    It spends and inflicts as much as it did. If it rests on anything else that has changed, it is refused.
    """
    if record.was is None:
        return record
    was, changes = flat(record.was), flat(record.changes)
    found = {keys: state.get(keys) for keys in was | changes}
    stale = [keys for keys, value in found.items() if value != was.get(keys)]
    for keys in stale:
        part = keys[2] if keys[0] == "units" and len(keys) > 2 else keys[0]
        if part in _COUNTS and not _adjusts(record, keys):
            continue
        if part == "taken" or (part == "ammo" and None not in (found[keys], was.get(keys))):
            changes[keys] = max(0, (found[keys] or 0) + changes.get(keys, 0) - was.get(keys, 0))
        elif part not in _WORDS:
            raise rb.InputError(f"{place}: rests on {'.'.join(keys)} as it no longer is. {_ADVICE}: put it back.")
    return attrs.evolve(record, was=nested(found), changes=nested(changes)) if stale else record


def _adjusts(record: Record, keys: tuple[str, ...]) -> bool:
    """Whether an action added to a count, and did not replace it."""
    if record.command != "set":
        return record.command != "reload"
    values, name = record.inputs.get("values"), "ammo" if keys[2] == "ammo" else keys[-1]
    typed = values.items() if isinstance(values, Mapping) else ()
    return any(is_signed(value) for key, value in typed if rb.find_name(key.partition(".")[0], [name]))


def check_follows(state: Flat, record: Record, place: str) -> None:
    """Refuse an action of format 1, which has only new totals, if those hold more than it did itself."""
    by, result = record.inputs.get("by"), record.result
    for keys, stated in flat(record.changes).items():
        was, own = state.get(keys, 0), stated
        part = keys[2] if record.command == "attack" and keys[0] == "units" and len(keys) == 4 else None
        if keys == ("time",) and type(by) is int:
            own = was + by
        elif part == "taken":
            own = min(stated, was + result.get(keys[3], 0))
        elif part == "ammo":
            own = max(stated, was - result.get("ammo_used", 1))
        if own != stated:
            raise rb.InputError(
                f"{place}: changes.{'.'.join(keys)} is {stated:,}, but this action would make it {own:,}. "
                f"{_ADVICE}: put it back, or correct that line."
            )
