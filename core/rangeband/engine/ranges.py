"""A weapon's range bands, in a chosen unit."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import attrs

from rangeband.errors import InputError
from rangeband.exact import Number
from rangeband.model import Band
from rangeband.reports.report import Reported

if TYPE_CHECKING:
    from rangeband.rules.ruleset import Ruleset


@attrs.frozen
class Ranges(Reported):
    """`bands` are in the ruleset's base unit; `limits` and `minimum` are in `unit`.

    `unused` are the given inputs that have no bearing on the bands.
    """

    rules: "Ruleset"
    weapon: str
    unit: str
    bands: tuple[Band, ...]
    limits: Mapping[str, Number]
    minimum: Number
    notes: tuple[str, ...]
    stand_ins: tuple[str, ...]
    unused: tuple[str, ...]

    @staticmethod
    def of(rules: "Ruleset", weapon: str, bands: Sequence[Band], unused: Sequence[str], unit: str | None) -> "Ranges":
        try:
            unit = rules.units.find(unit) if unit else rules.units.default
        except ValueError as error:
            raise InputError(f"unit: {error}") from None
        usable = tuple(band for band in bands if not band.closed)
        uses = (keys for band in usable for keys in (*band.uses, ("bands", band.name, "modifier")))
        return Ranges(
            rules,
            weapon,
            unit,
            usable,
            {band.name: rules.units.limit(band.limit, unit) for band in usable},
            rules.units.convert(bands[0].minimum if bands else 0, unit),
            tuple(band.closed for band in bands if band.closed),
            rules.stand_ins(uses),
            tuple(unused),
        )
