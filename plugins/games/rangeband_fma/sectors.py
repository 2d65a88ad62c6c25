"""What lies in each direction from the origin, so that a line of fire is tested against few things."""

from collections.abc import Iterable, Sequence
from math import asin, atan2, copysign, dist, floor, hypot, pi, remainder, tau
from typing import Generic, TypeVar

from rangeband_fma.plane import NOISE, ORIGIN, Segment, Spot, between_segments, to_segment, to_the_left

T = TypeVar("T")


class Sectors(Generic[T]):
    """Obstacles, filed under each slice of the compass in which a line from the origin might pass within `reach`.

    They are given nearest first, and stay in that order.
    """

    def __init__(self, obstacles: Iterable[tuple[Segment, T]], reach: float, slices: int) -> None:
        self._reach = reach + NOISE
        self._slices: list[list[T]] = [[] for _ in range(slices)]
        for segment, obstacle in obstacles:
            for index in self._covered(segment):
                self._slices[index % slices].append(obstacle)

    def toward(self, point: Spot) -> Sequence[T]:
        """Every obstacle that the line to `point` might touch."""
        return self._slices[self._slice(_bearing(point)) % len(self._slices)]

    def _covered(self, segment: Segment) -> range:
        nearest = to_segment(ORIGIN, segment)
        if nearest <= self._reach:
            return range(len(self._slices))
        start = _bearing(segment[0])
        end = start + remainder(_bearing(segment[1]) - start, tau)
        margin = asin(self._reach / nearest) + NOISE
        return range(self._slice(min(start, end) - margin), self._slice(max(start, end) + margin) + 1)

    def _slice(self, bearing: float) -> int:
        return floor((bearing + pi) / tau * len(self._slices))


class Walls:
    """Straight lengths of wall. A line that passes within `reach` of one is stopped."""

    def __init__(self, walls: Iterable[Segment], reach: float, slices: int) -> None:
        self._reach = reach
        nearest_first = sorted((to_segment(ORIGIN, wall), wall) for wall in walls)
        self._sectors = Sectors(((wall, (away, _line(wall), wall)) for away, wall in nearest_first), reach, slices)

    def hide(self, point: Spot) -> bool:
        (x, y), clear = point, self._reach + NOISE
        furthest = hypot(x, y) + clear
        for away, (per_x, per_y, at_origin), wall in self._sectors.toward(point):
            if away > furthest:
                break
            both_in_front = at_origin > clear and per_x * x + per_y * y + at_origin > clear
            if not both_in_front and between_segments((ORIGIN, point), wall) <= self._reach:
                return True
        return False


def _line(wall: Segment) -> tuple[float, float, float]:
    """The terms of a point's distance from the wall's line, which is positive on the origin's side."""
    (from_x, from_y), (to_x, to_y) = wall
    at_origin = to_the_left(ORIGIN, wall)
    scale = copysign(1, at_origin) / (dist(*wall) or 1)
    return (from_y - to_y) * scale, (to_x - from_x) * scale, abs(at_origin)


def _bearing(point: Spot) -> float:
    return atan2(point[1], point[0])
