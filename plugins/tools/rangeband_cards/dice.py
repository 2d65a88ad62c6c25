"""Which dice a shot takes, found by rolling it. A plugin's dice, or a step's, show as the game's own do."""

import re
from collections.abc import Collection, Iterable, Iterator
from random import Random

import rangeband as rb
from rangeband_cards.additions import only_the_game_reads
from rangeband_cards.parts import REFUSED, Cell
from rangeband_cards.shots import Reading

_MOST_ROLLS = 2_000
_HITS_SEEN = 40


class _Loaded(Random):
    """Every die falls on its first face, or its last."""

    def __init__(self, fall: float) -> None:
        super().__init__(0)
        self._fall = fall

    def random(self) -> float:
        return self._fall


_EXTREMES = _Loaded(0), _Loaded(1 - 1e-9)


def _rolled(reading: Reading) -> list[rb.Resolution]:
    """The first attack, rolled with the lowest dice, with the highest, and then by chance until it has hit."""
    reading = reading.alone
    # Steps and added plugins often roll different dice from one hit to the next.
    wanted = 1 if only_the_game_reads(reading.shots.rules) else _HITS_SEEN
    resolutions = [reading.prepared.roll(loaded) for loaded in _EXTREMES]
    hits, rng = sum(each.measures["hits"] > 0 for each in resolutions), Random(0)
    for _ in range(_MOST_ROLLS if reading.chance() else 0):
        if hits >= wanted:
            break
        resolution = reading.prepared.roll(rng)
        hits += resolution.measures["hits"] > 0
        if resolution.measures["hits"] or len(resolutions) < wanted:
            resolutions.append(resolution)
    return resolutions


def dice_cell(reading: Reading, *hooks: str) -> Cell:
    """The dice that these hooks roll. They are named by their labels if there are several."""
    seen = _seen(reading, hooks)
    if len(seen) == 1:
        return Cell(next(iter(seen.values())))
    return Cell(", ".join(f"{label} {dice}" for label, dice in seen.items())) if seen else REFUSED


def _seen(reading: Reading, hooks: tuple[str, ...]) -> dict[str, str]:
    """The dice of each roll, by its label."""

    def look() -> dict[str, str]:
        seen: dict[str, dict[str, None]] = {}
        for roll in _rolls(_rolled(reading), hooks):
            seen.setdefault(roll.label, {})[roll.dice] = None
        return {label: _one_or_another(dice) for label, dice in seen.items()}

    return reading.shots.once((reading.alone.odds, hooks), look)


def _one_or_another(dice: Collection[str]) -> str:
    kinds = {re.sub(r"^[0-9]+ ?", "", each) for each in dice}
    return f"some {kinds.pop()}" if len(dice) > 1 and len(kinds) == 1 else " or ".join(sorted(dice))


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
    seen = list(_seen(reading, ("damage",)).values())
    for count in range(len(seen), 0, -1):  # Later rolls may be for something else, such as a save.
        dice = _with_bonus("+".join(seen[:count]), bonus)
        if dice and dice.highest == values[-1] and [total for total in dice.totals if total > 0] == values:
            return str(dice), mean
    span = f"{values[0]}–{values[-1]}" if len(values) > 1 else str(values[0])
    return span, f"from {', '.join(seen)}; {mean}" if seen else mean


def _rolls(resolutions: Iterable[rb.Resolution], hooks: tuple[str, ...]) -> Iterator[rb.Roll]:
    for resolution in resolutions:
        yield from (roll for step in resolution.steps if step.hook in hooks for roll in step.rolls)


def _with_bonus(dice: str, bonus: int) -> rb.Notation | None:
    try:
        return rb.Notation.parse(dice).plus(bonus)
    except ValueError:  # Dice that vary, or have their own faces, are not one notation.
        return None
