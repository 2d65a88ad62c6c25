"""FMA's tables, and the things on its table top."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

import attrs

import rangeband as rb

Positive = Annotated[int, rb.Between(1)]
Share = Annotated[Fraction, rb.Between(0)]
ArmourName = Annotated[str, rb.NameIn("armours")]


@attrs.frozen
class Printed:
    """The article's own limits, which win for as long as the rule would give `instead_of`."""

    quality: str
    instead_of: tuple[rb.Length, ...]
    limits: tuple[rb.Length, ...]


@attrs.frozen(kw_only=True)
class Weapon(rb.Weapon):
    """`burst` and `auto` are rounds, and 0 where the weapon lacks the mode."""

    factor: Share
    ammo: Positive
    impact: rb.Notation
    burst: Annotated[int, rb.Between(0, 1000)] = 0
    auto: Annotated[int, rb.Between(0, 1000)] = 0
    barrels: Annotated[int, rb.Between(1, 4)] = 1
    shotgun: bool = False
    danger_space: Share = Fraction(0)
    printed: Printed | None = None


@attrs.frozen
class Quality:
    die: rb.Notation
    basic_range: rb.Distance


@attrs.frozen
class Mode:
    """`rounds_per_attack` applies to a spray, and to all auto fire."""

    firepower: rb.Notation
    steps: int = 0
    rounds_per_attack: Positive = 1
    spray_widths: tuple[rb.Length, ...] = ()


@attrs.frozen
class Posture:
    adds: tuple[rb.Length, ...] = ()
    blocks: bool = True


@attrs.frozen
class Cover:
    steps: int


@attrs.frozen
class Armour:
    die: rb.Notation
    armoured: bool = True


@attrs.frozen
class Load:
    """Steps of the armour die, against a target with armour and one without."""

    armoured: int = 0
    unarmoured: int = 0
    stopped_by: tuple[ArmourName, ...] = ()


@attrs.frozen
class Settings:
    dice: tuple[rb.Notation, ...]
    band_multiples: tuple[Share, ...]
    aim_multiple: Share
    dice_to_suppress: Positive
    dice_to_hit: Positive
    kill_multiple: Share
    base_width: rb.Length
    past_last_band: Literal["cap", "refuse"]

    @cached_property
    def sides(self) -> list[int]:
        return [die.highest for die in self.dice]

    @property
    def last_step(self) -> int:
        return len(self.dice) - 1

    def step(self, die: rb.Notation) -> int:
        """A die's place among the dice, from 0."""
        return self.sides.index(die.highest)

    def die(self, step: int) -> int:
        """The sides of the die at a step. Ruling: the steps stop at the smallest die and the largest."""
        return self.sides[min(max(step, 0), self.last_step)]


@attrs.frozen
class Tables:
    settings: Settings
    weapons: dict[str, Weapon]
    qualities: dict[str, Quality]
    modes: dict[Literal["semi", "burst", "auto"], Mode]
    postures: dict[str, Posture]
    covers: dict[str, Cover]
    armours: dict[str, Armour]
    loads: dict[str, Load]


@attrs.frozen
class Figure:
    """One who may be shot. With no cover or armour of its own, it has the shot's."""

    name: str
    at: rb.Point
    posture: Annotated[str, rb.NameIn("postures")] | None = None
    cover: Annotated[str, rb.NameIn("covers")] | None = None
    armour: ArmourName | None = None
    dug_in: bool = False


@attrs.frozen
class Spray:
    """A cone of fire. A positive `offset` moves its markers to the firer's left."""

    band: Annotated[str, rb.NameIn("bands")]
    toward: rb.Point
    width: rb.Length
    offset: rb.Length = 0

    def __attrs_post_init__(self) -> None:
        if self.width < 0:
            raise ValueError("its width cannot be negative")


def validate(rules: rb.Ruleset) -> Iterator[tuple[rb.Keys, str]]:
    tables = rules.tables(Tables)
    settings = tables.settings
    for key in ("dice", "band_multiples"):
        if len(getattr(settings, key)) > rb.limits.BANDS:
            yield ("settings", key), f"more than the limit of {rb.limits.BANDS}"
            return
    sides = settings.sides
    if not sides or sides != sorted(set(sides)):
        yield ("settings", "dice"), "expected dice from the smallest to the largest"
    for table, key in (
        ("weapons", "impact"),
        ("qualities", "die"),
        ("modes", "firepower"),
        ("armours", "die"),
    ):
        for name, row in getattr(tables, table).items():
            if (die := getattr(row, key)).text.removeprefix("1") not in {f"d{each}" for each in sides}:
                yield (table, name, key), f"expected one of {', '.join(map(str, settings.dice))}, got {die}"
    if list(settings.band_multiples) != sorted(settings.band_multiples):
        yield ("settings", "band_multiples"), "out of order: each must be at least the one before"
    if settings.base_width < 0:
        yield ("settings", "base_width"), "cannot be negative"
