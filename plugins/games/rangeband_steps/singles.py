"""Reading the steps that set one name: a formula, or a roll."""

import keyword
from collections.abc import Mapping

import rangeband as rb
from rangeband_steps.handfuls import read_handful
from rangeband_steps.scope import BROKEN, Scope, flat, is_text, nothing
from rangeband_steps.steps import FACE, ROLLED, Step, Throw, Work, constant
from rangeband_steps.tables import StepRule, in_words

_TAKEN = (FACE, "totals", "band", "true", "false")

_Read = tuple[Work | Throw, rb.Local] | None  # A step with the kind of value that it gives, unless it has a mistake.


def read_single(scope: Scope, rule: StepRule, keys: rb.Keys) -> list[Step]:
    """The step, after any that give its name a value in case it does not run."""
    name = _target(scope, rule, keys)
    if is_result := name in scope.results:
        scope.kinds[name] = "whole"
    held = scope.kinds.get(name)
    when = scope.compile(rule.when, "condition", (*keys, "when"))
    found = _throw(scope, rule, keys, name) if rule.roll else _work(scope, rule, keys, name)
    if found is None or (held and not _agrees(scope, held, found[1], keys)):
        scope.kinds[name] = held or BROKEN
        scope.is_sound = False
        return []
    step, kind = found
    if isinstance(held, tuple):
        kind = tuple(dict.fromkeys((*held, *kind))) if isinstance(kind, tuple) else "text"
    scope.kinds[name] = kind if is_text(kind) else held or kind
    steps: list[Step] = []
    if not held and (when or not rule.enabled):
        steps += [constant(key, nothing(kind)) for key in flat(name, kind)]
    if not rule.enabled:
        return steps
    scope.changed.add(name)
    if not rule.sets:
        scope.named.add(name)
    if rule.value and not rule.label and not is_result:
        scope.unread[name] = keys
    return [*steps, step._replace(keys=keys, when=when)]


def check_name(scope: Scope, keys: rb.Keys) -> None:
    name = keys[-1]
    if rb.find_name(name, [*scope.rules.inputs, *scope.rules.values]):
        scope.complain(keys, "has the name of an input. Give the step another, and use sets for a measure.")
    elif rb.find_name(name, _TAKEN) or keyword.iskeyword(name) or name in scope.formulas:
        scope.complain(keys, "has a name that formulas use for something else: give it another")
    elif not name.replace("-", "_").replace(" ", "_").isidentifier():
        scope.complain(keys, "has a name that no formula could spell: use letters, digits and _")


def _target(scope: Scope, rule: StepRule, keys: rb.Keys) -> str:
    """The name that the step sets, as it was first spelt."""
    known = [*scope.results, *(name for name in scope.kinds if name not in _TAKEN)]
    name = rb.find_name(rule.sets or keys[-1], known)
    if not rule.sets:
        check_name(scope, keys)
    elif name is None:
        scope.complain((*keys, "sets"), rb.unknown("earlier name or measure", rule.sets, known))
    if name == "hit" and keys[1] == "damage":
        scope.complain(keys, "comes too late to set hit: that is for steps.roll")
    return name or rule.sets or keys[-1]


def _agrees(scope: Scope, held: rb.Local, kind: rb.Local, keys: rb.Keys) -> bool:
    if held in (kind, BROKEN) or (held, kind) == ("number", "whole") or (is_text(held) and is_text(kind)):
        return True
    scope.complain(keys, f"gives {_kind_in_words(kind)}, where the name holds {_kind_in_words(held)}")
    return False


def _work(scope: Scope, rule: StepRule, keys: rb.Keys, name: str) -> _Read:
    value = scope.compile(rule.value, "whole" if scope.kinds.get(name) == "whole" else "value", (*keys, "value"))
    if value is None:
        return None
    # A step that changes what the game or another step gave is always told.
    changes = rule.sets or (name in scope.results and not scope.is_whole)
    text = rule.label or (in_words(keys[-1]).capitalize() if changes else "")
    return Work(name, value, label=scope.label(text, keys) if text else None), _kind_of(value)


def _throw(scope: Scope, rule: StepRule, keys: rb.Keys, name: str) -> _Read:
    handful = read_handful(scope, rule, keys)
    if handful is None:
        return None
    face: rb.Local = handful.symbols or "whole"
    reroll = scope.compile(rule.reroll_if, "condition", (*keys, "reroll_if"), face=face)
    scores: dict[str, rb.Formula | None] = {}
    kind = face
    if isinstance(rule.score, dict) and rule.score:
        kind = dict.fromkeys(rule.score, "whole")
        for key, text in rule.score.items():
            scores[f"{name}.{key}"] = scope.compile(text, "whole", (*keys, "score", key), face=face)
    elif isinstance(rule.score, str) and rule.score:
        score = scope.compile(rule.score, "value", (*keys, "score"), face=face)
        if score and _kind_of(score) != "whole" and (rule.times or scope.kinds.get(name) == "whole"):
            score = scope.compile(rule.score, "whole", (*keys, "score"), face=face)
        scores[name], kind = score, _kind_of(score) if score else BROKEN
    elif handful.symbols and rule.times:
        example = f"score = \"face == '{handful.symbols[0]}'\""
        scope.complain(keys, f"adds up symbols: say what each is worth, as in {example}")
        return None
    if None in scores.values():
        return None
    scores = scores or {name: None}
    if scope.is_whole and keys[1] in ("roll", "damage") and not handful.symbols:
        scores[ROLLED + handful.label.text] = None
        scope.thrown[handful.label.text] = None
    # Dice that turn out to be a plain number are told only under a label, and not on each pass of a loop.
    label = handful.label if rule.label and len(keys) == 3 else None
    return Throw(handful, reroll, tuple(scores.items()), label=label), kind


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
