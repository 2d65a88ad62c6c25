"""Working a game out again from its inputs and dice."""

from collections.abc import Iterator

import attrs

import rangeband as rb
from rangeband_encounters.entries import Record
from rangeband_encounters.flat import Flat, flat
from rangeband_encounters.history import change, differences
from rangeband_encounters.journal import Journal
from rangeband_encounters.state import State
from rangeband_encounters.stored import as_state, as_stored
from rangeband_encounters.table import Table


@attrs.frozen
class Difference:
    """An action that would not go as it did. Action 0 is the start of the game."""

    action: int
    says: str
    details: tuple[str, ...]


def replay(journal: Journal, table: Table) -> Iterator[Difference]:
    """Each action starts from the state that was recorded before it, so that one difference does not breed more."""
    stored = flat(journal.head.start)
    state = as_state(table, stored)
    if details := tuple(_of_the_start(table, state)):
        yield Difference(0, "The start of the game.", details)
    as_in_format_1 = Table(table.rules, journal.head.units, journal.name, as_format_1=True)
    for number, record in enumerate(journal.records(), 1):
        recorded = as_state(table, change(stored, record.was, record.changes))
        # An undo gives an action of format 1 its `was`, but never its working.
        is_old = record.was is None or (record.command == "attack" and not record.working)
        try:
            details = tuple(_of_an_action(as_in_format_1 if is_old else table, state, record, recorded))
        except rb.Refusal as refusal:
            details = (f"now refused: {refusal.reason}",)
        except (rb.InputError, rb.LimitError) as error:
            details = (f"cannot be played again: {error}",)
        if details:
            yield Difference(number, record.says, details)
        state = recorded


def _of_the_start(table: Table, start: State) -> Iterator[str]:
    for name in table.names:
        try:
            yield from _told(
                *(flat(unit.ammo, "units", name, "ammo") for unit in (start.units[name], table.fresh(name)))
            )
        except rb.InputError as error:
            yield str(error)


def _of_an_action(table: Table, state: State, record: Record, recorded: State) -> Iterator[str]:
    if record.command == "attack":
        aimed = table.prepare(state, record.inputs)
        after, again, _ = table.fire(state, aimed, aimed.prepared.resolve(dice=record.dice))
    else:
        after, again, _ = table.play(state, record.command, **record.inputs)
    yield from _told(flat(record.facts), flat(again.facts))
    none = dict.fromkeys(record.result | again.result, 0)
    yield from _told(flat(none | record.result), flat(none | again.result))
    # The state's differences would only follow from the result's.
    if record.result == again.result and after != recorded:
        yield from _told(_compared(table, recorded), _compared(table, after))


def _compared(table: Table, state: State) -> Flat:
    stored = as_stored(attrs.evolve(state, acted=()))
    if table.as_format_1:  # It kept its tallies and marks in other ways.
        return {keys: value for keys, value in stored.items() if keys[0] == "units" and keys[2] == "ammo"}
    return stored


def _told(before: Flat, after: Flat) -> list[str]:
    return [f"{key}: was {was}, now {now}" for key, was, now in differences(before, after)]
