"""The range table: each band's limit, from the weapon, the game or a formula."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import attrs

from rangeband.errors import Keys, Refusal
from rangeband.exact import Number
from rangeband.followed import plain
from rangeband.formula.formula import Formula
from rangeband.formula.terms import Kind, Scope
from rangeband.model import Band, Shot
from rangeband.names import find_name, fold, identifier
from rangeband.rules.formulas import Formulas
from rangeband.rules.layers import table_at
from rangeband.rules.merge import Merged
from rangeband.rules.tables import BandRule, Weapon
from rangeband.units import NO_LIMIT, Units

_Limited = tuple[Number, int, str, tuple[Keys, ...]]  # A band's limit, its modifier, why it is closed, and its uses.


class _Row(NamedTuple):
    name: str
    local: str  # Its name in a formula.
    rule: BandRule
    key: str  # Which of `limit` and `default_limit` it has.
    limit: Formula | None
    when: Formula | None


class RangeTable:
    """A ruleset's `[bands]`. `names` is their order, nearest first, and `endless` the last if it has no limit."""

    def __init__(self, rules: Mapping[str, BandRule], formulas: Formulas, merged: Merged, units: Units) -> None:
        self._merged = merged
        self._units = units
        self.names = list(rules)
        for name, rule in rules.items():
            if rule.before in rules and rule.before != name:
                self.names.remove(name)
                self.names.insert(self.names.index(rule.before), name)
        self._rows: list[_Row] = []
        self._said_endless = False
        written: dict[str, Kind] = {}
        for name, rule in rules.items():
            local = band_in_formulas(name)
            written[local] = "distance"
            key = "limit" if rule.limit else "default_limit"
            limit = None
            if fold(getattr(rule, key)) != "none":
                limit = formulas.with_locals(written).compile(getattr(rule, key), "distance", ("bands", name, key))
            elif name == self.names[-1]:
                self._said_endless = True
            else:
                merged.complain(("bands", name, key), "only the last band may have no limit")
            when = formulas.compile(rule.when, "condition", ("bands", name, "when"))
            self._rows.append(_Row(name, local, rule, key, limit, when))
        self.endless = self.names[-1] if self._said_endless or self._left_open(rules) else None

    def _left_open(self, rules: Mapping[str, BandRule]) -> bool:
        """Whether no file gives the last band a limit. A weapon that has been removed still counts."""
        if not self.names or rules[last := self.names[-1]].limit or rules[last].default_limit:
            return False
        weapons = (weapon for layer in self._merged.layers for weapon in table_at(layer.data, "weapons").values())
        return not any(find_name(last, table_at(weapon, "ranges")) for weapon in weapons)

    def bands(
        self, shot: Shot, weapon: Weapon | None, given: Mapping[str, Number] | None, uses: Sequence[Keys]
    ) -> tuple[Band, ...]:
        found = self._limited(shot, weapon, given, uses)
        bands: list[Band] = []
        reached: Number | None = None
        begins: tuple[Keys, ...] = ()
        for name in filter(found.__contains__, self.names):
            limit, modifier, closed, sources = found[name]
            # A band that ends within the one before it is empty. The first holds 0, even if it ends there.
            if limit >= 0 if reached is None else limit > reached:
                bands.append(Band(name, limit, modifier, 0, closed, begins + sources))
                if not closed:
                    reached, begins = limit, sources
        if bands and weapon and weapon.minimum and attrs.fields(type(weapon)).minimum.type is _MINIMUM:
            uses = (*bands[0].uses, ("weapons", shot.weapon, "minimum"))
            bands[0] = attrs.evolve(bands[0], minimum=weapon.minimum, uses=uses)
        return tuple(bands)

    def _limited(
        self, shot: Shot, weapon: Weapon | None, given: Mapping[str, Number] | None, uses: Sequence[Keys]
    ) -> dict[str, _Limited]:
        """Each band that has a limit for this shot, whether or not a nearer one leaves it empty."""
        own = given if given is not None else weapon.ranges if weapon else {}
        endless = self.endless if given is None or self._said_endless else None
        limits: dict[str, Number] = {}
        sources: dict[str, tuple[Keys, ...]] = {}
        scope = Scope(shot, limits)
        found: dict[str, _Limited] = {}
        for name, local, rule, key, limit, when in self._rows:
            overruled = rule.limit or name not in own
            if name in own:
                limits[local] = own[name]
                sources[local] = (("weapons", shot.weapon, "ranges", name), *uses) if weapon else tuple(uses)
            if overruled and name == endless:
                limits[local], sources[local] = NO_LIMIT, ()
            elif overruled and limit:
                if not all(needed in limits for needed in limit.locals):
                    continue
                scope.used = [("bands", name, key)]
                limits[local] = limit.run(scope)
                inherited = (keys for needed in sorted(limit.locals) for keys in sources[needed])
                sources[local] = tuple(dict.fromkeys((*scope.used, *inherited)))
            closed = when is not None and not when.run(scope)
            if local in limits and (rule.otherwise or not closed):
                reason = rule.otherwise if closed else ""
                found[name] = limits[local], rule.modifier, reason, sources[local]
        return found

    def check_order(self, name: str, weapon: Weapon) -> None:
        ranges = [(band, weapon.ranges[band]) for band in self.names if band in weapon.ranges]
        for (near, short), (far, long) in pairwise(ranges):
            if long < short:
                keys = max((("weapons", name, "ranges", band) for band in (far, near)), key=self._merged.origin)
                text = self._units.text
                cause = f"out of order: {far} ends at {text(long)}, before {near} does at {text(short)}"
                self._merged.complain(keys, cause)


