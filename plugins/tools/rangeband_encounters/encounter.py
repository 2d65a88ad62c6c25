"""A game in a file, and everything that can be done to it."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_encounters import attacks, store
from rangeband_encounters.attacks import Aimed
from rangeband_encounters.journal import Journal
from rangeband_encounters.records import Record
from rangeband_encounters.replay import Difference, replay
from rangeband_encounters.status import status
from rangeband_encounters.table import Table
from rangeband_encounters.text import storable
from rangeband_encounters.upkeep import UPKEEP
from rangeband_rosters import Roster, ruleset_beside


class Fired(NamedTuple):
    """An attack that is now action `number` of the game. `remarks` say what it changed."""

    resolution: rb.Resolution
    number: int
    remarks: Sequence[str]


class Encounter:
    """Each call reads the file afresh, and each change is written whole, under a lock, or not at all.

    `ruleset` stands in for the one that the file names. `plugins` are as for `load_ruleset`.
    """

    def __init__(
        self, path: str | os.PathLike[str], ruleset: str | None = None, plugins: Iterable[object] = ()
    ) -> None:
        self.path = os.fspath(path)
        self._ruleset, self._plugins = ruleset, tuple(plugins)
        self._loaded: dict[str, rb.Ruleset] = {}

    @staticmethod
    def new(path: str | os.PathLike[str], roster: Roster, *, overwrite: bool = False) -> "Encounter":
        """Start a game. It takes a copy of the units, and names the ruleset."""
        named, tables = roster.rules.name, storable(roster.tables)
        if roster.rules.layers[-1].own:
            folder = os.path.dirname(os.path.realpath(path))
            named = os.path.relpath(os.path.realpath(named), folder).replace(os.sep, "/")
        game = Table(roster.rules, tables, roster.name).game({})
        for name in tables:
            game.unit(name)
        path = os.fspath(path)
        with store.locked(path) if overwrite and os.path.isfile(path) else nullcontext():
            rb.write_file(path, Journal.begin(path, named, tables, game.changes()).text, overwrite=overwrite)
        encounter = Encounter(path)
        encounter._loaded[named] = roster.rules
        return encounter

    @property
    def rules(self) -> rb.Ruleset:
        return self._table(store.read(self.path)).rules

    def status(self) -> dict[str, Any]:
        """How the game stands, as `encounter status --json` prints it."""
        table = self._table(journal := store.read(self.path))
        return status(table.game(journal.state), table.tracker, journal.count)

    def log(self) -> Sequence[Record]:
        """Every action, oldest first."""
        return store.read(self.path).records

    def aim(self, inputs: Mapping[str, Any]) -> Aimed:
        """Work out an attack as the game stands, and change nothing. Its `prepared` gives the odds."""
        table = self._table(journal := store.read(self.path))
        return attacks.aim(table.game(journal.state), table.tracker, inputs)

    def attack(self, inputs: Mapping[str, Any], *, seed: int | None = None, dice: Any = None) -> Fired:
        """Roll an attack as `Prepared.resolve` does, and record it."""
        return self.fire(inputs, lambda aimed: aimed.prepared.resolve(seed=seed, dice=dice))

    def fire(self, inputs: Mapping[str, Any], roll: Callable[[Aimed], rb.Resolution]) -> Fired:
        """Like `attack`, with a function that rolls. It runs under the lock, so it must not wait for a person."""
        with store.locked(self.path):
            table = self._table(journal := store.read(self.path))
            game = table.game(journal.state)
            aimed = attacks.aim(game, table.tracker, inputs)
            resolution = roll(aimed)
            record, remarks = attacks.record(game, table.tracker, aimed, resolution)
            rb.write_file(self.path, journal.plus(record).text, overwrite=True)
        return Fired(resolution, journal.count + 1, remarks)

    def reload(self, unit: str, weapon: str | None = None) -> Record:
        """Fill one of a unit's weapons, or all of them."""
        return self._upkeep("reload", {"unit": unit, "weapon": weapon})

    def advance(self, by: int = 1) -> Record:
        """Move the clock on."""
        return self._upkeep("advance", {"by": by})

    def set(self, unit: str, values: Mapping[str, Any]) -> Record:
        """Overrule a unit's tallies, its `ammo` or its standing inputs."""
        return self._upkeep("set", {"unit": unit, "values": values})

    def undo(self) -> Record:
        """Take back the last action, and give it."""
        with store.locked(self.path):
            journal = store.read(self.path)
            if not journal.records:
                raise rb.InputError(f"{self.path}: there is nothing to undo")
            rb.write_file(self.path, journal.without_the_last().text, overwrite=True)
        return journal.records[-1]

    def replay(self) -> list[Difference]:
        """Work every action out again under the rules as they now stand. The file is not changed."""
        return list(replay(journal := store.read(self.path), self._table(journal)))

    def _upkeep(self, command: str, inputs: Mapping[str, Any]) -> Record:
        with store.locked(self.path):
            table = self._table(journal := store.read(self.path))
            record = UPKEEP[command](table.game(journal.state), table.tracker, storable(inputs))
            rb.write_file(self.path, journal.plus(record).text, overwrite=True)
        return record

    def _table(self, journal: Journal) -> Table:
        named = journal.head.ruleset
        if named not in self._loaded:
            self._loaded[named] = (
                rb.load_ruleset(self._ruleset, self._plugins)
                if self._ruleset
                else ruleset_beside(self.path, named, self._plugins)
            )
        return Table(self._loaded[named], journal.head.units, self.path)
