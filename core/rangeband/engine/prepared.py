"""An action ready to roll, or to give its odds."""

import os
from collections.abc import Iterable
from random import Random

from rangeband import limits
from rangeband.dice.notation import Throw
from rangeband.dice.physical import TypedDice
from rangeband.engine.estimate import Estimate
from rangeband.engine.odds import Odds, parse_event
from rangeband.engine.resolution import Resolution
from rangeband.engine.working import PreparedAttack, Working
from rangeband.errors import InputError

__all__ = ["Prepared", "PreparedAttack"]


class Prepared(Working):
    """An action ready to roll, as often as wanted, or to give its odds. `Ruleset.prepare` makes one."""

    def odds(
        self,
        events: Iterable[str] = (),
        *,
        samples: int | None = None,
        seed: int | None = None,
        work: int = limits.WORK,
    ) -> Odds:
        """The exact odds or, with `samples`, an estimate. An exact query may take `work` steps at most."""
        events = (events,) if isinstance(events, str) else tuple(events)
        read = [name for event in events for name in parse_event(self.rules, event).names]
        prepared = self._also_reading(read) if read else self
        if samples is not None:
            return Estimate(prepared, events, samples, _new_seed() if seed is None else seed)
        from rangeband.engine.exact_odds import ExactOdds  # A command that only rolls starts sooner without it.

        return ExactOdds(prepared, events, work)

    def possible_rolls(self) -> dict[str, list[tuple[str, str]]]:
        """Under each hook's name, the label and the dice of every roll that it can call for, however rarely."""
        from rangeband.engine.rolls import possible_rolls  # As for the odds.

        return possible_rolls(self)

    def resolve(self, *, seed: int | None = None, dice: str | Iterable[int | str] | Throw | None = None) -> Resolution:
        """Roll once. `dice` are physical faces in order, or a function that gives them roll by roll."""
        if dice is None:
            seed = _new_seed() if seed is None else seed
            resolution = self.roll(Random(seed))
            resolution.seed = seed
            return resolution
        if seed is not None:
            raise InputError("give a seed or physical dice, not both")
        if callable(dice):
            return Resolution(self, None, dice)
        typed = TypedDice(dice)
        resolution = Resolution(self, None, typed)
        typed.finish()
        return resolution

    def roll(self, rng: Random) -> Resolution:
        """Roll with your own generator: the fast way to roll many times."""
        return Resolution(self, rng.random, None)


def _new_seed() -> int:
    return int.from_bytes(os.urandom(4)) % 10**9
