"""A scene's map: the pieces from the shot's inputs, and the shapes from the game's hooks, in base units."""

from collections.abc import Mapping
from typing import Any

import attrs

import rangeband as rb
from rangeband_maps.shapes import Area, Circle, Line, Spared, Spot, TableTop, spot, spots

_NEEDED = ("at", "figures")
_PIECES = (*_NEEDED, "walls", "spray", "target")


@attrs.frozen
class Map:
    """One shot on the table top. Each figure is in `prepared.targets` or else in `spared`, with the reason."""

    table_top: TableTop
    firer: Spot
    figures: Mapping[str, Spot]
    walls: tuple[tuple[Spot, ...], ...]
    areas: tuple[Area, ...]
    circles: tuple[Circle, ...]
    lines: tuple[Line, ...]
    spared: Mapping[str, str]


def table_top(rules: rb.Ruleset) -> TableTop | None:
    """How the ruleset's scenes are drawn, or `None` if it has none."""
    if not all(name in rules.inputs for name in _NEEDED):
        return None
    found: TableTop | None = rules.hooks("map").map_table_top(rules=rules)
    return found


def scene_inputs(rules: rb.Ruleset) -> tuple[str, ...]:
    """The ruleset's inputs that are set on the map, and not in a form."""
    return tuple(name for name in _PIECES if name in rules.inputs)


def map_of(prepared: rb.Prepared) -> Map | None:
    """The map of a shot, or `None` if it is not part of a scene."""
    rules, inputs = prepared.rules, prepared.inputs
    if inputs.get("figures") is None and inputs.get("spray") is None:
        return None
    if (top := table_top(rules)) is None:
        return None
    answers = rules.hooks("map").map_shapes(rules=rules, prepared=prepared)
    shapes = [shape for answer in reversed(answers) for shape in answer]
    figures = {figure.name: spot(figure.at) for figure in inputs["figures"] or ()}
    reasons = {shape.name: shape.reason for shape in shapes if isinstance(shape, Spared)}
    reasons |= {name: "not fired at" for name in figures if name not in reasons}
    return Map(
        table_top=top,
        firer=spot(inputs["at"]),
        figures=figures,
        walls=tuple(map(spots, inputs.get("walls") or ())),
        areas=tuple(shape for shape in shapes if isinstance(shape, Area)),
        circles=tuple(shape for shape in shapes if isinstance(shape, Circle)),
        lines=tuple(shape for shape in shapes if isinstance(shape, Line)),
        spared={name: why for name, why in reasons.items() if name in figures and name not in prepared.targets},
    )


def scene_data(value: Any) -> Any:
    """A scene input's exact value as plain lists, tables and numbers, for JSON or TOML. Defaults are left out."""
    if attrs.has(type(value)):
        given = [field.name for field in attrs.fields(type(value)) if getattr(value, field.name) != field.default]
        return {name: scene_data(getattr(value, name)) for name in given}
    if isinstance(value, tuple):
        return [scene_data(each) for each in value]
    return value if isinstance(value, str | int) else float(value)
