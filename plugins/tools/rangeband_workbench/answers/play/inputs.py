"""Which of a ruleset's inputs the Play view asks for in a form, and their fields."""

from collections.abc import Mapping
from typing import Any

import rangeband as rb
import rangeband_maps as maps
from rangeband_workbench.answers.fields import field
from rangeband_workbench.question import Reply


def is_measured(rules: rb.Ruleset) -> bool:
    """Whether a shot has a distance."""
    return "distance" in rules.inputs and rules.inputs["distance"].type == "distance"


def in_the_form(rules: rb.Ruleset) -> list[str]:
    """Every input but those that come from taps on the units, from the map, or from the distance's own field."""
    elsewhere = ["weapon", "target", "targets"]
    if is_measured(rules):
        elsewhere.append("distance")
    if maps.table_top(rules):
        elsewhere += maps.scene_inputs(rules)
    return [name for name in rules.inputs if name not in elsewhere]


def standing_field(rules: rb.Ruleset, name: str, standing: Mapping[str, Any]) -> Reply:
    """An input's field, with the value that the game would give it as its default."""
    found = field(rules, name, rules.inputs[name])
    if standing.get(name) is None:
        return found
    return found | {"default": rules.inputs.text(name, rules.inputs.read({name: standing[name]})[name])}
