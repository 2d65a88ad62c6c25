"""The odds of steps from state to state. Equal states merge, so the cost follows the states and not the paths."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import lcm
from typing import Any, NamedTuple

from rangeband import limits
from rangeband.dice.budget import Budget, TooLarge
from rangeband.dice.loops import MOVE, Loop, check_states
from rangeband.dice.questions import OWN_DICE, Asked, Dice, Repeat, Steps, counted
from rangeband.dice.store import Store, likeness
from rangeband.dice.weights import Weights
from rangeband.errors import LimitError

_RUN = 60  # Steps of work in one run of a step that asks nothing.
_KEPT = 500_000  # States that are remembered for the rest of a query.
_ADVICE = "Carry fewer values from step to step: combine rolls in the order thrown, and cap totals with min()."

# Gives the weights of all that a step returns, from the step and the first question that it asked.
Branches = Callable[[Callable[[Dice], Any], Asked], Weights[Any]]


class _Moves(NamedTuple):
    """Where one state leads."""

    total: int
    weights: Sequence[tuple[Any, int]]


def _moves(weights: Weights[Any]) -> _Moves:
    return _Moves(sum(weights.values()), list(weights.items()))


class Chains:
    """Runs steps on every state at once, for one query."""

    def __init__(self, budget: Budget, branches: Branches) -> None:
        self._budget = budget
        self._branches = branches
        self._known = Store(_KEPT)
        self._passes = 1  # Of all the loops that are now running.
        self._loops: dict[Hashable, Loop] = {}

    def through(self, step: Steps, states: Weights[Any]) -> Weights[Any]:
        """The states after one run of the step."""
        if isinstance(step, tuple):
            for each in step:
                states = self.through(each, states)
            return states
        try:
            return self.settled(self._returned(step, states))
        except TooLarge as error:
            error.blame("step", _name(step), _ADVICE)
            raise

    def settled(self, results: Weights[Any]) -> Weights[Any]:
        """The same, with each `Repeat` among them run to its end. Those that differ only in their start run as one."""
        ended: Weights[Any] = {}
        alike: dict[Hashable, list[tuple[Repeat, int]]] = {}
        for result, weight in results.items():
            if type(result) is Repeat:
                alike.setdefault((result.step, result.then), []).append((result, weight))
            else:
                ended[result] = weight
        if not alike:
            return ended
        cases = [self._case(group) for group in self._budget.paced(alike.values())]
        if ended:
            cases.append((sum(ended.values()), _moves(ended), None))
        return self._mixed(cases)

    def after(self, step: Steps, state: Hashable, times: int) -> Weights[Any]:
        """The states after so many runs from one state."""
        if times == 1:
            return self.through(step, {state: 1})
        # Totals are mostly asked about in rising order, so each can go on from the one before.
        loop = self._loop(step)
        start = (0, {loop.number(state): 1})
        done, weights = self._known.get((loop, state), start)
        if done > times:
            done, weights = start
        with self._repeating(step, times):
            for _ in self._budget.passes(times - done):
                weights = loop.passed(weights)
        self._known.keep((loop, state), (times, weights), len(weights))
        return loop.named(weights)

    def _loop(self, step: Steps) -> Loop:
        """One for all the steps that are alike, which stands for them in what is remembered."""
        loop: Loop | None = self._known.get(step)
        if loop is None:
            key = likeness(step)
            if key not in self._loops:
                self._loops[key] = Loop(lambda state: self.through(step, {state: 1}), self._budget)
            loop = self._known.keep(step, self._loops[key], 10)
        return loop

    @contextmanager
    def _repeating(self, step: Steps, times: int) -> Iterator[None]:
        """Loops within loops multiply. What could never be rolled has no odds either."""
        outside = self._passes
        self._passes *= max(1, times)
        try:
            if self._passes > limits.ROLLED_STEPS:
                cause = f"repeats within repeats come to more than the limit of {limits.ROLLED_STEPS:,} steps"
                raise LimitError(": ".join(filter(None, (_name(step), cause))))
            yield
        except TooLarge as error:
            error.blame("step", _name(step), _ADVICE)
            raise
        finally:
            self._passes = outside

    def _returned(self, step: Callable[[Any, Dice], Any], states: Weights[Any]) -> Weights[Any]:
        self._budget.spend(len(states) * _RUN)
        at_once: Weights[Any] = {}
        cases = []
        dice = Dice()  # These know no answers, so any question stops the step.
        before = self._budget.left
        for done, (state, weight) in enumerate(states.items()):
            try:
                result = step(state, dice)
            except Asked as asked:
                if asked.dice is not dice:
                    raise RuntimeError(OWN_DICE) from None
                self._budget.foresee((before - self._budget.left) * (len(states) - done) // (done + 8))
                cases.append((weight, _moves(self._branches(partial(step, state), asked)), None))
            else:
                at_once[result] = at_once.get(result, 0) + weight
        if cases and at_once:
            cases.append((sum(at_once.values()), _moves(at_once), None))
        return self._mixed(cases) if cases else at_once

    def _case(self, group: Sequence[tuple[Repeat, int]]) -> tuple[int, _Moves, Any]:
        (step, state, times, then), weight = group[0]
        if len(group) > 1:
            return sum(weight for _, weight in group), _moves(self._together(step, group)), then
        key = (self._loop(step), state, times)
        moves = self._known.get(key)
        if moves is None:
            moves = _moves(self.after(step, state, counted(times)))
            self._known.keep(key, moves, len(moves.weights))
        return weight, moves, then

    def _together(self, step: Steps, group: Iterable[tuple[Repeat, int]]) -> Weights[Any]:
        """Horner's rule: the longest repeat starts first, and each other joins in when as many runs are left."""
        starts: dict[int, list[tuple[Hashable, int]]] = {}
        for repeat, weight in group:
            starts.setdefault(counted(repeat.times), []).append((repeat.state, weight))
        if starts.keys() == {1}:
            return self.through(step, dict(starts[1]))
        loop, scale, most = self._loop(step), 1, max(starts)
        weights: Weights[int] = {}
        with self._repeating(step, most):
            for done in self._budget.passes(most + 1):
                if done:
                    weights = loop.passed(weights)
                    scale *= loop.total
                for state, weight in starts.get(most - done, ()):
                    number = loop.number(state)
                    weights[number] = weights.get(number, 0) + weight * scale
        return loop.named(weights)

    def _mixed(self, cases: Sequence[tuple[int, _Moves, Any]]) -> Weights[Any]:
        """One of the cases, chosen by weight. Each has a function, or `None`, for the states that it ends in."""
        common = lcm(*{moves.total for _, moves, _ in cases})
        moves = sum([len(moves.weights) * (3 if then else 1) for _, moves, then in cases])
        self._budget.spend(_RUN + moves * (MOVE + common.bit_length() // 1000))
        mixed: Weights[Any] = {}
        held = mixed.get
        for weight, (total, weights), then in cases:
            weight *= common // total
            for state, ways in weights:
                if then:
                    state = then(state)
                mixed[state] = held(state, 0) + weight * ways
            check_states(len(mixed))
        return mixed


def _name(step: Steps) -> str:
    """A tuple of steps goes by the first that has a name."""
    if isinstance(step, tuple):
        return next(filter(None, map(_name, step)), "")
    name = getattr(step, "__name__", "")
    return "" if name == "<lambda>" else name
