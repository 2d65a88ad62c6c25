"""The ways that dice can be thrown and read. Each can be thrown for real, or weighed for the odds."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import cache, partial
from itertools import combinations_with_replacement, pairwise, product, starmap
from math import comb, prod
from operator import eq
from typing import Any, NamedTuple

from rangeband.dice.budget import Budget
from rangeband.dice.notation import Face, Handfuls, Notation, Throw
from rangeband.dice.pools import pool_weights, read_pools
from rangeband.dice.store import likeness
from rangeband.dice.weights import Weights, lowest_terms, tally

Thrower = Throw | Handfuls
Totals = tuple[tuple[str, Any], ...]  # The totals of the rolls that are watched, by label.

CALL = 20  # Steps of work in one call of a hook's function.


class Roll(NamedTuple):
    """Dice that were thrown: what for, which, every face in order, and their total (a pool has none)."""

    label: str
    dice: str
    faces: tuple[Face, ...]
    total: int | None


class Note(NamedTuple):
    """A line of the explanation among the rolls: what was worked out, what it came to, and the file that says so."""

    label: str
    text: str
    source: str = ""


Thrown = tuple[tuple[Roll, ...], Any]  # The rolls, and the answer.


class Reading(NamedTuple):
    """Some labelled dice, and the function that turns their totals into the answer."""

    rolls: tuple[tuple[str, Notation], ...]
    read: Callable[..., Hashable]

    @property
    def labels(self) -> list[str]:
        return [label for label, _ in self.rolls]

    @property
    def named(self) -> list[tuple[str, str]]:
        """Each roll's label, and its dice in words."""
        return [(label, dice.text) for label, dice in self.rolls]

    def key(self) -> Hashable:
        return self.rolls, likeness(self.read)

    def ways(self) -> int:
        """How many equally likely ways the dice can fall, or 0 if their number can vary."""
        return prod(dice.ways for _, dice in self.rolls)

    def throw(self, throw: Thrower) -> Thrown:
        rolls, totals = [], []
        for label, dice in self.rolls:
            faces, total = dice.roll(throw, label)
            rolls.append(one_roll(label, dice, faces, total))
            totals.append(total)
        return tuple(rolls), self.read(*totals)

    def weights(self, budget: Budget) -> Weights[Hashable]:
        """How many ways each answer comes up."""
        each = [dice.weights(budget) for _, dice in self.rolls]
        budget.spend(prod(map(len, each)) * CALL)
        answers = starmap(self.read, product(*each))
        if all(max(weights.values()) == 1 for weights in each):
            return lowest_terms(Counter(answers))
        ways = each[0].values() if len(each) == 1 else map(prod, product(*(weights.values() for weights in each)))
        return lowest_terms(tally(answers, ways))

    def watched(self, labels: Collection[str]) -> "Reading":
        """The same question, whose answer comes with the `Totals` of these labels."""
        read, own = self.read, tuple(self.labels)

        def with_totals(*totals: Any) -> Hashable:
            return read(*totals), tuple([pair for pair in zip(own, totals, strict=True) if pair[0] in labels])

        return Reading(self.rolls, with_totals)


class Pool(NamedTuple):
    """Like dice, and the function that turns their faces, highest first, into the answer."""

    label: str
    number: int
    die: Notation
    read: Callable[[tuple[int, ...]], Hashable]

    @property
    def labels(self) -> list[str]:
        return [self.label]

    @property
    def named(self) -> list[tuple[str, str]]:
        return named_many(self.label, self.die, self.number)

    def key(self) -> Hashable:
        return self.number, self.die, likeness(self.read)

    def ways(self) -> int:
        return many_ways(self.die, self.number)

    def throw(self, throw: Thrower) -> Thrown:
        rolls, faces = throw_many(self.label, self.die, self.number, throw, pooled=True)
        return rolls, self.read(tuple(sorted(faces, reverse=True)))

    def weights(self, budget: Budget) -> Weights[Hashable]:
        pools, orders = every_pool(self.number, self.die.highest, self.number, budget)
        return lowest_terms(tally(map(self.read, pools), orders))

    def watched(self, labels: Collection[str]) -> "Pool":
        read, label = self.read, self.label
        return self._replace(read=lambda faces: (read(faces), ((label, sum(faces)),)))


