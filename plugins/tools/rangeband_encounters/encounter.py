"""A game in a file: a lock and a write around each of a `Game`'s actions."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any, NamedTuple, cast

import rangeband as rb
from rangeband_encounters import store
from rangeband_encounters.aimed import Aimed
from rangeband_encounters.entries import Record
from rangeband_encounters.game import Game, undone
from rangeband_encounters.journal import Journal
from rangeband_encounters.replay import Difference
from rangeband_rosters import Roster, ruleset_beside


class Recorded(NamedTuple):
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
        encounter, named = Encounter(path), roster.rules.name
        if roster.rules.layers[-1].own:
            named = store.path_from(encounter.path, named)
        text = Game.start(roster, named, encounter.path).text
        with store.locked(encounter.path) if overwrite and os.path.isfile(path) else nullcontext():
            rb.write_file(path, text, overwrite=overwrite)
        encounter._loaded[named] = roster.rules
        return encounter

    @property
    def game(self) -> Game:
        """The game as the file now has it."""
        journal = store.read(self.path)
        named = journal.head.ruleset
        if named not in self._loaded:
            self._loaded[named] = (
                rb.load_ruleset(self._ruleset, self._plugins)
                if self._ruleset
                else ruleset_beside(self.path, named, self._plugins)
            )
        return Game(self._loaded[named], journal)

    @property
    def rules(self) -> rb.Ruleset:
        return self.game.rules

    def status(self) -> dict[str, Any]:
        """How the game stands, as `encounter status --json` prints it."""
        return self.game.status()

    def log(self, last: int | None = None) -> Sequence[Record]:
        """Every action, or the `last` so many, oldest first."""
        return store.read(self.path).records(last)

    def aim(self, inputs: Mapping[str, Any]) -> Aimed:
        """Work out an attack as the game stands, and change nothing. Its `prepared` gives the odds."""
        return self.game.prepare(inputs)

    def attack(self, inputs: Mapping[str, Any], *, seed: int | None = None, dice: Any = None) -> Recorded:
        """Roll an attack as `Prepared.resolve` does, and record it."""
        return self.fire(inputs, lambda aimed: aimed.prepared.resolve(seed=seed, dice=dice))

    def fire(self, inputs: Mapping[str, Any], roll: Callable[[Aimed], rb.Resolution]) -> Recorded:
        """Like `attack`, with a function that rolls. It runs under the lock, so it must not wait for a person."""
        with store.locked(self.path):
            game = self.game
            aimed = game.prepare(inputs)
            resolution = roll(aimed)
            game = game.fire(aimed, resolution)
            store.write(game.journal)
        return Recorded(resolution, game.journal.count, game.remarks)

    def take_aim(self, unit: str, target: str) -> Record:
        """Spend an action aiming: the command `encounter aim`."""
        return self._play(lambda game: game.aim(unit, target))

    def reload(self, unit: str, weapon: str | None = None) -> Record:
        """Fill one of a unit's weapons, or all of them."""
        return self._play(lambda game: game.reload(unit, weapon))

    def advance(self, by: int = 1) -> Record:
        """Move the clock on."""
        return self._play(lambda game: game.advance(by))

    def set(self, unit: str, values: Mapping[str, Any]) -> Record:
        """Overrule a unit's tallies, its `ammo` or its standing inputs."""
        return self._play(lambda game: game.set(unit, values))

    def ground(self, values: Mapping[str, Any]) -> Record:
        """Give inputs to every shot."""
        return self._play(lambda game: game.ground(values))

    def undo(self) -> Record:
        """Take back the last action, and give it."""
        return self._step(undone)

    def redo(self) -> Record:
        """Make the last action that was undone again, with the same dice."""
        return self._step(Journal.redo)

    def replay(self) -> list[Difference]:
        """Work every action out again under the rules as they now stand. The file is not changed."""
        game = self.game
        if not self._ruleset:
            game.check_plugins()
        return game.replay()

    def _play(self, act: Callable[[Game], Game]) -> Record:
        with store.locked(self.path):
            game = act(self.game)
            store.write(game.journal)
        return cast(Record, game.record)

    def _step(self, step: Callable[[Journal], tuple[Journal, Record]]) -> Record:
        with store.locked(self.path):
            journal, record = step(store.read(self.path))
            store.write(journal)
        return record
