"""Heavy Gear's tables."""

from fractions import Fraction
from typing import Annotated, Literal

import attrs

import rangeband as rb

Count = Annotated[int, rb.Between(0)]


@attrs.frozen(kw_only=True)
class Weapon(rb.Weapon):
    multiplier: Count
    accuracy: int = 0
    rof: Count = 0
    indirect: bool = False
    minimum_range: bool = False


@attrs.frozen
class Settings:
    """`links` are the kinds allowed. `minimum_range_for` is `trait`, or `indirect` for all indirect fire."""

    sides: Annotated[int, rb.Between(2, 20)]
    links: tuple[Literal["shared", "split", "combined"], ...]
    minimum_range: Annotated[Fraction, rb.Between(0, 1)]
    minimum_range_for: Literal["trait", "indirect"]
    extra_six: int
    spread_per_rof: rb.Length
    scatter_per_margin: Count
    scatter_direction: rb.Notation


@attrs.frozen
class LinkRules:
    """The numbers of the split and combined links."""

    below_lowest_die: int
    rof_share: Annotated[Fraction, rb.Between(0)]
    least_rof: Count
    ammo_penalty: Count
    most_threshold: Count


@attrs.frozen
class Damage:
    """The multiple of armour at which each result begins."""

    light: Annotated[Fraction, rb.Between(0)]
    heavy: Annotated[Fraction, rb.Between(0)]
    overkill: Annotated[Fraction, rb.Between(0)]


@attrs.frozen
class Tables:
    settings: Settings
    damage: Damage
    link_rules: LinkRules
    weapons: dict[str, Weapon]
