"""What one ruleset changes from another: its values, the odds, and which shots are legal."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import rangeband as rb
from rangeband_balance.axes import Axis, Value
from rangeband_balance.cells import Cell, Quantity
from rangeband_balance.folding import Run, fold, refusal_key, where_text
from rangeband_homebrew import values_of

_PASSED_OVER = ("title", "credit", "extends", "plugins")


class Difference(NamedTuple):
    """A value of the merged rules, as TOML spells it. It is `None` on the side that lacks it."""

    keys: rb.Keys
    before: str | None
    after: str | None


class Move(NamedTuple):
    """A change in one quantity, over neighbouring shots. `spans` has their values by axis, and `where` says so."""

    quantity: Quantity
    before: Fraction
    after: Fraction
    where: str
    spans: dict[str, list[Value]]

    @property
    def change(self) -> Fraction:
        return self.after - self.before


class Ruling(NamedTuple):
    """Neighbouring shots that only one of the two rulesets allows. `reason` is why the other refuses the first."""

    rule: str
    reason: str
    where: str
    spans: dict[str, list[Value]]


class Findings(NamedTuple):
    """What `ruleset` changes from `base`. `moves` go quantity by quantity, the largest first.

    Of all the `shots`, `moved` are legal under both and have other odds.
    """

    base: str
    ruleset: str
    differences: list[Difference]
    moves: list[Move]
    newly_legal: list[Ruling]
    newly_illegal: list[Ruling]
    shots: int
    moved: int

    def biggest(self, quantity: Quantity, count: int) -> list[Move]:
        """The `count` largest moves of one quantity."""
        return [move for move in self.moves if move.quantity == quantity][:count]


def differences(base: rb.Ruleset, rules: rb.Ruleset) -> list[Difference]:
    """Every value that differs, but for titles and help."""
    before, after = ({each.keys: each for each in values_of(side)} for side in (base, rules))
    tables = {keys[:depth] for side in (before, after) for keys in side for depth in range(1, len(keys))}
    found = []
    if list(base.plugins) != list(rules.plugins):  # Not all of them are in the files.
        found.append(Difference(("plugins",), rb.toml_value(list(base.plugins)), rb.toml_value(list(rules.plugins))))
    for keys in before | after:
        old, new = before.get(keys), after.get(keys)
        wording = keys[0] in _PASSED_OVER or (keys[0], keys[-1]) == ("inputs", "help")
        filled = keys in tables and all(each is None or each.value == {} for each in (old, new))
        if not wording and not filled and (old is None or new is None or old.value != new.value):
            found.append(Difference(keys, old.text if old else None, new.text if new else None))
    return found


def has_moved(quantity: Quantity, old: Cell, new: Cell) -> bool:
    """In an estimate, only a move that takes the two intervals apart is more than luck."""
    before, after = quantity.of(old), quantity.of(new)
    if before is None or after is None or before is after or before == after:
        return False
    if not old.intervals:
        return True
    (old_low, old_high), (new_low, new_high) = old.intervals[quantity.key], new.intervals[quantity.key]
    return old_high < new_low or new_high < old_low


def find(
    rulesets: tuple[rb.Ruleset, rb.Ruleset],
    olds: Sequence[Cell],
    news: Sequence[Cell],
    axes: Sequence[Axis],
    quantities: Sequence[Quantity],
) -> Findings:
    moves: list[Move] = []
    moved: set[int] = set()
    for quantity in quantities:
        changes = {
            index: (quantity.of(old), quantity.of(new))
            for index, (old, new) in enumerate(zip(olds, news, strict=True))
            if has_moved(quantity, old, new)
        }
        moved.update(changes)
        runs = [run for run in fold(olds, changes.get) if run.key] if changes else []
        found = [Move(quantity, run.key[0], run.key[1], *_place(axes, run)) for run in runs]
        moves += sorted(found, key=lambda move: abs(move.change), reverse=True)
    legal, illegal = _rulings(axes, olds, news), _rulings(axes, news, olds)
    base, label = olds[0].ruleset, news[0].ruleset
    return Findings(base, label, differences(*rulesets), moves, legal, illegal, len(olds), len(moved))


def _rulings(axes: Sequence[Axis], refusing: Sequence[Cell], allowing: Sequence[Cell]) -> list[Ruling]:
    keys = {i: refusal_key(cell) for i, cell in enumerate(refusing) if cell.refused and not allowing[i].refused}
    runs = fold(refusing, keys.get) if keys else []
    return [
        Ruling(*refused, *_place(axes, run)) for run in runs if run.key and (refused := refusing[run.first].refused)
    ]


def _place(axes: Sequence[Axis], run: Run) -> tuple[str, dict[str, list[Value]]]:
    return where_text(axes, run), {axis.name: values for axis, values in zip(axes, run.spans, strict=True)}
