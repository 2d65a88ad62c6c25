"""Ready-made rules, each fitted to the game and the shot at hand."""

from collections.abc import Callable, Collection, Mapping
from itertools import count
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_workbench.answers.edits import sound_rules
from rangeband_workbench.answers.natural import natural_roll
from rangeband_workbench.editing import lines_of, with_lines, with_tables
from rangeband_workbench.question import Question, Reply


class Rule(NamedTuple):
    """`tables` are added to the house rule, by their keys, under the `comment`."""

    comment: str
    tables: Mapping[rb.Keys, dict[str, Any]]


def _critical(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> Rule:
    name = _free("critical", _names(rules))
    natural = natural_roll(rules, inputs, f"{name}_die")
    step = ("steps", "damage", name)
    if "damage" in rules.measures:
        doubled = {"label": "Critical hit", "when": natural.best, "sets": "damage", "value": "2 * damage"}
        return Rule(f"A critical: {natural.best_words} doubles the damage.", {**natural.tables, step: doubled})
    counted = {("measures", name): {"label": "Criticals"}, step: {"value": natural.best}}
    return Rule(f"A critical: a hit with {natural.best_words} is counted as one.", {**natural.tables, **counted})


def _jam(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> Rule:
    name = _free("jams", _names(rules))
    natural = natural_roll(rules, inputs, f"{name}_die")
    tables = {
        **natural.tables,
        ("measures", name): {"label": "Jams"},
        ("steps", "roll", name): {"value": natural.worst},
    }
    tables["steps", "roll", f"{name}_miss"] = {"label": "Jammed", "when": name, "sets": "hit", "value": "false"}
    for measure in rules.data.get("steps", {}).get("roll", ()):
        if measure in rules.measures and measure != "hits":
            tables["steps", "roll", f"{name}_no_{measure}"] = {"when": name, "sets": measure, "value": "0"}
    return Rule(f"A jam: {natural.worst_words} misses, and is counted.", tables)


def _weapon(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> Rule:
    like = rb.find_name(inputs.get("weapon", ""), rules.weapons) or next(iter(rules.weapons))
    table = {"like": like}
    return Rule(
        f"A new weapon. It is like the {like}, but for the values that you change.",
        {("weapons", _free(f"my-{like}", rules.weapons)): table},
    )


def _modifier(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> Rule:
    name = _free("fog", _names(rules))
    main = next(iter(rules.subjects.values()))
    low_is_better = main.low_is_better(rules) if callable(main.low_is_better) else main.low_is_better
    modifier = {"label": "Fog", "only_if": name, "value": 1 if low_is_better else -1}
    box = {"type": "flag", "help": "Fog between the two."}
    return Rule("A box to tick in the shot, and what it costs.", {("inputs", name): box, ("modifiers", name): modifier})


def _refusal(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> Rule:
    name = _free("pinned", _names(rules))
    box = {"type": "flag", "of": "shooter", "help": "The shooter is pinned down."}
    refusal = {"when": name, "reason": "A pinned shooter cannot fire."}
    return Rule("A box to tick in the shot, which forbids it.", {("inputs", name): box, ("refusals", name): refusal})


_RULES: dict[str, Callable[[rb.Ruleset, Mapping[str, Any]], Rule]] = {
    "A critical hit": _critical,
    "A jam": _jam,
    "A new weapon": _weapon,
    "A modifier": _modifier,
    "A forbidden shot": _refusal,
}
_EXAMPLE = "This shot as an example"


def recipes_for(rules: rb.Ruleset) -> list[str]:
    needs: dict[object, object] = {_weapon: rules.weapons, _modifier: rules.subjects}
    return [*(name for name, make in _RULES.items() if needs.get(make, True)), _EXAMPLE]


def add_recipe(question: Question, recipe: str = "") -> Reply:
    """The house rule with one more rule at its end."""
    rules = sound_rules(question)
    if recipe not in recipes_for(rules):
        raise rb.InputError(rb.unknown("rule", recipe, recipes_for(rules)))
    inputs = question.typed_for(rules)
    if recipe == _EXAMPLE:
        return {"text": _with_example(question.house, rules, inputs)}
    rule = _RULES[recipe](rules, inputs)
    return {"text": with_tables(question.house, rule.tables, rule.comment)}


def _with_example(text: str, rules: rb.Ruleset, inputs: Mapping[str, Any]) -> str:
    try:
        expect: dict[str, Any] = {"hits": rb.fraction_text(rules.odds(inputs).means["hits"])}
    except rb.Refusal as refusal:
        expect = {"refused": refusal.rule}
    name = _free("Example", [example.name for example in rules.examples])
    lines = lines_of({"name": name, "inputs": inputs, "expect": expect})
    return with_lines(text, ["[[examples]]", *lines], "What this shot gives now. You are told if an edit changes it.")


def _names(rules: rb.Ruleset) -> set[str]:
    steps = (name for table in rules.data.get("steps", {}).values() for name in table)
    return {*rules.inputs, *rules.measures, *rules.data.get("modifiers", ()), *rules.data.get("refusals", ()), *steps}


def _free(name: str, taken: Collection[str]) -> str:
    candidates = (f"{name}{number}" if number > 1 else name for number in count(1))
    return next(each for each in candidates if rb.find_name(each, taken) is None)
