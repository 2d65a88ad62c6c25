"""An attack in two halves: working it out from a state, and applying an outcome to that state."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import attrs

import rangeband as rb
from rangeband_encounters.forces import Forces
from rangeband_encounters.model import Fired, Order, Outcome
from rangeband_encounters.state import InFlight, State, UnitState
from rangeband_encounters.words import counted


class Volley(NamedTuple):
    """Those attacks of an action that go to one target, leave together and land together."""

    target: str
    leaves: int
    lands: int


class Aimed:
    """An attack that has been worked out, and has the rounds that it needs. Raises `Refusal`."""

    def __init__(self, forces: Forces, time: int, typed: Mapping[str, Any], order: Order) -> None:
        self.forces = forces
        self.time = time
        self.typed = typed
        self.order = order
        self.inputs = rb.Situation(typed=order.inputs.items())
        self.inputs.files = getattr(typed, "files", {})
        self.prepared = forces.rules.prepare(self.inputs, order.defaults, self.recast, order.own)
        if any(order.own) and len(self.prepared.volleys) != len(order.own):
            raise rb.Refusal("weapons", "These rules fire those weapons as one, so none can have inputs of its own.")
        for mount, needed in zip(order.mounts, self._rounds_needed, strict=True):
            left = order.shooter.ammo.get(mount.name)
            if left is not None and left < max(needed, 1):
                has = f"{order.shooter.name}'s {mount.name} has {counted(left, 'round')} left"
                raise rb.Refusal("ammo", f"{has}, and this shot needs {needed:,}." if needed else f"{has}.")

    def recast(self, action: rb.Action) -> rb.Action:
        cast: rb.Action = self.forces.hooks.encounter_recast(rules=self.forces.rules, order=self.order, action=action)
        return cast

    @cached_property
    def volleys(self) -> dict[Volley, list[int]]:
        """Each with the indices of its attacks."""
        return self._grouped(self.prepared)

    def only(self, volley: Volley) -> rb.Prepared:
        """The action cut down to one volley, for the odds of that alone."""
        whole = self.prepared.action
        action = attrs.evolve(whole, attacks=[whole.attacks[index] for index in self.volleys[volley]])
        return self.forces.rules.prepare(self.inputs, self.order.defaults, lambda _: action)

    def outcome(self, resolution: rb.Resolution) -> Outcome:
        """The outcome of a roll of `prepared`."""
        measures = resolution.measures
        if len(self.volleys) == 1:
            return Outcome(measures, [measures], resolution)
        made = self._grouped(resolution.prepared)  # If their number was rolled, these are not the attacks planned.
        each = [Counter[str]() for _ in self.volleys]
        for total, volley in zip(each, self.volleys, strict=True):
            for index in made.get(volley, ()):
                total.update(resolution.attacks[index].measures)
        if len({volley.target for volley in self.volleys}) == 1:
            # What the action as a whole adds falls on its one target, with the last to land.
            each[-1] = Counter({name: total - sum(own[name] for own in each[:-1]) for name, total in measures.items()})
        return Outcome(measures, each, resolution)

    def apply(self, state: State, outcome: Outcome) -> tuple[State, list[str]]:
        """The state after the attack, and what the plugins say of it."""
        name = self.order.shooter.name
        shooter, says = self.spend(state.units[name], outcome)
        state = state.after_action(name, shooter)
        for volley, measures in zip(self.volleys, outcome.volleys, strict=True):
            if volley.lands <= self.time and volley.target in state.units:
                state = state.with_unit(volley.target, state.units[volley.target].struck(self._blow(measures)))
        return state, says

    def spend(self, shooter: UnitState, outcome: Outcome) -> tuple[UnitState, list[str]]:
        """The shooter's share of that: its rounds, its aim, its fire in the air, its own tallies and its marks."""
        order, spent = self.order, self._rounds_spent(outcome)
        ammo = dict(shooter.ammo)
        for mount, rounds in zip(order.mounts, spent, strict=True):
            if mount.name in ammo:
                ammo[mount.name] = max(0, ammo[mount.name] - rounds)
        flying = list(shooter.volleys)
        for (volley, attacks), measures in zip(self.volleys.items(), outcome.volleys, strict=True):
            if volley.lands > self.time:
                weapon = order.mounts[0].name if order.mounts else ""
                rounds = sum(spent) * len(attacks) // len(self.prepared.attacks)
                flying.append(InFlight(*volley, weapon, rounds, self._blow(measures)))
        shooter = attrs.evolve(shooter, ammo=ammo, aim=None, volleys=flying)
        if self.forces.of_shooters:
            shooter = shooter.struck({name: outcome.measures.get(name, 0) for name in self.forces.of_shooters})
        return self.forces.marked(shooter, order.shooter, Fired(order, self.prepared, outcome), self.time)

    def _blow(self, measures: Mapping[str, int]) -> dict[str, int]:
        """Those of the measures that stay with a target."""
        return {name: measures[name] for name in self.forces.of_targets if measures.get(name)}

    @cached_property
    def _rounds_needed(self) -> list[int]:
        """The rounds that each weapon is sure to spend, before any die is thrown."""
        parts = self.prepared.volleys
        if self.forces.tracking.ammo_counts_shots:
            return [1 for _ in self.order.mounts]
        if "ammo_used" in self.forces.rules.measures:
            return self._for_each_weapon([part.action.measures.get("ammo_used", 0) for part in parts])
        # Rules that count no rounds spend one for each attack, or just one if the dice say how many there are.
        return self._for_each_weapon([len(part.attacks) if part.action.opening is None else 1 for part in parts])

    def _rounds_spent(self, outcome: Outcome) -> list[int]:
        if self.forces.tracking.ammo_counts_shots or (used := outcome.measures.get("ammo_used")) is None:
            return self._rounds_needed
        if len(self.prepared.volleys) == 1:
            return self._for_each_weapon([used])
        if outcome.resolution:
            return self._for_each_weapon([measures["ammo_used"] for measures in outcome.resolution.volleys])
        if used != sum(self._rounds_needed):
            raise rb.LimitError("only the dice can tell how many rounds each of these weapons spends")
        return self._rounds_needed

    def _for_each_weapon(self, rounds: list[int]) -> list[int]:
        """Weapons fire in turn, or else all together as one."""
        return rounds if len(rounds) == len(self.order.mounts) else [sum(rounds) for _ in self.order.mounts]

    def _grouped(self, prepared: rb.Prepared) -> dict[Volley, list[int]]:
        groups: dict[Volley, list[int]] = {}
        flight = self.forces.tracking.flight
        for index, attack in enumerate(prepared.attacks):
            leaves, lands = (attack.shot[name] for name in flight) if flight else (self.time, self.time)
            groups.setdefault(Volley(attack.target or "", leaves, lands), []).append(index)
        return groups
