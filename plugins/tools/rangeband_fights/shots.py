"""One unit's action in one situation, as the changes that it can make. The encounter's own actions work them out."""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, compress
from math import gcd
from random import Random

import rangeband as rb
from rangeband_encounters import Outcome
from rangeband_fights.fighters import Change, Changes, Fighters, Kit
from rangeband_fights.outcomes import Unlisted, outcomes
from rangeband_fights.tactics import Choice
from rangeband_until import Work

_OUTCOME_STEPS = 20
_SHOOTER_STEPS = 200


class Move:
    """An action that rolls no dice."""

    def __init__(self, choice: Choice, changes: Changes) -> None:
        self.choice = choice
        self._changes = changes

    @cached_property
    def listed(self) -> tuple[list[int], list[Changes]]:
        """The weights, and the changes that go with them. Raises `LimitError` if there are too many."""
        return [1], [self._changes]

    def draw(self, rng: Random) -> Changes:
        return self._changes


class Shot(Move):
    """An attack by a unit that has `kit`. It adds to `bearing` each measure that turns out to bear on that kit."""

    def __init__(self, choice: Choice, kit: Kit, units: Mapping[str, Fighters], bearing: set[str], work: Work) -> None:
        assert choice.aimed
        self.choice, self.aimed = choice, choice.aimed
        self._kit, self._units, self._bearing, self._work = kit, units, bearing, work
        self._is_new, self._too_many = True, False
        self._edges: Sequence[float] = ()

    @cached_property
    def listed(self) -> tuple[list[int], list[Changes]]:
        while not self._too_many:
            try:
                weights = self._weights()
            except Unlisted as wanted:
                self._bearing.update(wanted.args)
            except rb.LimitError:
                self._too_many = True
            else:
                common = gcd(*weights.values())
                return [weight // common for weight in weights.values()], list(weights)
        raise rb.LimitError(self._work.refusal)

    def draw(self, rng: Random) -> Changes:
        if self._edges:
            return self.listed[1][bisect(self._edges, rng.random())]
        if not self._is_new:  # To list the outcomes costs more than one roll, and then makes each draw quick.
            with suppress(rb.LimitError):
                total = sum(self.listed[0])
                self._edges = [weight / total for weight in accumulate(self.listed[0])]
                return self.draw(rng)
        self._is_new = False
        return self.changes(self.aimed.outcome(self.aimed.prepared.roll(rng)))

    def changes(self, outcome: Outcome) -> Changes:
        outcome = self._capped(outcome)
        return self._to_the_shooter(outcome) + self._to_the_targets(outcome)

    def _weights(self) -> Counter[Changes]:
        aimed, weights, to_the_shooter = self.aimed, Counter[Changes](), dict[object, Changes]()
        lands_later = [volley.lands > aimed.time for volley in aimed.volleys]
        bearing = sorted(self._bearing)
        for weight, outcome in outcomes(aimed, bearing):
            self._work.spend(_OUTCOME_STEPS)
            capped = self._capped(outcome)
            # Of what falls on others, the shooter's kit has only what is still in the air.
            flying = [tuple(measures.values()) for measures in compress(capped.volleys, lands_later)]
            key = *map(outcome.measures.get, bearing), *flying
            if key not in to_the_shooter:
                to_the_shooter[key] = self._to_the_shooter(capped)
            weights[to_the_shooter[key] + self._to_the_targets(capped)] += weight
        return weights

    def _capped(self, outcome: Outcome) -> Outcome:
        """With each volley's measures cut down to what can make a difference to its target."""
        forces, capped = self.aimed.forces, []
        for volley, measures in zip(self.aimed.volleys, outcome.volleys, strict=True):
            target = self._units.get(volley.target)
            tallies = target.capped({name: measures.get(name, 0) for name in forces.of_targets}) if target else ()
            capped.append(dict(zip(forces.conditions.measures, tallies, strict=False)))
        return outcome._replace(volleys=capped)

    def _to_the_shooter(self, outcome: Outcome) -> Changes:
        self._work.spend(_SHOOTER_STEPS)
        shooter = self._units[self.aimed.order.shooter.name]
        spent, _ = self.aimed.spend(self._kit.state, outcome)
        kit = shooter.kit(spent, self.choice.step)
        changes: list[Change] = [] if kit is self._kit else [(shooter.place, kit)]
        if spent.taken:
            changes.append((shooter.place, shooter.capped(spent.taken)))
        return tuple(changes)

    def _to_the_targets(self, outcome: Outcome) -> Changes:
        changes: list[Change] = []
        for volley, measures in zip(self.aimed.volleys, outcome.volleys, strict=True):
            if volley.lands <= self.aimed.time and any(measures.values()):
                changes.append((self._units[volley.target].place, tuple(measures.values())))
        return tuple(changes)
