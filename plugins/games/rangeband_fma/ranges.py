"""Range bands, which come from the firer as much as from the weapon."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import TypeVar

import rangeband as rb
from rangeband_fma.tables import Tables

T = TypeVar("T")


def bands(rules: rb.Ruleset, shot: rb.Shot) -> Sequence[rb.Band]:
    tables = rules.tables(Tables)
    weapon, settings = tables.weapons[shot.weapon], tables.settings
    reach = tables.qualities[rules.need(shot, "quality")].basic_range * weapon.factor
    standing: Sequence[rb.Number] = [floor(reach * times + Fraction(1, 2)) for times in settings.band_multiples]
    # Ruling: where the article prints other limits, they win.
    if weapon.printed and (weapon.printed.quality, weapon.printed.instead_of) == (shot.quality, (*standing,)):
        standing = weapon.printed.limits
    own = {str(number): limit for number, limit in enumerate(standing, 1)} | weapon.ranges
    aim = settings.aim_multiple if shot.aim else 1
    adds = tables.postures[rules.need(shot, "posture")].adds
    # Ruling: aim does not double what posture adds.
    limits = {
        name: limit * aim + (by_number(adds, int(name)) if adds and name.isdecimal() else 0)
        for name, limit in own.items()
    }
    uses = [("weapons", shot.weapon, "factor"), ("qualities", shot.quality), ("postures", shot.posture)]
    return rules.range_table(shot, limits, uses)


def danger_space(rules: rb.Ruleset, weapon: str, band: rb.Band, among: Sequence[rb.Band]) -> rb.Number:
    """How far from its target's base a shot in that band spreads."""
    return band_number(band, among) * rules.tables(Tables).weapons[weapon].danger_space


def band_number(band: rb.Band, among: Sequence[rb.Band]) -> int:
    """A band's number. One that a house rule has named counts as the numbered band that follows it."""
    return next((int(each.name) for each in among[among.index(band) :] if each.name.isdecimal()), len(among))


def by_number(values: Sequence[T], number: int) -> T:
    """The value for a band, from a list that begins at band 1. Further bands take the last."""
    return values[min(max(number, 1), len(values)) - 1]
