"""Lines of fire on the table top. Ruling: lengths are rounded to 0.001 inch, and touching counts."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import dist, floor, hypot

import rangeband as rb
from rangeband_fma.plane import ORIGIN, Spot, to_segment, to_triangle
from rangeband_fma.sectors import Sectors, Walls
from rangeband_fma.tables import Figure, Spray

# A length that is exactly half way must round up however the scene is turned, so the half is taken a hair short.
_TOUCHING = 0.0005 - 1e-9
_MOST_SLICES = 720


def cone(firer: rb.Point, spray: Spray, reach: rb.Number) -> tuple[Spot, Spot]:
    """The spray's right and left markers, measured from the firer."""
    x, y = _from(firer, spray.toward)
    if not (length := hypot(x, y)):
        raise rb.InputError("spray.toward: is where the firer stands, so it gives no direction")
    x, y = x / length, y / length
    right, left = (float(spray.offset + side * Fraction(spray.width, 2)) for side in (-1, 1))
    return (x * reach - y * right, y * reach + x * right), (x * reach - y * left, y * reach + x * left)


class Ground:
    """The figures, nearest first, and the walls, all measured from the firer."""

    def __init__(
        self,
        firer: rb.Point,
        figures: Sequence[Figure],
        walls: Sequence[Sequence[rb.Point]],
        base: rb.Number,
        blocks: Callable[[Figure], bool],
    ) -> None:
        self._spots = {figure.name: _from(firer, figure.at) for figure in figures}
        self._thousandths = {name: _thousandths(hypot(*spot)) for name, spot in self._spots.items()}
        self.figures = sorted(figures, key=lambda figure: self._thousandths[figure.name])
        self._radius = float(base) / 2
        self._blocks = blocks
        self._slices = min(len(figures) + 1, _MOST_SLICES)
        stretches = [pair for wall in walls for pair in pairwise(_from(firer, point) for point in wall)]
        self._walls = Walls(stretches, _TOUCHING, self._slices)

    def distance(self, figure: Figure) -> Fraction:
        return Fraction(self._thousandths[figure.name], 1000)

    def behind_a_wall(self, figure: Figure) -> bool:
        return self._walls.hide(self._spots[figure.name])

    def blocker(self, figure: Figure) -> Figure | None:
        """The nearest figure who blocks, of those in front whose bases the line of fire touches."""
        spot = self._spots[figure.name]
        for other in self._blocking.toward(spot):
            if self._thousandths[other.name] >= self._thousandths[figure.name]:
                break
            if to_segment(self._spots[other.name], (ORIGIN, spot)) <= self._radius + _TOUCHING:
                return other
        return None

    def in_cone(self, markers: tuple[Spot, Spot]) -> list[Figure]:
        """The figures with any part of their base in the cone."""
        corners, reach = (ORIGIN, *markers), self._radius + _TOUCHING
        return [figure for figure in self.figures if to_triangle(self._spots[figure.name], corners) <= reach]

    def around(self, figure: Figure, gap: rb.Number) -> list[Figure]:
        """The other figures within `gap` of this one, base edge to base edge."""
        spot, reach = self._spots[figure.name], 2 * self._radius + float(gap) + _TOUCHING
        return [other for other in self.figures if other is not figure and dist(self._spots[other.name], spot) <= reach]

    @cached_property
    def _blocking(self) -> Sectors[Figure]:
        placed = [(self._spots[figure.name], figure) for figure in self.figures if self._blocks(figure)]
        return Sectors((((spot, spot), figure) for spot, figure in placed), self._radius + _TOUCHING, self._slices)


def _thousandths(length: float) -> int:
    return floor((length - _TOUCHING) * 1000) + 1


def _from(firer: rb.Point, point: rb.Point) -> Spot:
    return float(point[0] - firer[0]), float(point[1] - firer[1])
