"""An action with everything worked out but the dice."""

import copy
from collections.abc import Collection, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self

from rangeband.dice.throws import Note
from rangeband.engine.conclusion import Conclusion
from rangeband.engine.planned import Assessment, PlannedVolley
from rangeband.engine.remarks import Remarks
from rangeband.engine.stages import Stages
from rangeband.errors import Keys
from rangeband.exact import Number
from rangeband.model import Action, Band, Fact, Modifier, Rules, Setup, Shot
from rangeband.reports.report import Reported


class Volley(NamedTuple):
    """One weapon's part of an action, or else all of it. `attacks` indexes the whole action's attacks."""

    shot: Shot
    action: Action
    attacks: range


class PreparedAttack(NamedTuple):
    """One attack, explained. In a game with no weapons or no bands, `weapon`, or `distance` and `band`, are `None`."""

    target: str | None
    weapon: str
    distance: Number
    band: Band
    modifiers: tuple[Modifier, ...]
    totals: Mapping[str, int]
    facts: Mapping[str, Fact]
    summary: str
    shot: Shot


class Working(Reported):
    """All that can be said of an action before it is rolled."""

    def __init__(
        self, stages: Stages, conclusion: Conclusion, volleys: Sequence[PlannedVolley], remarks: Remarks
    ) -> None:
        self.rules: Rules = stages.rules
        self.notes = [*remarks.notes, *remarks.unread.values()]
        self._stages = stages
        self._conclusion = conclusion
        self._planned = self._shown = volleys
        self._remarks = remarks
        self._route: Any = None  # For rolling, once that has been asked for.

    @property
    def worked(self) -> list[Note]:
        """The notes of an opening with no dice."""
        return [note for volley in self._planned for note in volley.plan.worked]

    @property
    def inputs(self) -> dict[str, Any]:
        """Every input's exact value, defaults included."""
        return {name: self._planned[0].values[name] for name in self.rules.inputs}

    @property
    def shot(self) -> Shot:
        """The inputs as the `plan` hook saw them."""
        return Shot(self._planned[0].values)

    @cached_property
    def action(self) -> Action:
        """What was planned, all volleys together."""
        actions, measures = [volley.action for volley in self._shown], self._stages.measures
        if len(actions) == 1:
            return actions[0]
        totals = measures.named(measures.combine([measures.vector(action.measures) for action in actions]))
        return Action(
            [attack for action in actions for attack in action.attacks],
            {name: totals[name] for action in actions for name in action.measures},
            [note for action in actions for note in action.notes],
            [keys for action in actions for keys in action.uses],
        )

    @property
    def volleys(self) -> tuple[Volley, ...]:
        found, start = [], 0
        for volley in self._shown:
            found.append(Volley(Shot(volley.values), volley.action, range(start, start + len(volley.shots))))
            start += len(volley.shots)
        return tuple(found)

    @cached_property
    def attacks(self) -> tuple[PreparedAttack, ...]:
        derived = [name for each in self._stages.hooks.declarations.values() for name in each.facts]
        attacks = []
        for volley in self._shown:
            for attack, shot, found in zip(volley.action.attacks, volley.shots, volley.assessments, strict=True):
                where: tuple[Any, Any, Any] = shot.get("weapon"), shot.get("distance"), found.band
                facts = {**found.setup.facts, **{name: shot[name] for name in derived}}
                sums = found.modifiers, found.totals
                attacks.append(PreparedAttack(attack.target, *where, *sums, facts, found.setup.summary, Shot(shot)))
        return tuple(attacks)

    @cached_property
    def targets(self) -> dict[str, list[int]]:
        """Each named target, with the indices of the attacks on it."""
        named = (attack.target for volley in self._planned for attack in volley.action.attacks)
        targets: dict[str, list[int]] = {name: [] for name in named if name is not None}
        for index, attack in enumerate(self.action.attacks if targets else ()):
            if attack.target is not None:
                targets[attack.target].append(index)
        return targets

    @property
    def alike(self) -> list[list[int]]:
        """The indices of the attacks, in groups that one explanation serves."""
        groups: dict[object, list[int]] = {}
        for index, attack in enumerate(self.attacks):
            groups.setdefault((attack.weapon, attack.band, attack.modifiers, attack.summary), []).append(index)
        return list(groups.values())

    @property
    def bands(self) -> tuple[str, ...]:
        """The names of the attacks' bands, each once."""
        return tuple({found.band.name: None for volley in self._shown for found in volley.assessments if found.band})

    @property
    def setups(self) -> tuple[Setup, ...]:
        """What `set_up` gave for each attack."""
        return tuple(found.setup for found in self._assessments())

    @property
    def holds_to(self) -> Number:
        """How far this very action, words and all, is known to hold: to its band's limit, if no rule looked closer."""
        limits = [found.band.limit for volley in self._shown for found in volley.assessments if found.band]
        if self._remarks.banded and limits:
            return min(limits)
        return self._planned[0].values.get("distance") or 0

    @property
    def likeness(self) -> Hashable:
        """All that the dice hooks can see, so actions that agree in it have the same odds of their measures."""
        found: tuple[Hashable, ...] = ()
        for volley in self._planned:
            found += (volley.plan.likeness, self._conclusion.shot(volley.values), *volley.kinds)
        return found

    @property
    def stand_ins(self) -> tuple[str, ...]:
        """The stand-in values that this action rests on."""
        uses: list[Keys] = []
        distinct = {id(found): found for volley in self._shown for found in volley.assessments}
        for band, modifiers, _, setup, _ in distinct.values():
            uses += band.uses if band else ()
            for line in modifiers:
                if line.applied:
                    uses += line.uses
            uses += setup.uses
        for volley in self._shown:
            uses += volley.plan.action.uses
        return self._stages.rules.stand_ins(uses + self._remarks.unsaid())

    def _assessments(self) -> list[Assessment]:
        return [found for volley in self._shown for found in volley.assessments]

    @cached_property
    def _only_target(self) -> str | None:
        """The target of every attack, if they have one. All of the action falls on it, the conclusion too."""
        targets = {attack.target for volley in self._planned for attack in volley.action.attacks}
        return targets.pop() if len(targets) == 1 else None

    def _shot_of(self, target: str | None) -> Mapping[str, Any]:
        """The values that an event reads: a target's own, or else the action's with what its first attack adds."""
        volley = self._planned[0]
        shots = [shot for each in self._planned for shot in each.shots]
        if target is not None and self.targets[target]:
            return shots[self.targets[target][0]]
        given = {name: value for name, value in volley.values.items() if value is not None}
        return {**(shots[0] if shots else volley.values), **given}

    def _with_distance(self, distance: Number) -> Self:
        """A copy in which `distance` stands for the one that it was worked out with."""
        given = self._planned[0].values["distance"]

        def placed(values: Mapping[str, Any]) -> Mapping[str, Any]:
            return {**values, "distance": distance} if values["distance"] is given else values

        volleys = [
            PlannedVolley(placed(values), plan, list(map(placed, shots)), assessments, kinds)
            for values, plan, shots, assessments, kinds in self._planned
        ]
        return type(self)(self._stages, self._conclusion, volleys, self._remarks)

    def _making(self, counts: Sequence[int | None]) -> Self:
        """A copy that shows the attacks that were really made."""
        made = copy.copy(self)
        for cached in ("action", "attacks", "targets"):
            vars(made).pop(cached, None)
        made._shown = [volley.making(count) for volley, count in zip(self._planned, counts, strict=True)]
        return made

    def _also_reading(self, names: Collection[str]) -> Self:
        """The same, without saying of these inputs that nothing reads them."""
        if self._remarks.unread.keys().isdisjoint(names):
            return self
        read = copy.copy(self)
        read.notes = [*self._remarks.notes, *(note for name, note in self._remarks.unread.items() if name not in names)]
        return read
