"""A roll within another that settles all that is left, worked out for every way of the outer roll at once."""

from collections.abc import Sequence
from operator import lshift

from rangeband.engine.branching import ByWay

LONGEST = 100  # Ways of the inner roll. Past that, the long numbers cost more than they save.


def added_rows(tables: Sequence[tuple[ByWay, int]], ways: int) -> list[list[int]]:
    """For each of the inner roll's `ways`, the sum of the tables in each way of the outer roll.

    A table has a row of whole numbers for each outer way, and comes with how many times it counts.
    A row is made the digits of one number, so that one addition does for all its ways.
    """
    distinct = {row for rows, _ in tables for row in rows.values}
    least = min([min(row.values) for row in distinct])
    most = max([max(row.values) for row in distinct])
    counted = sum(count for _, count in tables)
    bits = max(1, (counted * (most - least)).bit_length())
    shifts = range(0, bits * ways, bits)
    lowest = sum(least << shift for shift in shifts)  # Taken off, so that no digit is negative.
    numbers = {row: sum(map(lshift, row, shifts)) - lowest for row in distinct}
    packed = [ByWay([count * numbers[row] for row in rows.values], rows.which) for rows, count in tables]
    totals = list(map(sum, zip(*packed, strict=True)))
    mask, start = (1 << bits) - 1, counted * least
    return [[(total >> shift & mask) + start for total in totals] for shift in shifts]
