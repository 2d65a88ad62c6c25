"""One unit of a roster, and the weapons that it carries."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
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
    """`inputs` are as the roster spells them, under the ruleset's own names."""

    name: str
    inputs: Mapping[str, Any]
    mounts: tuple[Mount, ...]

    def as_shooter(self, rules: rb.Ruleset, mount: Mount) -> dict[str, Any]:
        """What the unit brings to a shot with that weapon."""
        own = {name: value for name, value in self.inputs.items() if rules.inputs[name].of != "target"}
        return {**own, **mount.inputs, "weapon": mount.weapon}

    def as_target(self, rules: rb.Ruleset) -> dict[str, Any]:
        """What the unit brings to a shot at it."""
        return {name: value for name, value in self.inputs.items() if rules.inputs[name].of == "target"}

    def with_copies(self, count: int) -> "Unit":
        """A unit that lists just one weapon, carrying `count` of it. Any other unit is as it was."""
        if len(self.mounts) != 1:
            return self
        return attrs.evolve(self, mounts=_numbered(self.mounts * min(count, MOST_WEAPONS + 1)))

    def find(self, typed: object) -> tuple[Mount, ...]:
        """The one weapon that `typed` names, or every copy of it."""
        names = [*dict.fromkeys(mount.weapon for mount in self.mounts), *(mount.name for mount in self.mounts)]
        if (name := rb.find_name(str(typed), names)) is None:
            raise rb.InputError(f"{self.name}: {rb.unknown('weapon', str(typed), dict.fromkeys(names))}")
        return tuple(mount for mount in self.mounts if name in (mount.name, mount.weapon))


def read_unit(rules: rb.Ruleset, name: str, table: object, file: str) -> Unit:
    """A unit from its table in `file`, checked against the rules."""
    with _placed(f"{file}: units.{name[:LONGEST_NAME]}"):
        if not name.strip() or len(name) > LONGEST_NAME:
            raise rb.InputError(f"expected a name of 1 to {LONGEST_NAME} characters")
        if not isinstance(table, Mapping):
            raise rb.InputError("expected a table, as in [units.NAME]")
        inputs = dict(table)
        one, several, ammo = _take(inputs, "weapon"), _take(inputs, "weapons"), _take_ammo(rules, inputs)
        if one is not None and several is not None:
            raise rb.InputError("has both weapon and weapons: list them all under weapons")
        mounts = [_mount(rules, entry, ammo) for entry in _entries(several if one is None else one)]
        if ammo is not None and not mounts:
            raise rb.InputError("ammo: the unit has no weapon")
        return Unit(name, _checked(rules, inputs), _numbered(mounts))


def _numbered(mounts: Sequence[Mount]) -> tuple[Mount, ...]:
    if len(mounts) > MOST_WEAPONS:
        raise rb.LimitError(f"weapons: past the limit of {MOST_WEAPONS} for a unit")
    copies, seen, numbered = Counter(mount.weapon for mount in mounts), Counter[str](), []
    for mount in mounts:
        seen[mount.weapon] += 1
        numbered.append(attrs.evolve(mount, name=mount.weapon + f"#{seen[mount.weapon]}" * (copies[mount.weapon] > 1)))
    return tuple(numbered)


def _entries(weapons: object) -> Sequence[object]:
    if isinstance(weapons, str):
        return [name.strip() for name in weapons.split(",")]
    return weapons if isinstance(weapons, list) else [] if weapons is None else [weapons]


def _mount(rules: rb.Ruleset, entry: object, shared_ammo: object) -> Mount:
    inputs = dict(entry) if isinstance(entry, Mapping) else {"weapon": entry}
    typed, ammo = _take(inputs, "weapon"), _take_ammo(rules, inputs)
    if typed is None:
        raise rb.InputError("weapons: expected each as a name, or as { weapon = 'NAME', ... }")
    weapon = rules.inputs.read({"weapon": typed})["weapon"]
    inputs = _checked(rules, inputs)
    for name in inputs:
        if rules.inputs[name].of == "target":
            raise rb.InputError(f"{weapon}: {name} belongs to the unit, not to one of its weapons")
    ammo = shared_ammo if ammo is None else ammo
    if ammo is None:
        stock = getattr(rules.weapons[weapon], "ammo", None)
        return Mount(weapon, weapon, inputs, stock, rules.stand_ins([("weapons", weapon, "ammo")]))
    if type(ammo) is not int or not 0 <= ammo <= rb.limits.NUMBER:
        raise rb.InputError(
            f"ammo: expected a whole number of rounds, from 0 to {rb.limits.NUMBER:,}, without quotes. "
            "For one weapon of several, write { weapon = 'NAME', ammo = 10 } under weapons."
        )
    return Mount(weapon, weapon, inputs, ammo)


def _take(table: dict[str, Any], key: str) -> Any:
    found = rb.find_name(key, table)
    return None if found is None else table.pop(found)


def _take_ammo(rules: rb.Ruleset, table: dict[str, Any]) -> Any:
    return None if "ammo" in rules.inputs else _take(table, "ammo")


def _checked(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> dict[str, Any]:
    for key in inputs:
        if rules.inputs.find(key) is None or "." in key:
            raise rb.InputError(rb.unknown("key", key, dict.fromkeys([*rules.inputs, "weapons", "ammo"])))
    rules.inputs.read(inputs)
    return {rules.inputs.find(key) or key: value for key, value in inputs.items()}


@contextmanager
def _placed(place: str) -> Iterator[None]:
    try:
        yield
    except (rb.InputError, rb.LimitError) as error:
        raise type(error)("\n".join(f"{place}: {line}" for line in str(error).split("\n"))) from None
