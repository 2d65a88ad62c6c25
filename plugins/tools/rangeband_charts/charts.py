"""Drawing a result, and writing the chart."""

import io
import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import rangeband as rb

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from rangeband_balance import Sweep

_METADATA = {"svg": {"Date": None, "Creator": None}, "png": {"Software": None}}  # The same chart is the same file.


def plot_sweep(result: "Sweep", measures: Iterable[str] = (), kind: Literal["lines", "heat"] | None = None) -> "Figure":
    """A sweep's events and `measures` or, with neither, its chance to hit."""
    with _drawing():
        from rangeband_charts.sweeps import draw_sweep

        return draw_sweep(result, [result.quantity(name) for name in _names(measures)], kind)


def plot_odds(odds: rb.Odds, measures: Iterable[str] = ()) -> "Figure":
    """Each measure's distribution and its at-least curve, under a map if the action has a scene."""
    with _drawing():
        from rangeband_charts.odds import draw_odds

        return draw_odds(odds, _names(measures))


def save(figure: "Figure", path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Write a chart as SVG or PNG, whole or not at all."""
    kind, content = _format(path), io.BytesIO()
    with _drawing():
        figure.savefig(content, format=kind, metadata=_METADATA[kind])
    rb.write_file(path, content.getvalue(), overwrite=overwrite)


def check_chart_file(path: str | os.PathLike[str], overwrite: bool = False) -> None:
    """Raise now whatever would stop `save`, before long work is done for nothing."""
    _format(path)
    rb.check_writable(path, overwrite)
    _need_matplotlib()


def _names(measures: Iterable[str]) -> list[str]:
    return [measures] if isinstance(measures, str) else list(measures)


def _format(path: str | os.PathLike[str]) -> str:
    kind = Path(path).suffix.lower()[1:]
    if kind not in _METADATA:
        raise rb.InputError(f"{path}: a chart's name must end in .svg or .png")
    return kind


def _need_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise rb.RangebandError('charts need matplotlib. In the project\'s folder, run: pip install ".[charts]"')


@contextmanager
def _drawing() -> Iterator[None]:
    _need_matplotlib()
    from matplotlib import style

    from rangeband_charts.page import STYLE

    with style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # An SVG's reader supplies the font.
        yield