# A game whose weapons have a `minimum` of another type gives it a meaning of its own.
_MINIMUM = attrs.fields(Weapon).minimum.type


def band_in_formulas(name: str) -> str:
    return identifier(f"band_{name}" if name[:1].isdigit() else name)


class OutOfRange(Refusal):
    """A target that is too near or too far."""

    parts: tuple[str | None, Number, Number]

    @staticmethod
    def of(weapon: str | None, distance: Number, bound: Number, units: Units, unit: str | None = None) -> "OutOfRange":
        rule = "minimum-range" if distance < bound else "out-of-range"
        refusal = OutOfRange(rule, _reason(weapon, distance, bound, units, unit), about="distance")
        refusal.parts = (weapon, distance, bound)
        return refusal

    def as_typed(self, typed: object, units: Units) -> "OutOfRange":
        """Worded in the unit of the distance that was typed."""
        if not isinstance(typed, str) or typed in ("none", "None"):
            return self
        return OutOfRange.of(*self.parts, units, units.split(typed)[1])


@lru_cache(maxsize=1024)  # Sweeps and cards meet the same few again and again.
def _reason(weapon: str | None, distance: Number, bound: Number, units: Units, unit: str | None) -> str:
    whose = f"the {weapon}'s" if weapon else "the"
    where = f"inside {whose} minimum range" if distance < bound else f"past {whose} reach"
    return f"{units.text(distance, unit)} is {where} of {units.text(bound, unit)}."


def classify(weapon: str | None, distance: Number, bands: Sequence[Band], units: Units) -> Band:
    """The first band that reaches the target."""
    if bands and distance < bands[0].minimum:
        raise OutOfRange.of(weapon, plain(distance), plain(bands[0].minimum), units)
    closed = None
    for band in bands:
        if band.limit is NO_LIMIT or distance <= band.limit:
            if not band.closed:
                return band
            closed = closed or band
    if closed:
        raise Refusal(f"{closed.name}-range", closed.closed, about="distance")
    reach = max((plain(band.limit) for band in bands if not band.closed), default=0)
    raise OutOfRange.of(weapon, plain(distance), reach, units)
