"""An action with everything worked out but the dice."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from rangeband import limits
from rangeband.dice.notation import Throw
from rangeband.dice.physical import TypedDice
from rangeband.dice.tree import Fork, Leaf, Tree
from rangeband.engine.estimate import Estimate
from rangeband.engine.exact_odds import ExactOdds
from rangeband.engine.odds import Odds
from rangeband.engine.resolution import Resolution
from rangeband.engine.stages import Stages, Trial, Vector, missing_part, settled
from rangeband.errors import InputError
from rangeband.exact import Number
from rangeband.model import Action, Band, Fact, Modifier, Setup, SharedRoll, Shot

if TYPE_CHECKING:
    from rangeband.rules.ruleset import Ruleset


@attrs.define(eq=False, slots=False)
class Assessment:
    """What the stages before the dice found. Attacks that agree on all that was read share one."""

    rules: "Ruleset"
    band: Band
    modifiers: tuple[Modifier, ...]
    totals: Mapping[str, int]
    setup: Setup
    trial: Trial

    @cached_property
    def stand_ins(self) -> tuple[str, ...]:
        applied = (keys for line in self.modifiers if line.applied for keys in line.uses)
        return self.rules.stand_ins((*self.band.uses, *applied, *self.setup.uses))


class PreparedAttack(NamedTuple):
    """One attack, explained."""

    target: str | None
    weapon: str
    distance: Number
    band: Band
    modifiers: tuple[Modifier, ...]
    totals: Mapping[str, int]
    facts: Mapping[str, Fact]
    summary: str
    shot: Shot


class Prepared:
    """An action ready to roll, as often as wanted, or to give its odds. `Ruleset.prepare` makes one."""

    def __init__(
        self,
        rules: "Ruleset",
        stages: Stages,
        values: Mapping[str, Any],
        action: Action,
        shots: Sequence[Mapping[str, Any]],
        assessments: Sequence[Assessment],
        notes: Sequence[str],
        unsaid: Callable[[], Iterable[str]],
        banded: bool,
    ) -> None:
        self.rules = rules
        self.action = action
        self.notes = notes
        self._stages = stages
        self._values = values
        self._shots = shots
        self._assessments = assessments
        self._unsaid = unsaid
        self._banded = banded  # No rule read the distance, but to find its band.

    @property
    def inputs(self) -> dict[str, Any]:
        """Every input's exact value, defaults included."""
        return {name: self._values[name] for name in self.rules.inputs}

    @property
    def shot(self) -> Shot:
        """The inputs as the `plan` hook saw them."""
        return Shot(self._values)

    @cached_property
    def attacks(self) -> tuple[PreparedAttack, ...]:
        facts = self._stages.facts
        return tuple(
            PreparedAttack(
                attack.target,
                shot["weapon"],
                shot["distance"],
                found.band,
                found.modifiers,
                found.totals,
                {**found.setup.facts, **{name: shot[name] for name in facts}},
                found.setup.summary,
                Shot(shot),
            )
            for attack, shot, found in zip(self.action.attacks, self._shots, self._assessments, strict=True)
        )

    @cached_property
    def targets(self) -> dict[str, list[int]]:
        """Each named target, with the indices of the attacks on it."""
        targets: dict[str, list[int]] = {}
        for index, attack in enumerate(self.action.attacks):
            if attack.target is not None:
                targets.setdefault(attack.target, []).append(index)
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
        return tuple({found.band.name: None for found in self._assessments})

    @property
    def setups(self) -> tuple[Setup, ...]:
        """What each attack's dice will be given."""
        return tuple(found.setup for found in self._assessments)

    @property
    def holds_to(self) -> Number:
        """How far this very action, words and all, is known to hold: to its band's limit, if no rule looked closer."""
        if self._banded and self._assessments:
            return min(found.band.limit for found in self._assessments)
        return self._values.get("distance") or 0

    @property
    def dice_are_given(self) -> Hashable:
        """Everything that a dice hook of this action can see."""
        specs = [roll.spec for attack in self.action.attacks for roll, _ in attack.shares]
        sees_shots = self._stages.take_the_shot or self._stages.concludes_from_shot
        shots = [tuple(shot.values()) for shot in (self._values, *self._shots)] if sees_shots else []
        return (*((setup.to_hit, setup.on_hit) for setup in self.setups), *specs, *shots)

    @property
    def stand_ins(self) -> tuple[str, ...]:
        """The stand-in values that this action rests on."""
        names = [name for found in dict.fromkeys(self._assessments) for name in found.stand_ins]
        names += self.rules.stand_ins(self.action.uses) if self.action.uses else ()
        return tuple(dict.fromkeys(names + [f"inputs.{name}.default" for name in self._unsaid()]))

    def odds(
        self,
        events: Iterable[str] = (),
        *,
        samples: int | None = None,
        seed: int | None = None,
        work: int = limits.WORK,
    ) -> Odds:
        """The exact odds or, with `samples`, an estimate. An exact query may take `work` steps at most."""
        events = (events,) if isinstance(events, str) else tuple(events)
        if samples is not None:
            return Estimate(self, events, samples, _new_seed() if seed is None else seed)
        return ExactOdds(self, events, work)

    def resolve(self, *, seed: int | None = None, dice: str | Iterable[int | str] | Throw | None = None) -> Resolution:
        """Roll once. `dice` are physical faces in order, or a function that gives them roll by roll."""
        if dice is None:
            seed = _new_seed() if seed is None else seed
            resolution = self.roll(Random(seed))
            resolution.seed = seed
            return resolution
        if seed is not None:
            raise InputError("give a seed or physical dice, not both")
        if callable(dice):
            return self._walk(None, dice)
        typed = TypedDice(dice)
        resolution = self._walk(None, typed)
        typed.finish()
        return resolution

    def roll(self, rng: Random) -> Resolution:
        """Roll with your own generator: the fast way to roll many times."""
        return self._walk(rng.random, None)

    @cached_property
    def _steps(self) -> list[tuple[Tree | None, Trial, list[tuple[SharedRoll, Tree, int]]]]:
        """Each attack's tree, or else what finds it once the rolls that it shares have fallen."""
        return [
            (
                None if attack.shares else found.trial.tree(()),
                found.trial,
                [(roll, self._stages.shared(roll.spec), part) for roll, part in attack.shares],
            )
            for attack, found in zip(self.action.attacks, self._assessments, strict=True)
        ]

    @cached_property
    def _constant(self) -> Vector:
        return self._stages.vector(self.action.measures)

    def _walk(self, random: Callable[[], float] | None, throw: Throw | None) -> Resolution:
        """Follow one branch of every stage. The log holds each throw's rolls and each stage's leaf."""
        log: list[Any] = []
        vectors = [self._constant]
        rolled: dict[SharedRoll, Sequence[Hashable]] = {}
        for tree, trial, shares in self._steps:
            if tree is None:
                parts = []
                for roll, shared, part in shares:
                    if roll not in rolled:
                        rolled[roll] = _follow(shared, random, throw, log, vectors).result.parts
                    if part >= len(rolled[roll]):
                        raise missing_part(part)
                    parts.append((roll.name, rolled[roll][part]))
                tree = trial.tree(tuple(parts))
            _follow(tree, random, throw, log, vectors)
        if self._stages.concludes:
            totals = self._stages.combine(vectors)
            read = tuple([settled(totals[index]) for index in self._stages.concludes_from])
            vectors = [totals]
            _follow(self._stages.conclusion(self._values, read), random, throw, log, vectors)
        return Resolution(self, log, vectors)


def _follow(
    tree: Tree, random: Callable[[], float] | None, throw: Throw | None, log: list[Any], vectors: list[Vector]
) -> Leaf:
    node = tree.root
    while True:
        if type(node) is Fork:
            if random is None:
                rolls, node = node.throw(throw)  # type: ignore[arg-type]
            elif node.ways:
                index = int(random() * node.ways)
                rolls, node = node.seen.get(index) or node.fall(index)
            else:
                rolls, node = node.throw(_thrown_by(random))
            log.append(rolls)
        else:
            leaf: Leaf = node  # type: ignore[assignment]
            log.append(leaf)
            vectors.append(leaf.vector)
            if leaf.then is None:
                return leaf
            node = leaf.then.root


def _thrown_by(random: Callable[[], float]) -> Throw:
    # Only random() is promised to give the same numbers from a seed in every version of Python.
    return lambda count, sides, _: [int(random() * sides) + 1 for _ in range(count)]


def _new_seed() -> int:
    return int.from_bytes(os.urandom(4)) % 10**9
