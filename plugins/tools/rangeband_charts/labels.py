"""Putting labels where they cover neither a point nor each other."""

from collections.abc import Iterator, Sequence
from math import cos, sin, tau
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from rangeband_charts.look import GREY, plain

_SIZE = 7.5
_CLEAR = 7  # Points around a figure.


def place_labels(axes: Axes, labels: Sequence[tuple[Any, Sequence[str]]], spots: Sequence[Any]) -> int:
    """Give each (spot, lines) the nearest free place, and return how many found one."""
    points = 72 / axes.figure.dpi
    frame = Bbox(axes.bbox.get_points() * points)
    figures = axes.transData.transform(np.reshape(spots, (-1, 2))) * points
    taken: list[Bbox] = []
    for spot, lines in labels:
        texts = [plain(line, 32) for line in lines]
        size = np.array([max(map(len, texts)) * _SIZE * 0.56 + 4, len(texts) * _SIZE * 1.25 + 3])
        origin = axes.transData.transform(spot) * points
        for offset in _offsets(size):
            box = Bbox([origin + offset - size / 2, origin + offset + size / 2])
            inside = frame.count_contains(box.corners()) == 4
            if inside and not box.count_overlaps(taken) and not box.padded(_CLEAR).count_contains(figures):
                taken.append(box)
                _annotate(axes, "\n".join(texts), spot, offset)
                break
    return len(taken)


def _offsets(size: Any) -> Iterator[Any]:
    for gap in (10, 22, 38, 58, 85):
        for turn in (3, 9, 0, 6, 2, 4, 8, 10, 1, 5, 7, 11):
            yield np.array([cos(tau * turn / 12), sin(tau * turn / 12)]) * (size / 2 + gap)


def _annotate(axes: Axes, text: str, spot: Any, offset: Any) -> None:
    axes.annotate(
        text,
        spot,
        offset,
        textcoords="offset points",
        size=_SIZE,
        ha="center",
        va="center",
        bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1},
        arrowprops={"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "shrinkA": 0, "shrinkB": 3},
    )
