"""The map of an FMA scene: its figures with their odds, its walls, the cone and the danger space."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Patch, Polygon

import rangeband as rb
from rangeband_charts.labels import place_labels
from rangeband_charts.page import COLOURS, GREY, plain

if TYPE_CHECKING:
    from rangeband_fma import Layout

WIDTH = 8.0
MOST_LABELS = 60
_ROOM = 7.2  # The inches across a map.
_ROOMY = 24  # The inches of table that one map shows with room for labels.
_CONE: dict[str, Any] = {"facecolor": "#56B4E944", "edgecolor": COLOURS[0], "linewidth": 0.8}
_DANGER: dict[str, Any] = {"facecolor": "#E69F0033", "edgecolor": "#B87A00", "linestyle": "--", "linewidth": 1}
_WALL: dict[str, Any] = {"color": "black", "linewidth": 3}
_FIRE: dict[str, Any] = {"color": COLOURS[1], "linewidth": 0.7, "linestyle": ":"}
_FIRER: dict[str, Any] = {"marker": "*", "markersize": 13, "color": "black", "linestyle": ""}
_ATTACKED: dict[str, Any] = {"marker": "o", "markersize": 6, "color": COLOURS[1], "linestyle": ""}
_SPARED: dict[str, Any] = _ATTACKED | {"color": GREY, "markerfacecolor": "white"}


def table_top(odds: rb.Odds) -> "TableTop | None":
    prepared = odds.prepared
    if "fma" not in prepared.rules.plugins:
        return None
    from rangeband_fma import lay_out

    layout = lay_out(prepared.rules, prepared.shot)
    return TableTop(odds, layout) if layout else None


class TableTop:
    """A scene in the ruleset's first unit. Where the figures are a small part of it, they also get a close view."""

    def __init__(self, odds: rb.Odds, layout: "Layout") -> None:
        from rangeband_fma import Tables

        rules, shot = odds.prepared.rules, odds.prepared.shot
        self._odds, self._layout, self._unit = odds, layout, rules.units.default
        self._scale = float(rules.units.convert(1))
        self._firer = self._points([shot.at])[0]
        self._spots = {figure.name: self._points([figure.at])[0] for figure in shot.figures or ()}
        self._walls = [self._points(wall) for wall in shot.walls or ()]
        self._cone = self._points(layout.cone)
        self._base = float(rules.tables(Tables).settings.base_width) / 2 * self._scale
        self._danger = {name: float(reach) * self._scale + self._base for name, reach in layout.danger.items()}
        reaches = [
            spot + side * self._danger.get(name, self._base) for name, spot in self._spots.items() for side in (-1, 1)
        ]
        self._views = [_view(np.vstack([self._firer, self._cone, *reaches, *self._walls]))]
        wide = self._views[0][1][0]
        cramped = len(self._spots) > 1 and wide > _ROOMY * self._scale
        if cramped and (close := _view(np.array(reaches)))[1][0] < wide / 2:
            self._views.append(close)
        self.heights = [0.7 + _ROOM * size[1] / size[0] for _, size in self._views]

    def key(self) -> dict[str, Artist]:
        attacked = bool(self._odds.targets)
        entries: list[tuple[str, Artist, object]] = [
            ("firer", Line2D([], [], **_FIRER), True),
            ("attacked", Line2D([], [], **_ATTACKED), attacked),
            ("not attacked", Line2D([], [], **_SPARED), self._layout.spared),
            ("line of fire", Line2D([], [], **_FIRE), attacked),
            ("wall", Line2D([], [], **_WALL), self._walls),
            ("cone", Patch(**_CONE), self._layout.cone),
            ("danger space", Patch(**_DANGER), self._danger),
        ]
        return {name: artist for name, artist, present in entries if present}

    def draw(self, figure: Figure, maps: Sequence[Axes]) -> None:
        for axes, (centre, size), title in zip(maps, self._views, ("The table", "The figures"), strict=False):
            self._draw_map(axes)
            (left, bottom), (right, top) = centre - size / 2, centre + size / 2
            axes.set(xlim=(left, right), ylim=(bottom, top), aspect="equal", title=title)
            axes.set(xlabel=plain(f"x ({self._unit})"), ylabel=plain(f"y ({self._unit})"))
            axes.spines[:].set_visible(True)
        figure.draw_without_rendering()  # A label's place depends on the finished layout.
        figure.set_layout_engine("none")
        names = [*self._odds.targets, *self._layout.spared]
        placed = place_labels(
            maps[-1], [(self._spots[n], self._label(n)) for n in names[:MOST_LABELS]], list(self._spots.values())
        )
        if placed < len(names):
            maps[-1].set_title(f"{placed} of {len(names):,} figures have room for a label", loc="right", size=8)

    def _draw_map(self, axes: Axes) -> None:
        if len(self._cone):
            axes.add_patch(Polygon(self._cone, **_CONE))
        axes.add_collection(PatchCollection([Circle(self._spots[n], r) for n, r in self._danger.items()], **_DANGER))
        bases = [Circle(spot, self._base) for spot in self._spots.values()]
        axes.add_collection(PatchCollection(bases, facecolor="none", edgecolor=GREY, linewidth=0.6))
        aimed = [name for name in self._odds.targets if name in self._danger or not self._danger]
        axes.add_collection(LineCollection([(self._firer, self._spots[name]) for name in aimed], **_FIRE))
        axes.add_collection(LineCollection(self._walls, **_WALL))
        for names, style in ((self._layout.spared, _SPARED), (self._odds.targets, _ATTACKED)):
            axes.plot(*np.reshape([self._spots[name] for name in names], (-1, 2)).T, **style)
        axes.plot(*self._firer, **_FIRER)

    def _label(self, name: str) -> tuple[str, str]:
        if name in self._layout.spared:
            return name, self._layout.spared[name]
        odds = self._odds.targets[name]
        hit, killed = (rb.percent_text(odds.probability(f"{measure} >= 1")) for measure in ("hits", "kills"))
        return name, f"hit {hit}, kill {killed}"

    def _points(self, points: Iterable[Sequence[Any]]) -> Any:
        return np.array(list(points), float).reshape(-1, 2) * self._scale


def _view(points: Any) -> tuple[Any, Any]:
    """The centre and size of a view of the points, with a margin, that is neither a sliver nor taller than wide."""
    low, high = points.min(axis=0), points.max(axis=0)
    width, height = (high - low) + 0.3 * max(*(high - low), 1) * np.array([1, 0.5])
    width = max(width, height / 0.6)
    return (low + high) / 2, np.array([width, max(height, 0.25 * width)])
