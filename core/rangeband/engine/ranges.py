"""A weapon's range bands as its shots meet them, in a chosen unit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from rangeband.engine.pipeline import Pipeline
from rangeband.engine.prepared import Prepared
from rangeband.engine.stretches import Stretch, find_stretches
from rangeband.errors import InputError, Refusal
from rangeband.exact import Number
from rangeband.model import Band, Input
from rangeband.reports.report import Reported
from rangeband.rules.bands import OutOfRange
from rangeband.rules.rulebook import Rulebook
from rangeband.units import NO_LIMIT


class Reach(NamedTuple):
    """A band as far as `stretch` goes, with the `range` modifier that its shots get."""

    band: Band
    stretch: Stretch


@attrs.frozen
class Ranges(Reported):
    """A band has more than one of `reaches` where its modifier changes inside it, or a part of it is refused.

    `bands` are in the ruleset's base unit; `limits` and `minimum` are in `unit`.
    `unused` are the given inputs that have no bearing on them.
    """

    rules: Rulebook
    weapon: str
    unit: str
    reaches: tuple[Reach, ...]
    notes: tuple[str, ...]
    unused: tuple[str, ...]

    @property
    def bands(self) -> tuple[Band, ...]:
        return tuple(reach.band for reach in self.reaches)

    @property
    def limits(self) -> dict[str, Number]:
        return {band.name: self.rules.units.limit(band.limit, self.unit) for band in self.bands}

    @property
    def minimum(self) -> Number:
        return self.rules.units.convert(self.bands[0].minimum, self.unit)

    @property
    def stand_ins(self) -> tuple[str, ...]:
        return self.rules.stand_ins(keys for band in self.bands for keys in band.uses)


def find_ranges(
    rules: Rulebook, pipeline: Pipeline, inputs: Mapping[str, Any], unit: str | None, typed: Iterable[str]
) -> Ranges:
    """The bands, found by running the shot at every distance. Only what was `typed` can be unused."""
    if not rules.has_range:
        raise InputError(f"{rules.name} has no range bands")
    try:
        unit = rules.units.find(unit) if unit else rules.units.default
    except ValueError as error:
        raise InputError(f"unit: {error}", about="unit") from None
    weapon, table, unread = pipeline.bands(inputs)
    given = {key: value for key, value in inputs.items() if value is not None}
    needed = {key: value for key, value in given.items() if rules.inputs.find(key) not in unread}

    def rows(standing: Mapping[str, Any]) -> list[Any]:
        return _rows(_reaches(_stretches(rules, pipeline, standing)))

    # A shot needs every required input, but its bands seldom do.
    missing = [name for name, spec in rules.inputs.items() if spec.required and name not in rules.inputs.read(given)]
    assumed = {name: _extremes(rules, rules.inputs[name])[0] for name in missing}
    notes = [band.closed for band in table if band.closed]
    stretches = _stretches(rules, pipeline, assumed | given)
    if not _reaches(stretches):
        notes.append(f"As it is given, the shot is refused: {_first_refusal(stretches)}")
        given = needed
        stretches = _stretches(rules, pipeline, assumed | given)
    reaches = _reaches(stretches)
    found = _rows(reaches)
    for name in missing:
        if rows(assumed | given | {name: _extremes(rules, rules.inputs[name])[-1]}) != found:
            raise rules.inputs.missing(name)
    if not found:
        raise _first_refusal(stretches)

    def without(name: str) -> dict[str, Any]:
        spec = rules.inputs[name]
        others = {key: value for key, value in (assumed | given).items() if rules.inputs.find(key) != name}
        return others | ({name: _extremes(rules, spec)[0]} if spec.required else {})

    said = set(map(rules.inputs.find, typed))
    unused = [name for name in unread if name in said and rows(without(name)) == found]
    notes += _gaps(rules, stretches, unit, notes)
    return Ranges(rules, weapon, unit, reaches, tuple(notes), tuple(unused))


def _stretches(rules: Rulebook, pipeline: Pipeline, standing: Mapping[str, Any]) -> Sequence[Stretch]:
    def prepare(distance: Any) -> Prepared:
        return pipeline.prepare({"distance": distance}, standing, None)

    return find_stretches(prepare, rules.units, dice=False)


def _reaches(stretches: Sequence[Stretch]) -> tuple[Reach, ...]:
    reaches: list[Reach] = []
    goes_on = False
    for stretch in stretches:
        if isinstance(stretch.shot, Refusal) or not (attacks := stretch.shot._assessments()):
            goes_on = False
            continue
        attack: Any = attacks[0]
        lines = [line for line in attack.modifiers if line.id == "range" and line.applied]
        band = attrs.evolve(
            attack.band,
            limit=NO_LIMIT if stretch.end is None else stretch.end,
            modifier=sum(line.value for line in lines),
            minimum=0 if reaches or not stretch.followed else stretch.start,
            uses=(*attack.band.uses, *(keys for line in lines for keys in line.uses)),
        )
        if goes_on and (reaches[-1].band.name, reaches[-1].band.modifier) == (band.name, band.modifier):
            band = attrs.evolve(band, minimum=reaches.pop().band.minimum)
        reaches.append(Reach(band, stretch))
        goes_on = True
    return tuple(reaches)


def _rows(reaches: Sequence[Reach]) -> list[Any]:
    return [(band.name, band.limit, band.modifier) for band, _ in reaches]


def _first_refusal(stretches: Sequence[Stretch]) -> Refusal:
    refusals = (stretch.shot for stretch in stretches if isinstance(stretch.shot, Refusal))
    return next(refusals, Refusal("no-attacks", "It makes no attack at any distance."))


def _gaps(rules: Rulebook, stretches: Sequence[Stretch], unit: str, said: Sequence[str]) -> Iterator[str]:
    """The refusals that the limits and the minimum do not already tell."""
    for stretch in stretches:
        refusal = stretch.shot
        if isinstance(refusal, Refusal) and not isinstance(refusal, OutOfRange) and refusal.reason not in said:
            yield f"Refused {stretch.text(rules.units, unit)}: {refusal.reason}"


def _extremes(rules: Rulebook, spec: Input) -> Sequence[Any]:
    """Two values for an input, as unlike as it allows."""
    if spec.type == "choice":
        return spec.choices[0], spec.choices[-1]
    if spec.type in ("whole", "number"):
        least = min(0, spec.max or 0) if spec.min is None else spec.min
        return least, least + 100 if spec.max is None else spec.max
    if spec.type == "distance":
        return "0", f"100 {rules.units.default}"
    return {"flag": (False, True), "point": ("0,0", "10,10")}.get(spec.type, ("1", "2"))
