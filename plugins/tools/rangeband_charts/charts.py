"""The charts that a program can ask for, and writing one to a file."""

import io
import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import rangeband as rb
from rangeband import cli
from rangeband_charts.look import STYLE

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.figure import Figure

    from rangeband_balance import Sweep

Kind = Literal["lines", "heat", "scatter"]

_METADATA = {"svg": {"Date": None, "Creator": None}, "png": {"Software": None}}  # The same chart is the same file.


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


@contextmanager
def drawing() -> Iterator[None]:
    """Import matplotlib, or say how to install it, and draw in the charts' style."""
    _need_matplotlib()
    from matplotlib import style

    with style.context(["default", STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # `save` says so once, and what to do.
        yield


def save(figure: "Figure", path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Write a chart as SVG or PNG, whole or not at all. It warns of words that no installed font can write."""
    if warning := _write(figure, path, overwrite):
        warnings.warn(warning, stacklevel=2)


def write_chart(plot: Callable[[], "Figure"], path: str, overwrite: bool) -> str:
    """For a command: draw and save under a progress bar, and give the remark that says so."""
    with cli.progress("Drawing the chart"):
        warning = _write(plot(), path, overwrite)
    if warning:
        cli.echo("\n".join(cli.wrap(warning, "warning: ", 2)), error=True)
    return f"Wrote {path}."


def _write(figure: "Figure", path: str | os.PathLike[str], overwrite: bool) -> str | None:
    kind, content = _format(path), io.BytesIO()
    with drawing():
        from rangeband_charts.fonts import add_fonts

        unwritten = add_fonts(figure)
        figure.savefig(content, format=kind, metadata=_METADATA[kind])
    rb.write_file(path, content.getvalue(), overwrite=overwrite)
    if not unwritten or kind == "svg":  # An SVG keeps its text, for its reader's fonts.
        return None
    return (
        f"{path} shows boxes for {rb.listed(unwritten)}: no installed font has those letters. "
        "Install one that has, such as Noto Sans CJK for Chinese, or draw an .svg."
    )


def check_chart_file(path: str | os.PathLike[str], overwrite: bool = False) -> None:
    """Raise now whatever would stop `save`, before long work is done for nothing."""
    _format(path)
    rb.check_writable(path, overwrite)
    _need_matplotlib()


def _format(path: str | os.PathLike[str]) -> str:
    kind = Path(path).suffix.lower()[1:]
    if kind not in _METADATA:
        raise rb.InputError(f"{path}: a chart's name must end in .svg or .png")
    return kind


def _need_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise rb.RangebandError('charts need matplotlib. In the project\'s folder, run: pip install ".[charts]"')
