"""The table top's index and float arithmetic, against every pair worked in fractions."""

import random
from fractions import Fraction
from itertools import pairwise

import pytest

from rangeband_fma import Figure
from rangeband_fma.geometry import Ground

FIRER = (0, 0)
TOUCHING = Fraction(1, 2000)


def squared_gap(point, start, end):
    (x, y), (across, up) = ((one[0] - start[0], one[1] - start[1]) for one in (point, end))
    along = min(1, max(0, Fraction(x * across + y * up) / (across**2 + up**2 or 1)))
    return (x - along * across) ** 2 + (y - along * up) ** 2


def turn(start, end, point):
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def meet(a, b, c, d):
    cross = turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
    return cross or min(squared_gap(*each) for each in ((a, c, d), (b, c, d), (c, a, b), (d, a, b))) < TOUCHING**2


@pytest.mark.parametrize("seed", range(12))
def test_against_exact_arithmetic(seed):
    rng, base = random.Random(seed), [1, 0, 3][seed % 3]

    def spot():
        return Fraction(rng.randint(-16, 16), 2), Fraction(rng.randint(-16, 16), 2)

    figures = [Figure(str(number), spot(), dug_in=rng.random() < 0.3) for number in range(40)]
    walls = [[spot() for _ in range(rng.randint(2, 3))] for _ in range(seed % 4)]
    ground = Ground(FIRER, figures, walls, base, lambda figure: not figure.dug_in)
    reach = (Fraction(base, 2) + TOUCHING) ** 2
    for figure in figures:
        walled = any(meet(FIRER, figure.at, *stretch) for wall in walls for stretch in pairwise(wall))
        assert ground.behind_a_wall(figure) == walled
        nearer = [other for other in ground.figures if ground.distance(other) < ground.distance(figure)]
        blocking = [other for other in nearer if not other.dug_in and squared_gap(other.at, FIRER, figure.at) < reach]
        assert ground.blocker(figure) == next(iter(blocking), None)

    corners = [FIRER, (8, -(seed % 5)), (8, seed % 5), FIRER]

    def in_cone(point):
        inside = all(turn(*edge, point) > 0 for edge in pairwise(corners))
        return inside or any(squared_gap(point, *edge) < reach for edge in pairwise(corners))

    assert ground.in_cone(corners[1:3]) == [figure for figure in ground.figures if in_cone(figure.at)]
