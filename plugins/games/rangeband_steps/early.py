"""Working each part of a formula out as soon as its rolls are in, so that the rolls themselves can be forgotten.

`a + b + c` then holds two numbers at a time and not three, which keeps the states of the odds few.
"""

from collections.abc import Sequence

import rangeband as rb
from rangeband_steps.steps import FACE, Block, Step, Work, set_by


def with_early_parts(steps: Sequence[Step]) -> list[Step]:
    """Steps that give the same results."""
    done: list[Step] = []
    for step in steps:
        if isinstance(step, Work) and isinstance(step.value, rb.Formula):
            step = step._replace(value=_rest(step.value, done, len(done)))
        elif isinstance(step, Block):
            step = step._replace(steps=tuple(_faces_first(step) if step.pools else with_early_parts(step.steps)))
        done.append(step)
    return done


def _rest(formula: rb.Formula, steps: list[Step], place: int) -> rb.Formula:
    """What is left of a formula at `place`. The parts that need not wait for the last roll join `steps`."""
    rolls = [index for index, step in enumerate(steps[:place]) if not isinstance(step, Work)]
    if not rolls:
        return formula
    later = set_by(steps[rolls[-1] : place]).intersection(formula.locals)
    earlier = len(formula.locals) - len(later)
    if not earlier or earlier == len(rolls) == 1:  # One name beside one roll is not worth the time to split.
        return formula
    parts, rest = formula.split(later)
    last_roll = steps[rolls[-1]]
    for part in parts:
        after = steps.index(last_roll)
        while after and set_by(steps[after - 1 : after]).isdisjoint(part.locals):
            after -= 1
        size = len(steps)
        left = _rest(part, steps, after)
        steps.insert(after + len(steps) - size, Work(part.text, left, early=True))
    return rest


def _faces_first(step: Block) -> list[Step]:
    """The parts that read only the face come first. Faces that agree on them all are then worked out as one."""
    changing = {*step.counts, *set_by([step])}
    first: dict[str, Step] = {}
    others: list[Step] = []
    for inner in step.steps:
        if isinstance(inner, Work) and isinstance(inner.value, rb.Formula) and FACE in inner.value.locals:
            parts, rest = inner.value.split(changing)
            first |= {part.text: Work(part.text, part, early=True) for part in parts}
            inner = inner._replace(value=rest)
        others.append(inner)
    return [*first.values(), *others]
