"""The charts that a program can ask for."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

import rangeband as rb
from rangeband_charts.files import drawing

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure

    from rangeband_balance import Sweep

Kind = Literal["lines", "heat", "scatter"]


def plot_sweep(result: "Sweep", measures: Iterable[str] = (), kind: Kind | None = None) -> "Figure":
    """A sweep's events, formulas, `until` and `measures` or, with none of them, its chance to hit."""
    with drawing():
        from rangeband_charts.sweeps import draw_sweep

        return _with_fonts(draw_sweep(result, [result.quantity(name) for name in _names(measures)], kind))


def plot_odds(odds: rb.Odds, measures: Iterable[str] = ()) -> "Figure":
    """Each measure's distribution and its at-least curve, under a map if the action has a scene."""
    with drawing():
        from rangeband_charts.odds import draw_odds

        return _with_fonts(draw_odds(odds, _names(measures)))


def new_figure(
    size: tuple[float, float], title: str, notes: Sequence[str] = (), key: "Mapping[str, Artist] | None" = None
) -> "Figure":
    """For another tool's chart, inside `drawing()`: a page with `size` inches for its panels."""
    from rangeband_charts.page import new_page

    return new_page(size, title, notes, key or {})


def _with_fonts(figure: "Figure") -> "Figure":
    """A notebook shows a figure without `save`."""
    from rangeband_charts.fonts import add_fonts

    add_fonts(figure)
    return figure


def _names(measures: Iterable[str]) -> list[str]:
    return [measures] if isinstance(measures, str) else list(measures)
