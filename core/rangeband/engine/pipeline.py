"""The stages that need no dice: plan, range, modifiers and set-up."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from rangeband import limits
from rangeband.engine.memo import Memo
from rangeband.engine.prepared import Assessment, Prepared
from rangeband.engine.stages import Stages
from rangeband.errors import LimitError, PluginError, Refusal
from rangeband.formula.compiler import Formula
from rangeband.formula.terms import Scope
from rangeband.hooks import Hooks
from rangeband.model import Action, Band, Modifier, Shot
from rangeband.names import unknown
from rangeband.rules.bands import classify
from rangeband.rules.modifiers import ModifierTable
from rangeband.rules.tables import Input

if TYPE_CHECKING:
    from rangeband.rules.ruleset import Ruleset

_ONE_ATTACK = Action()
_BAND = "(band)"  # Where a shot's values hold its whole band, under a name that no input can have.


class CompiledRules(NamedTuple):
    """The parts of a ruleset's data that run for each shot."""

    modifiers: ModifierTable
    band_labels: Mapping[str, str]
    refusals: Sequence[tuple[str, Formula, Callable[[Shot], str]]]
    applies: Mapping[str, Formula]
    size: int
    names: Collection[str]  # Every name that a formula has in it.


class Pipeline:
    """Runs one ruleset's hooks, and remembers each stage by what it read."""

    def __init__(self, rules: "Ruleset", hooks: Hooks, compiled: CompiledRules) -> None:
        self._rules = rules
        self._hooks = hooks
        self._compiled = compiled
        self._stages = Stages(rules, hooks)
        derived = {name: spec.default for name, spec in rules.values.items()}
        self._defaults = {**rules.inputs.defaults, **derived, "band": None, _BAND: None}
        self._required = [name for name, spec in rules.inputs.items() if spec.required]
        self._stand_in_defaults = [name for name in rules.inputs if rules.origin("inputs", name, "default").stand_in]
        self._low_is_better = {
            name: subject.low_is_better(rules) if callable(subject.low_is_better) else subject.low_is_better
            for name, subject in rules.subjects.items()
        }
        self._classifies = "classify_range" in hooks.names()
        # What these hooks read is not noted, so with any of them an input may always have been used.
        unseen = self._classifies or self._stages.concludes_from_shot or self._stages.take_the_shot
        self._always_used = set(rules.inputs) if unseen else {"weapon", "distance", *compiled.names}
        self._sees_distance = unseen or any("distance" in each.names for each in compiled.applies.values())
        self._plan = Memo(self._planned, size=lambda action: 1 + len(action.attacks) // 10)
        self._bands = Memo(self.find_bands)
        self._assess = Memo(self._assessed, size=lambda found: 1 + len(found.modifiers) // 20)

    def bands(self, inputs: Mapping[str, Any]) -> tuple[str, Sequence[Band], list[str]]:
        """The weapon, its bands, and the inputs that had no bearing on them."""
        given, read = self._rules.inputs.read(inputs), set[str]()
        shot = Shot(self._defaults | given, read)
        return shot.weapon, self.find_bands(shot), [name for name in given if name not in read]

    def prepare(
        self, inputs: Mapping[str, Any], defaults: Mapping[str, Any], recast: Callable[[Action], Action] | None
    ) -> Prepared:
        read = self._rules.inputs.read
        given = read(inputs)
        standing = read(defaults) if defaults else {}
        values = {**self._defaults, **standing, **given}
        for name in self._required:
            if values[name] is None:
                raise self._rules.inputs.missing(name)
        action, planned = self._plan(values)
        action = recast(action) if recast else action
        unread = given.keys() - planned - self._always_used
        shots, assessments = [], []
        banded = not (self._sees_distance or recast or "distance" in planned)
        for attack in action.attacks:
            shot = {**values, **attack.values}
            if len(shot) != len(values):
                stranger = min(shot.keys() - values.keys())
                raise PluginError(f"{self._hooks.who('plan')}: {unknown('value', stranger, self._rules.values)}")
            bands, ranged = self._bands(shot)
            shot[_BAND] = band = self._classified(shot, bands)
            shot["band"] = band.name
            assessment, assessed = self._assess(shot)
            shots.append(shot)
            assessments.append(assessment)
            banded = banded and "distance" not in ranged and "distance" not in assessed
            if unread:
                unread -= ranged | assessed
        scopes = shots or [values]
        notes = [*action.notes, *self._unused(given, unread if shots else (), scopes)]
        for name in standing:
            spec = self._rules.inputs[name]
            if spec.refuse and name not in given and standing[name] != spec.default and not self._applies(name, scopes):
                notes.append(f"{name} was not used: {_why_not(spec)}.")

        def unsaid() -> list[str]:
            return [
                n for n in self._stand_in_defaults if n not in given and n not in standing and self._applies(n, scopes)
            ]

        return Prepared(self._rules, self._stages, values, action, shots, assessments, notes, unsaid, banded)

    def _unused(
        self, given: Iterable[str], unread: Collection[str], shots: Sequence[Mapping[str, Any]]
    ) -> Iterator[str]:
        """A note for each given input that has no bearing on the action, or a refusal where the ruleset says so."""
        for name in given:
            if name in self._compiled.applies and not self._applies(name, shots):
                spec = self._rules.inputs[name]
                if spec.refuse:
                    raise Refusal(name, f"{name} cannot apply: {_why_not(spec)}.")
                yield f"{name} was not used: {_why_not(spec)}."
            elif name in unread:
                yield f"{name} was not used: no rule reads it."

    def _applies(self, name: str, shots: Sequence[Mapping[str, Any]]) -> bool:
        applies = self._compiled.applies.get(name)
        return applies is None or any(applies(Scope(shot)) for shot in shots)

    def _planned(self, shot: Shot) -> Action:
        try:
            action: Action = self._hooks.call.plan(rules=self._rules, shot=shot) or _ONE_ATTACK
        except PluginError:
            # A game may take something else in place of these, so only its failure shows that it needed them.
            for name in ("weapon", "distance"):
                if name in shot._read:
                    self._rules.need(shot, name)
            raise
        if len(action.attacks) > (most := min(limits.ATTACKS, limits.RULE_WORK // max(1, self._compiled.size))):
            raise LimitError(f"{len(action.attacks):,} attacks are past the limit of {most:,} for these rules")
        return action

    def find_bands(self, shot: Shot) -> Sequence[Band]:
        self._rules.need(shot, "weapon")
        bands = self._hooks.call.range_bands(rules=self._rules, shot=shot)
        return self._rules.range_table(shot) if bands is None else tuple(bands)

    def _classified(self, values: Mapping[str, Any], bands: Sequence[Band]) -> Band:
        if values["distance"] is None:
            raise self._rules.inputs.missing("distance")
        if self._classifies:
            band: Band | None = self._hooks.call.classify_range(rules=self._rules, shot=Shot(values), bands=bands)
            if band is not None:
                return band
        return classify(values["weapon"], values["distance"], bands, self._rules.units)

    def _assessed(self, shot: Shot) -> Assessment:
        rules, call, compiled = self._rules, self._hooks.call, self._compiled
        band: Band = shot[_BAND]
        for name, when, reason in compiled.refusals:
            if when(Scope(shot)):
                raise Refusal(name, reason(shot))
        keys = ("bands", band.name, "modifier")
        label = compiled.band_labels.get(band.name) or f"{band.name.capitalize()} range"
        given = [Modifier("range", label, band.modifier, source=rules.origin(*keys).file, uses=(keys,))]
        for lines in reversed(call.modifiers(rules=rules, shot=shot, band=band)):
            given += lines
        modifiers, totals = compiled.modifiers.tally(shot, given, self._low_is_better)
        setup = call.set_up(rules=rules, shot=shot, band=band, totals=totals, modifiers=modifiers)
        if setup is None:
            raise self._hooks.unanswered("set_up")
        whole = {name: shot[name] for name in self._defaults} if self._stages.take_the_shot else None
        return Assessment(rules, band, modifiers, totals, setup, self._stages.trial(setup, whole))


def _why_not(spec: Input) -> str:
    return spec.otherwise or f"it needs {spec.applies}"
