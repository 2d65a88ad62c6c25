"""The strip above a panel that names the range bands."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from matplotlib.axes import Axes

from rangeband_balance import Step
from rangeband_charts.look import COLOURS, GREY, LETTER, plain
from rangeband_charts.panels import Bands

ROW = 0.19  # Inches.
_TABLES = re.compile(r"\S+\.(?=[^\W\d])")  # All but the last part of a key such as `weapons.rifle.ranges.long`.
_SHADES = ("#E8E8E8", "#F6F6F6")


def distinct_bands(series: Mapping[str, Sequence[Step]]) -> dict[Bands, list[str]]:
    """Each set of bands with the series that have it. One that is part of another goes with that other."""
    found: dict[Bands, list[str]] = {}
    for name, steps in series.items():
        runs = ((band, list(run)) for band, run in groupby(steps, lambda step: step.cell.band) if band)
        bands = ((float(run[0].start), float(run[-1].end), band) for band, run in runs)
        found.setdefault(tuple(band for band in bands if band[0] < band[1]), []).append(name)
    if len(found) > len(COLOURS):
        return {}
    return {bands: names for bands, names in found.items() if bands and not any({*bands} < {*o} for o in found)}


def add_ruler(axes: Axes, rows: Mapping[Bands, Sequence[str]], size: tuple[float, float]) -> Axes:
    """Draw the strip over a panel of about `size` inches, and return whichever is now on top."""
    if not rows:
        return axes
    left, right = axes.get_xlim()
    ruler = axes.inset_axes((0, 1.01, 1, len(rows) * ROW / size[1]), xlim=(left, right), ylim=(len(rows), 0))
    ruler.set_axis_off()
    for row, (bands, names) in enumerate(rows.items()):
        for number, (start, end, name) in enumerate(bands):
            ruler.barh(row + 0.5, end - start, 0.92, start, color=_SHADES[number % 2], edgecolor="#AAAAAA", lw=0.5)
            if letters := int((end - start) / (right - left) * size[0] / (LETTER * 0.85)):
                short = name if len(name) <= letters else name[: 3 if letters >= 3 else 1]
                ruler.text((start + end) / 2, row + 0.54, plain(short), size=7.5, ha="center", va="center")
        whose = "band" if len(rows) == 1 else f"bands: {_shared_name(names)}"
        ruler.text(
            1.01, row + 0.54, plain(whose, 30), size=7.5, color=GREY, va="center", transform=ruler.get_yaxis_transform()
        )
    for edge in {edge for bands in rows for band in bands for edge in band[:2]} if len(rows) <= 2 else ():
        axes.axvline(edge, color="#CCCCCC", lw=0.6, zorder=0.5)
    return ruler


def _shared_name(names: Sequence[str]) -> str:
    """What the names of several series have in common, or else all of them."""
    shared = [part for part in names[0].split(", ") if all(part in name.split(", ") for name in names)]
    return _TABLES.sub("", ", ".join(shared or names))
