"""What one ruleset changes from another: its values, the odds, their spread, and which shots are legal."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_balance.axes import Axis, Value
from rangeband_balance.cells import Cell, Quantity
from rangeband_balance.diffs import Difference, differences
from rangeband_balance.folding import Run, fold, refusal_key, where_text
from rangeband_balance.plan import Plan
from rangeband_balance.spread import Gap, Spread, differ, widest_gap

Places = dict[str, list[Value]]


class Move(NamedTuple):
    """A change in one quantity, over neighbouring shots. `spans` has their values by axis, and `where` says so."""

    quantity: Quantity
    before: rb.Number
    after: rb.Number
    where: str
    spans: Places

    @property
    def change(self) -> rb.Number:
        return self.after - self.before


class SpreadChange(NamedTuple):
    """A measure whose distribution changed. `before` and `after` are its standard deviations.

    `gap` is where the two distributions differ most, if they can be listed.
    `hidden` says that the mean does not show it.
    """

    measure: str
    before: float
    after: float
    gap: Gap | None
    hidden: bool
    where: str
    spans: Places


class Ruling(NamedTuple):
    """Neighbouring shots that only one of the two rulesets allows. `reason` is why the other refuses the first."""

    rule: str
    reason: str
    where: str
    spans: Places


class Findings(NamedTuple):
    """What `ruleset` changes from `base`. `moves` go quantity by quantity, and like `spreads`, the largest first.

    Of all the `shots`, `moved` are legal under both and have other odds. In `relinked` of those, each measure alone is
    as it was, and they fall together differently.
    """

    base: str
    ruleset: str
    differences: list[Difference]
    moves: list[Move]
    newly_legal: list[Ruling]
    newly_illegal: list[Ruling]
    shots: int
    moved: int
    spreads: list[SpreadChange]
    relinked: int

    def biggest(self, quantity: Quantity, count: int) -> list[Move]:
        """The `count` largest moves of one quantity."""
        return [move for move in self.moves if move.quantity == quantity][:count]


class _Change(NamedTuple):
    """Neighbouring shots that change in one way. `old` and `new` are the first of them."""

    old: Cell
    new: Cell
    where: str
    spans: Places


def find(plan: Plan, olds: Sequence[Cell], news: Sequence[Cell]) -> Findings:
    pairs = list(zip(olds, news, strict=True))
    differing: set[int] = set()

    def changes(how: Callable[[Cell, Cell], Any]) -> Iterator[tuple[Any, _Change]]:
        """Each run of shots for which `how` finds one change, after that change."""
        found = {index: change for index, pair in enumerate(pairs) if (change := how(*pair))}
        differing.update(found)
        for run in fold(olds, found.get) if found else ():
            if run.key:
                yield run.key, _Change(*pairs[run.first], *_place(plan.axes, run))

    moves, spreads = [], []
    for quantity in plan.quantities:
        own = [Move(quantity, old, new, at.where, at.spans) for (old, new), at in changes(partial(_move, quantity))]
        moves += sorted(own, key=lambda move: max(move.change, -move.change), reverse=True)
        if quantity.kind == "mean":
            respread = changes(partial(_respread, quantity.name, plan.question.samples))
            spreads += [_spread_change(quantity, at) for _, at in respread]
    spreads.sort(key=lambda each: (each.hidden, abs(each.after - each.before)), reverse=True)
    relinked = sum(_relinked(*pair) for index, pair in enumerate(pairs) if index not in differing)
    base, label, moved = olds[0].ruleset, news[0].ruleset, len(differing) + relinked
    legal = [_ruling(at.old, at) for _, at in changes(_only_refused)]
    illegal = [_ruling(at.new, at) for _, at in changes(lambda old, new: _only_refused(new, old))]
    values = differences(plan.rulesets[base], plan.rulesets[label])
    return Findings(base, label, values, moves, legal, illegal, len(pairs), moved, spreads, relinked)


def _spread_change(mean: Quantity, at: _Change) -> SpreadChange:
    old, new = at.old.spreads[mean.name], at.new.spreads[mean.name]
    hidden = _move(mean, at.old, at.new) is None
    return SpreadChange(mean.name, old.deviation, new.deviation, widest_gap(old, new), hidden, at.where, at.spans)


def _ruling(refusing: Cell, at: _Change) -> Ruling:
    assert refusing.refused
    return Ruling(refusing.refused.rule, refusing.refused.reason, at.where, at.spans)


def _move(quantity: Quantity, old: Cell, new: Cell) -> tuple[rb.Number, rb.Number] | None:
    """In an estimate, only a move that takes the two intervals apart is more than luck."""
    before, after = quantity.of(old), quantity.of(new)
    if before is None or after is None or before is after or before == after:
        return None
    if old.intervals:
        if quantity.key not in old.intervals:
            return None
        (old_low, old_high), (new_low, new_high) = old.intervals[quantity.key], new.intervals[quantity.key]
        if old_low <= new_high and new_low <= old_high:
            return None
    return before, after


def _respread(measure: str, samples: int | None, old: Cell, new: Cell) -> tuple[Spread, Spread] | None:
    before, after = old.spreads.get(measure), new.spreads.get(measure)
    return (before, after) if before and after and differ(before, after, samples) else None


def _relinked(old: Cell, new: Cell) -> bool:
    comparable = old.together is not None and new.together is not None and old.spreads == new.spreads
    return comparable and old.together != new.together


def _only_refused(refusing: Cell, allowing: Cell) -> tuple[str, str] | None:
    return None if allowing.refused else refusal_key(refusing)


def _place(axes: Sequence[Axis], run: Run) -> tuple[str, Places]:
    values = {
        axis.name: [span.at for span in places] if axis.by_band else places
        for axis, places in zip(axes, run.places, strict=True)
    }
    return where_text(axes, run), values
