"""What each side's dice are worth, and what a hit is measured against."""

from typing import NamedTuple

import attrs


@attrs.frozen
class Contest:
    """What is added to each side's roll. `scatters` is whether its margin of failure counts."""

    attack: int
    defence: int
    indirect: bool
    scatters: bool


@attrs.frozen
class Warhead:
    multiplier: int
    armour: int


class Result(NamedTuple):
    """One weapon's, or one defender's, share of a pool. The `score` of a fumble is `None`.

    An indirect weapon in a split link also has how far its die is `below_highest`, for the scatter.
    """

    score: int | None
    out_of_ammo: bool
    below_highest: int = 0

    def total(self, modifiers: int) -> int:
        return 0 if self.score is None else max(0, self.score + modifiers)
