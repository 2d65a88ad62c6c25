"""What a unit does next, by its routine. The encounter's own actions say what it may do."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

import attrs

import rangeband as rb
from rangeband_encounters import Aimed, Record, State, Table
from rangeband_fights.lineup import Lineup
from rangeband_fights.routines import Step
from rangeband_rosters import Unit


class Choice(NamedTuple):
    """A unit's attack that is `aimed`, or an encounter's `command` that rolls no dice, or neither.

    `step` is the unit's place in its routine afterwards. `refusal` is why it makes no shot that it was to make.
    """

    unit: str
    step: int
    aimed: Aimed | None = None
    command: str | None = None
    inputs: Mapping[str, Any] = {}
    refusal: rb.Refusal | None = None

    def without_dice(self, table: Table, state: State) -> tuple[State, list[Record]]:
        """The state after a choice that is no attack, and its record if it has one."""
        if self.command:
            move = table.play(state, self.command, unit=self.unit, **self.inputs)
            return move.state, [move.record]
        if self.refusal:
            # Ruling: a unit that cannot make its shot gives up its aim, which could otherwise build up for ever.
            state = state.with_unit(self.unit, attrs.evolve(state.units[self.unit], aim=None))
        return state, []


def choose(lineup: Lineup, state: State, name: str, target: str, step: int) -> Choice:
    routine, table = lineup.steps[name], lineup.table
    unit = table.unit(state, name)
    if not table.is_armed(name):
        return Choice(name, step)
    refusal = None
    for _ in routine:
        now, following = routine[step], (step + 1) % len(routine)
        if now.verb == "wait":
            return Choice(name, following)
        if now.verb == "reload":
            return Choice(name, following, command="reload", inputs={"weapon": now.weapon})
        if now.verb == "aim":
            if table.status(unit, state.time).wait:
                return Choice(name, step)
            return Choice(name, following, command="aim", inputs={"target": target})
        aimed, refusals = _first_shot(lineup, state, unit, target, now)
        if aimed:
            return Choice(name, step if now.until_empty else following, aimed)
        refusal, rules = refusals[0], {each.rule for each in refusals}
        if "not-ready" in rules:
            return Choice(name, step)
        if not (now.until_empty and "ammo" in rules):
            return Choice(name, step if now.until_empty else following, refusal=refusal)
        step = following  # Finding a weapon empty takes no time.
    return Choice(name, step, refusal=refusal)


def _first_shot(
    lineup: Lineup, state: State, unit: Unit, target: str, step: Step
) -> tuple[Aimed | None, list[rb.Refusal]]:
    inputs = {**lineup.inputs, **dict(step.inputs), "shooter": unit.name}
    if step.at_the_enemy:
        inputs["target"] = target
    refusals = []
    for weapon in [step.weapon] if step.weapon or "weapons" in inputs else _in_order(unit):
        shot = inputs if weapon is None else {**inputs, "weapon": weapon}
        try:
            return lineup.table.prepare(state, shot, lineup.defaults, whole_tick=True), []
        except rb.Refusal as refusal:
            refusals.append(refusal)
    return None, refusals


def _in_order(unit: Unit) -> list[str | None]:
    """The unit's weapons. Copies that are listed together go by their kind, so that a game may link them."""
    runs = [kind for kind, _ in groupby(mount.weapon for mount in unit.mounts)]
    names = [mount.weapon if runs.count(mount.weapon) == 1 else mount.name for mount in unit.mounts]
    return list(dict.fromkeys(names)) or [None]
