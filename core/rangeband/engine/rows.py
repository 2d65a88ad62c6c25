"""A roll within another that settles all that is left, worked out for every way of the outer roll at once."""

from collections.abc import Sequence
from itertools import repeat
from operator import lshift

from rangeband.engine.branching import ByWay

LONGEST = 100  # Ways of the inner roll. Past that, the long numbers cost more than they save.


def added_rows(tables: Sequence[tuple[ByWay, int]], ways: int) -> list[list[int]]:
    """For each of the inner roll's `ways`, the sum of the tables in each way of the outer roll.

    A table has a row of whole numbers for each outer way, and comes with how many times it counts.
    A row is made the digits of one number, so that one addition does for all its ways.
    """
    reach = sum(count * max(abs(each) for row in rows.values for each in row.values) for rows, count in tables)
    bits = (2 * reach).bit_length()
    shifts = range(0, bits * ways, bits)
    packed = []
    for rows, count in tables:
        numbers = [count * sum(map(lshift, row, shifts)) for row in rows.values]
        packed.append(ByWay(numbers, rows.which))
    raised = sum(reach << shift for shift in shifts)  # So that no digit is negative.
    totals = list(map(sum, zip(*packed, strict=True), repeat(raised)))
    mask = (1 << bits) - 1
    return [[(total >> shift & mask) - reach for total in totals] for shift in shifts]
