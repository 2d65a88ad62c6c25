"""What any game keeps track of, and the places where a game adds its own."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters.game import Game
from rangeband_encounters.order import Order
from rangeband_rosters import Mount, Unit


class Tracker:
    """One ruleset's bookkeeping. It keeps nothing itself: all is in the `Game`. docs/encounters.md has each method."""

    tick = "turn"
    casualties: Sequence[str] = ("damage",)
    unit_marks: type | None = None  # An attrs class that a unit's marks must fit, or the file is damaged.

    def __init__(self, rules: rb.Ruleset) -> None:
        self.rules = rules
        self.tallied = [name for name, each in rules.measures.items() if each.per_target and each.combine == "sum"]

    def clock(self, time: int) -> str:
        """The time in words."""
        return f"{self.tick} {time + 1:,}"

    def muster(self, unit: Unit) -> Unit:
        """The unit as this game reads it."""
        return unit

    def find_targets(self, game: Game, order: Order, typed: Any) -> None:
        """Fill in `order.targets` from `target=`, which is `None` if it was left out."""
        if typed is None:
            return
        whole = not isinstance(typed, list) and (rb.find_name(str(typed), game.names) or "," not in str(typed))
        names = [typed] if whole else typed if isinstance(typed, list) else typed.split(",")
        order.targets = [game.unit(game.find(name, "target")) for name in names]
        if len({unit.name for unit in (order.shooter, *order.targets)}) <= len(order.targets):
            raise rb.InputError("target: name each unit once, and not the shooter")
        if "targets" in self.rules.inputs:
            count = self.rules.inputs.read({"targets": order.inputs.setdefault("targets", len(names))})["targets"]
            if count != len(names):
                raise rb.InputError(f"targets: is {count}, but target names {len(names)}. Name each: target=a,b")
        elif len(names) != 1:
            raise rb.InputError("target: these rules fire at one named target at a time")

    def choices(self, game: Game, order: Order) -> Iterable[tuple[Mount, ...]]:
        """The weapons that could fire, best first. The first choice that is not refused is taken."""
        shooter, typed = order.shooter, order.inputs.pop("weapon", None)
        if typed is None and len({mount.weapon for mount in shooter.mounts}) > 1:
            carried = ", ".join(mount.name for mount in shooter.mounts)
            raise rb.InputError(f"weapon: is missing. {shooter.name} carries: {carried}.")
        return [(mount,) for mount in (shooter.mounts if typed is None else shooter.find(typed))]

    def aim(self, game: Game, order: Order) -> None:
        """Add the game's own inputs to an order whose weapons are chosen, or raise `Refusal`."""

    def recast(self, game: Game, order: Order, action: rb.Action) -> rb.Action:
        """The planned action with each target under its unit's name, and with that unit's values."""
        labels = dict.fromkeys(attack.target for attack in action.attacks)
        cast = {
            label: (unit.name, self.values(order, unit)) for label, unit in zip(labels, order.targets, strict=False)
        }
        attacks = [
            rb.Attack(cast[each.target][0], {**cast[each.target][1], **each.values}, each.shares)
            if each.target in cast
            else each
            for each in action.attacks
        ]
        return attrs.evolve(action, attacks=attacks)

    def values(self, order: Order, target: Unit) -> Mapping[str, Any]:
        """A target's own inputs, as exact values, but for those that were typed."""
        own = target.as_target(self.rules)
        return self.rules.inputs.read({name: value for name, value in own.items() if name not in order.inputs})

    def rounds(self, action: rb.Action, measures: Mapping[str, int]) -> int:
        """The rounds that each weapon fired spends. Before the roll, `measures` has only those that need no dice."""
        return measures.get("ammo_used", 0) if "ammo_used" in self.rules.measures else len(action.attacks)

    def fired(self, game: Game, order: Order, resolution: rb.Resolution) -> Iterable[str]:
        """Mark what else an attack did, and say so."""
        return ()

    def reloaded(self, game: Game, unit: Unit, mounts: Sequence[Mount]) -> None:
        """Clear whatever else a reload puts right."""

    def advanced(self, game: Game) -> Iterable[str]:
        """Bring the marks up to `game.time`, and say what has come of it."""
        return ()

    def unit_status(self, game: Game, name: str) -> Iterable[str]:
        """A unit's marks in words."""
        return ()

    def status(self, game: Game) -> Iterable[str]:
        """The game's marks in words."""
        return ()
