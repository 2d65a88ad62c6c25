"""Reading the steps that set one name: a formula, or a roll."""

import keyword
from collections.abc import Collection, Mapping

import attrs

import rangeband as rb
from rangeband_steps.handfuls import read_handful
from rangeband_steps.scope import BROKEN, Scope, flat, is_text, nothing
from rangeband_steps.steps import FACE, ROLLED, Step, Throw, Work, constant
from rangeband_steps.tables import StepRule, in_words

_TAKEN = (FACE, "totals", "band", "true", "false")


class Singles:
    """`results` are the names that the table gives to the engine. They have a value, 0, before any step sets them.

    `is_whole` says that no game in Python lies under the steps, so that `rolled()` reads their own rolls.
    """

    def __init__(self, rules: rb.Rulebook, scope: Scope, results: Collection[str], is_whole: bool) -> None:
        self._rules = rules
        self._scope = scope
        self._results = results
        self._is_whole = is_whole
        self.named: set[str] = set()  # The results that a step of that very name sets.

    def read(self, rule: StepRule, keys: rb.Keys) -> list[Step]:
        """A formula or a roll, with the steps that go before and after it."""
        scope, name = self._scope, self._target(rule, keys)
        is_result, held = name in self._results, scope.kinds.get(name)
        if is_result:
            held = scope.kinds[name] = "whole"
        when = scope.compile(rule.when, "condition", (*keys, "when"))
        step, kind = (self._throw if rule.roll else self._work)(rule, keys, name, held)
        if step is None or (held and not self._agrees(held, kind, keys)):
            scope.kinds[name] = held or BROKEN
            scope.is_sound = False
            return []
        if isinstance(held, tuple):
            kind = tuple(dict.fromkeys((*held, *kind))) if isinstance(kind, tuple) else "text"
        scope.kinds[name] = kind if is_text(kind) else held or kind
        steps: list[Step] = []
        if not held and (when or not rule.enabled):
            steps += [constant(key, nothing(kind)) for key in flat(name, kind)]
        if not rule.enabled:
            return steps
        if is_result and not rule.sets:
            self.named.add(name)
        if rule.value and not rule.label and not is_result:
            scope.unread.setdefault(name, []).append(keys)
        return [*steps, attrs.evolve(step, when=when)]

    def _target(self, rule: StepRule, keys: rb.Keys) -> str:
        """The name that the step sets, as it was first spelt."""
        known = [*self._results, *(name for name in self._scope.kinds if name not in _TAKEN)]
        name = rb.find_name(rule.sets or keys[-1], known)
        if rule.sets and name is None:
            self._rules.complain((*keys, "sets"), rb.unknown("earlier name or measure", rule.sets, known))
            self._scope.is_sound = False
        elif not rule.sets:
            self.check_name(keys[-1], keys)
        if name == "hit" and keys[1] == "damage":
            self._rules.complain(keys, "comes too late to set hit: that is for steps.roll")
        return name or rule.sets or keys[-1]

    def check_name(self, name: str, keys: rb.Keys) -> None:
        if rb.find_name(name, [*self._rules.inputs, *self._rules.values]):
            self._rules.complain(keys, "has the name of an input. Give the step another, and use sets for a measure.")
        elif rb.find_name(name, _TAKEN) or keyword.iskeyword(name) or name in self._scope.formulas:
            self._rules.complain(keys, "has a name that formulas use for something else: give it another")
        elif not name.replace("-", "_").replace(" ", "_").isidentifier():
            self._rules.complain(keys, "has a name that no formula could spell: use letters, digits and _")

    def _agrees(self, held: rb.Local, kind: rb.Local, keys: rb.Keys) -> bool:
        numeric = held in ("whole", "number") and kind in ("whole", held)
        if numeric or held in (kind, BROKEN) or (is_text(held) and is_text(kind)):
            return True
        self._rules.complain(keys, f"gives {_kind_in_words(kind)}, where the name holds {_kind_in_words(held)}")
        return False

    def _work(self, rule: StepRule, keys: rb.Keys, name: str, held: rb.Local | None) -> tuple[Step | None, rb.Local]:
        value = self._scope.compile(rule.value, "whole" if held == "whole" else "value", (*keys, "value"))
        if value is None:
            return None, BROKEN
        # A step that changes what the game or another step gave is always told.
        changes = rule.sets or (name in self._results and not self._is_whole)
        text = rule.label or (in_words(keys[-1]).capitalize() if changes else "")
        label = self._scope.label(text, (*keys, "label")) if text else None
        return Work(name, value, keys=keys, label=label), _kind_of(value)

    def _throw(self, rule: StepRule, keys: rb.Keys, name: str, held: rb.Local | None) -> tuple[Step | None, rb.Local]:
        scope, handful = self._scope, read_handful(self._rules, self._scope, rule, keys)
        if handful is None:
            return None, BROKEN
        face: rb.Local = handful.symbols or "whole"
        reroll = scope.compile(rule.reroll_if, "condition", (*keys, "reroll_if"), face=face)
        scores: dict[str, rb.Formula | None] = {name: None}
        kind = face
        if isinstance(rule.score, dict):
            kind = dict.fromkeys(rule.score, "whole")
            places = {key: (*keys, "score", key) for key in rule.score}
            scores = {
                f"{name}.{key}": scope.compile(rule.score[key], "whole", places[key], face=face) for key in places
            }
        elif rule.score:
            score = scope.compile(rule.score, "value", (*keys, "score"), face=face)
            if score and score.kind != "flag" and (rule.times or held == "whole"):
                score = scope.compile(rule.score, "whole", (*keys, "score"), face=face)
            scores, kind = {name: score}, _kind_of(score) if score else BROKEN
        elif handful.symbols and rule.times:
            self._rules.complain(
                keys, f"adds up symbols: say what each is worth, as in score = \"face == '{handful.symbols[0]}'\""
            )
            return None, BROKEN
        if rule.score and None in scores.values():
            return None, BROKEN
        if self._is_whole and keys[1] in ("roll", "damage") and not handful.symbols:
            scores[ROLLED + handful.label.text] = None
        # Dice that turn out to be a plain number are told only under a label, and not on each pass of a loop.
        label = handful.label if rule.label and len(keys) == 3 else None
        return Throw(handful, reroll, scores, keys=keys, label=label), kind


def _kind_of(formula: rb.Formula) -> rb.Local:
    """A condition counts 1 or 0, so a later step may add to it."""
    return "whole" if formula.kind == "flag" else formula.gives


def _kind_in_words(kind: rb.Local) -> str:
    if isinstance(kind, Mapping):
        return "a table of scores"
    if is_text(kind):
        return "a name"
    words = {"whole": "a whole number", "number": "a number that may not be whole", "dice": "dice"}
    return words.get(str(kind), f"a {kind}")
