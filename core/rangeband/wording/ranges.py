"""A weapon's bands."""

from rangeband.engine.ranges import Ranges, Reach
from rangeband.exact import decimal_text
from rangeband.reports.blocks import StandIns, Table, Text
from rangeband.reports.report import Report, report
from rangeband.wording.working import signed


@report.register
def _ranges(ranges: Ranges, everything: bool = False) -> Report:
    rows = [[reach.band.name, _up_to(ranges, reach), signed(reach.band.modifier)] for reach in ranges.reaches]
    title = f"{ranges.weapon} ({ranges.rules.name})" if ranges.weapon else ranges.rules.name
    notes = [f"Minimum range: {decimal_text(ranges.minimum)} {ranges.unit}"] if ranges.minimum else []
    if ranges.unused:
        notes.append(f"These do not change the bands: {', '.join(ranges.unused)}.")
    return Report(
        [Table(["Band", "Up to", "Modifier"], rows, title=title)],
        [*(Text(note, role="note") for note in (*notes, *ranges.notes)), StandIns(ranges.stand_ins)],
    )


def _up_to(ranges: Ranges, reach: Reach) -> str:
    if reach.stretch.end is None:
        return "any distance"
    limit = f"{decimal_text(ranges.rules.units.limit(reach.band.limit, ranges.unit))} {ranges.unit}"
    if not reach.stretch.followed and [band.name for band in ranges.bands].count(reach.band.name) > 1:
        return f"at {limit}"
    return limit if reach.stretch.includes_end else f"under {limit}"
