"""An action as the log has it: by its command and its inputs, with what is said of it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_encounters import attacks, clock, telling, upkeep
from rangeband_encounters.aimed import Aimed
from rangeband_encounters.forces import Forces
from rangeband_encounters.records import Record
from rangeband_encounters.state import State
from rangeband_encounters.text import storable


class Move(NamedTuple):
    """The state that an action leaves, its record but for the changes, and what else to tell whoever made it."""

    state: State
    record: Record
    remarks: Sequence[str]


def _advance(forces: Forces, state: State, by: object) -> tuple[State, list[str]]:
    state, says = clock.advance(forces, state, by)
    return state, ["the clock moves on.", *says]


# Each command that rolls no dice: its function, and the inputs that it takes.
_UPKEEP: dict[str, tuple[Callable[..., tuple[State, list[str]]], tuple[str, ...]]] = {
    "aim": (upkeep.aim, ("unit", "target", "distance")),
    "reload": (upkeep.reload, ("unit", "weapon")),
    "advance": (_advance, ("by",)),
    "set": (upkeep.set_values, ("unit", "values")),
    "ground": (upkeep.set_ground, ("values",)),
}


def without_dice(forces: Forces, state: State, command: Any, inputs: Mapping[str, Any]) -> Move:
    act, keys = _UPKEEP[command]
    inputs = storable(inputs)
    after, says = act(forces, state, *map(inputs.get, keys))
    said = _dated(forces, after, " ".join([*says, *_new_conditions(forces, state, after)]))
    return Move(after, Record(command, dict(inputs), said, {}), ())


def attack(state: State, aimed: Aimed, resolution: rb.Resolution) -> Move:
    forces, order = aimed.forces, aimed.order
    after, says = attacks.apply(state, aimed, aimed.outcome(resolution))
    if order.inputs.get("distance") is not None:
        for target in order.targets:
            after = after.with_distance(order.shooter.name, target.name, order.inputs["distance"])
    notes, fallen = list(telling.notes(aimed)), list(_new_conditions(forces, state, after))
    record = Record(
        "attack",
        storable(aimed.typed),
        _dated(forces, state, " ".join([telling.summary(aimed, resolution), *fallen])),
        {},
        dice=",".join(map(str, resolution.faces)),
        facts=storable(telling.facts(resolution.prepared)),
        result={name: value for name, value in resolution.measures.items() if value},
        working=storable([*notes, *telling.working(resolution)] or ["No die was thrown."]),
    )
    return Move(after, record, [*notes, *says, *telling.remarks(aimed, state, after), *fallen])


def _dated(forces: Forces, state: State, says: str) -> str:
    return storable(f"{forces.clock(state.time).capitalize()}: {says}")  # type: ignore[no-any-return]


def _new_conditions(forces: Forces, before: State, after: State) -> Iterator[str]:
    for name in (name for name in forces.names if after.units[name] != before.units[name]):
        was, now = (forces.if_sound(name, state.units[name]) for state in (before, after))
        if was and now and (new := [label for label in forces.labels(now) if label not in forces.labels(was)]):
            yield f"{name} is now {' and '.join(new)}."
