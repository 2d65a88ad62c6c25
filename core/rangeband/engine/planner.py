"""The first stage: an action's attacks."""

from collections.abc import Sequence
from itertools import cycle, islice

import attrs

from rangeband import limits
from rangeband.dice.throws import Note
from rangeband.dice.tree import Leaf
from rangeband.engine.planned import Plan
from rangeband.engine.stages import Stages
from rangeband.errors import LimitError, PluginError
from rangeband.model import Action, Attack, SharedRoll, Shot

_ONE_ATTACK = Action()


class Planner:
    def __init__(self, stages: Stages) -> None:
        self._stages = stages
        self._rules = stages.rules
        self._most_attacks = min(limits.ATTACKS, limits.RULE_WORK // max(1, stages.rules.compiled.size))

    def plan(self, shot: Shot) -> Plan:
        try:
            action: Action = self._stages.hooks.call.plan(rules=self._rules, shot=shot) or _ONE_ATTACK
        except PluginError:
            # A game may take something else in place of these, so only its failure shows that it needed them.
            for name in ("weapon", "distance"):
                if name in shot._read:
                    self._rules.need(shot, name)
            raise
        self.check_count(len(action.attacks))
        opened = None if action.opening is None else self._stages.opening(action.opening).root
        if not isinstance(opened, Leaf):
            return Plan(action)
        vector, count, kept = opened.key
        self.check_count(count or 0)
        measures = self._stages.measures
        totals = measures.named(measures.combine([measures.vector(action.measures), vector]))
        action = attrs.evolve(
            action,
            attacks=action.attacks if count is None else _going_round(action.attacks, count),
            measures={name: totals[name] for name in (*action.measures, *opened.result.measures)},
            notes=[*action.notes, *filter(None, [opened.result.note])],
            opening=None,
        )
        return Plan(action, kept, [line for line in opened.lines if isinstance(line, Note)])

    def check_count(self, attacks: int) -> None:
        if attacks > self._most_attacks:
            raise LimitError(f"{attacks:,} attacks are past the limit of {self._most_attacks:,} for these rules")


def _going_round(attacks: Sequence[Attack], count: int) -> list[Attack]:
    """So many attacks, taken in turn. Each time round, the rolls that they share are made afresh."""
    made = []
    fresh: dict[tuple[int, SharedRoll], SharedRoll] = {}
    for index, attack in enumerate(islice(cycle(attacks), count)):
        if attack.shares and (lap := index // len(attacks)):
            shares = [(fresh.setdefault((lap, roll), attrs.evolve(roll)), part) for roll, part in attack.shares]
            attack = attrs.evolve(attack, shares=tuple(shares))
        made.append(attack)
    return made
