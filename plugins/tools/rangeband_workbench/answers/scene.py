"""An FMA scene: what its map draws, who is attacked, and the situation file that holds it."""

import tomllib
from collections.abc import Mapping
from importlib import resources
from typing import Any

import attrs

import rangeband as rb
import rangeband_fma as fma
from rangeband_workbench import limits
from rangeband_workbench.answers.odds import target_rows, with_odds
from rangeband_workbench.answers.shot import ruler, working
from rangeband_workbench.mistakes import failure
from rangeband_workbench.question import Question
from rangeband_workbench.shelf import Shelf

SCENE_INPUTS = ("at", "figures", "walls", "spray", "target")
_FIRST_SCENE = resources.files("rangeband_workbench").joinpath("first_scene.toml").read_text("utf-8")


def has_scenes(rules: rb.Ruleset) -> bool:
    return fma in rules.plugins.values() and all(name in rules.inputs for name in SCENE_INPUTS)


def first_scene() -> dict[str, Any]:
    data = tomllib.loads(_FIRST_SCENE)
    pieces = {name: data.pop(name) for name in SCENE_INPUTS if name in data}
    return {"inputs": data, "scene": pieces}


def scene(shelf: Shelf, question: Question) -> dict[str, Any]:
    """A refused scene still has its range rings."""
    rules = _rules(shelf, question)
    inputs = question.inputs_for(rules)
    rings = ruler(rules, question.inputs_for(rules, scene=False))
    table = {"ruler": rings, "base": float(rules.tables(fma.Tables).settings.base_width)}
    try:
        _read(rules, inputs)
        prepared = rules.prepare(inputs)
    except rb.RangebandError as error:
        return table | failure(error)
    layout = fma.lay_out(rules, prepared.shot)
    if layout is None:
        raise rb.InputError("figures: a scene needs some")
    return {
        **table,
        **working(prepared),
        **with_odds(prepared, question.estimate, lambda found: {"targets": target_rows(found)}),
        "cone": layout.cone,
        "danger": [{"name": name, "reach": float(reach)} for name, reach in layout.danger.items()],
        "spared": [{"name": name, "reason": reason} for name, reason in layout.spared.items()],
    }


def open_scene(shelf: Shelf, question: Question) -> dict[str, Any]:
    """A situation file as the form's inputs and the map's pieces."""
    rules = _rules(shelf, question)
    values = _read(rules, rb.parse_toml(question.text, "scene"))
    if values.get("figures") is None:
        raise rb.InputError("This file has no figures, so it is not a scene.")
    pieces = {name: _plain(values.pop(name)) for name in SCENE_INPUTS if name in values}
    if "target" in pieces:
        pieces["target"] = rb.find_name(pieces["target"], [each["name"] for each in pieces["figures"]])
    inputs = {name: rules.inputs.text(name, value) for name, value in values.items()}
    return {"inputs": inputs, "scene": {"at": [0, 0], "walls": []} | pieces}


def save_scene(shelf: Shelf, question: Question) -> dict[str, Any]:
    rules = _rules(shelf, question)
    values = _read(rules, question.inputs_for(rules))
    pieces = {name: _plain(values[name]) for name in SCENE_INPUTS if name in values}
    return {"text": rb.toml_text(question.inputs_for(rules, scene=False) | pieces)}


def _rules(shelf: Shelf, question: Question) -> rb.Ruleset:
    rules = question.rules(shelf)
    if not has_scenes(rules):
        raise rb.InputError(f"{rules.name} has no scenes.")
    return rules


def _read(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> dict[str, Any]:
    values = rules.inputs.read(inputs)
    if len(values.get("figures", ())) > limits.FIGURES:
        raise rb.LimitError(f"figures: past the map's limit of {limits.FIGURES}. The command line allows more.")
    return values


def _plain(value: Any) -> Any:
    if isinstance(value, fma.Figure | fma.Spray):
        fields = attrs.asdict(value, recurse=False)
        return {name: _plain(each) for name, each in fields.items() if each is not None and each is not False}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return value if isinstance(value, str | int) else float(value)
