"""Basis's tables."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

import attrs

import rangeband as rb

Count = Annotated[int, rb.Between(0)]
Positive = Annotated[int, rb.Between(1)]


@attrs.frozen
class Rate:
    """So many missiles in so many jiffies."""

    missiles: Positive = 1
    jiffies: Positive = 1


@attrs.frozen(kw_only=True)
class Weapon(rb.Weapon):
    """`speed` is metres a jiffy; a weapon without one is instant. `sustained` is for each missile fired."""

    rate: Rate
    damage: rb.Notation
    speed: Annotated[Fraction, rb.Between(1)] | None = None
    sustained: Annotated[int, rb.Between(None, 0)] = 0
    sustained_most: Annotated[int, rb.Between(None, 0)] = -100
    targets_a_jiffy: Positive = 1
    ammo: Positive | None = None


@attrs.frozen
class Sight:
    modifier: int = 0


@attrs.frozen
class Settings:
    jiffies_a_round: Positive
    wind_eases: Count
    jiffies_to_react: Annotated[Fraction, rb.Between(0)]
    dodges_into_it_on: Positive
    location_die: rb.Notation


@attrs.frozen
class Tables:
    """`locations` gives the faces of the location die that strike each."""

    settings: Settings
    weapons: dict[str, Weapon]
    sights: dict[str, Sight]
    locations: dict[str, tuple[int, ...]]


def validate(rules: rb.Ruleset) -> Iterator[tuple[rb.Keys, str]]:
    tables = rules.tables(Tables)
    die = tables.settings.location_die
    faces = sorted(face for faces in tables.locations.values() for face in faces)
    if faces != die.totals:
        yield (
            ("locations",),
            f"must list each total of {die} once, but lists {', '.join(map(str, faces[:100]))}",
        )
