"""Working a game out again from its inputs and dice."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters import attacks
from rangeband_encounters.changes import differences, leaves, merged
from rangeband_encounters.journal import Journal
from rangeband_encounters.records import Record
from rangeband_encounters.table import Table
from rangeband_encounters.upkeep import UPKEEP


@attrs.frozen
class Difference:
    """An action that would not go as it did. Action 0 is the start of the game."""

    action: int
    says: str
    details: tuple[str, ...]


def replay(journal: Journal, table: Table) -> Iterator[Difference]:
    """Each action starts from the state that was recorded before it, so that one difference does not breed more."""
    state = journal.head.start
    if details := tuple(_start_details(table, state)):
        yield Difference(0, "The start of the game.", details)
    for number, record in enumerate(journal.records, 1):
        try:
            details = tuple(_details(state, record, _again(table, state, record)))
        except rb.Refusal as refusal:
            details = (f"now refused: {refusal.reason}",)
        except (rb.InputError, rb.LimitError) as error:
            details = (f"cannot be played again: {error}",)
        if details:
            yield Difference(number, record.says, details)
        state = merged(state, record.changes)


def _start_details(table: Table, start: Mapping[str, Any]) -> Iterator[str]:
    game = table.game({})
    for name in game.names:
        try:
            game.unit(name)
        except rb.InputError as error:
            yield str(error)
    # A unit or a weapon that was added since is no difference.
    yield from (_told(key, was, now) for key, was, now in differences(start, game.changes()) if was is not None)


def _again(table: Table, state: Mapping[str, Any], record: Record) -> Record:
    game = table.game(state)
    if record.command != "attack":
        return UPKEEP[record.command](game, table.tracker, record.inputs)
    aimed = attacks.aim(game, table.tracker, record.inputs)
    return attacks.record(game, table.tracker, aimed, aimed.prepared.resolve(dice=record.dice))[0]


def _details(state: Mapping[str, Any], recorded: Record, again: Record) -> Iterator[str]:
    for key, was, now in differences(recorded.facts, again.facts):
        yield _told(key, was, now)
    for key, was, now in differences(recorded.result, again.result):
        yield _told(key, was or 0, now or 0)
    if recorded.result == again.result and recorded.changes != again.changes:  # Otherwise they only follow from it.
        before = {".".join(keys): value for keys, value in leaves(state)}
        for key, *values in differences(recorded.changes, again.changes):
            yield _told(key, *(before.get(key) if value is None else value for value in values))


def _told(key: str, was: Any, now: Any) -> str:
    was, now = ("none" if value is None else rb.toml_value(value)[:200] for value in (was, now))
    return f"{key}: was {was}, now {now}"
