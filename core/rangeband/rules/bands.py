"""The range table: each band's limit, from the weapon, the game or a formula."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from rangeband.errors import Keys, Refusal
from rangeband.exact import Number
from rangeband.formula.compiler import Formula
from rangeband.formula.terms import Kind, Scope
from rangeband.model import Band, Shot
from rangeband.rules.formulas import Formulas
from rangeband.rules.inputs import identifier
from rangeband.rules.tables import BandRule, Weapon
from rangeband.units import Units


class _Row(NamedTuple):
    name: str
    local: str
    rule: BandRule
    key: str
    limit: Formula | None
    when: Formula | None
    needs: frozenset[str]


class RangeTable:
    """A ruleset's `[bands]`. `names` is their order, nearest first."""

    def __init__(self, rules: Mapping[str, BandRule], formulas: Formulas, units: Units) -> None:
        self._merged = formulas.merged
        self._units = units
        self._rows: list[_Row] = []
        self.names: list[str] = []
        written: dict[str, Kind] = {}
        for name, rule in rules.items():
            local = identifier(f"band_{name}" if name[:1].isdigit() else name)
            written[local] = "distance"
            key = "limit" if rule.limit else "default_limit"
            names = formulas.vocabulary.with_locals(written)
            limit = formulas.compile(getattr(rule, key), ("bands", name, key), "distance", names)
            when = formulas.compile(rule.when, ("bands", name, "when"), "condition", formulas.vocabulary)
            needs = frozenset(written.keys() & limit.names if limit else ())
            self._rows.append(_Row(name, local, rule, key, limit, when, needs))
            self.names.append(name)
        for name, rule in rules.items():
            if rule.before in rules and rule.before != name:
                self.names.remove(name)
                self.names.insert(self.names.index(rule.before), name)

    def bands(
        self, shot: Shot, weapon: Weapon, given: Mapping[str, Number] | None, uses: Sequence[Keys]
    ) -> tuple[Band, ...]:
        own = weapon.ranges if given is None else given
        scope = Scope(shot)
        found: dict[str, Band] = {}
        sources: dict[str, tuple[Keys, ...]] = {}
        for row in self._rows:
            place = ("weapons", shot.weapon, "ranges", row.name)
            if row.name in own:
                scope.locals[row.local], sources[row.local] = own[row.name], (place, *uses)
            if row.limit and (row.key == "limit" or row.name not in own):
                if not row.needs <= scope.locals.keys():
                    continue
                scope.used = [("bands", row.name, row.key)]
                scope.locals[row.local] = row.limit(scope)
                inherited = (keys for name in sorted(row.needs) for keys in sources[name])
                sources[row.local] = tuple(dict.fromkeys((*scope.used, *inherited)))
            closed = row.when is not None and not row.when(scope)
            if row.local in scope.locals and (row.rule.otherwise or not closed):
                reason = row.rule.otherwise if closed else ""
                found[row.name] = Band(
                    row.name, scope.locals[row.local], row.rule.modifier, 0, reason, sources[row.local]
                )
        bands: list[Band] = []
        reached: Number = 0
        begins: tuple[Keys, ...] = ()
        for band in (found[name] for name in self.names if name in found):
            if band.limit > reached:  # A band that ends within the one before it is empty.
                bands.append(Band(band.name, band.limit, band.modifier, 0, band.closed, begins + band.uses))
                if not band.closed:
                    reached, begins = band.limit, band.uses
        return tuple(bands)

    def check_order(self, name: str, weapon: Weapon) -> None:
        ranges = [(band, weapon.ranges[band]) for band in self.names if band in weapon.ranges]
        for (near, short), (far, long) in pairwise(ranges):
            if long < short:
                keys = max((("weapons", name, "ranges", band) for band in (far, near)), key=self._merged.origin)
                text = self._units.text
                cause = f"out of order: {far} ends at {text(long)}, before {near} does at {text(short)}"
                self._merged.complain(keys, cause)


def classify(weapon: str, distance: Number, bands: Sequence[Band], units: Units) -> Band:
    """The first band that reaches the target."""
    if bands and distance < bands[0].minimum:
        within = f"{weapon}'s minimum range of {units.text(bands[0].minimum)}"
        raise Refusal("minimum-range", f"{units.text(distance)} is inside the {within}.")
    closed = None
    for band in bands:
        if distance <= band.limit:
            if not band.closed:
                return band
            closed = closed or band
    if closed:
        raise Refusal(f"{closed.name}-range", closed.closed)
    reach = max((band.limit for band in bands if not band.closed), default=0)
    raise Refusal("out-of-range", f"{units.text(distance)} is past the {weapon}'s reach of {units.text(reach)}.")
