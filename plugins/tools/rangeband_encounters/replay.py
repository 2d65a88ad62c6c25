"""Working a game out again from its inputs and dice."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters import history
from rangeband_encounters.changes import differences
from rangeband_encounters.journal import Journal
from rangeband_encounters.moves import Move
from rangeband_encounters.records import Record
from rangeband_encounters.state import State
from rangeband_encounters.stored import as_state, as_tables
from rangeband_encounters.table import Table


@attrs.frozen
class Difference:
    """An action that would not go as it did. Action 0 is the start of the game."""

    action: int
    says: str
    details: tuple[str, ...]


def replay(journal: Journal, table: Table) -> Iterator[Difference]:
    """Each action starts from the state that was recorded before it, so that one difference does not breed more."""
    tables = journal.head.start
    state = as_state(table, tables)
    if details := tuple(_start_details(table, state)):
        yield Difference(0, "The start of the game.", details)
    as_in_format_1 = Table(table.rules, journal.head.units, journal.name, as_format_1=True)
    for number, record in enumerate(journal.records(), 1):
        tables = history.after(tables, record)
        recorded = as_state(table, tables)
        try:
            again = _again(as_in_format_1 if _is_old(record) else table, state, record)
            details = tuple(_details(record, recorded, again))
        except rb.Refusal as refusal:
            details = (f"now refused: {refusal.reason}",)
        except (rb.InputError, rb.LimitError) as error:
            details = (f"cannot be played again: {error}",)
        if details:
            yield Difference(number, record.says, details)
        state = recorded


def _is_old(record: Record) -> bool:
    """Format 1 had no conditions, and kept its tallies and marks in other ways. An undo gives an action its `was`."""
    return record.was is None or (record.command == "attack" and not record.working)


def _start_details(table: Table, start: State) -> Iterator[str]:
    for name in table.names:
        try:
            loads = table.fresh(name).ammo
        except rb.InputError as error:
            yield str(error)
        else:
            yield from _told({"units": {name: {"ammo": start.units[name].ammo}}}, {"units": {name: {"ammo": loads}}})


def _again(table: Table, state: State, record: Record) -> Move:
    if record.command != "attack":
        return table.play(state, record.command, record.inputs)
    aimed = table.prepare(state, record.inputs)
    return table.fire(state, aimed, aimed.prepared.resolve(dice=record.dice))


def _details(record: Record, recorded: State, again: Move) -> Iterator[str]:
    yield from _told(record.facts, again.record.facts)
    none = dict.fromkeys(record.result | again.record.result, 0)
    yield from _told(none | record.result, none | again.record.result)
    if record.result == again.record.result:  # Otherwise the state's differences only follow from the result's.
        states = [state._replace(acted=()) for state in (recorded, again.state)]
        if states[0] != states[1]:
            yield from _told(*map(_rounds if _is_old(record) else as_tables, states))


def _rounds(state: State) -> dict[str, Any]:
    return {"units": {name: {"ammo": unit.ammo} for name, unit in state.units.items()}}


def _told(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    for key, *values in differences(before, after):
        was, now = ("none" if value is None else rb.toml_value(value)[:200] for value in values)
        yield f"{key}: was {was}, now {now}"
