"""What the stages before the dice found, volley by volley."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

import attrs

from rangeband.engine.stages import AttackKind
from rangeband.model import Action, Band, Modifier, Setup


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
    action: Action
    shots: Sequence[Mapping[str, Any]]
    assessments: Sequence[Assessment]
    kinds: Sequence[AttackKind]

    def making(self, count: int | None) -> "PlannedVolley":
        """The volley with so many attacks, going round those that were planned."""
        if count is None:
            return self
        lists: tuple[Sequence[Any], ...] = (self.action.attacks, self.shots, self.assessments, self.kinds)
        attacks, *rest = [list(islice(cycle(each), count)) for each in lists]
        return PlannedVolley(self.values, attrs.evolve(self.action, attacks=attacks), *rest)
