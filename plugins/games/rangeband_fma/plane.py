"""Distances in the plane."""

from collections.abc import Sequence
from math import dist, hypot

Spot = tuple[float, float]
Segment = tuple[Spot, Spot]

ORIGIN: Spot = (0.0, 0.0)
NOISE = 1e-7  # Above the error of floats, and far below any length that counts.


def to_segment(point: Spot, segment: Segment) -> float:
    (x, y), ((from_x, from_y), (to_x, to_y)) = point, segment
    across, up = to_x - from_x, to_y - from_y
    along = (x - from_x) * across + (y - from_y) * up
    if along <= 0:
        return dist(point, segment[0])
    if along >= across * across + up * up:
        return dist(point, segment[1])
    return abs(to_the_left(point, segment))


def between_segments(one: Segment, other: Segment) -> float:
    if _straddles(one, other) and _straddles(other, one):
        return 0
    return min(*(to_segment(end, other) for end in one), *(to_segment(end, one) for end in other))


def to_triangle(point: Spot, corners: Sequence[Spot]) -> float:
    """0 for a point inside. The corners run anticlockwise."""
    first, second, third = corners
    edges = (first, second), (second, third), (third, first)
    if all(to_the_left(point, edge) > NOISE for edge in edges):
        return 0
    return min(to_segment(point, edge) for edge in edges)


def to_the_left(point: Spot, segment: Segment) -> float:
    """How far the point is from the segment's line. To the right is negative."""
    (x, y), ((from_x, from_y), (to_x, to_y)) = point, segment
    across, up = to_x - from_x, to_y - from_y
    return (across * (y - from_y) - up * (x - from_x)) / (hypot(across, up) or 1)


def _straddles(segment: Segment, line: Segment) -> bool:
    right, left = sorted(to_the_left(end, line) for end in segment)
    return right < -NOISE and left > NOISE
