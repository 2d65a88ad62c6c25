"""What a game's map hooks return, in base units."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

import rangeband as rb

Spot = tuple[float, float]


def spot(point: Sequence[rb.Number | float]) -> Spot:
    x, y = point
    return float(x), float(y)


def spots(points: Iterable[Sequence[rb.Number | float]]) -> tuple[Spot, ...]:
    return tuple(map(spot, points))


@attrs.frozen(kw_only=True)
class TableTop:
    """How a game's scenes are drawn and edited.

    `first_scene` is the inputs that a new map starts with. `figure` is what a figure may have besides `name` and
    `at`. `measures` are those whose chance labels a figure, each with its word.
    """

    first_scene: Mapping[str, Any]
    base_width: float = attrs.field(default=1, converter=float)
    figure: Mapping[str, rb.Input] = attrs.Factory(dict)
    measures: Mapping[str, str] = attrs.Factory(lambda: {"hits": "hit"})


@attrs.frozen
class Area:
    """A polygon that the fire covers. Shapes with one `label` share a line of the key."""

    label: str
    points: tuple[Spot, ...] = attrs.field(converter=spots)


@attrs.frozen
class Circle:
    """A blast. If it is `around` a figure, it follows that figure while it is dragged."""

    label: str
    centre: Spot = attrs.field(converter=spot)
    radius: float = attrs.field(converter=float)
    around: str = ""


@attrs.frozen
class Line:
    """A path, such as a line of fire."""

    label: str
    points: tuple[Spot, ...] = attrs.field(converter=spots)


@attrs.frozen
class Spared:
    """Why a figure is not attacked."""

    name: str
    reason: str


Shape = Area | Circle | Line | Spared
