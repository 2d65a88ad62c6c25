"""The rulesets to choose from, and the form that each one's inputs make."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import rangeband as rb
from rangeband_homebrew import ruleset_template
from rangeband_workbench.answers.cards import first_roster
from rangeband_workbench.answers.scene import SCENE_INPUTS, first_scene, has_scenes
from rangeband_workbench.answers.tinker import varies
from rangeband_workbench.question import Question
from rangeband_workbench.shelf import Shelf


def offered(shelf: Shelf) -> dict[str, Any]:
    return {
        "rulesets": [
            {"name": name, "title": rules.title, "scenes": has_scenes(rules)} for name, rules in shelf.rulesets.items()
        ],
        "broken": [{"name": name, "reason": reason} for name, reason in shelf.broken.items()],
    }


def form(shelf: Shelf, question: Question) -> dict[str, Any]:
    """While the house rule has a mistake, the form is the chosen ruleset's and `sound` is false."""
    try:
        rules, sound = question.rules(shelf), True
    except rb.RangebandError:
        rules, sound = shelf.find(question.ruleset), False
    base = (shelf.base_of(rules) if sound and question.house.strip() else None) or shelf.find(question.ruleset)
    examples = _examples(rules) or _examples(base)
    shot = examples[0]["inputs"] if examples else _plain_shot(rules)
    return {
        "ruleset": base.name,
        "sound": sound,
        "title": rules.title,
        "credit": rules.credit,
        "game": list(rules.plugins),
        "unit": rules.units.default,
        "fields": [_field(rules, name, spec) for name, spec in rules.inputs.items()],
        "measures": [{"name": name, "label": measure.label} for name, measure in rules.measures.items()],
        "examples": examples,
        "first_shot": shot,
        "first_scene": first_scene() if has_scenes(rules) else None,
        "roster": first_roster(base, rules, shot),
        "template": ruleset_template(base),
    }


def _field(rules: rb.Ruleset, name: str, spec: rb.Input) -> dict[str, Any]:
    return {
        "name": name,
        "label": name.replace("_", " ").capitalize(),
        "help": spec.help,
        "type": spec.type,
        "of": spec.of,
        "many": spec.many,
        "required": spec.required,
        "choices": spec.choices,
        "min": spec.min,
        "max": spec.max,
        "default": rules.inputs.text(name, spec.default),
        "stand_in": rules.origin("inputs", name, "default").stand_in,
        "varies": varies(name, spec),
        "on_map": has_scenes(rules) and name in SCENE_INPUTS,
    }


def _examples(rules: rb.Ruleset) -> list[dict[str, Any]]:
    """The ruleset's own examples, but for those that a form cannot hold."""
    found = []
    for example in rules.examples:
        if all(map(_fits_a_field, example.inputs.values())) and not any("." in name for name in example.inputs):
            inputs = {rules.inputs.find(name) or name: _typed(value) for name, value in example.inputs.items()}
            found.append({"name": example.name, "inputs": inputs})
    return found


def _fits_a_field(value: object) -> bool:
    return not any(isinstance(each, Mapping | list) for each in (value if isinstance(value, list) else [value]))


def _typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(map(_typed, value)) if isinstance(value, list) else str(value)


def _plain_shot(rules: rb.Ruleset) -> dict[str, str]:
    inputs = {"weapon": next(iter(rules.weapons))}
    with suppress(rb.RangebandError, IndexError):
        inputs["distance"] = rules.units.text(rules.ranges(inputs).bands[0].limit)
    return inputs
