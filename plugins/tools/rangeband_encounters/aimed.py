"""An attack that has been worked out from a state, and what its dice can give."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.forces import Forces
from rangeband_encounters.order import Order, Outcome, Volley


@attrs.frozen(eq=False, slots=False)
class Aimed:
    """An attack that the game allows. `prepared` is `rules.prepare(inputs, order.defaults, recast, order.own)`."""

    forces: Forces
    time: int
    typed: Mapping[str, Any]
    order: Order
    inputs: Mapping[str, Any]
    recast: Callable[[rb.Action], rb.Action]
    prepared: rb.Prepared

    @cached_property
    def volleys(self) -> tuple[Volley, ...]:
        return tuple(Volley(*key, tuple(indices)) for key, indices in self._grouped(self.prepared).items())

    def only(self, volley: Volley) -> rb.Prepared:
        """The action cut down to one volley, for the odds of that alone."""
        action = attrs.evolve(self.prepared.action, attacks=[self.prepared.action.attacks[i] for i in volley.attacks])
        return self.forces.rules.prepare(self.inputs, self.order.defaults, lambda _: action)

    def outcome(self, resolution: rb.Resolution) -> Outcome:
        """The outcome of a roll of `prepared`."""
        measures = resolution.measures
        if len(self.volleys) == 1:
            return Outcome(measures, [measures], resolution)
        made = self._grouped(resolution.prepared)  # If their number was rolled, these are not the attacks planned.
        each = [Counter[str]() for _ in self.volleys]
        for total, volley in zip(each, self.volleys, strict=True):
            for index in made.get((volley.target, volley.leaves, volley.lands), ()):
                total.update(resolution.attacks[index].measures)
        if len({volley.target for volley in self.volleys}) == 1:
            # What the action as a whole adds falls on its one target, with the last to land.
            each[-1] = Counter({name: total - sum(own[name] for own in each[:-1]) for name, total in measures.items()})
        return Outcome(measures, each, resolution)

    @cached_property
    def rounds_needed(self) -> tuple[int, ...]:
        """The rounds that each weapon is sure to spend, before any die is thrown."""
        if self.forces.tracking.ammo_counts_shots:
            return (1,) * len(self.order.mounts)
        if "ammo_used" in self.forces.rules.measures:
            return self._for_each_weapon([part.action.measures.get("ammo_used", 0) for part in self.prepared.volleys])
        # Rules that count no rounds spend one for each attack, or just one if the dice say how many there are.
        parts = self.prepared.volleys
        return self._for_each_weapon([len(part.attacks) if part.action.opening is None else 1 for part in parts])

    def rounds_spent(self, outcome: Outcome) -> tuple[int, ...]:
        used = outcome.measures.get("ammo_used")
        if used is None or self.forces.tracking.ammo_counts_shots:
            return self.rounds_needed
        if len(self.prepared.volleys) == 1:
            return self._for_each_weapon([used])
        if outcome.resolution:
            return self._for_each_weapon([measures["ammo_used"] for measures in outcome.resolution.volleys])
        if used != sum(self.rounds_needed):
            raise rb.LimitError("only the dice can tell how many rounds each of these weapons spends")
        return self.rounds_needed

    def _for_each_weapon(self, rounds: list[int]) -> tuple[int, ...]:
        """Weapons fire in turn, or else all together as one."""
        weapons = len(self.order.mounts)
        return tuple(rounds) if len(rounds) == weapons else (sum(rounds),) * weapons

    def _grouped(self, prepared: rb.Prepared) -> dict[tuple[str | None, int, int], list[int]]:
        groups: dict[tuple[str | None, int, int], list[int]] = {}
        for index, attack in enumerate(prepared.attacks):
            flight = self.forces.hooks.encounter_flight(rules=self.forces.rules, attack=attack)
            leaves, lands = flight or (self.time, self.time)
            groups.setdefault((attack.target, leaves, lands), []).append(index)
        return groups
