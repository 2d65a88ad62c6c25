"""The look that every chart shares, and the page that it is drawn on."""

import textwrap
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import PercentFormatter

from rangeband import cli

# Okabe and Ito's colours, which colour-blind readers can tell apart. Print relies on the dashes and hatches.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#000000", "#CC79A7", "#E69F00", "#56B4E9", "#777777")
DASHES = ((4, 1.5), (1, 1.2), (5, 1.2, 1, 1.2), (8, 2), (2, 2), (5, 1, 1, 1, 1, 1), (1, 3))
MARKERS = "os^DvP*X"
HATCHES = ("", "///", "...", "xxx", "\\\\\\", "---", "ooo", "+++")
GREY = "#555555"

STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "font.sans-serif": ["DejaVu Sans"],
    "font.size": 9,
    "grid.color": "#E3E3E3",
    "hatch.linewidth": 0.6,
    "legend.frameon": False,
    "savefig.dpi": 130,
    "svg.fonttype": "none",
    "svg.hashsalt": "rangeband",
}
LETTER = 0.075  # About the inches that a character of ordinary text takes.
_LINE = 0.17
_MARGIN = 0.12


def plain(text: str, most: int = 48) -> str:
    """A user's text, short enough to fit, in which `$` is a dollar and a leading `_` hides nothing."""
    safe = " ".join(cli.wrap(text[: most + 1]))
    short = safe if len(safe) <= most else f"{safe[: most - 1]}…"
    return " " * short.startswith("_") + short.replace("$", r"\$").replace("\uffff", "").replace("\ufffe", "")


def wrapped(label: str) -> str:
    """A label short enough to stand beside a panel."""
    return "\n".join(map(plain, textwrap.wrap(label, 32, max_lines=3)))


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
        figure.legend(
            key.values(),
            names,
            loc="upper left",
            bbox_to_anchor=corner,
            ncols=columns,
            handlelength=3.2,
            borderaxespad=0,
        )
    return figure


def as_chance(axes: Axes, top: float = 1.0) -> None:
    axes.set_ylim(-0.015 * top, 1.03 * top)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0 if top > 0.25 else None))


def name_ticks(axis: Any, names: Sequence[str], most: int, **style: Any) -> None:
    """Ticks at 0, 1, 2 and so on, thinned to `most`."""
    places = range(0, len(names), ceil(len(names) / most))
    axis.set_ticks(places, [plain(names[place], 24) for place in places], **style)
