"""One unit's action in one situation, as the changes that it can make. The encounter's own actions work them out."""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, compress
from math import gcd
from random import Random

import attrs

import rangeband as rb
from rangeband_encounters import Aimed, Outcome, Table
from rangeband_fights.fighters import Change, Changes, Fighters, Kit
from rangeband_fights.outcomes import Asked, outcomes
from rangeband_until import Work

_OUTCOME_STEPS = 20
_SHOOTER_STEPS = 200
_ROLLS_BEFORE_LISTING = 3  # To list an attack's outcomes costs more than a few rolls, and then makes each draw quick.


class Move:
    """An action that rolls no dice."""

    def __init__(self, changes: Changes) -> None:
        self._changes = changes

    @cached_property
    def listed(self) -> tuple[Sequence[int], Sequence[Changes]]:
        """The weights, and the changes that go with them. Raises `LimitError` if there are too many."""
        return [1], [self._changes]

    def draw(self, rng: Random) -> Changes:
        return self._changes


@attrs.define(eq=False, slots=False)
class Shot(Move):
    """An attack by a unit that has `kit`, and is afterwards at `step` of its routine."""

    _table: Table
    _units: Mapping[str, tuple[int, Fighters]]
    _aimed: Aimed
    _kit: Kit
    _step: int
    _work: Work
    _rolls: int = 0
    _too_many: bool = False
    _edges: Sequence[float] = ()

    @cached_property
    def listed(self) -> tuple[Sequence[int], Sequence[Changes]]:
        if not self._too_many:
            with suppress(rb.LimitError):
                weights = self._every_change()
                common = gcd(*weights.values())
                return [weight // common for weight in weights.values()], list(weights)
        self._too_many = True
        raise rb.LimitError(self._work.refusal)

    def draw(self, rng: Random) -> Changes:
        if self._edges:
            return self.listed[1][bisect(self._edges, rng.random())]
        self._rolls += 1
        if self._rolls == _ROLLS_BEFORE_LISTING:
            with suppress(rb.LimitError):
                total = sum(self.listed[0])
                self._edges = [weight / total for weight in accumulate(self.listed[0])]
        rolled = self._aimed.outcome(self._aimed.prepared.roll(rng))
        outcome = rolled._replace(volleys=self._capped(rolled))
        return self._changes_of(outcome, self._spent(outcome))

    def _every_change(self) -> Counter[Changes]:
        """A plugin may read a measure that it did not declare. The outcomes are then listed again, with that."""
        bearing = set(self._table.bearing)
        while True:
            missed = set[str]()
            weights = self._weights(sorted(bearing), missed)
            if not (missed & self._table.rules.measures.keys()) - bearing:
                return weights
            bearing |= missed & self._table.rules.measures.keys()

    def _weights(self, bearing: Sequence[str], missed: set[str]) -> Counter[Changes]:
        aimed, weights, kits = self._aimed, Counter[Changes](), dict[object, Kit]()
        lands_later = [volley.lands > aimed.time for volley in aimed.volleys]
        for weight, fall in outcomes(aimed, self._table.conditions.measures, bearing):
            self._work.spend(_OUTCOME_STEPS)
            outcome = Outcome(Asked(fall.measures, missed), self._capped(fall))
            # Of what falls on others, the shooter's kit has only what is still in the air.
            flying = compress(outcome.volleys, lands_later)
            key = tuple(tuple(measures.values()) for measures in (fall.measures, *flying))
            if key not in kits:
                kits[key] = self._spent(outcome)
            weights[self._changes_of(outcome, kits[key])] += weight
        return weights

    def _capped(self, outcome: Outcome) -> list[dict[str, int]]:
        """Each volley's measures, cut down to what can make a difference to its target."""
        names, capped = self._table.conditions.measures, []
        for volley, measures in zip(self._aimed.volleys, outcome.volleys, strict=True):
            target = self._units.get(volley.target or "")
            capped.append(dict(zip(names, target[1].capped(measures), strict=True)) if target else {})
        return capped

    def _spent(self, outcome: Outcome) -> Kit:
        self._work.spend(_SHOOTER_STEPS)
        _, shooter = self._units[self._aimed.order.shooter.name]
        return shooter.kit(self._table.spent(self._kit.state, self._aimed, outcome), self._step)

    def _changes_of(self, outcome: Outcome, kit: Kit) -> Changes:
        changes: list[Change] = []
        if kit is not self._kit:
            changes.append((self._units[self._aimed.order.shooter.name][0], kit))
        for volley, measures in zip(self._aimed.volleys, outcome.volleys, strict=True):
            if volley.lands <= self._aimed.time and any(measures.values()):
                changes.append((self._units[volley.target or ""][0], tuple(measures.values())))
        return tuple(changes)
