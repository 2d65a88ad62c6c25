"""A weapon's bands."""

from rangeband.engine.ranges import Ranges
from rangeband.exact import decimal_text
from rangeband.reports.blocks import StandIns, Table, Text
from rangeband.reports.report import Report, report
from rangeband.wording.working import signed


@report.register
def _ranges(ranges: Ranges, everything: bool = False) -> Report:
    rows = [
        [band.name, f"{decimal_text(ranges.limits[band.name])} {ranges.unit}", signed(band.modifier)]
        for band in ranges.bands
    ]
    notes = [f"Minimum range: {decimal_text(ranges.minimum)} {ranges.unit}"] if ranges.minimum else []
    if ranges.unused:
        notes.append(f"These do not change the bands: {', '.join(ranges.unused)}.")
    return Report(
        [Table(["Band", "Up to", "Modifier"], rows, title=f"{ranges.weapon} ({ranges.rules.name})")],
        [*(Text(note, role="note") for note in (*notes, *ranges.notes)), StandIns(ranges.stand_ins)],
    )
