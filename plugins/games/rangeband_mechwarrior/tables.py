"""MechWarrior's tables, and what a hit does."""

from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

import attrs

import rangeband as rb

BandName = Annotated[str, rb.NameIn("bands")]
Count = Annotated[int, rb.Between(0)]


@attrs.frozen(kw_only=True)
class Weapon(rb.Weapon):
    """A personal weapon. One with a `save` stuns, and the target rolls those dice against it."""

    multiplier: Annotated[Fraction, rb.Between(1)] = Fraction(1)
    damage: rb.Notation | None = None
    damage_at: dict[BandName, rb.Notation] = attrs.Factory(dict)
    save: rb.Notation | None = None
    save_at: dict[BandName, rb.Notation] = attrs.Factory(dict)
    automatic: bool = False
    ignites: bool = False
    ammo: Count | None = None

    def __attrs_post_init__(self) -> None:
        if self.damage is None and self.save is None:
            raise ValueError("damage is missing: a weapon needs damage, or a save")


@attrs.frozen
class Sight:
    """`darkness` is the share of the darkness penalty that it removes."""

    modifier: int = 0
    darkness: Annotated[Fraction, rb.Between(0, 1)] = Fraction(0)


@attrs.frozen
class Settings:
    to_hit: rb.Notation
    longest_short_burst: Count
    full_auto_burst: Annotated[int, rb.Between(1)]
    damage_rolls_in_a_burst: Annotated[int, rb.Between(1, 10)]
    fire_rounds: Count
    fire_damage: rb.Notation
    maximum_range: Literal["always", "sniping", "never"] = "never"


@attrs.frozen
class Tables:
    settings: Settings
    weapons: dict[str, Weapon]
    sights: dict[str, Sight]


class Hit(NamedTuple):
    """What a hit does, at this range."""

    damage: rb.Notation | None
    rolls: int
    bonus: int
    save: rb.Notation | None
    saves_on: int
    ignites: bool
