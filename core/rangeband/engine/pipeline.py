"""The stages that need no dice: volleys, plan, range, modifiers and set-up."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from rangeband.contract import RETURNS
from rangeband.dice.purity import first_naming_random, own_dice
from rangeband.engine.conclusion import Conclusion
from rangeband.engine.planned import Assessment, PlannedVolley
from rangeband.engine.planner import Planner
from rangeband.engine.prepared import Prepared
from rangeband.engine.remarks import Remarks, Usage
from rangeband.engine.stages import AttackKind, Stages
from rangeband.errors import PluginError, Refusal
from rangeband.hooks import Hooks
from rangeband.model import NOTHING, Action, Band, Modifier, Setup, Shot
from rangeband.names import unknown
from rangeband.rules.bands import classify
from rangeband.rules.compiled import CompiledRules
from rangeband.rules.memo import memo
from rangeband.rules.rulebook import Rulebook

Recast = Callable[[Action], Action]

# Where a shot's values hold its whole band and its sums, under names that no input can have.
_BAND, _SUMS = "(band)", "(sums)"


class Pipeline:
    """Runs one ruleset's hooks, and remembers each stage by what it read."""

    def __init__(self, rules: Rulebook, hooks: Hooks, compiled: CompiledRules) -> None:
        _refuse_own_dice(hooks)
        self._rules = rules
        self._hooks = hooks
        self._compiled = compiled
        self._stages = Stages(rules, hooks)
        self._conclusion = Conclusion(self._stages)
        derived = {name: spec.default for name, spec in rules.values.items()}
        self._defaults = {**rules.inputs.defaults, **derived, "band": None, _BAND: None}
        self._required = [name for name, spec in rules.inputs.items() if spec.required]
        self._low_is_better = {
            name: subject.low_is_better(rules) if callable(subject.low_is_better) else subject.low_is_better
            for name, subject in rules.subjects.items()
        }
        self._planner = Planner(self._stages)
        self._classifies = "classify_range" in hooks.names()
        self._modifies = "modifiers" in hooks.names()
        # What these hooks read is not noted, so with any of them an input may always have been used.
        unseen = self._classifies or self._conclusion.takes_the_shot or self._stages.take_the_shot
        self._usage = Usage(rules, unseen)
        self._volleys = memo(self._volleys_of) if "volleys" in hooks.names() else None
        self._plan = memo(self._planner.plan, size=lambda plan: 1 + len(plan.action.attacks) // 10)
        self._bands = memo(rules.bands_of)
        self._range_modifier = lru_cache(maxsize=256)(self._band_line)
        self._sets_up_by_lines = hooks.takes("set_up", "modifiers")
        self._sets_up_by_band = hooks.takes("set_up", "band")
        self._set_up = memo(self._setup_of)
        self._assess = memo(self._assessed, size=lambda found: 1 + len(found.modifiers) // 20)

    def bands(self, inputs: Mapping[str, Any]) -> tuple[str, Sequence[Band], list[str]]:
        """The weapon, its bands, and the inputs that had no bearing on them."""
        given, read = self._rules.inputs.read(inputs), set[str]()
        shot = Shot(self._defaults | {"distance": 0} | given, read)
        weapon = shot.weapon if self._rules.weapons else ""
        return weapon, self._rules.bands_of(shot), [name for name in given if name not in read]

    def prepare(
        self,
        inputs: Mapping[str, Any],
        defaults: Mapping[str, Any],
        recast: Recast | None,
        own: Sequence[Mapping[str, Any]] = (),
    ) -> Prepared:
        """Every hook and formula gets its values from here. `own` are further defaults for each volley in turn."""
        read = self._rules.inputs.read
        given = read(inputs)
        standing = read(defaults) if defaults else {}
        values = {**self._defaults, **standing, **given}
        parts, parted = self._volleys(values) if self._volleys else ((), set())
        reads = [parted]
        volleys = []
        for place, part in enumerate(parts or (NOTHING,)):
            volley_values = values
            if place < len(own):
                volley_values = {**values, **read(own[place]), **given}
                standing = read(own[place]) | standing
            if part:
                volley_values = self._with(volley_values, part, "volleys")
            volleys.append(self._volley(volley_values, recast, reads))
        if len(volleys) > 1:
            self._planner.check_count(sum(len(volley.shots) for volley in volleys))
        remarks = Remarks(self._usage, given, standing, volleys, reads, parts, recast is not None)
        return Prepared(self._stages, self._conclusion, volleys, remarks)

    def find_band(self, shot: Shot) -> Band:
        return self._classified(shot, self._rules.bands_of(shot))

    def _volley(self, values: Mapping[str, Any], recast: Recast | None, reads: list[set[str]]) -> PlannedVolley:
        """Adds to `reads` the names that each stage read."""
        for name in self._required:
            if values[name] is None:
                raise self._rules.inputs.missing(name)
        plan, planned = self._plan(values)
        if recast:
            plan = plan.of(recast(plan.action))
        reads.append(planned)
        shots, assessments, kinds = [], [], []
        previous = table = distance = None
        for attack in plan.action.attacks:
            if attack is not previous:
                previous, shot = attack, self._with(values, attack.values, "plan")
                if self._rules.has_range:
                    bands, ranged = self._bands(shot)
                    if self._classifies or bands is not table or shot["distance"] is not distance:
                        table, distance = bands, shot["distance"]
                        band = self._classified(shot, bands)
                    shot[_BAND], shot["band"] = band, band.name
                    reads.append(ranged)
                assessment, assessed = self._assess(shot)
                reads.append(assessed)
                kind = self._stages.keeping(assessment.kind, plan.kept)
            shots.append(shot)
            assessments.append(assessment)
            kinds.append(kind)
        return PlannedVolley(values, plan, shots, assessments, kinds)

    def _with(self, values: Mapping[str, Any], changes: Mapping[str, Any], hook: str) -> dict[str, Any]:
        changed = {**values, **changes}
        if len(changed) != len(values):
            stranger = min(changed.keys() - values.keys())
            raise PluginError(f"{self._hooks.who(hook)}: {unknown('value', stranger, self._rules.values)}")
        return changed

    def _volleys_of(self, shot: Shot) -> Sequence[Mapping[str, Any]]:
        return tuple(self._hooks.call.volleys(rules=self._rules, shot=shot) or ())

    def _classified(self, values: Any, bands: Sequence[Band]) -> Band:
        if values["distance"] is None:
            raise self._rules.inputs.missing("distance")
        if self._classifies:
            shot = values if isinstance(values, Shot) else Shot(values)
            band: Band | None = self._hooks.call.classify_range(rules=self._rules, shot=shot, bands=bands)
            if band is not None:
                return band
        weapon = values["weapon"] if self._rules.weapons else None
        return classify(weapon, values["distance"], bands, self._rules.units)

    def _assessed(self, shot: Shot) -> Assessment:
        rules, compiled = self._rules, self._compiled
        band: Band | None = shot[_BAND]
        for name, when, reason in compiled.refusals:
            if when(shot):
                inputs = [each for each in when.names if each in rules.inputs]
                raise Refusal(name, reason(shot), about=inputs[0] if len(inputs) == 1 else None)
        given: tuple[Modifier, ...] = ()
        if band and rules.subjects:
            given = (self._range_modifier(band.name, band.modifier),)
        if self._modifies:
            given += tuple(chain.from_iterable(reversed(self._hooks.call.modifiers(rules=rules, shot=shot, band=band))))
        modifiers, totals = compiled.modifiers.tally(shot, given, self._low_is_better)
        sums = tuple(totals.items()), modifiers if self._sets_up_by_lines else ()
        (setup, kind), read = self._set_up({**shot._values, _SUMS: sums})
        shot._read |= read
        shot._read.discard(_SUMS)
        return Assessment(band, modifiers, totals, setup, kind)

    def _setup_of(self, shot: Shot) -> tuple[Setup, AttackKind]:
        totals, modifiers = shot[_SUMS]
        band = shot[_BAND] if self._sets_up_by_band else None
        call = self._hooks.call.set_up
        setup = call(rules=self._rules, shot=shot, band=band, totals=dict(totals), modifiers=modifiers)
        if setup is None:
            raise self._hooks.unanswered("set_up")
        whole = tuple([(name, shot[name]) for name in self._defaults]) if self._stages.take_the_shot else ()
        return setup, self._stages.kind(setup, whole)

    def _band_line(self, band: str, modifier: int) -> Modifier:
        keys = ("bands", band, "modifier")
        label = self._compiled.band_labels.get(band) or f"{band.capitalize()} range"
        return Modifier("range", label, modifier, source=self._rules.origin(*keys).file, uses=(keys,))


def _refuse_own_dice(hooks: Hooks) -> None:
    who = {
        each.function.__wrapped__: f"plugin {each.plugin_name!r}, hook {hook}"
        for hook in RETURNS
        for each in getattr(hooks.call, hook).get_hookimpls()
    }
    if found := first_naming_random(tuple(who)):
        raise own_dice(who[found])
