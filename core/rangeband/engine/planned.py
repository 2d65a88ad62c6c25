"""What the stages before the dice found, volley by volley."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from itertools import cycle, islice
from typing import Any, NamedTuple

import attrs

from rangeband.dice.throws import Note
from rangeband.engine.stages import AttackKind, Pairs
from rangeband.model import Action, Band, Modifier, Setup


class Plan:
    """An opening roll that throws nothing is part of the action at once. `kept` and `worked` are then what it left."""

    def __init__(self, action: Action, kept: Pairs = (), worked: Sequence[Note] = ()) -> None:
        self.action = action
        self.kept = kept
        self.worked = worked

    def of(self, action: Action) -> "Plan":
        return Plan(action, self.kept, self.worked)

    @cached_property
    def likeness(self) -> Hashable:
        """All of the action but its words and values. Shared rolls are numbered as they come."""
        action = self.action
        numbers: dict[object, int] = {}
        attacks = []
        for attack in action.attacks:
            shares = [(roll.name, roll.spec, numbers.setdefault(roll, len(numbers)), at) for roll, at in attack.shares]
            attacks.append((attack.target, *shares))
        return action.opening, tuple(action.kept.items()), tuple(action.measures.items()), *attacks


class Assessment(NamedTuple):
    """What the stages before the dice found. Attacks that agree on all that was read share one."""

    band: Band | None
    modifiers: tuple[Modifier, ...]
    totals: Mapping[str, int]
    setup: Setup
    kind: AttackKind


class PlannedVolley(NamedTuple):
    """What one call of `plan` gave, and for each of its attacks the values, the assessment and the kind."""

    values: Mapping[str, Any]
    plan: Plan
    shots: Sequence[Mapping[str, Any]]
    assessments: Sequence[Assessment]
    kinds: Sequence[AttackKind]

    @property
    def action(self) -> Action:
        return self.plan.action

    def making(self, count: int | None) -> "PlannedVolley":
        """The volley with so many attacks, going round those that were planned."""
        if count is None:
            return self
        lists: tuple[Sequence[Any], ...] = (self.action.attacks, self.shots, self.assessments, self.kinds)
        attacks, *rest = [list(islice(cycle(each), count)) for each in lists]
        return PlannedVolley(self.values, self.plan.of(attrs.evolve(self.action, attacks=attacks)), *rest)
