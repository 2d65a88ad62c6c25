"""MechWarrior in an encounter: a flamer's fires burn for their rounds."""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

import rangeband as rb
import rangeband_encounters as encounters
from rangeband_encounters import Game, Order
from rangeband_mechwarrior import Tables


@attrs.frozen
class Fire:
    where: str
    last_round: int


@attrs.frozen
class Marks:
    fires_lit: list[Fire]


class Tracker(encounters.Tracker):
    tick = "round"
    unit_marks = Marks
    casualties = ("damage", "stunned")

    def __init__(self, rules: rb.Ruleset) -> None:
        super().__init__(rules)
        self.tallied.remove("fires")  # A fire is on the hex, not on the unit.

    def fired(self, game: Game, order: Order, resolution: rb.Resolution) -> Iterator[str]:
        rounds = self.rules.tables(Tables).settings.fire_rounds
        for attack in (each.attack for each in resolution.attacks if each.measures["fires"] and rounds):
            away = f"the hex {self.rules.units.text(attack.distance)} from {order.shooter.name}"
            where = f"the hex where {attack.target} stood" if attack.target else away
            # Ruling: the round of the hit is the first of the fire's.
            fire = {"where": where, "last_round": game.time + rounds}
            if fire not in (lit := game.state(order.shooter.name).marks.setdefault("fires_lit", [])):
                lit.append(fire)
            yield self._burning(fire)

    def advanced(self, game: Game) -> Iterator[str]:
        for fires in _fires(game):
            for fire in [each for each in fires if each["last_round"] <= game.time]:
                fires.remove(fire)
                yield f"The fire goes out in {fire['where']}."

    def status(self, game: Game) -> Iterator[str]:
        return (self._burning(fire) for fires in _fires(game) for fire in fires)

    def _burning(self, fire: Mapping[str, Any]) -> str:
        damage = self.rules.tables(Tables).settings.fire_damage
        return f"Fire in {fire['where']}, to the end of round {fire['last_round']:,}: {damage} to pass through."


def _fires(game: Game) -> Iterator[list[dict[str, Any]]]:
    return (game.state(name).marks.get("fires_lit", []) for name in game.names)
