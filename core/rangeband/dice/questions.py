"""What a hook may ask of the dice. It asks for what it will use, so that the odds have few branches."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product, starmap
from math import comb, prod
from typing import Any, NamedTuple, TypeVar, cast

from rangeband import limits
from rangeband.dice.budget import Budget
from rangeband.dice.notation import Notation, Throw
from rangeband.dice.weights import Weights, lowest_terms, tally

T = TypeVar("T", bound=Hashable)

_CALL = 20  # Steps of work in one call of a hook's function.


class Roll(NamedTuple):
    """Dice that were thrown: what for, which, every face in order, and their total (a pool has none)."""

    label: str
    dice: str
    faces: tuple[int, ...]
    total: int | None


class Question(NamedTuple):
    """Some labelled dice, and the function that turns their totals, or a pool's faces, into the answer."""

    rolls: tuple[tuple[str, Notation], ...]
    pooled: bool
    read: Callable[..., Hashable]

    def throw(self, throw: Throw) -> tuple[tuple[Roll, ...], Hashable]:
        rolls = [Roll(label, dice.text, *dice.roll(throw, label)) for label, dice in self.rolls]
        if self.pooled:
            return (rolls[0]._replace(total=None),), self.read(tuple(sorted(rolls[0].faces, reverse=True)))
        return tuple(rolls), self.read(*(roll.total for roll in rolls))

    def ways(self) -> int:
        """How many equally likely ways the dice can fall, or 0 if their number can vary."""
        terms = [term for _, dice in self.rolls for term in dice.terms]
        return prod(0 if term.reroll or term.explode else term.sides**term.count for term in terms)

    def weights(self, budget: Budget) -> Weights[Hashable]:
        """How many ways each answer comes up."""
        found: Iterable[Hashable]
        ways: Iterable[int]
        if self.pooled:
            count, sides = self.rolls[0][1].terms[0].count, self.rolls[0][1].terms[0].sides
            budget.spend(comb(count + sides, count) * (_CALL + count))
            budget.hold(comb(count + sides - 1, count), 64 * count)
            pools = _pools(count, sides)
            found, ways = map(self.read, pools), pools.values()
        else:
            each = [dice.weights(budget) for _, dice in self.rolls]
            budget.spend(prod(map(len, each)) * _CALL)
            found = starmap(self.read, product(*each))
            ways = map(prod, product(*(weights.values() for weights in each)))
        return lowest_terms(tally(found, ways))


def _pools(count: int, sides: int) -> Weights[tuple[int, ...]]:
    """Every set of faces, highest first, with the number of orders that it can fall in."""
    pools: list[tuple[tuple[int, ...], int, int]] = [((face,), 1, 1) for face in range(sides, 0, -1)]
    for size in range(2, count + 1):
        pools = [
            ((*faces, face), orders * size // (alike := run + 1 if face == faces[-1] else 1), alike)
            for faces, orders, run in pools
            for face in range(faces[-1], 0, -1)
        ]
    return {faces: orders for faces, orders, _ in pools}


# One function for each number, so that a question asked twice is equal to itself.
@lru_cache(maxsize=1024)
def _at_least(number: int) -> Callable[[int], bool]:
    return lambda total: total >= number


@lru_cache(maxsize=1024)
def _at_most(number: int) -> Callable[[int], bool]:
    return lambda total: total <= number


class Asked(BaseException):
    """Stops a hook at its first new question. Not an `Exception`, so that a hook's `except` lets it by."""


Answers = Sequence[tuple[Hashable, Hashable]]


class Dice:
    """The dice of a hook. A hook is run again for each new question, and must then ask the same things.

    `dice` is notation such as "2d6+1", and `label` says what the roll is for.
    """

    __slots__ = ("_answers", "asked")

    def __init__(self, answers: Answers) -> None:
        self._answers = answers
        self.asked = 0

    def total(self, dice: str | Notation, label: str) -> int:
        """The total."""
        return self._ask(((label, dice),), "total", int)

    def at_least(self, dice: str | Notation, number: int, label: str) -> bool:
        """Whether the total reaches `number`."""
        return self._ask(((label, dice),), (">=", number), _at_least(number))

    def at_most(self, dice: str | Notation, number: int, label: str) -> bool:
        """Whether the total is `number` or less."""
        return self._ask(((label, dice),), ("<=", number), _at_most(number))

    def read(self, dice: str | Notation, function: Callable[[int], T], label: str) -> T:
        """What `function` makes of the total: a table's row, say."""
        return self._ask(((label, dice),), "read", function)

    def judge(self, rolls: Mapping[str, str | Notation], function: Callable[..., T]) -> T:
        """What `function` makes of several totals. `rolls` maps each label to its dice, in order."""
        return self._ask(tuple(rolls.items()), "read", function)

    def pool(self, count: int, sides: int, function: Callable[[tuple[int, ...]], T], label: str) -> T:
        """What `function` makes of the faces, highest first. Pass `tuple` for the faces themselves."""
        return self._ask(((label, f"{count}d{sides}"),), "pool", function)

    def _ask(self, rolls: tuple[tuple[str, Any], ...], how: Hashable, read: Callable[..., T]) -> T:
        if self.asked < len(self._answers):
            before, answer = self._answers[self.asked]
            if before != (rolls, how):
                raise RuntimeError("it asked for different dice when run again, so it is not pure")
            self.asked += 1
            return cast(T, answer)
        if self.asked >= limits.ROLLS_IN_A_HOOK:
            raise RuntimeError(f"it rolled more than the limit of {limits.ROLLS_IN_A_HOOK} times")
        parsed = tuple((label, d if isinstance(d, Notation) else Notation.parse(d)) for label, d in rolls)
        raise Asked((rolls, how), Question(parsed, how == "pool", read))
