"""The rulesets to choose from, and the form that each one's inputs make."""

from contextlib import suppress
from typing import Any

import rangeband as rb
import rangeband_maps as maps
from rangeband_workbench import limits
from rangeband_workbench.answers.cards import first_roster
from rangeband_workbench.answers.columns import varies
from rangeband_workbench.answers.edits import row_tables
from rangeband_workbench.answers.fields import as_typed, field, fits_a_field
from rangeband_workbench.answers.recipes import recipes_for
from rangeband_workbench.answers.scene import map_form
from rangeband_workbench.question import Question, Reply
from rangeband_workbench.shelf import in_gallery

_FIRST_RULE = """\
## Your changes to the game. Click a value in the rules below,
## choose a rule from Add, or type here.
extends = {}
"""


def list_rulesets(question: Question) -> Reply:
    rulesets = [
        {"name": name, "title": rules.title, "scenes": _has_scenes(rules), "gallery": in_gallery(name)}
        for name, rules in question.shelf.rulesets.items()
    ]
    broken = [{"name": name, "reason": reason} for name, reason in question.shelf.broken.items()]
    return {"rulesets": rulesets, "broken": broken}


def _has_scenes(rules: rb.Ruleset) -> bool:
    try:
        return maps.table_top(rules) is not None
    except rb.PluginError:
        return False  # That ruleset's own form says so. It must not keep the others from being offered.


def form(question: Question) -> Reply:
    """Whatever is wrong with a house rule, the page needs a form to mend it in: the chosen ruleset's, not `sound`."""
    chosen = question.chosen
    has_house = bool(question.house.strip())
    if has_house and len(question.house) <= limits.TEXT:
        with suppress(rb.RangebandError):  # Every other question about this house rule says what is wrong.
            rules = question.rules
            game = question.shelf.set_against(rules, question.ruleset) or rules
            return _form(rules, question.shelf.base_of(rules) or chosen, game) | {"sound": True}
    return _form(chosen, chosen, chosen) | {"sound": not has_house}


def _form(rules: rb.Ruleset, base: rb.Ruleset, game: rb.Ruleset) -> Reply:
    """The page files `rules` under `base`, and they are a change to `game`."""
    examples = _examples(rules) or _examples(game)
    shot = examples[0]["inputs"] if examples else _plain_shot(rules)
    fields = [field(rules, name, spec) | {"varies": varies(rules, name)} for name, spec in rules.inputs.items()]
    return {
        "ruleset": base.name,
        "title": rules.title,
        "credit": rules.credit,
        "game": game.layers[0].file,  # A shot in one ruleset of a game makes sense in the others.
        "unit": rules.units.default,
        "units": rules.units.names,
        "tables": row_tables(rules),
        "has_range": rules.has_range,
        "fields": fields,
        "measures": [{"name": name, "label": measure.label} for name, measure in rules.measures.items()],
        "examples": examples,
        "first_shot": shot,
        "map": map_form(rules),
        "roster": first_roster(base, rules, shot),
        "template": _FIRST_RULE.format(rb.toml_value(base.name)),
        "recipes": recipes_for(rules),
    }


def _examples(rules: rb.Ruleset) -> list[dict[str, Any]]:
    """The ruleset's own examples, but for those that a form cannot hold."""
    found = []
    for example in rules.examples:
        if all(map(fits_a_field, example.inputs.values())) and not any("." in name for name in example.inputs):
            inputs = {rules.inputs.find(name) or name: as_typed(value) for name, value in example.inputs.items()}
            found.append({"name": example.name, "inputs": inputs})
    return found


def _plain_shot(rules: rb.Ruleset) -> dict[str, str]:
    inputs = {"weapon": next(iter(rules.weapons))} if rules.weapons else {}
    if rules.has_range:
        inputs["distance"] = f"1 {rules.units.default}"
        with suppress(rb.InputError, rb.Refusal, IndexError):
            if (limit := rules.ranges(inputs).bands[0].limit) != rb.NO_LIMIT:
                inputs["distance"] = rules.units.text(limit)
    return inputs
