"""One unit of a roster, and the weapons that it carries."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import attrs

import rangeband as rb

MOST_WEAPONS = 50
LONGEST_NAME = 200


@attrs.frozen
class Mount:
    """One weapon carried. Its `name` is the weapon's, or `saw#2` for the second of several.

    `inputs` hold for this weapon alone. `ammo` is the roster's figure, or else the ruleset's, if either has one.
    """

    name: str
    weapon: str
    inputs: Mapping[str, Any]
    ammo: int | None
    stand_ins: tuple[str, ...] = ()


@attrs.frozen
class Unit:
    """`inputs` are as the roster spells them, under the ruleset's own names. A fight reads its `routine`."""

    name: str
    inputs: Mapping[str, Any]
    mounts: tuple[Mount, ...]
    side: str = attrs.Factory(lambda unit: unit.name, takes_self=True)
    routine: str = ""

    def as_shooter(self, rules: rb.Ruleset, *mounts: Mount) -> dict[str, Any]:
        """What the unit brings to a shot with those weapons. Of several, each one's own inputs are left out."""
        own = {name: value for name, value in self.inputs.items() if rules.inputs[name].of != "target"}
        if len(mounts) == 1:
            return {**own, **mounts[0].inputs, "weapon": mounts[0].weapon}
        return {**own, "weapons": [mount.weapon for mount in mounts]} if mounts else own

    def as_target(self, rules: rb.Ruleset) -> dict[str, Any]:
        """What the unit brings to a shot at it."""
        return {name: value for name, value in self.inputs.items() if rules.inputs[name].of == "target"}

    def with_copies(self, count: int) -> "Unit":
        """A unit that lists just one weapon, carrying `count` of it. Any other unit is as it was."""
        if len(self.mounts) != 1:
            return self
        return attrs.evolve(self, mounts=numbered(self.mounts * min(count, MOST_WEAPONS + 1)))

    def find(self, typed: object) -> tuple[Mount, ...]:
        """The one weapon that `typed` names, or every copy of it."""
        names = [*dict.fromkeys(mount.weapon for mount in self.mounts), *(mount.name for mount in self.mounts)]
        if (name := rb.find_name(str(typed), names)) is None:
            raise rb.InputError(f"{self.name}: {rb.unknown('weapon', str(typed), dict.fromkeys(names))}")
        return tuple(mount for mount in self.mounts if name in (mount.name, mount.weapon))

    def find_each(self, listed: object) -> list[tuple[Mount, ...]]:
        """The same for each name in a list, or in text such as `saw, pistol`."""
        names = listed if isinstance(listed, list | tuple) else str(listed).strip("[] ").split(",")
        return [self.find(str(name).strip(" \"'")) for name in names]

    def copies(self, typed: object) -> tuple[Mount, ...]:
        """Like `find`, but a unit that carries one kind of weapon need not name it."""
        if typed is None and len({mount.weapon for mount in self.mounts}) > 1:
            carried = ", ".join(mount.name for mount in self.mounts)
            raise rb.InputError(f"weapon: is missing. {self.name} carries: {carried}.", about="weapon")
        return self.mounts if typed is None else self.find(typed)

    def together(self, wanted: Sequence[Sequence[Mount]], passing_over: Collection[str] = ()) -> tuple[Mount, ...]:
        """A different weapon from each of `wanted`, the one that is named by its number being given first."""
        chosen: dict[int, Mount] = {}
        for place, copies in sorted(enumerate(wanted), key=lambda each: len(each[1])):
            free = [mount for mount in copies if mount not in chosen.values()]
            if not free:
                carried = ", ".join(mount.name for mount in copies)
                raise rb.Refusal("link", f"That takes more {copies[0].weapon} than {self.name} has: {carried}.")
            chosen[place] = next((mount for mount in free if mount.name not in passing_over), free[0])
        return tuple(chosen[place] for place in range(len(wanted)))


def numbered(mounts: Sequence[Mount]) -> tuple[Mount, ...]:
    if len(mounts) > MOST_WEAPONS:
        raise rb.LimitError(f"weapons: past the limit of {MOST_WEAPONS} for a unit")
    copies, seen, named = Counter(mount.weapon for mount in mounts), Counter[str](), []
    for mount in mounts:
        seen[mount.weapon] += 1
        name = f"{mount.weapon}#{seen[mount.weapon]}" if copies[mount.weapon] > 1 else mount.weapon
        named.append(attrs.evolve(mount, name=name))
    return tuple(named)


def on_their_sides(units: Mapping[str, Unit]) -> dict[str, Unit]:
    """The units with each side under its first spelling, so that `Law` and `law` never fight."""
    sides, agreed = dict[str, None](), dict(units)
    for name, unit in units.items():
        if unit.side != name:
            agreed[name] = attrs.evolve(unit, side=rb.find_name(unit.side, sides) or unit.side)
            sides[agreed[name].side] = None
    return agreed
