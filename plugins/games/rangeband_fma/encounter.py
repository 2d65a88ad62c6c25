"""FMA in an encounter: suppression, and scenes whose figures are units."""

from collections.abc import Iterator
from typing import Any

import attrs

import rangeband as rb
import rangeband_encounters as encounters
from rangeband_encounters import Game, Order
from rangeband_fma.tables import Figure


class Tracker(encounters.Tracker):
    # The article has no rule for shaking off suppression, so it stays until the referee sets it to 0.
    casualties = ("suppressions", "wounds", "kills")

    def find_targets(self, game: Game, order: Order, typed: Any) -> None:
        if "figures" not in order.inputs:
            super().find_targets(game, order, typed)
            return
        # A scene has no one target whose armour could pass for the shot's, and so for every figure's.
        figures: tuple[Figure, ...] = self.rules.inputs.read({"figures": order.inputs["figures"]})["figures"]
        placed = (self._placed(game, order, figure) for figure in figures)
        order.inputs["figures"] = [attrs.asdict(each, filter=_given) for each in placed if each]
        if typed is not None:
            order.inputs["target"] = typed

    def recast(self, game: Game, order: Order, action: rb.Action) -> rb.Action:
        if "figures" not in order.inputs:
            return super().recast(game, order, action)
        units = {attack.target for attack in action.attacks if attack.target and attack.target in game.names}
        own = {name: self.values(order, game.unit(name)) for name in sorted(units)}
        attacks = [
            attrs.evolve(each, values={**own.get(each.target or "", {}), **each.values}) for each in action.attacks
        ]
        return attrs.evolve(action, attacks=attacks)

    def advanced(self, game: Game) -> Iterator[str]:
        if suppressed := [name for name in game.names if _suppressed(game, name)]:
            yield f"Still suppressed: {', '.join(suppressed)}."

    def unit_status(self, game: Game, name: str) -> Iterator[str]:
        if game.state(name).taken.get("kills"):
            yield "killed"
        elif _suppressed(game, name):
            yield "suppressed"

    def _placed(self, game: Game, order: Order, figure: Figure) -> Figure | None:
        """A figure with its unit's name and values. The shooter's own figure only says where and how it stands."""
        if (name := rb.find_name(figure.name, game.names)) is None:
            return figure
        if name == order.shooter.name:
            order.defaults |= attrs.asdict(figure, filter=lambda key, value: key.name in ("at", "posture") and value)
            return None
        unit = game.unit(name)
        own = {**self.rules.inputs.read({"posture": unit.inputs.get("posture")}), **self.values(order, unit)}
        filled: dict[str, Any] = {key: getattr(figure, key) or own.get(key) for key in ("posture", "cover", "armour")}
        return attrs.evolve(figure, name=name, **filled)


def _given(_: object, value: object) -> bool:
    return value is not None


def _suppressed(game: Game, name: str) -> bool:
    taken = game.state(name).taken
    return bool(taken.get("suppressions")) and not taken.get("kills")
