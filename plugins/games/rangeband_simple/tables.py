"""The simple game's tables, and what its dice need."""

from collections.abc import Iterator
from typing import Annotated, Literal

import attrs

import rangeband as rb


@attrs.frozen(kw_only=True)
class Weapon(rb.Weapon):
    """`dice` replaces the game's roll for this weapon, and each of its `attacks` rolls apart."""

    damage: rb.Notation
    dice: rb.Notation | None = None
    attacks: Annotated[int, rb.Between(1, 1000)] = 1
    ammo: Annotated[int, rb.Between(1)] | None = None


@attrs.frozen
class Roll:
    """`over` hits at or above the number and `under` at or below it. The two lists are natural totals."""

    dice: rb.Notation
    hits: Literal["over", "under"]
    number: int = 0
    always_hits: tuple[int, ...] = ()
    always_misses: tuple[int, ...] = ()


@attrs.frozen
class Tables:
    roll: Roll
    weapons: dict[str, Weapon]


@attrs.frozen
class Test:
    dice: rb.Notation
    number: int


@attrs.frozen
class Wound:
    dice: rb.Notation
    bonus: int


def rolls_over(rules: rb.Ruleset) -> bool:
    return rules.tables(Tables).roll.hits == "over"


def validate(rules: rb.Ruleset) -> Iterator[tuple[rb.Keys, str]]:
    rule = rules.tables(Tables).roll
    for total in sorted(set(rule.always_hits) & set(rule.always_misses)):
        yield ("roll", "always_hits"), f"{total} is also in always_misses"
    every = {rule.dice, *(weapon.dice for weapon in rules.tables(Tables).weapons.values() if weapon.dice)}
    for key, naturals in (("always_hits", rule.always_hits), ("always_misses", rule.always_misses)):
        possible = {total for dice in every for total in dice.totals} if naturals else set()
        for total in sorted(set(naturals) - possible):
            yield ("roll", key), f"the dice never come to {total}: list totals of the whole roll, not one die's faces"
