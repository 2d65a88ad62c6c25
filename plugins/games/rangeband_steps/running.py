"""Steps as functions from state to state, for the dice to run."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_steps import telling
from rangeband_steps.needs import Needed
from rangeband_steps.states import Context, Names, Order, Run, State, in_order, picker
from rangeband_steps.steps import AGAIN, Faces, Loop, Throw, Work
from rangeband_steps.throwing import Throwing


class Routine(NamedTuple):
    """`steps` lead from the values of `start` to those of `end`."""

    start: Order
    steps: tuple[Run, ...]
    end: Order
    has_dice: bool

    def first_state(self, names: Mapping[str, Any]) -> State:
        return tuple(map(names.get, self.start))

    def run(self, names: Mapping[str, Any], dice: rb.Dice) -> Names:
        state = self.first_state(names)
        if self.has_dice:
            state = dice.repeat(self.steps, state)
        else:
            for step in self.steps:
                state = step(state, dice)
        return dict(zip(self.end, state, strict=True))


class Builder:
    """Makes the routines for one shot."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._throwing = Throwing(context)
        self._made: dict[Hashable, tuple[Run, ...]] = {}

    def routine(self, start: Collection[str], steps: Sequence[Needed], end: Collection[str]) -> Routine:
        first, last = in_order(start), in_order(end)
        has_dice = not all(isinstance(each.step, Work) for each in steps)
        return Routine(first, self._functions(first, steps, last), last, has_dice)

    def _functions(self, order: Order, steps: Sequence[Needed], end: Order) -> tuple[Run, ...]:
        functions = []
        for are_formulas, alike in groupby(steps, lambda each: isinstance(each.step, Work)):
            for group in [list(alike)] if are_formulas else [[each] for each in alike]:
                function, order = self._function(order, group)
                # The name is for the refusal of a query that grows too large.
                function.__name__ = ".".join(next((each.step.keys for each in group if each.step.keys), ()))
                functions.append(function)
        if order != end:
            pick = picker([order.index(name) for name in end])
            functions.append(lambda state, dice: pick(state))
        return tuple(functions)

    def _function(self, order: Order, group: Sequence[Needed]) -> tuple[Run, Order]:
        """For some formulas, or for one other step. It comes with the order of the states that it gives."""
        match (last := group[-1]).step:
            case Work():
                return self._formulas(order, group)
            case Throw() as step:
                return self._throwing.throw(order, step, last.after)
            case Faces() as step:
                return self._throwing.faces(order, step, last)
            case Loop() as step:
                return self._loop(order, step, last)
            case _:
                return _game_roll(order, last)

    def _formulas(self, order: Order, group: Sequence[Needed]) -> tuple[Run, Order]:
        end = in_order(group[-1].after)
        work, pick = self._context.worker([each.step for each in group if isinstance(each.step, Work)]), picker(end)
        return lambda state, dice: pick(work(dict(zip(order, state, strict=True)), dice)), end

    def _loop(self, order: Order, step: Loop, needed: Needed) -> tuple[Run, Order]:
        context, start = self._context, in_order(needed.carried)
        end = start if step.count else in_order(needed.after)
        # Questions that need the same of a loop get the same functions, and so share its odds.
        key = (start, needed.inner, end)
        body = self._made.get(key) or self._made.setdefault(key, self._functions(*key))
        pick_start, pick_end = picker(start), picker(end)
        when, count, label = (context.bound[value] for value in (step.when, step.count, step.label))

        def loop(state: State, dice: rb.Dice) -> Any:
            names = dict(zip(order, state, strict=True))
            if when and not when(names):
                return pick_end(names)
            times = context.counted(count(names), step.keys) if count else 1
            if label and context.told:
                dice.note(label(names), telling.times(times) if count else "again", context.source(step))
            return rb.Repeat(body, pick_start(names), times)

        return loop, end


def _game_roll(order: Order, needed: Needed) -> tuple[Run, Order]:
    end, unreported = in_order(needed.after), dict.fromkeys(needed.step.sets)
    pick = picker(end)

    def game_roll(state: State, dice: rb.Dice) -> State:
        names = dict(zip(order, state, strict=True))
        return pick(names | unreported | names[AGAIN](dice))

    return game_roll, end
