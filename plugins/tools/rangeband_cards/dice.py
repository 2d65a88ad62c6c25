"""Which dice a shot takes, found by rolling it. A plugin's dice, or a step's, show as the game's own do."""

from collections.abc import Iterator
from random import Random

import rangeband as rb
from rangeband_cards.parts import REFUSED, Cell
from rangeband_cards.shots import Reading

_TRIES_FOR_A_HIT = 2_000


class _Loaded(Random):
    """Every die falls on its first face, or its last."""

    def __init__(self, fall: float) -> None:
        super().__init__(0)
        self._fall = fall

    def random(self) -> float:
        return self._fall


_EXTREMES = _Loaded(0), _Loaded(1 - 1e-9)


def _rolled(reading: Reading) -> Iterator[rb.Resolution]:
    """The first attack, rolled with the lowest dice and the highest, and then by chance until it has hit."""
    prepared, hit = reading.alone.prepared, False
    for loaded in _EXTREMES:
        yield (resolution := prepared.roll(loaded))
        hit = hit or resolution.measures["hits"] > 0
    if not hit and reading.alone.chance():
        rng = Random(0)
        for _ in range(_TRIES_FOR_A_HIT):
            if (resolution := prepared.roll(rng)).measures["hits"]:
                yield resolution
                return


def dice_cell(reading: Reading, *hooks: str) -> Cell:
    """The dice that these hooks roll. They are named by their labels if there are several."""
    return reading.shots.once((reading.alone.odds, hooks), lambda: _dice(reading, hooks))


def _dice(reading: Reading, hooks: tuple[str, ...]) -> Cell:
    seen: dict[str, str] = {}
    for resolution in _rolled(reading):
        for roll in _rolls(resolution, hooks):
            seen.setdefault(roll.label, roll.dice)
    if len(seen) == 1:
        return Cell(next(iter(seen.values())))
    return Cell(", ".join(f"{label} {dice}" for label, dice in seen.items())) if seen else REFUSED


def damage_cell(reading: Reading, measure: str = "damage") -> Cell:
    """What one hit does, and its mean. It is given as dice where their totals are just what the hit can do."""
    reading = reading.alone
    bonus = reading.attack.totals.get(measure, 0)
    found = reading.shots.once((reading.odds, measure, bonus), lambda: _damage(reading, measure, bonus))
    return reading.on_a_hit(*found) if found else REFUSED


def _damage(reading: Reading, measure: str, bonus: int) -> tuple[str, str] | None:
    values = [value for value in reading.odds.distribution(measure) if value]
    if not values:
        return None
    mean = f"avg\N{NO-BREAK SPACE}{rb.decimal_text(reading.for_each_hit(measure), 1)}"
    hits = [each for each in _rolled(reading) if each.measures["hits"]]
    rolls = max((_rolls(each, ("damage",)) for each in hits), key=len, default=[])
    for count in range(len(rolls), 0, -1):  # Later rolls may be for something else, such as a save.
        dice = _with_bonus("+".join(roll.dice for roll in rolls[:count]), bonus)
        if dice and [total for total in dice.totals if total > 0] == values:
            return str(dice), mean
    span = f"{values[0]}–{values[-1]}" if len(values) > 1 else str(values[0])
    return span, f"from {', '.join(roll.dice for roll in rolls)}; {mean}" if rolls else mean


def _rolls(resolution: rb.Resolution, hooks: tuple[str, ...]) -> list[rb.Roll]:
    return [roll for step in resolution.steps if step.hook in hooks for roll in step.rolls]


def _with_bonus(dice: str, bonus: int) -> rb.Notation | None:
    try:
        return rb.Notation.parse(dice).plus(bonus)
    except ValueError:  # Dice with their own faces have no notation.
        return None
