"""The sum: a ruleset's modifiers and its plugins', with their conditions, caps, groups and phases."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache, partial
from operator import attrgetter
from typing import Any, get_args

import attrs

from rangeband.errors import RulesetError
from rangeband.formula.compiler import Wanted
from rangeband.formula.formula import Formula
from rangeband.formula.terms import Scope
from rangeband.model import Modifier, Phase, Shot
from rangeband.names import suggest, unknown
from rangeband.rules.formulas import Formulas
from rangeband.rules.memo import Memo, memo
from rangeband.rules.merge import Merged
from rangeband.rules.tables import ModifierRule

NO_SUBJECT = "has nothing to adjust: add [subjects.NAME], whose sum a step reads as totals.NAME"
_GROUP = attrgetter("group")
_PHASES: tuple[Phase, ...] = get_args(Phase)
# Where a rule finds the line that a plugin gave, and the earlier phases' totals, under names that no input can have.
_GIVEN, _SO_FAR = "(given)", "(so far)"


class _Rule:
    """One `[modifiers.ID]`, compiled. Shots differ in few of their lines, so `line` remembers each."""

    def __init__(self, name: str, rule: ModifierRule, formulas: Formulas, merged: Merged, main: str) -> None:
        def formula(text: str, wanted: Wanted, *keys: str) -> Formula | None:
            return formulas.compile(text, wanted, ("modifiers", name, *keys))

        self.name = name
        self.rule = rule
        self.label = formulas.label(rule.label or name.replace("_", " ").capitalize(), ("modifiers", name, "label"))
        self.value = formula(rule.value, "whole", "value")
        self.cap = formula(rule.cap, "whole", "cap")
        self.when = formula(rule.when, "condition", "when")
        self.only_if = formula(rule.only_if, "condition", "only_if")
        self.unless = [(why, formula(text, "condition", "unless", why)) for why, text in rule.unless.items()]
        written = [self.label, self.value, self.cap, self.when, self.only_if, *dict(self.unless).values()]
        self.reads_subtotal = any("subtotal" in each.locals for each in written if each)
        self._origin = merged.origin
        self._written = self._origin(("modifiers", name))
        self._main = main
        self.line = memo(self._line)

    def subject(self, given: Modifier | None) -> str:
        return self.rule.subject or (given and given.subject) or self._main

    def phase(self, given: Modifier | None) -> Phase:
        return self.rule.phase or (given.phase if given else "adjust")

    def _line(self, shot: Any) -> Modifier | None:
        """This rule's line for the shot, or its change to the line that a plugin gave."""
        given, scope = shot[_GIVEN], Scope(shot, shot)
        used = scope.used
        if self.only_if and not self.only_if.run(scope):
            return None
        void = self._void(scope)
        value, note = given.value if given else 0, given.note if given else ""
        try:
            value = self.value.run(scope) if self.value else value
            if self.cap and abs(value) > (cap := abs(self.cap.run(scope))):
                value, note = (cap if value > 0 else -cap), f"capped from {value:+}"
        except RulesetError:
            if not void:  # A condition may be there to guard the formula.
                raise
        if not (value or given or self.when or self.only_if):
            return None
        source = max([self._written, *map(self._origin, used)]).file
        used += [("modifiers", self.name), *(given.uses if given else ())]
        return Modifier(
            self.name,
            given.label if given and not self.rule.label else self.label(scope.shot, scope.locals),
            value,
            self.subject(given),
            self.phase(given),
            not void and (given is None or given.applied),
            void or note,
            source,
            self.rule.group or (given.group if given else ""),
            tuple(used),
        )

    def _void(self, scope: Scope) -> str:
        if not self.rule.enabled:
            return "switched off"
        if self.when and not self.when.run(scope):
            return f"needs {self.when.text}"
        return next((why for why, holds in self.unless if holds and holds.run(scope)), "")


_Lines = tuple[Modifier, ...]


def _lines(rules: Sequence[_Rule], given: Modifier | None, shot: Mapping[str, Any]) -> tuple[_Lines, set[str]]:
    """These rules' lines, and the names that were read."""
    values, lines, reads = {**shot, _GIVEN: given}, [], set()
    for rule in rules:
        if rule.reads_subtotal:
            values["subtotal"] = dict(values[_SO_FAR])[rule.subject(given)]
        line, read = rule.line(values)
        reads |= read
        if line:
            lines.append(line)
    if "subtotal" in reads:
        reads.add(_SO_FAR)
    return tuple(lines), reads - {_GIVEN, "subtotal"}


