"""One rolled action: every die, what each stage made of them, and the totals."""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from rangeband.dice.questions import Roll
from rangeband.dice.tree import Leaf
from rangeband.engine.stages import Vector
from rangeband.model import Outcome, Shared
from rangeband.reports.report import Reported

if TYPE_CHECKING:
    from rangeband.engine.prepared import Prepared, PreparedAttack


class Step(NamedTuple):
    """One dice hook's rolls and note. `attack` indexes the action's attacks; a shared or last step has none."""

    hook: str
    attack: int | None
    rolls: tuple[Roll, ...]
    note: str


class ResolvedAttack(NamedTuple):
    """What came of one attack. `shared` is its part of each shared roll."""

    attack: "PreparedAttack"
    hit: bool
    measures: Mapping[str, int]
    rolls: tuple[Roll, ...]
    note: str
    detail: Hashable
    shared: Mapping[str, Any]


class Resolution(Reported):
    """An action, rolled. `seed` repeats it, unless the dice were physical or the caller's own."""

    __slots__ = ("_log", "_told", "_vectors", "prepared", "seed")

    def __init__(self, prepared: "Prepared", log: list[Any], vectors: list[Vector]) -> None:
        self.prepared = prepared
        self.seed: int | None = None
        self._log = log
        self._vectors = vectors
        self._told: tuple[tuple[Step, ...], tuple[ResolvedAttack, ...]] | None = None

    @property
    def measures(self) -> dict[str, int]:
        """The whole action's measures."""
        stages = self.prepared._stages
        return stages.measures(stages.combine(self._vectors))

    @property
    def rolls(self) -> tuple[Roll, ...]:
        return tuple(roll for entry in self._log if type(entry) is tuple for roll in entry)

    @property
    def faces(self) -> tuple[int, ...]:
        """Every die in order. Given back as physical dice, they repeat the action."""
        return tuple(face for roll in self.rolls for face in roll.faces)

    @property
    def steps(self) -> tuple[Step, ...]:
        return self._story()[0]

    @property
    def attacks(self) -> tuple[ResolvedAttack, ...]:
        return self._story()[1]

    @property
    def targets(self) -> dict[str, dict[str, int]]:
        """The measures that fall on each named target."""
        measures, kinds = self.prepared._stages.measures, self.prepared.rules.measures
        return {
            target: {name: value for name, value in measures(vector).items() if kinds[name].per_target}
            for target, vector in self._by_target().items()
        }

    def _by_target(self) -> dict[str, Vector]:
        if not self.prepared.targets:
            return {}
        rolls = [entry for entry in self._log if type(entry) is Leaf]
        own: list[list[Vector]] = []
        for leaf, following in zip(rolls, [*rolls[1:], None], strict=True):
            if type(leaf.result) is Outcome:
                own.append([leaf.vector, following.vector] if leaf.then and following else [leaf.vector])
        combine = self.prepared._stages.combine
        return {name: combine([v for i in on for v in own[i]]) for name, on in self.prepared.targets.items()}

    def _story(self) -> tuple[tuple[Step, ...], tuple[ResolvedAttack, ...]]:
        """The log read back in the order that it was written. Rolling is fast because this waits."""
        if self._told is not None:
            return self._told
        entries, stages = iter(self._log), self.prepared._stages
        steps: list[Step] = []
        attacks = []
        shared: dict[object, Shared] = {}

        def step(hook: str, attack: int | None) -> Leaf:
            rolls: list[Roll] = []
            while type(entry := next(entries)) is tuple:
                rolls += entry
            steps.append(Step(hook, attack, tuple(rolls), entry.result.note))
            return entry  # type: ignore[no-any-return]

        for index, (attack, planned) in enumerate(
            zip(self.prepared.attacks, self.prepared.action.attacks, strict=True)
        ):
            for roll, _ in planned.shares:
                if roll not in shared:
                    shared[roll] = step("shared_roll", None).result
            leaves = [step("roll", index)]
            outcome: Outcome = leaves[0].result
            if outcome.hit:
                leaves.append(step("damage", index))
            measures = stages.measures(stages.combine([leaf.vector for leaf in leaves]))
            own = steps[-len(leaves) :]
            rolls = tuple(roll for each in own for roll in each.rolls)
            note = "; ".join(
                filter(None, (own[0].note or ("hit" if outcome.hit else "miss"), *(s.note for s in own[1:])))
            )
            parts = {roll.name: shared[roll].parts[at] for roll, at in planned.shares}
            attacks.append(ResolvedAttack(attack, outcome.hit, measures, rolls, note, outcome.detail, parts))
        if stages.concludes:
            step("conclude", None)
        self._told = (tuple(steps), tuple(attacks))
        return self._told
