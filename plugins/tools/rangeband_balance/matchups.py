"""One unit's shot at another, as the first of an encounter would be."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import rangeband as rb
from rangeband_encounters import Aimed, Table
from rangeband_rosters import Roster


class Matchups:
    """`inputs` name the `shooter` and, if there is one, the `target`."""

    def __init__(self, roster: Roster, rules: rb.Ruleset) -> None:
        self._rules = rules
        self._table = Table.of(roster if roster.rules is rules else roster.under(rules))
        self._start = self._table.start()

    def prepare(self, inputs: Mapping[str, Any]) -> tuple[rb.Prepared, str]:
        """The shot, and the weapons that make it."""
        aimed = self._aim(inputs)
        return aimed.prepared, ", ".join(dict.fromkeys(mount.weapon for mount in aimed.order.mounts))

    def stretches(self, inputs: Mapping[str, Any]) -> list[Sequence[rb.Stretch]]:
        """Those of each set of weapons that the shooter uses at some distance."""
        rules, shooter = self._rules, self._table.unit(self._start, inputs["shooter"])
        others = {
            name: value for name, value in inputs.items() if name not in ("shooter", "target", "weapon", "weapons")
        }
        found: dict[tuple[str, ...], Sequence[rb.Stretch]] = {}
        for mounts in [[mount] for mount in shooter.mounts] or [[]]:
            # Where each weapon alone changes is where the choice among them may.
            for stretch in rules.stretches(others, shooter.as_shooter(rules, *mounts) | self._target(inputs)):
                with suppress(rb.Refusal):
                    aimed = self._aim({**inputs, "distance": stretch.distance})
                    if (used := tuple(mount.name for mount in aimed.order.mounts)) not in found:
                        found[used] = rules.stretches(aimed.inputs, aimed.order.defaults, aimed.recast)
        return list(found.values())

    def _aim(self, inputs: Mapping[str, Any]) -> Aimed:
        """As in a fight, the shooter uses the first of its weapons that can make the shot."""
        if "distance" in self._rules.inputs and "distance" not in inputs:
            raise self._rules.inputs.missing("distance")
        # The target comes as its values, and not by name, so that a unit can be set against its like.
        own = {name: value for name, value in inputs.items() if name != "target"}
        refusals = []
        for choice in self._choices(inputs):
            try:
                return self._table.prepare(self._start, own | choice, self._target(inputs))
            except rb.Refusal as refusal:
                refusals.append(refusal)
        raise rb.Refusal(refusals[0].rule, " ".join(dict.fromkeys(each.reason for each in refusals)))

    def _choices(self, inputs: Mapping[str, Any]) -> list[dict[str, str]]:
        carried = dict.fromkeys(mount.weapon for mount in self._table.unit(self._start, inputs["shooter"]).mounts)
        if "weapon" in inputs:
            wanted = self._rules.inputs.read({"weapon": inputs["weapon"]})["weapon"]
            if wanted not in carried:
                raise rb.Refusal("weapon", f"{inputs['shooter']} carries no {wanted}.")
        elif carried and "weapons" not in inputs:
            return [{"weapon": weapon} for weapon in carried]
        return [{}]

    def _target(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        return self._table.target(self._start, inputs["target"]).as_target(self._rules) if "target" in inputs else {}
