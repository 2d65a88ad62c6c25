"""Lines of fire on the table top. Ruling: lengths are rounded to 0.001 inch, and touching counts."""

from collections.abc import Sequence
from fractions import Fraction
from math import hypot

import shapely

import rangeband as rb
from rangeband_fma.tables import Figure, Spray

Spot = tuple[float, float]


def rounded(length: float) -> Fraction:
    # A length that is exactly half way must round the same way however the scene is turned.
    return Fraction(int((length * 1000 + 0.5 + 1e-6) // 1), 1000)


def cone(firer: rb.Point, spray: Spray, reach: rb.Number) -> tuple[Spot, Spot]:
    """The spray's two markers, measured from the firer."""
    x, y = _from(firer, spray.toward)
    if not (length := hypot(x, y)):
        raise rb.InputError("spray.toward: is where the firer stands, so it gives no direction")
    x, y = x / length, y / length
    right, left = (float(spray.offset + side * Fraction(spray.width, 2)) for side in (-1, 1))
    return (x * reach - y * right, y * reach + x * right), (x * reach - y * left, y * reach + x * left)


class Ground:
    """The figures, nearest first, and the walls, all measured from the firer."""

    def __init__(
        self, firer: rb.Point, figures: Sequence[Figure], walls: Sequence[Sequence[rb.Point]], base: rb.Number
    ) -> None:
        self._spots = {figure.name: _from(firer, figure.at) for figure in figures}
        self.distance = {name: rounded(hypot(*spot)) for name, spot in self._spots.items()}
        self.figures = sorted(figures, key=lambda figure: self.distance[figure.name])
        self._centres = shapely.STRtree([shapely.Point(self._spots[figure.name]) for figure in self.figures])
        self._walls = shapely.MultiLineString([[_from(firer, point) for point in wall] for wall in walls])
        self._base = float(base)

    def behind_a_wall(self, figure: Figure) -> bool:
        return not self._walls.is_empty and rounded(self._walls.distance(self._line_to(figure))) <= 0

    def in_line(self, figure: Figure) -> list[Figure]:
        """The nearer figures whose bases the line of fire touches."""
        touched = self._within(self._line_to(figure), self._base / 2)
        return [other for other in touched if self.distance[other.name] < self.distance[figure.name]]

    def in_cone(self, markers: tuple[Spot, Spot]) -> list[Figure]:
        """The figures with any part of their base in the cone."""
        return self._within(shapely.MultiPoint([(0, 0), *markers]).convex_hull, self._base / 2)

    def around(self, figure: Figure, gap: rb.Number) -> list[Figure]:
        """The other figures within `gap` of this one, base edge to base edge."""
        near = self._within(shapely.Point(self._spots[figure.name]), self._base + float(gap))
        return [other for other in near if other is not figure]

    def _line_to(self, figure: Figure) -> shapely.Geometry:
        return shapely.MultiPoint([(0, 0), self._spots[figure.name]]).convex_hull

    def _within(self, shape: shapely.Geometry, reach: float) -> list[Figure]:
        """The figures whose clearance from `shape`, beyond `reach`, rounds to 0 or less."""
        found = self._centres.query(shape, predicate="dwithin", distance=reach + 0.0005 - 1e-9)
        return [self.figures[index] for index in sorted(found.tolist())]


def _from(firer: rb.Point, point: rb.Point) -> Spot:
    return float(point[0] - firer[0]), float(point[1] - firer[1])
