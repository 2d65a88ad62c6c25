"""Steps as functions from state to state, for the dice to run. Each comes with the order of the states it gives."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_steps import telling, throwing
from rangeband_steps.needs import Needed
from rangeband_steps.states import Context, Names, Order, Run, State, in_order, picker
from rangeband_steps.steps import AGAIN, Block, GameRoll, Throw, Work


class Routine(NamedTuple):
    """`steps` lead from the values of `start` to those of `end`."""

    start: Order
    steps: tuple[Run, ...]
    end: Order
    has_dice: bool

    def first_state(self, names: Mapping[str, Any]) -> State:
        """A name that nothing has given a value is 0."""
        return tuple([names.get(name, 0) for name in self.start])

    def run(self, names: Mapping[str, Any], dice: rb.Dice) -> Names:
        state = self.first_state(names)
        if self.has_dice:
            state = dice.repeat(self.steps, state)
        else:
            for step in self.steps:
                state = step(state, dice)
        return dict(zip(self.end, state, strict=True))


def routine(context: Context, needed: Needed) -> Routine:
    start = order = in_order(needed.start)
    functions = []
    for steps, after, inner in _grouped(needed):
        match step := steps[0]:
            case Work():
                function, order = _formulas(context, order, steps, after)
            case Throw():
                function, order = throwing.throw(context, order, step, after)
            case Block() if step.pools:
                function, order = throwing.faces(context, order, step, after, inner)
            case Block():
                function, order = _loop(context, order, step, inner)
            case GameRoll():
                function, order = _game_roll(order, step, after)
        # The name is for the refusal of a query that grows too large.
        function.__name__ = ".".join(next((each.keys for each in steps if each.keys), ()))
        functions.append(function)
    if order != (end := in_order(needed.end)):
        pick = picker([order.index(name) for name in end])
        functions.append(lambda state, dice: pick(state))
    return Routine(start, tuple(functions), end, not all(isinstance(step, Work) for step, _, _ in needed.steps))


def _grouped(needed: Needed) -> Iterator[tuple[list[Any], frozenset[str], Needed]]:
    """Formulas run as one, until they have forgotten a name: equal states then merge before the rest are run."""
    group, before = [], needed.start
    for place, (step, after, inner) in enumerate(needed.steps, 1):
        group.append(step)
        both_formulas = [type(each) for each, _, _ in needed.steps[place - 1 : place + 1]] == [Work, Work]
        if not both_formulas or len(after) < len(before):
            yield group, after, inner
            group, before = [], after


def _formulas(context: Context, order: Order, steps: Sequence[Work], after: Collection[str]) -> tuple[Run, Order]:
    end = in_order(after)
    work, pick = context.worker(steps, context.told), picker(end)
    return lambda state, dice: pick(work(dict(zip(order, state)), dice)), end  # noqa: B905


def _loop(context: Context, order: Order, step: Block, inner: Needed) -> tuple[Run, Order]:
    body = context.once(routine, inner)
    pick_start, pick_end = picker(body.start), picker(body.end)
    when, count, label = (context.bound[value] for value in (step.when, step.times, step.label))

    def loop(state: State, dice: rb.Dice) -> Any:
        names = dict(zip(order, state, strict=True))
        if when and not when(names):
            return pick_end(names)
        times = context.counted(count(names), step.keys) if count else 1
        if label and context.told:
            context.note(dice, step, label(names), telling.times(times) if count else "again")
        return rb.Repeat(body.steps, pick_start(names), times)

    return loop, body.end


def _game_roll(order: Order, step: GameRoll, after: Collection[str]) -> tuple[Run, Order]:
    end = in_order(after)

    def game_roll(state: State, dice: rb.Dice) -> State:
        names = dict(zip(order, state, strict=True))
        fresh = names[AGAIN](dice)
        return tuple([fresh.get(name, 0) if name in step.names else names[name] for name in end])

    return game_roll, end
