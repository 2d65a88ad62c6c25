"""The odds of steps from state to state. Equal states merge, so the cost follows the states and not the paths."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from math import lcm
from typing import Any, NamedTuple

from rangeband import limits
from rangeband.dice.budget import Budget, TooLarge
from rangeband.dice.questions import Asked, Dice, Repeat, Steps, counted
from rangeband.dice.store import Store, likeness
from rangeband.dice.weights import Weights, lowest_terms

_RUN = 60  # Steps of work in one run of a step that asks nothing.
_MOVE = 4  # And in carrying a weight from one state to the next.
_KEPT = 500_000  # States that are remembered for the rest of a query.
_ADVICE = "Carry fewer values from step to step, or cap them with min() and max()."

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

    def through(self, step: Steps, states: Weights[Any]) -> Weights[Any]:
        """The states after one run of the step."""
        if isinstance(step, tuple):
            for each in step:
                states = self.through(each, states)
            return states
        try:
            return self.settled(self._returned(step, states))
        except TooLarge as error:
            error.blame(getattr(step, "__name__", ""), _ADVICE)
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
        key = (likeness(step), state)
        done, states = self._known.get(key) or (0, {state: 1})
        if done > times:
            done, states = 0, {state: 1}
        for _ in self._budget.passes(times - done):
            states, _ = self._passed(step, states)
        self._known.keep(key, (times, states), len(states))
        return states

    def _returned(self, step: Callable[[Any, Dice], Any], states: Weights[Any]) -> Weights[Any]:
        self._budget.spend(len(states) * _RUN)
        at_once: Weights[Any] = {}
        cases = []
        for state, weight in self._budget.paced(states.items()):
            try:
                result = step(state, Dice())
            except Asked as asked:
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
        key = (likeness(step), state, times)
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
        states: Weights[Any] = {}
        scale, most = 1, max(starts)
        if most == min(starts) == 1:
            return self.through(step, dict(starts[1]))
        for done in self._budget.passes(most + 1):
            if done:
                states, factor = self._passed(step, states)
                scale *= factor
            for state, weight in starts.get(most - done, ()):
                states[state] = states.get(state, 0) + weight * scale
        return states

    def _passed(self, step: Steps, states: Weights[Any]) -> tuple[Weights[Any], int]:
        """One pass of a loop, and the factor by which it raised the weights. Each state's step is worked out once."""
        name = likeness(step)
        known: dict[Hashable, _Moves] = self._known.get(name) or self._known.keep(name, {})
        for state in self._budget.paced([state for state in states if state not in known]):
            known[state] = _moves(lowest_terms(self.through(step, {state: 1})))
            self._known.grow(len(known[state].weights))
        moves = list(map(known.__getitem__, states))
        common = lcm(*{total for total, _ in moves})
        self._pay(sum([len(weights) for _, weights in moves]), max(states.values()).bit_length())
        following: Weights[Any] = {}
        held = following.get
        for weight, (total, weights) in zip(states.values(), moves, strict=True):
            if total != common:
                weight *= common // total
            for state, ways in weights:
                following[state] = held(state, 0) + weight * ways
        _check_states(following)
        return following, common

    def _mixed(self, cases: Sequence[tuple[int, _Moves, Any]]) -> Weights[Any]:
        """One of the cases, chosen by weight. Each has a function, or `None`, for the states that it ends in."""
        common = lcm(*{moves.total for _, moves, _ in cases})
        self._pay(sum([len(moves.weights) * (4 if then else 1) for _, moves, then in cases]), common.bit_length())
        mixed: Weights[Any] = {}
        held = mixed.get
        for weight, (total, weights), then in cases:
            weight *= common // total
            for state, ways in weights:
                if then:
                    state = then(state)
                mixed[state] = held(state, 0) + weight * ways
            _check_states(mixed)
        return mixed

    def _pay(self, moves: int, bits: int) -> None:
        self._budget.spend(_RUN + moves * (_MOVE + bits // 1000))


def _check_states(states: Weights[Any]) -> None:
    if len(states) > limits.STATES:
        raise TooLarge(f"it has more than the limit of {limits.STATES:,} states")
