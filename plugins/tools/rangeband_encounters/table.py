"""The actions of a game, each a pure function from one state to the next. Encounters and fights share them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_encounters import clock, telling, upkeep
from rangeband_encounters.aimed import Aimed
from rangeband_encounters.entries import Record
from rangeband_encounters.forces import Forces
from rangeband_encounters.orders import filled_in, orders
from rangeband_encounters.sides import check_nothing_is_dropped
from rangeband_encounters.state import EMPTY, State
from rangeband_encounters.values import storable
from rangeband_rosters import Roster

# Each command that rolls no dice: its function, and the inputs that it takes.
_UPKEEP: dict[str, tuple[Callable[..., tuple[State, list[str]]], tuple[str, ...]]] = {
    "aim": (upkeep.aim, ("unit", "target", "distance")),
    "reload": (upkeep.reload, ("unit", "weapon")),
    "advance": (clock.advance, ("by",)),
    "set": (upkeep.set_values, ("unit", "values")),
    "ground": (upkeep.set_ground, ("values",)),
}


class Move(NamedTuple):
    """The state that an action leaves, its record but for the changes, and what else to tell whoever made it."""

    state: State
    record: Record
    remarks: Sequence[str] = ()


class Table(Forces):
    """An action that the game does not allow raises `Refusal`."""

    ticked = clock.ticked

    @staticmethod
    def of(roster: Roster) -> "Table":
        return Table(roster.rules, roster.units, roster.name)

    def start(self) -> State:
        return State(units={name: self.fresh(name) for name in self.names})

    def prepare(
        self, state: State, inputs: Mapping[str, Any], defaults: Mapping[str, Any] = EMPTY, *, whole_tick: bool = False
    ) -> Aimed:
        """Work out an attack by `shooter` on `target`, with the first choice of weapons that can make it."""
        refusals = []
        for order in orders(self, state, inputs, whole_tick):
            try:
                aimed = Aimed(self, state.time, inputs, filled_in(self, state, order, defaults))
            except rb.Refusal as refusal:
                refusals.append(refusal)
                continue
            if not self.as_format_1:
                check_nothing_is_dropped(aimed)
            return aimed
        reasons = " ".join(dict.fromkeys(each.reason for each in refusals))
        raise rb.Refusal(refusals[0].rule, reasons, about=refusals[0].about)

    def fire(self, state: State, aimed: Aimed, resolution: rb.Resolution) -> Move:
        """Apply a roll of that attack."""
        after, says = aimed.apply(state, aimed.outcome(resolution))
        if (distance := aimed.order.inputs.get("distance")) is not None:
            for target in aimed.order.targets:
                after = after.with_distance(aimed.order.shooter.name, target.name, distance)
        notes, fallen = list(telling.notes(aimed)), list(telling.new_conditions(self, state, after))
        record = Record(
            "attack",
            storable(aimed.typed),
            telling.dated(self, state, telling.summary(aimed, resolution), *fallen),
            {},
            dice=",".join(map(str, resolution.faces)),
            facts=storable(telling.facts(resolution.prepared)),
            result={name: value for name, value in resolution.measures.items() if value},
            working=storable([*notes, *telling.working(resolution)] or ["No die was thrown."]),
        )
        return Move(after, record, [*notes, *says, *telling.remarks(aimed, state, after), *fallen])

    def play(self, state: State, command: Any, /, **inputs: Any) -> Move:
        """An action that rolls no dice, by its command's name."""
        act, keys = _UPKEEP[command]
        inputs = storable(inputs)
        after, says = act(self, state, *map(inputs.get, keys))
        said = telling.dated(self, after, *says, *telling.new_conditions(self, state, after))
        return Move(after, Record(command, inputs, said, {}))

    @cached_property
    def can_go_back(self) -> bool:
        """Whether every plugin that reads the `time` can restate its marks for a clock that is put `back`."""
        hooks = [*self.hooks.encounter_inputs.get_hookimpls(), *self.hooks.encounter_after.get_hookimpls()]
        reading = {each.plugin_name for each in hooks if "time" in each.argnames}
        return reading <= {each.plugin_name for each in hooks if "back" in each.argnames}
