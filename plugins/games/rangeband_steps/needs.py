"""What a question needs: only the steps that bear on it, and each name only until its last reader."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_steps.steps import AGAIN, FACE, ROLLED, Block, GameRoll, Step, Throw, Work, own_values, read_by, set_by


class Needed(NamedTuple):
    """Some steps, each with the names that are still to be read after it, and the names to `start` from.

    For a block, each also has what is needed of the steps inside it.
    """

    start: frozenset[str]
    steps: tuple[tuple[Step, frozenset[str], Any], ...]
    end: frozenset[str]


def needed(steps: Sequence[Step], results: Iterable[str], told: bool) -> Needed:
    """The steps that give `results`. If it is `told`, every roll and label counts too."""
    live = end = frozenset(results)
    found = []
    for step in reversed(steps):
        sets, after, inner = set_by([step]), live, None
        shown = told and (step.label or not isinstance(step, Work))
        if not shown and live.isdisjoint(sets):
            continue
        if isinstance(step, Block):
            inner = _inside(step, after, told)
            live |= inner.start
        elif not step.when:  # A step that may not run leaves the old value to be read.
            live -= sets
        live |= _reads(step, after, told)
        found.append((step, after, inner))
    return Needed(live, tuple(reversed(found)), end)


def _inside(block: Block, after: frozenset[str], told: bool) -> Needed:
    """Each pass must leave what the next one reads, as well as what is read afterwards."""
    if block.runs_once:
        return needed(block.steps, after, told)
    own = {FACE, *block.counts} if block.pools else set()
    while True:
        inner = needed(block.steps, after, told and not own)  # The steps for each face are too many to tell.
        if inner.start - own <= after:
            return inner._replace(start=after)
        after |= inner.start - own


def scores_of(step: Throw, after: frozenset[str], told: bool) -> dict[str, rb.Formula | None]:
    return {name: score for name, score in step.scores if name in after or (told and not name.startswith(ROLLED))}


def _reads(step: Step, after: frozenset[str], told: bool) -> set[str]:
    if isinstance(step, GameRoll):
        return {AGAIN}
    names = read_by([step.when, step.label if told else None])
    if isinstance(step, Throw):
        scoring = read_by([step.reroll, *scores_of(step, after, told).values()])
        return names | read_by(step.handful.values) | (scoring - {FACE})
    if told and isinstance(step, Work) and step.label and not rb.find_name(step.name, step.keys[-1:]):
        names.add(step.name)  # It tells the value that it changes.
    return names | read_by(own_values(step))
