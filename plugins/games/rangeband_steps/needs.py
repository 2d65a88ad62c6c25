"""What a question needs: only the steps that bear on it, and each name only until its last reader."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import rangeband as rb
from rangeband_steps.steps import AGAIN, FACE, ROLLED, Block, Faces, GameRoll, Loop, Step, Throw, Value, Work, read_by


class Needed(NamedTuple):
    """A step, and the names that are still to be read after it. A block's `inner` steps begin from `carried`."""

    step: Step
    after: frozenset[str]
    carried: frozenset[str] = frozenset()
    inner: tuple["Needed", ...] = ()


def needed(steps: Sequence[Step], results: Iterable[str], told: bool) -> tuple[frozenset[str], tuple[Needed, ...]]:
    """The names to start from, and the steps that give `results`. If it is `told`, every roll and label counts too."""
    live = frozenset(results)
    found = []
    for step in reversed(steps):
        shown = told and (step.label or not isinstance(step, Work))
        if not shown and live.isdisjoint(step.sets):
            continue
        if isinstance(step, Block):
            carried, inner = _through(step, live, told)
            found.append(Needed(step, live, carried, inner))
            live |= carried
        else:
            found.append(Needed(step, live))
            # A step that may not run leaves the old value to be read.
            live = live if step.when else live.difference(step.sets)
        live |= _reads(step, found[-1].after, told)
    return live, tuple(reversed(found))


def _through(block: Block, after: frozenset[str], told: bool) -> tuple[frozenset[str], tuple[Needed, ...]]:
    """Each pass must leave what the next one reads, as well as what is read afterwards."""
    if isinstance(block, Loop) and not block.count:
        return needed(block.steps, after, told)
    own = {FACE, *block.pools} if isinstance(block, Faces) else set()
    carried = after
    while True:
        # The steps for each face are too many to tell.
        start, inner = needed(block.steps, carried, told and not own)
        if start - own <= carried:
            return carried, inner
        carried |= start - own


def scores_of(step: Throw, after: frozenset[str], told: bool) -> tuple[str, ...]:
    return tuple(name for name in step.scores if name in after or (told and not name.startswith(ROLLED)))


def _reads(step: Step, after: frozenset[str], told: bool) -> set[str]:
    if isinstance(step, GameRoll):
        return {AGAIN}
    values: list[Value | None] = [step.when, step.label if told else None]
    if told and isinstance(step, Work) and step.label and not rb.find_name(step.name, step.keys[-1:]):
        return read_by([*values, *step.values()]) | {step.name}  # It tells the value that it changes.
    if not isinstance(step, Throw):
        return read_by([*values, *step.values()])
    scoring = [step.reroll, *(step.scores[name] for name in scores_of(step, after, told))]
    return read_by([*values, *step.handful.values()]) | (read_by(scoring) - {FACE})
