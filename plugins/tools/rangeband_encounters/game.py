"""A game as a document: text in and text out, with no file. Each action gives a new `Game`."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import PurePath
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters import format_1, telling
from rangeband_encounters.aimed import Aimed
from rangeband_encounters.entries import Record, read_head
from rangeband_encounters.flat import nested
from rangeband_encounters.journal import Journal
from rangeband_encounters.orders import filled_in, orders
from rangeband_encounters.reading import read_journal
from rangeband_encounters.replay import Difference, replay
from rangeband_encounters.state import State
from rangeband_encounters.status import status
from rangeband_encounters.stored import as_state, as_stored, check_nobody_is_lost
from rangeband_encounters.table import Move, Table
from rangeband_encounters.values import storable
from rangeband_rosters import Roster


@attrs.frozen(slots=False, eq=False)
class Game:
    """`record` is the action that was made, undone or redone to give this game, and `remarks` say more of it."""

    rules: rb.Ruleset
    journal: Journal
    record: Record | None = None
    remarks: Sequence[str] = ()

    @staticmethod
    def start(roster: Roster, ruleset: str | None = None, name: str = "game.toml") -> "Game":
        """A new game, with a copy of the roster's units. Its text names the rules as `ruleset`."""
        start = as_stored(Table.of(roster).start())
        journal = Journal.begin(name, ruleset or roster.rules.name, storable(roster.tables), start)
        return Game(roster.rules, journal.played_with(_loose_plugins(roster.rules)))

    @staticmethod
    def parse(text: str, rules: rb.Ruleset, name: str = "game.toml") -> "Game":
        """Errors call the text `name`. Its `ruleset` says which rules it asks for."""
        return Game(rules, read_journal(name, text))

    @property
    def text(self) -> str:
        return self.journal.text

    @property
    def ruleset(self) -> str:
        """The rules as the text names them."""
        return self.journal.head.ruleset

    @property
    def actions(self) -> int:
        return self.journal.count

    @cached_property
    def table(self) -> Table:
        return _table(self.rules, self.journal.name, self.journal.top)

    @cached_property
    def state(self) -> State:
        check_nobody_is_lost(self.table, self.journal.state)
        return as_state(self.table, self.journal.state)

    def status(self) -> dict[str, Any]:
        """How the game stands, as `encounter status --json` prints it."""
        counts = {"actions": self.journal.count, "can_redo": bool(self.journal.undone)}
        return {**storable(self.state.marks), **counts, **status(self.table, self.state)}

    def places(self) -> dict[str, rb.Point]:
        """Where each unit that is on the map stands. `set` moves one, by its input `at`."""
        units = (self.table.if_sound(name, own) for name, own in self.state.units.items())
        placed = {unit.name: unit.inputs["at"] for unit in units if unit and "at" in unit.inputs}
        return {name: self.rules.inputs.read({"at": at})["at"] for name, at in placed.items()}

    def log(self, last: int | None = None) -> Sequence[Record]:
        """Every action, or the `last` so many, oldest first."""
        return self.journal.records(last)

    def prepare(self, inputs: Mapping[str, Any]) -> Aimed:
        """Work out an attack, and change nothing. Its `prepared` gives the odds, and rolls."""
        self.check_plugins()
        return self.table.prepare(self.state, inputs)

    def standing(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """All that an attack need not be told: the ground's values, the units', the aim and the plugins'."""
        first, *_ = orders(self.table, self.state, inputs)
        return dict(filled_in(self.table, self.state, first, {}).defaults)

    def notes(self, aimed: Aimed, *, distance: bool = True) -> list[str]:
        """What to point out before that attack is rolled. A page that shows the `distance` needs no note of it."""
        return list(telling.notes(aimed, distance=distance))

    def fire(self, aimed: Aimed, resolution: rb.Resolution) -> "Game":
        """Record a roll of an attack that this game has prepared."""
        return self._after(self.table.fire(self.state, aimed, resolution))

    def attack(self, inputs: Mapping[str, Any], *, seed: int | None = None, dice: Any = None) -> "Game":
        aimed = self.prepare(inputs)
        return self.fire(aimed, aimed.prepared.resolve(seed=seed, dice=dice))

    def aim(self, unit: str, target: str, distance: str | None = None) -> "Game":
        """A `distance` that was measured for the aim is remembered for the shot."""
        return self._upkeep("aim", unit=unit, target=target, distance=distance)

    def reload(self, unit: str, weapon: str | None = None) -> "Game":
        return self._upkeep("reload", unit=unit, weapon=weapon)

    def advance(self, by: int = 1) -> "Game":
        return self._upkeep("advance", by=by)

    def set(self, unit: str, values: Mapping[str, Any]) -> "Game":
        """Overrule a unit's tallies, its `ammo`, its standing inputs, or its `distance.NAME` from another."""
        return self._upkeep("set", unit=unit, values=values)

    def ground(self, values: Mapping[str, Any]) -> "Game":
        """Give inputs to every shot, such as darkness or a map's walls."""
        return self._upkeep("ground", values=values)

    def under(self, rules: rb.Ruleset) -> "Game":
        """The same game, played with other rules."""
        return self if rules is self.rules else Game(rules, self.journal)

    def naming(self, ruleset: str) -> "Game":
        """The same game, with a text that asks for other rules from now on."""
        return Game(self.rules, self.journal.naming(ruleset))

    def undo(self) -> "Game":
        return Game(self.rules, *undone(self.journal))

    def redo(self) -> "Game":
        return Game(self.rules, *self.journal.redo())

    def replay(self) -> list[Difference]:
        """Work every action out again under this game's rules."""
        return list(replay(self.journal, self.table))

    def check_plugins(self) -> None:
        """Refuse rules that lack a loose plugin which the game has been played with."""
        present = _loose_plugins(self.rules)
        if missing := [name for name in self.journal.head.plugins if name not in present]:
            raise rb.InputError(
                f"{self.journal.name}: is played with the plugin {missing[0]}: give it with --plugin. "
                "To play on without it, take it out of the file's plugins line."
            )

    def _upkeep(self, command: str, **inputs: Any) -> "Game":
        self.check_plugins()
        return self._after(self.table.play(self.state, command, **inputs))

    def _after(self, move: Move) -> "Game":
        journal = self.journal
        if len(plugins := _loose_plugins(self.rules)) > len(journal.head.plugins):
            journal = journal.played_with(plugins)
        before, after = journal.state, as_stored(move.state)
        changed = [keys for keys in before | after if before.get(keys) != after.get(keys)]
        was, changes = (nested({keys: each.get(keys) for keys in changed}) for each in (before, after))
        record = attrs.evolve(move.record, changes=changes, was=was)
        return Game(self.rules, journal.plus(record), record, move.remarks)


def undone(journal: Journal) -> tuple[Journal, Record]:
    """A journal without its last action, and that action. It needs no rules."""
    if not journal.count:
        raise rb.InputError(f"{journal.name}: there is nothing to undo")
    journal, record = format_1.ready_to_undo(journal).undo()
    return format_1.with_who_has_acted(journal), record


@lru_cache(maxsize=8)
def _table(rules: rb.Ruleset, name: str, top: str) -> Table:
    return Table(rules, read_head(name, top).units, name)


def _loose_plugins(rules: rb.Ruleset) -> list[str]:
    """Each by its bare name, which is the same from any folder, and for a file as for its module."""
    installed = {*rb.installed("rangeband.plugins"), *rb.installed("rangeband.tables")}
    loose = (name.replace(os.sep, "/") for name in rules.plugins if name not in installed)
    return [PurePath(name).name.removesuffix(".py") for name in loose]
