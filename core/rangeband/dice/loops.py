"""The odds of one step that is run many times. Each state's step is worked out once, and states go by number."""

from collections.abc import Callable, Hashable
from math import gcd
from typing import Any

from rangeband import limits
from rangeband.dice.budget import Budget, TooLarge
from rangeband.dice.weights import Weights, lowest_terms

MOVE = 3  # Steps of work in carrying a weight from one state to the next.


class Loop:
    """`step` gives the states that follow one state. A pass multiplies the sum of the weights by `total`."""

    def __init__(self, step: Callable[[Hashable], Weights[Any]], budget: Budget) -> None:
        self._step = step
        self._budget = budget
        self._states: list[Hashable] = []
        self._numbers: dict[Hashable, int] = {}
        self._moves: dict[int, list[tuple[int, int]]] = {}
        self._move_count = 0
        self.total = 1

    def number(self, state: Hashable) -> int:
        if state not in self._numbers:
            self._numbers[state] = len(self._states)
            self._states.append(state)
        return self._numbers[state]

    def named(self, weights: Weights[int]) -> Weights[Any]:
        return {self._states[number]: weight for number, weight in weights.items()}

    def passed(self, weights: Weights[int]) -> Weights[int]:
        moves = self._moves
        if len(moves) < len(self._states):
            for number in self._budget.paced(weights.keys() - moves.keys()):
                self._learn(number)
        bits = max(weights.values()).bit_length()
        self._budget.spend(50 + len(weights) * self._move_count // len(moves) * (MOVE + bits // 1000))
        following: Weights[int] = {}
        held = following.get
        for number, weight in weights.items():
            for target, ways in moves[number]:
                following[target] = held(target, 0) + weight * ways
        self._budget.hold(len(following), bits)
        return following

    def _learn(self, number: int) -> None:
        following = lowest_terms(self._step(self._states[number]))
        total = sum(following.values())
        if (more := total // gcd(total, self.total)) > 1:
            self._budget.spend(self._move_count * MOVE)
            self._moves.update({at: [(to, ways * more) for to, ways in moves] for at, moves in self._moves.items()})
            self.total *= more
        self._moves[number] = [(self.number(state), ways * (self.total // total)) for state, ways in following.items()]
        self._move_count += len(following)
        self._budget.hold(self._move_count, 64)
        check_states(len(self._states))


def check_states(count: int) -> None:
    if count > limits.STATES:
        raise TooLarge(f"it has more than the limit of {limits.STATES:,} states")
