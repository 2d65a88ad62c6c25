"""Drawing in the charts' style, and writing a chart to a file."""

import io
import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import rangeband as rb
from rangeband import cli
from rangeband_charts.look import STYLE

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_METADATA = {"svg": {"Date": None, "Creator": None}, "png": {"Software": None}}  # The same chart is the same file.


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
