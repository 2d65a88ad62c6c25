"""The look that every chart shares, and a user's text made safe for one."""

import textwrap
from typing import Any

from rangeband import cli

# Okabe and Ito's colours, which colour-blind readers can tell apart. Print relies on the dashes and hatches.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#000000", "#CC79A7", "#E69F00", "#56B4E9", "#777777")
DASHES = ((4, 1.5), (1, 1.2), (5, 1.2, 1, 1.2), (8, 2), (2, 2), (5, 1, 1, 1, 1, 1), (1, 3))
MARKERS = "os^DvP*X"
_HATCHES = ("", "///", "...", "xxx", "\\\\\\", "---", "ooo", "+++")
GREY = "#555555"

FONT = "DejaVu Sans"  # It comes with matplotlib.
STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "font.sans-serif": [FONT],
    "font.size": 9,
    "grid.color": "#E3E3E3",
    "hatch.linewidth": 0.6,
    "legend.frameon": False,
    "savefig.dpi": 130,
    "svg.fonttype": "none",
    "svg.hashsalt": "rangeband",
}
LETTER = 0.075  # About the inches that a character of ordinary text takes.


def bar_style(number: int) -> dict[str, Any]:
    return {
        "facecolor": COLOURS[number % len(COLOURS)],
        "hatch": _HATCHES[number % len(_HATCHES)],
        "edgecolor": "white",
    }


def plain(text: str, most: int = 48) -> str:
    """A user's text, short enough to fit, in which `$` is a dollar and a leading `_` hides nothing."""
    safe = " ".join(cli.wrap(text[: most + 1]))
    short = safe if len(safe) <= most else f"{safe[: most - 1]}…"
    short = short.replace("$", r"\$").replace("\uffff", "").replace("\ufffe", "")
    return f" {short}" if short.startswith("_") else short


def wrapped(label: str, width: int = 32) -> str:
    """A label short enough to stand beside a panel."""
    return "\n".join(map(plain, textwrap.wrap(label, width, max_lines=3)))
