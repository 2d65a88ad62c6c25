"""The map of a scene: its figures with their odds, its walls, and the shapes that the game draws."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch, Polygon

import rangeband as rb
from rangeband_charts.labels import place_labels
from rangeband_charts.look import COLOURS, GREY, plain
from rangeband_charts.page import fix_layout
from rangeband_maps import Map

WIDTH = 8.0
MOST_LABELS = 60
_ROOM = 7.2  # The inches across a map.
_ROOMY = 24  # The bases across that one map shows with room for labels.
_FILLS: tuple[dict[str, Any], ...] = (
    {"facecolor": "#56B4E944", "edgecolor": COLOURS[0], "linewidth": 0.8},
    {"facecolor": "#E69F0033", "edgecolor": "#B87A00", "linestyle": "--", "linewidth": 1},
    {"facecolor": "#009E7333", "edgecolor": COLOURS[2], "linestyle": "-.", "linewidth": 1},
    {"facecolor": "#CC79A733", "edgecolor": COLOURS[4], "linestyle": ":", "linewidth": 1},
)
_STROKES: tuple[dict[str, Any], ...] = (
    {"color": COLOURS[1], "linewidth": 0.7, "linestyle": ":"},
    {"color": COLOURS[2], "linewidth": 0.9, "linestyle": "--"},
    {"color": COLOURS[4], "linewidth": 0.9, "linestyle": "-."},
)
_WALL: dict[str, Any] = {"color": "black", "linewidth": 3}
_FIRER: dict[str, Any] = {"marker": "*", "markersize": 13, "color": "black", "linestyle": ""}
_ATTACKED: dict[str, Any] = {"marker": "o", "markersize": 6, "color": COLOURS[1], "linestyle": ""}
_SPARED: dict[str, Any] = _ATTACKED | {"color": GREY, "markerfacecolor": "white"}


class Drawing:
    """A scene in the ruleset's first unit. Where the figures are a small part of it, they also get a close view."""

    def __init__(self, odds: rb.Odds, scene: Map) -> None:
        units = odds.prepared.rules.units
        self._odds, self._scene, self._unit = odds, scene, units.default
        self._scale = float(units.convert(1))
        self._spots = dict(zip(scene.figures, self._points(scene.figures.values()), strict=True))
        self._attacked = [name for name in odds.targets if name in self._spots]
        self._fills = _styled([area.label for area in scene.areas] + [each.label for each in scene.circles], _FILLS)
        self._strokes = _styled([line.label for line in scene.lines], _STROKES)
        self._views = self._find_views()
        self.heights = [0.7 + _ROOM * size[1] / size[0] for _, size in self._views]

    def key(self) -> dict[str, Artist]:
        key: dict[str, Artist] = {"firer": Line2D([], [], **_FIRER)}
        if self._attacked:
            key["attacked"] = Line2D([], [], **_ATTACKED)
        if self._scene.spared:
            key["not attacked"] = Line2D([], [], **_SPARED)
        key |= {label: Line2D([], [], **style) for label, style in self._strokes.items()}
        if self._scene.walls:
            key["wall"] = Line2D([], [], **_WALL)
        return key | {label: Patch(**style) for label, style in self._fills.items()}

    def draw(self, figure: Figure, maps: Sequence[Axes]) -> None:
        for axes, (centre, size), title in zip(maps, self._views, ("The table", "The figures"), strict=False):
            self._draw_map(axes)
            (left, bottom), (right, top) = centre - size / 2, centre + size / 2
            axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal", title=title)
            axes.set(xlabel=plain(f"x ({self._unit})"), ylabel=plain(f"y ({self._unit})"))
            axes.spines[:].set_visible(True)
        fix_layout(figure)
        names = [*self._attacked, *self._scene.spared]
        labels = [(self._spots[name], (name, self._label(name))) for name in names[:MOST_LABELS]]
        if (placed := place_labels(maps[-1], labels, list(self._spots.values()))) < len(names):
            maps[-1].set_title(f"{placed} of {len(names):,} figures have room for a label", loc="right", size=8)

    def _find_views(self) -> list[tuple[Any, Any]]:
        scene, base = self._scene, self._scene.table_top.base_width
        discs = [(spot, base / 2) for spot in scene.figures.values()]
        discs += [(circle.centre, circle.radius) for circle in scene.circles]
        close = self._points(np.add(centre, side * radius) for centre, radius in discs for side in (-1, 1))
        outlines = [[scene.firer], *scene.walls, *(area.points for area in scene.areas)]
        outlines += [line.points for line in scene.lines]
        whole = _view(np.vstack([close, *map(self._points, outlines)]))
        wide = whole[1][0]
        cramped = len(scene.figures) > 1 and wide > _ROOMY * base * self._scale
        return [whole, _view(close)] if cramped and _view(close)[1][0] < wide / 2 else [whole]

    def _draw_map(self, axes: Axes) -> None:
        scene = self._scene
        for label, style in self._fills.items():
            areas = [Polygon(self._points(area.points)) for area in scene.areas if area.label == label]
            circles = [self._circle(each.centre, each.radius) for each in scene.circles if each.label == label]
            axes.add_collection(PatchCollection([*areas, *circles], **style))
        bases = [self._circle(spot, scene.table_top.base_width / 2) for spot in scene.figures.values()]
        axes.add_collection(PatchCollection(bases, facecolor="none", edgecolor=GREY, linewidth=0.6))
        for label, style in self._strokes.items():
            paths = [self._points(line.points) for line in scene.lines if line.label == label]
            axes.add_collection(LineCollection(paths, **style))
        axes.add_collection(LineCollection([self._points(wall) for wall in scene.walls], **_WALL))
        for names, style in ((scene.spared, _SPARED), (self._attacked, _ATTACKED)):
            axes.plot(*np.reshape([self._spots[name] for name in names], (-1, 2)).T, **style)
        axes.plot(*self._points([scene.firer])[0], **_FIRER)

    def _label(self, name: str) -> str:
        if name in self._scene.spared:
            return self._scene.spared[name]
        odds, words = self._odds.targets[name], self._scene.table_top.measures
        return ", ".join(f"{word} {rb.percent_text(odds.distribution(key).at_least(1))}" for key, word in words.items())

    def _circle(self, centre: Sequence[float], radius: float) -> Circle:
        return Circle(self._points([centre])[0], radius * self._scale)

    def _points(self, points: Iterable[Any]) -> Any:
        return np.array(list(points), float).reshape(-1, 2) * self._scale


def _styled(labels: Sequence[str], styles: Sequence[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Shapes with one label share a style, and a line of the key."""
    return dict(zip(dict.fromkeys(labels), cycle(styles), strict=False))


def _view(points: Any) -> tuple[Any, Any]:
    """The centre and size of a view of the points, with a margin, that is neither a sliver nor taller than wide."""
    low, high = points.min(axis=0), points.max(axis=0)
    width, height = (high - low) + 0.3 * max(*(high - low), 1) * np.array([1, 0.5])
    width = max(width, height / 0.6)
    return (low + high) / 2, np.array([width, max(height, 0.25 * width)])
