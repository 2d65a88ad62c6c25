"""The solver, against a dense solution of the same equations."""

from fractions import Fraction
from itertools import islice
from random import Random

import pytest

import rangeband as rb
from rangeband_until import Chain, Ways, Work

PLENTY = 10**9


def random_chain(rng):
    """Each position's (weight, position) pairs. The last two positions are ends."""
    size = rng.randint(3, 12)
    return [[(rng.randint(1, 9), rng.randrange(size)) for _ in range(rng.randint(1, 3))] for _ in range(size - 2)]


def chain_of(links, work=PLENTY):
    def ways(position):
        return Ways(*zip(*links[position], strict=True)) if position < len(links) else None

    return Chain(0, ways, Work(work, "too large"))


def reachable(links, start):
    found = [start]
    for position in found:
        if position < len(links):
            found += {other for _, other in links[position]} - set(found)
    return set(found)


def mean_visits(links):
    """Of every position, by Gauss-Jordan. The chain stops at an end, or in a cycle with no way out."""
    size = len(links) + 2
    stops = [all(start in reachable(links, other) for other in reachable(links, start)) for start in range(size)]
    rows = [[Fraction(row == column) for column in range(size)] + [Fraction(row == 0)] for row in range(size)]
    for source, ways in enumerate(links):
        for weight, target in () if stops[source] else ways:
            rows[target][source] -= Fraction(weight, sum(each for each, _ in ways))
    for pivot in range(size):
        rows[pivot] = [value / rows[pivot][pivot] for value in rows[pivot]]
        for row in set(range(size)) - {pivot}:
            rows[row] = [a - rows[row][pivot] * b for a, b in zip(rows[row], rows[pivot], strict=True)]
    return [row[-1] for row in rows], stops


def test_random_chains_with_cycles_and_traps():
    rng, trapped = Random(1), 0
    for _ in range(300):
        links = random_chain(rng)
        visits, stops = mean_visits(links)
        solution = chain_of(links).solve()
        assert solution.ends == {end: visits[end] for end in (len(links), len(links) + 1) if visits[end]}
        assert solution.endless == 1 - sum(visits[-2:])
        assert solution.length == sum(each for each, stop in zip(visits, stops, strict=True) if not stop)
        trapped += 0 < solution.endless < 1
    assert trapped > 10


def test_the_gamblers_ruin():
    def ways(purse):
        return Ways([1, 1], [purse - 1, purse + 1]) if 0 < purse < 200 else None

    solution = Chain(50, ways, Work(PLENTY, "")).solve()
    assert solution.ends == {0: Fraction(3, 4), 200: Fraction(1, 4)}
    assert solution.length == 50 * 150


def test_the_chance_of_having_ended_move_by_move():
    ended = chain_of([[(1, 0), (1, 1)], [(2, 1), (1, 2)]]).ended()
    assert list(islice(ended, 3)) == [0, Fraction(1, 6), Fraction(13, 36)]


def test_a_chain_with_no_end_of_positions_is_refused():
    with pytest.raises(rb.LimitError, match="too large"):
        Chain(0, lambda position: Ways([1], [position + 1]), Work(1000, "too large")).solve()


def test_a_chain_cut_short():
    def ways(position):
        """Each throw counts, and a 2 or a 3 must be confirmed on a coin."""
        if position == "throw":
            return Ways([1, 2], ["throw", "coin"])
        return Ways([1, 1], ["throw", "won"], counts=False) if position == "coin" else None

    solution = Chain("throw", ways, Work(PLENTY, "")).solve_within(2)
    assert solution == ({"won": Fraction(5, 9), "throw": Fraction(4, 9)}, 0, Fraction(5, 3))
