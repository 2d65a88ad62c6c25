"""The inputs of a fight: each is for every shot, or as `NAME.KEY` for one unit or side."""

from collections.abc import Iterator, Mapping
from typing import Any

import rangeband as rb
from rangeband_encounters import Table

ROSTER_KEYS = ("weapon", "weapons", "ammo", "side", "routine")


def whose(table: Table, key: str) -> tuple[list[str], str] | None:
    """The units that a key such as `joe.skill` or `gang.routine` is for, and what it gives them."""
    head, dot, own_key = key.rpartition(".")
    of_a_part = (whole := table.rules.inputs.find(key)) and not table.rules.inputs.is_plain(whole)
    if not dot or of_a_part:
        return None
    if name := rb.find_name(head, table.names):
        return [name], own_key
    if side := rb.find_name(head, dict.fromkeys(table.sides.values())):
        return [name for name in table.names if table.sides[name] == side], own_key
    return None


def sort_inputs(table: Table, typed: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """Those for every shot, and each unit's own. What is given to fewer units wins."""
    inputs, shared = table.rules.inputs, rb.Situation()
    of_conditions = {inputs.find(key) for condition in table.conditions.values() for key in condition.gives}
    of_conditions.update(table.conditions.inputs)
    armed = [name for name in table.names if table.is_armed(name)]
    layers, everyone = [], len(table.names) + 1
    for key, value in _flattened(table, typed):
        name = inputs.find(key)
        if found := whose(table, key):
            layers.append((len(found[0]), *found, value))
        elif rb.find_name(key, ROSTER_KEYS):
            layers.append((everyone, armed, key, value))
        elif name is None or name == "target":
            raise rb.InputError(_unknown(table, key), about=key)
        elif "." not in key and inputs[name].of != "situation":
            layers.append((everyone, list(table.names), key, value))
        elif name in of_conditions:
            layers.append((everyone, armed, key, value))
        else:
            shared[key] = value
    shared.files = getattr(typed, "files", {})
    inputs.read(shared)
    own: dict[str, dict[str, Any]] = {name: {} for name in table.names}
    for _, units, key, value in sorted(layers, key=lambda layer: -layer[0]):
        for unit in units:
            own[unit][rb.find_name(key, [*ROSTER_KEYS, *inputs]) or key] = value
    return shared, own


def _flattened(table: Table, typed: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """A file, or a program, gives `joe.skill` as a table under `joe`."""
    for key, value in typed.items():
        if isinstance(value, Mapping) and whose(table, f"{key}."):
            yield from ((f"{key}.{own_key}", item) for own_key, item in value.items())
        else:
            yield key, value


def _unknown(table: Table, key: str) -> str:
    if key.lower() in ("shooter", "target"):
        return f"{key}: in a fight every unit acts, at the first enemy that is not out"
    if "." in key:
        known = dict.fromkeys([*table.names, *table.sides.values()])
        return f"{key}: {rb.unknown('unit or side', key.rpartition('.')[0], known)}"
    return rb.unknown("input", key, dict.fromkeys([*table.rules.inputs, *ROSTER_KEYS]))
