"""Heavy Gear in an encounter: which copies of a weapon make up a link, and which are out of ammo."""

from collections.abc import Iterator, Mapping, Sequence

import attrs

import rangeband as rb
import rangeband_encounters as encounters
from rangeband_encounters import Game, Order
from rangeband_heavygear.links import MOST_LINKED
from rangeband_heavygear.units import with_link
from rangeband_rosters import Mount, Unit


@attrs.frozen
class Marks:
    out_of_ammo: list[str]


class Tracker(encounters.Tracker):
    unit_marks = Marks
    casualties = ("light", "heavy", "overkill")

    def muster(self, unit: Unit) -> Unit:
        return with_link(self.rules, unit)

    def choices(self, game: Game, order: Order) -> list[tuple[Mount, ...]]:
        shooter, listed = order.shooter, order.inputs.pop("weapons", None)
        linked = self.rules.inputs.read({"linked": order.inputs.pop("linked", None)}).get("linked")
        if listed:
            names = listed if isinstance(listed, list) else str(listed).strip("[] ").split(",")
            if "weapon" in order.inputs or linked not in (None, len(names)):
                raise rb.InputError("weapons: lists the whole link, so leave out weapon and linked")
            wanted = [shooter.find(str(name).strip(" \"'")) for name in names]
        else:
            copies = tuple(mount for (mount,) in super().choices(game, order))
            standing = self.rules.inputs.read(shooter.as_shooter(self.rules, copies[0])).get("linked", 1)
            # A unit's standing link is of as many as can still fire.
            able = max(1, sum(_can_fire(game, shooter, mount) for mount in copies))
            wanted = [copies] * min(linked or min(standing, able), MOST_LINKED + 1)
        return [_link(game, shooter, wanted)]

    def aim(self, game: Game, order: Order) -> None:
        del order.defaults["weapon"]
        order.inputs |= {"weapons": [mount.weapon for mount in order.mounts], "linked": len(order.mounts)}
        if len(order.mounts) == 1:
            order.inputs["weapon"] = order.inputs.pop("weapons")[0]

    def recast(self, game: Game, order: Order, action: rb.Action) -> rb.Action:
        """Each target defends with its own dice."""
        action, defences = super().recast(game, order, action), dict[rb.SharedRoll, rb.SharedRoll]()

        def own(roll: rb.SharedRoll, attack: rb.Attack) -> rb.SharedRoll:
            if roll.name != "defence" or "defence_dice" not in attack.values:
                return roll
            pool = attrs.evolve(roll.spec, dice=attack.values["defence_dice"])  # type: ignore[misc]
            return defences.setdefault(roll, rb.SharedRoll(roll.name, pool))

        attacks = [
            attrs.evolve(attack, shares=tuple((own(roll, attack), part) for roll, part in attack.shares))
            for attack in action.attacks
        ]
        return attrs.evolve(action, attacks=attacks)

    def rounds(self, action: rb.Action, measures: Mapping[str, int]) -> int:
        """The game counts no rounds, so a roster's `ammo` counts shots."""
        return 1

    def fired(self, game: Game, order: Order, resolution: rb.Resolution) -> Iterator[str]:
        # A combined link is one attack for all its weapons. Otherwise the first attacks are theirs in order.
        combined = resolution.attacks[0].attack.shot.combined > 1
        marks = game.state(order.shooter.name).marks
        for index, mount in enumerate(order.mounts):
            if resolution.attacks[0 if combined else index].shared["attack"].out_of_ammo:
                marks["out_of_ammo"] = [*marks.get("out_of_ammo", ()), mount.name]
                yield f"{order.shooter.name}'s {mount.name} is out of ammo."

    def reloaded(self, game: Game, unit: Unit, mounts: Sequence[Mount]) -> None:
        if out := game.state(unit.name).marks.get("out_of_ammo"):
            out[:] = [name for name in out if all(name != mount.name for mount in mounts)]

    def unit_status(self, game: Game, name: str) -> Iterator[str]:
        if out := game.state(name).marks.get("out_of_ammo"):
            yield f"out of ammo: {', '.join(out)}"


def _can_fire(game: Game, unit: Unit, mount: Mount) -> bool:
    state = game.state(unit.name)
    return mount.name not in state.marks.get("out_of_ammo", ()) and state.ammo.get(mount.name) != 0


def _link(game: Game, unit: Unit, wanted: Sequence[Sequence[Mount]]) -> tuple[Mount, ...]:
    """A different weapon from each of `wanted`. One that was asked for by its number is given first."""
    chosen: dict[int, Mount] = {}
    for place, copies in sorted(enumerate(wanted), key=lambda each: len(each[1])):
        free = [mount for mount in copies if mount not in chosen.values()]
        if not free:
            carried = ", ".join(mount.name for mount in copies)
            raise rb.Refusal("link", f"That link takes more {copies[0].weapon} than {unit.name} has: {carried}.")
        if not (able := [mount for mount in free if _can_fire(game, unit, mount)]):
            out = f"{' and '.join(mount.name for mount in free)} {'are' if free[1:] else 'is'}"
            raise rb.Refusal("ammo", f"{unit.name}'s {out} out of ammo.")
        chosen[place] = able[0]
    return tuple(chosen[place] for place in range(len(wanted)))
