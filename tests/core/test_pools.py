from collections import Counter
from itertools import product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from rangeband.dice.budget import Budget
from rangeband.dice.pools import pool_weights, read_pools
from rangeband.dice.weights import lowest_terms

die = st.dictionaries(st.integers(-1, 4), st.integers(1, 3), min_size=1, max_size=3)
pools = st.lists(st.tuples(st.integers(0, 3), die), max_size=2)


def scramble(state, face, *counts):
    """A rule to which every face, every count and their order matter."""
    return hash((state, face, counts)) % 11


@given(pools)
def test_the_odds_equal_a_count_of_every_throw(pools):
    counted = Counter()
    for thrown in product(*(product(die, repeat=count) for count, die in pools)):
        ways = prod(die[face] for (_, die), faces in zip(pools, thrown, strict=True) for face in faces)
        counted[read_pools(pools, thrown, 0, scramble)] += ways
    assert pool_weights(pools, 0, scramble, Budget()) == lowest_terms(dict(counted))


def test_a_rule_sees_every_face_highest_first():
    pools = [(2, {1: 1, 2: 1, 3: 1}), (1, {2: 1, 5: 1})]
    seen = read_pools(pools, [[3, 3], [2]], (), lambda seen, *now: (*seen, now))
    assert seen == ((5, 0, 0), (3, 2, 0), (2, 0, 1), (1, 0, 0))


def test_the_longest_run_in_five_dice():
    def run(state, face, showing):
        length = state[0] + 1 if showing else 0
        return length, max(length, state[1])

    found = pool_weights([(5, dict.fromkeys(range(1, 7), 1))], (0, 0), run, Budget())
    straights = sum(ways for (_, longest), ways in found.items() if longest == 5)
    assert straights * 6**5 == 240 * sum(found.values())


def test_pools_too_large_are_refused():
    with pytest.raises(rb.LimitError):
        pool_weights([(100, dict.fromkeys(range(100), 1))] * 4, 0, scramble, Budget())
