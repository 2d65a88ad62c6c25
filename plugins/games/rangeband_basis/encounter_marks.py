"""What Basis remembers of a shooter: each weapon's series, and how far the wind has eased."""

from collections.abc import Collection
from fractions import Fraction
from math import ceil
from typing import Any

import attrs

import rangeband as rb
from rangeband_basis.tables import Tables, Weapon
from rangeband_encounters import UnitInPlay


@attrs.frozen
class Series:
    """`last_at` is the jiffy in which the last missile left, and `last_targets` are all that were fired at in it."""

    ready_at: int
    fired: int
    last_at: int
    last_targets: list[str]


@attrs.frozen
class Wind:
    penalty: int
    shots: int


@attrs.frozen
class Volley:
    shooter: str
    target: str
    first: int
    last: int


@attrs.frozen
class Marks:
    """`wind` and `in_flight` are only in games from format 1."""

    series: dict[str, Series] = attrs.Factory(dict)
    eased: Wind = Wind(0, 0)
    wind: Wind = Wind(0, 0)
    in_flight: list[Volley] = attrs.Factory(list)


def last_fired(unit: UnitInPlay, weapon: str) -> Series:
    found = unit.marks.get("series", {}).get(weapon)
    return Series(**found) if found else Series(ready_at=0, fired=0, last_at=-1, last_targets=[])


def wind_of(unit: UnitInPlay) -> Wind:
    found = unit.marks.get("eased") or unit.marks.get("wind")
    return Wind(**found) if found else Wind(0, 0)


def round_of(rules: rb.Ruleset, jiffy: int) -> int:
    return jiffy // rules.tables(Tables).settings.jiffies_a_round


def settled(rules: rb.Ruleset, unit: UnitInPlay, time: int, by: int) -> dict[str, Any]:
    """The marks for a clock put back by `by`, with each count held where it stops mattering."""
    tables, series = rules.tables(Tables), {}
    for mount in unit.mounts:
        last = last_fired(unit, mount.name)
        if last.last_at < time:  # Then only its round matters, for the sight.
            began = round_of(rules, last.last_at) * tables.settings.jiffies_a_round
            last = attrs.evolve(last, last_at=max(began, by - 1), last_targets=[])
        if last.ready_at < time:  # The series is over.
            last = attrs.evolve(last, ready_at=last.last_at, fired=0)
        if last.fired or last.last_at >= by:
            fired = _as_good_as(tables.weapons[mount.weapon], last.fired, rules.compiled.names)
            series[mount.name] = attrs.asdict(Series(last.ready_at - by, fired, last.last_at - by, last.last_targets))
    marks: dict[str, Any] = {"series": series or None, "in_flight": None}
    if (wind := wind_of(unit)).penalty:
        to_calm = ceil(Fraction(-wind.penalty, eases)) if (eases := tables.settings.wind_eases) else 0
        marks["eased"] = attrs.asdict(Wind(wind.penalty, min(wind.shots, to_calm)))
    return marks


def _as_good_as(weapon: Weapon, fired: int, names_read: Collection[str]) -> int:
    """The fewest missiles that leave the same penalty for sustained fire, and the same place in the weapon's rate."""
    enough = max(1, ceil(Fraction(weapon.sustained_most, weapon.sustained))) if weapon.sustained else 1
    if fired <= enough or "missile" in names_read:
        return fired
    return enough + (fired - enough) % weapon.rate.missiles
