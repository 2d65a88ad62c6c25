"""The page that a chart is drawn on, and its axes."""

import textwrap
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any, Literal

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import PercentFormatter

from rangeband_charts.look import GREY, LETTER, plain

_LINE = 0.17
_MARGIN = 0.12


def new_page(size: tuple[float, float], title: str, notes: Sequence[str], key: Mapping[str, Artist]) -> Figure:
    """A figure with `size` inches for its panels, under a title and a key, and over the notes."""
    width, height = size
    across = int(width / LETTER * 1.15)
    lines = [line for note in notes for line in textwrap.wrap(note, across, max_lines=3, break_on_hyphens=False)]
    names = [plain(name) for name in key]
    columns = max(1, int(width / (max(map(len, names), default=0) * LETTER + 0.7)))
    head, foot = 0.42 + 0.22 * ceil(len(names) / columns), _MARGIN + _LINE * 0.85 * len(lines)
    tall = height + head + foot
    figure = Figure((width, tall), layout=ConstrainedLayoutEngine(rect=(0, foot / tall, 1, height / tall), w_pad=0.1))
    left = _MARGIN / width
    figure.text(left, 1 - _MARGIN / tall, plain(title, int(across * 0.62)), size=12, weight="bold", va="top")
    small = "\n".join(plain(line, 2 * across) for line in lines)
    figure.text(left, 0.08 / tall, small, size=7.5, color=GREY, va="bottom")
    if key:
        corner = (left, 1 - 0.36 / tall)
        style: dict[str, Any] = {"loc": "upper left", "handlelength": 3.2, "borderaxespad": 0}
        figure.legend(key.values(), names, bbox_to_anchor=corner, ncols=columns, **style)
    return figure


def as_chance(axes: Axes, top: float = 1.0, side: Literal["x", "y"] = "y") -> None:
    axes.set(**{f"{side}lim": (-0.015 * top, 1.03 * top)})
    (axes.xaxis if side == "x" else axes.yaxis).set_major_formatter(
        PercentFormatter(1, decimals=0 if top > 0.25 else None)
    )


def name_ticks(axis: Any, names: Sequence[str], most: int, **style: Any) -> None:
    """Ticks at 0, 1, 2 and so on, thinned to `most`."""
    places = range(0, len(names), ceil(len(names) / most))
    axis.set_ticks(places, [plain(names[place], 24) for place in places], **style)


def fix_layout(figure: Figure) -> None:
    """Lay the page out for good, since a label's place depends on the finished layout."""
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