def _remembered(rules: Sequence[_Rule]) -> Memo[_Lines]:
    def together(shot: Shot) -> _Lines:
        lines, read = _lines(rules, None, shot._values)
        shot._read |= read
        return lines

    return memo(together, size=lambda lines: 1 + len(lines) // 20)


def _as_given(line: Modifier, _: object) -> tuple[_Lines, set[str]]:
    return (line,), set()


class ModifierTable:
    """A ruleset's `[modifiers]` and `[groups]`. `given` are the ids that its plugins may give."""

    def __init__(
        self,
        rules: Mapping[str, ModifierRule],
        groups: Mapping[str, str],
        given: Collection[str],
        subjects: Sequence[str],
        formulas: Formulas,
        merged: Merged,
    ) -> None:
        formulas = formulas.with_locals({"subtotal": "whole"})
        main = next(iter(subjects), "")
        self._rules = {name: _Rule(name, rule, formulas, merged, main) for name, rule in rules.items()}
        self._own = [rule for name, rule in self._rules.items() if name not in given]
        self._in_order = lru_cache(maxsize=256)(self._phases)
        self._own_lines = lru_cache(maxsize=16)(self._own_by_phase)
        self._reads_subtotal = any(rule.reads_subtotal for rule in self._rules.values())
        self._groups = groups
        self._subjects = subjects
        stock = [*given, *(name for name, rule in rules.items() if rule.value)]
        members: dict[str, tuple[str, str]] = {}
        for name, rule in rules.items():
            if not subjects:
                merged.complain(("modifiers", name), NO_SUBJECT)
                continue
            if not rule.value and name not in given:
                hint = suggest(name, stock)
                merged.complain(("modifiers", name), f"has no value, and is not a stock modifier.{hint}")
            place = (rule.subject or subjects[0], rule.phase or "adjust")
            if rule.group and members.setdefault(rule.group, place) != place:
                merged.complain(("modifiers", name, "group"), "a group must share one subject and one phase")
        for group in [group for group in groups if group not in members]:
            merged.complain(("groups", group), unknown("group", group, members))

    def tally(
        self, shot: Shot, given: tuple[Modifier, ...], low_is_better: Mapping[str, bool]
    ) -> tuple[tuple[Modifier, ...], dict[str, int]]:
        """Every line, phase by phase, and each subject's total."""
        if not self._subjects:
            return (), {}
        values, reads = shot._values, shot._read
        totals = dict.fromkeys(self._subjects, 0)
        tallied: list[Modifier] = []
        for phase in self._in_order(given):
            if self._reads_subtotal:
                values = {**values, _SO_FAR: tuple(totals.items())}
            lines: _Lines = ()
            for part in phase:
                more, read = part(values)
                lines += more
                reads |= read
            if any(map(_GROUP, lines)):
                lines = self._grouped(lines, low_is_better)
            for line in lines:
                if line.applied:
                    totals[line.subject] += line.value
            tallied += lines
        reads.discard(_SO_FAR)
        return tuple(tallied), totals

    def _phases(self, given: Sequence[Modifier]) -> list[list[Memo[_Lines]]]:
        """The parts of each phase that has any: first the lines that were given, and then the ruleset's own."""
        phases: dict[Phase, list[Memo[_Lines]]] = {phase: [] for phase in _PHASES}
        for line in given:
            if rule := self._rules.get(line.id):
                phases[rule.phase(line)].append(partial(_lines, [rule], line))
            else:
                line = line if line.subject else attrs.evolve(line, subject=self._subjects[0])
                phases[line.phase].append(partial(_as_given, line))
        for phase, lines in self._own_lines(frozenset([line.id for line in given if line.id in self._rules])).items():
            phases[phase].append(lines)
        return list(filter(None, phases.values()))

    def _own_by_phase(self, replaced: Collection[str]) -> dict[Phase, Memo[_Lines]]:
        """Each phase's lines are remembered together, since most shots differ only in those that were given."""
        phases: dict[Phase, list[_Rule]] = {}
        for rule in self._own:
            if rule.name not in replaced:
                phases.setdefault(rule.phase(None), []).append(rule)
        return {phase: _remembered(rules) for phase, rules in phases.items()}

    def _grouped(self, lines: _Lines, low_is_better: Mapping[str, bool]) -> _Lines:
        winners: dict[str, Modifier] = {}
        for line in lines:
            if line.group and line.applied:
                lowest = low_is_better[line.subject] == (self._groups.get(line.group, "best") == "best")
                rival = winners.setdefault(line.group, line)
                if line.value < rival.value if lowest else line.value > rival.value:
                    winners[line.group] = line
        return tuple(self._judged(line, winners) for line in lines)

    def _judged(self, line: Modifier, winners: Mapping[str, Modifier]) -> Modifier:
        if not line.applied or winners.get(line.group, line) is line:
            return line
        which = f"only the {self._groups.get(line.group, 'best')} of {line.group} for the shooter counts"
        return attrs.evolve(line, applied=False, note=f"{which}: {winners[line.group].label}")