class ByFace(NamedTuple):
    """Labelled pools, each so many throws of some dice, and the step that is run for each face."""

    pools: tuple[tuple[str, int, Notation], ...]
    step: Callable[..., Hashable]
    state: Hashable

    @property
    def labels(self) -> list[str]:
        return [label for label, _, _ in self.pools]

    @property
    def named(self) -> list[tuple[str, str]]:
        return [each for label, count, dice in self.pools for each in named_many(label, dice, count)]

    def key(self) -> Hashable:
        return self.pools, likeness(self.step), self.state

    def ways(self) -> int:
        return prod(many_ways(dice, count) for _, count, dice in self.pools)

    def throw(self, throw: Thrower) -> Thrown:
        thrown = [throw_many(label, dice, count, throw, pooled=True) for label, count, dice in self.pools]
        rolls = tuple(roll for rolls, _ in thrown for roll in rolls)
        return rolls, read_pools(self._pools(Budget()), [faces for _, faces in thrown], self.state, self.step)

    def weights(self, budget: Budget) -> Weights[Hashable]:
        return pool_weights(self._pools(budget), self.state, self.step, budget)

    def watched(self, labels: Collection[str]) -> "ByFace":
        step = self.step
        places = tuple([place for place, label in enumerate(self.labels) if label in labels])

        def with_totals(state: tuple[Hashable, Totals], face: int, *counts: int) -> Hashable:
            totals = [(label, total + face * counts[at]) for at, (label, total) in zip(places, state[1], strict=True)]
            return step(state[0], face, *counts), tuple(totals)

        return ByFace(self.pools, with_totals, (self.state, tuple([(self.labels[at], 0) for at in places])))

    def _pools(self, budget: Budget) -> list[tuple[int, Weights[Any]]]:
        return [(count, dice.weights(budget)) for _, count, dice in self.pools]


def one_roll(label: str, dice: Notation, faces: tuple[Face, ...], total: Any) -> Roll:
    return Roll(label, dice.text, faces, None if isinstance(total, str) else total)


def many_ways(dice: Notation, times: int) -> int:
    """The ways of so many throws, or 0 if they are too many to be of use."""
    return int(dice.ways**times) if times <= 20 else 0


def named_many(label: str, dice: Notation, times: int) -> list[tuple[str, str]]:
    """So many throws in words, if there are any."""
    if times < 2:
        return [(label, dice.text)] * times
    return [(label, dice.terms[0].die.handful(times) if _is_one_die(dice) else f"{times} × {dice.text}")]


def _is_one_die(dice: Notation) -> bool:
    return len(dice.terms) == 1 and dice.ways == dice.terms[0].die.sides and not dice.bonus


def throw_many(
    label: str, dice: Notation, times: int, throw: Thrower, pooled: bool = False
) -> tuple[tuple[Roll, ...], Sequence[Any]]:
    """The rolls, and each throw's total. Single dice are shown as one handful."""
    thrown = dice.roll_many(throw, label, times)
    totals = [total for _, total in thrown]
    if _is_one_die(dice) and times >= (1 if pooled else 2) and all(faces == (total,) for faces, total in thrown):
        return (Roll(label, dice.terms[0].die.handful(times), tuple(totals), None),), totals
    return tuple([one_roll(label, dice, *each) for each in thrown]), totals


def every_pool(count: int, sides: int, seen: int, budget: Budget) -> tuple[list[tuple[int, ...]], list[int]]:
    """Every set of faces that the highest `seen` of `count` dice can show, highest first, and the ways of each."""
    budget.spend(comb(seen + sides, seen) * (CALL + seen))
    budget.hold(comb(seen + sides - 1, seen), 64 * seen)
    pools = list(combinations_with_replacement(range(sides, 0, -1), seen))
    by_rank = list(zip(*pools, strict=True))
    lowest = by_rank[-1] if seen < count else [1] * len(pools)
    alike = [map(eq, higher, lower) for higher, lower in pairwise(by_rank)]
    return pools, list(map(cache(partial(_ways, count)), lowest, *alike))


def _ways(count: int, lowest: int, *alike: bool) -> int:
    """`alike` says of each seen die after the first whether it equals the one before. The rest are `lowest` or less."""
    orders = run = 1
    ways = 0
    for size, same in enumerate([False, *alike, *[True] * (count - len(alike) - 1)], 1):
        run = run + 1 if same else 1
        orders = orders * size // run
        if size > len(alike):
            ways += orders * comb(count, size) * (lowest - 1) ** (count - size)
    return ways
