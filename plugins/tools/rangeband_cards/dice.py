"""Which dice a shot takes. A plugin's dice, or a step's, show as the game's own do."""

import re
from collections.abc import Collection, Sequence

import rangeband as rb
from rangeband_cards.parts import REFUSED, Cell
from rangeband_cards.shots import Reading


def dice_cell(reading: Reading, *hooks: str) -> Cell:
    """The dice that these hooks can roll. If there are several, they are named, in small print."""
    rolled = _rolled(reading, hooks)
    if len(rolled) == 1:
        return Cell(next(iter(rolled.values())))
    return Cell("", ", ".join(f"{label} {dice}" for label, dice in rolled.items())) if rolled else REFUSED


def _rolled(reading: Reading, hooks: Sequence[str]) -> dict[str, str]:
    """The dice of each roll, by its label."""
    possible = reading.once("rolls", reading.prepared.possible_rolls)
    rolled: dict[str, list[str]] = {}
    for hook in hooks:
        for label, dice in possible.get(hook, ()):
            rolled.setdefault(label, []).append(dice)
    return {label: _one_or_another(set(dice)) for label, dice in rolled.items()}


def _one_or_another(dice: Collection[str]) -> str:
    kinds = {re.sub(r"^[0-9]+ ?", "", each) for each in dice}
    return f"some {kinds.pop()}" if len(dice) > 1 and len(kinds) == 1 else " or ".join(sorted(dice))


def damage_cell(reading: Reading, measure: str = "damage") -> Cell:
    """What one hit does, and its mean. It is given as dice where their totals are just what the hit can do."""
    reading = reading.alone
    bonus = reading.attack.totals.get(measure, 0)
    found = reading.once(("a hit", measure, bonus), lambda: _damage(reading, measure, bonus))
    return reading.on_a_hit(*found) if found else REFUSED


def _damage(reading: Reading, measure: str, bonus: int) -> tuple[str, str] | None:
    values = [value for value in reading.odds.distribution(measure) if value]
    if not values:
        return None
    mean = f"avg\N{NO-BREAK SPACE}{rb.decimal_text(reading.for_each_hit(measure), 1)}"
    seen = list(_rolled(reading, ("damage",)).values())
    for count in range(len(seen), 0, -1):  # Later rolls may be for something else, such as a save.
        dice = _with_bonus("+".join(seen[:count]), bonus)
        if dice and dice.highest == values[-1] and [total for total in dice.totals if total > 0] == values:
            return str(dice), mean
    span = f"{values[0]}–{values[-1]}" if len(values) > 1 else str(values[0])
    return span, f"from {', '.join(seen)}; {mean}" if seen else mean


def _with_bonus(dice: str, bonus: int) -> rb.Notation | None:
    try:
        return rb.Notation.parse(dice).plus(bonus)
    except ValueError:  # Dice that vary, or have their own faces, are not one notation.
        return None
