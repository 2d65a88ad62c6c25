"""One rolled action: every die, what each stage made of them, and the totals."""

from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from rangeband.dice.notation import Face
from rangeband.dice.throws import Note, Roll
from rangeband.dice.tree import Leaf
from rangeband.engine.measures import Vector
from rangeband.engine.walk import Walk
from rangeband.engine.working import PreparedAttack
from rangeband.reports.report import Reported


class Step(NamedTuple):
    """One dice hook's rolls and note. `attack` indexes the action's attacks; a shared, first or last step has none.

    `lines` are the rolls again, in order among the hook's notes.
    """

    hook: str
    attack: int | None
    rolls: tuple[Roll, ...]
    note: str
    lines: tuple[Roll | Note, ...]


class ResolvedAttack(NamedTuple):
    """What came of one attack. `shared` is its part of each shared roll."""

    attack: PreparedAttack
    hit: bool
    measures: Mapping[str, int]
    rolls: tuple[Roll, ...]
    note: str
    detail: Hashable
    shared: Mapping[str, Any]


class Resolution(Walk, Reported):
    """An action, rolled. `seed` repeats it, unless the dice were physical or the caller's own.

    The log is read only when asked for, which is why rolling is fast.
    """

    seed: int | None = None

    @cached_property
    def prepared(self) -> Any:
        """The `Prepared` action. If the number of attacks was rolled, it has those that were made."""
        rolled = any(count is not None for count in self._counts)
        return self._working._making(self._counts) if rolled else self._working

    @property
    def measures(self) -> dict[str, int]:
        """The whole action's measures."""
        measures = self._working._stages.measures
        return measures.named(measures.combine(self._vectors))

    @property
    def volleys(self) -> tuple[dict[str, int], ...]:
        """Each volley's measures. If there are several, these leave out what `conclude` made of them."""
        if len(self._ends) < 2:
            return (self.measures,)
        return tuple(map(self._working._stages.measures.named, self._ends))

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(roll for step in self.steps for roll in step.rolls)

    @property
    def faces(self) -> tuple[Face, ...]:
        """Every die in order. Given back as physical dice, they repeat the action."""
        return tuple(face for roll in self.rolls for face in roll.faces)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return tuple(self._read_steps())

    @cached_property
    def attacks(self) -> tuple[ResolvedAttack, ...]:
        return tuple(self._read_attacks())

    @property
    def targets(self) -> dict[str, dict[str, int]]:
        """The measures that fall on each named target."""
        measures = self._working._stages.measures
        return {
            target: {name: value for name, value in measures.named(vector).items() if measures.kinds[name].per_target}
            for target, vector in self._by_target().items()
            if target is not None
        }

    def _by_target(self) -> dict[str | None, Vector]:
        """The measures of the whole action, under `None`, and of each target."""
        combine = self._working._stages.measures.combine
        found: dict[str | None, Vector] = {None: combine(self._vectors)}
        if self._working._only_target:
            found[self._working._only_target] = found[None]
        elif self._working.targets:
            leaves = self._leaves()
            for name, indices in self.prepared.targets.items():
                found[name] = combine([leaf.vector for index in indices for leaf in leaves[index]])
        return found

    def _leaves(self) -> list[list[Leaf]]:
        """For each attack, the leaf of its roll and of any damage."""
        attacks: list[list[Leaf]] = []
        for entry in self._log:
            if type(entry) is Leaf and entry.hook == "roll":
                attacks.append([entry])
            elif type(entry) is Leaf and entry.hook == "damage":
                attacks[-1].append(entry)
        return attacks

    def _read_steps(self) -> Iterator[Step]:
        lines: list[Roll | Note] = []
        attack = -1
        for entry in self._log:
            if type(entry) is not Leaf:
                lines += entry
                continue
            if entry.hook == "roll":
                attack += 1
            rolls = tuple([line for line in lines if isinstance(line, Roll)])
            own = entry.hook in ("roll", "damage")
            yield Step(entry.hook, attack if own else None, rolls, entry.result.note, tuple(lines))
            lines = []

    def _read_attacks(self) -> Iterator[ResolvedAttack]:
        stages = self._working._stages
        rolls: dict[int | None, tuple[Roll, ...]] = {}
        for step in self.steps:
            rolls[step.attack] = rolls.get(step.attack, ()) + step.rolls
        for index, (attack, leaves) in enumerate(zip(self.prepared.attacks, self._leaves(), strict=True)):
            outcome = leaves[0].result
            measures = stages.measures.named(stages.measures.combine([leaf.vector for leaf in leaves]))
            notes = [outcome.note or ("hit" if outcome.hit else "miss"), *(leaf.result.note for leaf in leaves[1:])]
            note, shared = "; ".join(filter(None, notes)), stages.values(leaves[0].parts)
            yield ResolvedAttack(attack, outcome.hit, measures, rolls[index], note, outcome.detail, shared)
