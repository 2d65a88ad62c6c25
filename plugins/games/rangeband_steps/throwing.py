"""The steps that throw dice. Each has a small state of its own, with only what its dice depend on.

It is then worked out once for all the states that agree on that, and its result is joined to the rest of each.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

import rangeband as rb
from rangeband_steps import telling
from rangeband_steps.needs import Needed, scores_of
from rangeband_steps.states import Context, Order, Run, State, in_order, picker
from rangeband_steps.steps import FACE, Block, Throw, Work, read_by, set_by, values_in

_REMEMBERED = 50_000  # Passes of the steps for each face.


def throw(context: Context, order: Order, step: Throw, after: frozenset[str]) -> tuple[Run, Order]:
    formulas = scores_of(step, after, context.told)
    scores, reads = tuple(formulas), in_order(read_by([step.reroll, *formulas.values()]) - {FACE})
    passing = in_order(after.difference(scores))
    when, handful = context.bound[step.when], context.handful(step.handful)
    thrower, pick_reads, pick_passing = context.once(_thrower, step, scores, reads), picker(reads), picker(passing)

    def roll(state: State, dice: rb.Dice) -> Any:
        names = dict(zip(order, state, strict=True))
        if when and not when(names):
            return pick_passing(names) + tuple(map(names.get, scores))
        return rb.Repeat(thrower, (*handful(names), pick_reads(names)), 1, pick_passing(names).__add__)

    return roll, passing + scores


def faces(context: Context, order: Order, step: Block, after: frozenset[str], inner: Needed) -> tuple[Run, Order]:
    works = tuple(each for each, _, _ in inner.steps)
    own = in_order((read_by(values_in(works)) | set_by(works)) & inner.start)
    passing, shown = in_order(after.difference(own)), set_by(works) & after
    when, label = context.bound[step.when], context.bound[step.label]
    handfuls = list(map(context.handful, step.pools))
    by_face, pick_own, pick_passing = context.once(_face_reader, step, works, own), picker(own), picker(passing)

    def thrower(state: State, dice: rb.Dice) -> State:
        title, pools, start = state
        end: State = dice.by_face(telling.labelled(pools), by_face, start)
        if title:
            results = {name: value for name, value in zip(own, end, strict=True) if name in shown}
            context.note(dice, step, title, telling.values(results))
        return end

    def roll(state: State, dice: rb.Dice) -> Any:
        names = dict(zip(order, state, strict=True))
        if when and not when(names):
            return pick_passing(names) + pick_own(names)
        title = context.told and (label(names) if label else step.keys[-1].capitalize())
        pools = tuple([handful(names) for handful in handfuls])
        return rb.Repeat(thrower, (title, pools, pick_own(names)), 1, pick_passing(names).__add__)

    thrower.__name__ = ".".join(step.keys)
    return roll, passing + own


def _thrower(context: Context, step: Throw, scores: Order, reads: Order) -> Run:
    formulas = [context.bound[score] or itemgetter(FACE) for name, score in step.scores if name in scores]
    several = len(formulas) > 1
    scoring = (lambda names: tuple([formula(names) for formula in formulas])) if several else formulas[0]
    reroll = context.bound[step.reroll]

    def of_face(formula: Callable[[Any], Any], values: State, face: Any) -> Any:
        return formula(dict(zip(reads, values, strict=True), face=face) if reads else {FACE: face})

    def thrower(state: State, dice: rb.Dice) -> State:
        label, times, notation, values = state
        if not times:
            return (0,) * len(scores)
        score = partial(of_face, scoring, values)
        if not notation.terms:
            return plain_number(label, times, score(notation.bonus), dice)
        found = dice.sum(notation, times, label, score, reroll and partial(of_face, reroll, values))
        sums: State = found if several else (found,)
        if context.told:
            context.note(dice, step, label, telling.scores(step, dict(zip(scores, sums, strict=True)), times))
        return sums

    def plain_number(label: str, times: int, score: Any, dice: rb.Dice) -> State:
        sums = tuple([each * times if times > 1 else each for each in (score if several else (score,))])
        if context.told and step.label:
            context.note(dice, step, label, str(sums[0]))
        return sums

    thrower.__name__ = ".".join(step.keys)
    return thrower


def _face_reader(context: Context, step: Block, works: Sequence[Work], own: Order) -> Callable[..., State]:
    """Faces that agree on all that the steps ask of them share their work."""
    first, rest = [work for work in works if work.early], [work for work in works if not work.early]
    asked = tuple(work.name for work in first) + ((FACE,) if FACE in read_by(values_in(rest)) else ())
    ask, work = context.worker(first, told=False), context.worker(rest, told=False)
    every, pick_asked, pick = (*own, *asked, *step.counts), picker(asked), picker(own)

    @lru_cache(_REMEMBERED)
    def answers(state: State, face: Hashable) -> State:
        return state + pick_asked(ask(dict(zip(own, state, strict=True), face=face), None))

    @lru_cache(_REMEMBERED)
    def after(values: State) -> State:
        return pick(work(dict(zip(every, values, strict=True)), None))

    return lambda state, face, *counts: after(answers(state, face) + counts)
