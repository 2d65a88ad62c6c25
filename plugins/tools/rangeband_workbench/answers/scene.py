"""A scene: what its map draws, who is attacked, and the situation file that holds it."""

from collections.abc import Mapping
from typing import Any

import attrs

import rangeband as rb
import rangeband_maps as maps
from rangeband_workbench.answers.fields import as_typed, field
from rangeband_workbench.answers.odds import odds_of
from rangeband_workbench.answers.shot import ruler
from rangeband_workbench.mistakes import failure
from rangeband_workbench.question import Question, Reply, check_figures


def map_form(rules: rb.Ruleset) -> Reply | None:
    """What the page needs to draw and edit the ruleset's scenes, if it has any."""
    if (table_top := maps.table_top(rules)) is None:
        return None
    unit = rules.units.default
    pieces = maps.scene_inputs(rules)
    first = table_top.first_scene
    inputs = {name: as_typed(value) for name, value in first.items() if name not in pieces}
    return {
        "pieces": pieces,
        "first_scene": {"inputs": inputs} | _pieces(rules, {name: first[name] for name in pieces if name in first}),
        "base": table_top.base_width,
        "unit": {"name": unit, "size": float(rules.units.parse(f"1 {unit}"))},
        "figure": [field(rules, name, spec) | {"of": None} for name, spec in table_top.figure.items()],
    }


def shapes_of(found: maps.Map) -> Reply:
    """What the page's map draws under the pieces."""
    return {kind: list(map(attrs.asdict, getattr(found, kind))) for kind in ("areas", "circles", "lines")}


def scene(question: Question, estimate: bool = False) -> Reply:
    """A refused scene still has its range rings."""
    rules = _with_scenes(question.rules)
    rings = {"ruler": ruler(rules, question.typed_for(rules))}
    try:
        prepared = rules.prepare(question.inputs_for(rules))
    except (rb.InputError, rb.Refusal) as error:
        return rings | failure(error)
    if (found := maps.map_of(prepared)) is None:
        raise rb.InputError("figures: a scene needs some")
    return {
        **rings,
        "working": rb.as_json(rb.report(prepared)),
        "shapes": shapes_of(found),
        "spared": [{"name": name, "reason": reason} for name, reason in found.spared.items()],
        "attacked": list(prepared.targets),
        **odds_of(prepared, estimate),
    }


def open_scene(question: Question, text: str = "") -> Reply:
    """A situation file as a scene, and the ruleset that it belongs with."""
    data = rb.parse_toml(text, "scene")
    named = str(data.pop(rb.find_name("ruleset", data) or "ruleset", question.ruleset))
    offered = rb.find_name(named, question.shelf.rulesets)
    ruleset = offered or question.ruleset
    rules = _with_scenes(question.rules if ruleset == question.ruleset else question.shelf.find(ruleset))
    values = rules.inputs.read(data)
    if values.get("figures") is None:
        raise rb.InputError("This file has no figures, so it is not a scene.")
    pieces = _pieces(rules, data)
    check_figures(pieces)
    inputs = {name: rules.inputs.text(name, value) for name, value in values.items() if name not in pieces}
    notice = "" if offered else f"The scene names the rules {named}. It is shown under those that are chosen here."
    return {"ruleset": ruleset, "scene": {"inputs": inputs} | pieces, "notice": notice}


def save_scene(question: Question, file: str = "") -> Reply:
    """`file` is what the house rule is called when it is downloaded, if one is in force."""
    rules = _with_scenes(question.rules)
    named = {"ruleset": file or rules.name}
    return {"text": rb.toml_text(named | question.typed_for(rules) | _pieces(rules, question.scene))}


def _with_scenes(rules: rb.Ruleset) -> rb.Ruleset:
    if maps.table_top(rules) is None:
        raise rb.InputError(f"{rules.name} has no scenes.")
    return rules


def _pieces(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> dict[str, Any]:
    """The inputs that a map sets, as plain numbers in its own unit, however they were written."""
    values = rules.inputs.read(inputs)
    given = {name: maps.scene_data(values[name]) for name in maps.scene_inputs(rules) if name in values}
    pieces: dict[str, Any] = {"at": [0, 0], "figures": [], **given}
    if "target" in pieces:
        names = [figure["name"] for figure in pieces["figures"]]
        pieces["target"] = rb.find_name(pieces["target"], names) or pieces["target"]
    return pieces
