"""The tables that every ruleset may have, whatever its game. docs/rulesets.md is their reference."""

from typing import Annotated, Any, Literal

import attrs

from rangeband.model import Input, Phase
from rangeband.rules.fields import Distance, DistanceFormula, Face, FormulaText, NameIn
from rangeband.units import Unit

BandName = Annotated[str, NameIn("bands")]


@attrs.frozen(kw_only=True)
class Weapon:
    """What any weapon has. A game's own class adds to it."""

    ranges: dict[BandName, Distance] = attrs.Factory(dict)
    minimum: Distance = 0
    tags: tuple[str, ...] = ()


@attrs.frozen
class BandRule:
    """A row of the range table. `limit` is for every weapon, and `default_limit` for those that give none."""

    label: str = ""
    limit: DistanceFormula = ""
    default_limit: DistanceFormula = ""
    modifier: int = 0
    before: BandName = ""
    when: FormulaText = ""
    otherwise: str = ""


@attrs.frozen
class ModifierRule:
    """A modifier, or changes to one that a plugin gives."""

    label: str = ""
    value: FormulaText = ""
    when: FormulaText = ""
    only_if: FormulaText = ""
    unless: dict[str, FormulaText] = attrs.Factory(dict)
    cap: FormulaText = ""
    subject: Annotated[str, NameIn("subjects")] = ""
    phase: Phase | None = None
    group: str = ""
    enabled: bool = True


@attrs.frozen
class RefusalRule:
    """A shot that the rules do not allow."""

    when: FormulaText
    reason: str
    enabled: bool = True


@attrs.frozen
class Example:
    """A shot and what it should give, run by `rangeband check`."""

    name: str
    inputs: dict[str, Any]
    expect: dict[str, Any]
    dice: tuple[Face, ...] | None = None


CORE_TABLES: dict[str, Any] = {
    "units": dict[str, Unit],
    "title": str,
    "credit": str,
    "plugins": tuple[str, ...],
    "inputs": dict[str, Input],
    "bands": dict[str, BandRule],
    "modifiers": dict[str, ModifierRule],
    "groups": dict[str, Literal["best", "worst"]],
    "refusals": dict[str, RefusalRule],
    "lookups": dict[str, dict[str, Any]],
    "columns": dict[str, dict[str, Input]],
    "examples": tuple[Example, ...],
    "weapons": dict[str, Weapon],
}
OPEN_TABLES = ("weapons", "columns")  # A plugin may declare these for itself.


def core_defaults(weapons: bool, ranges: bool, subjects: bool) -> dict[str, Any]:
    """What lies under every ruleset. It asks only for what the ruleset has a use for."""
    inputs: dict[str, Any] = {}
    modifiers: dict[str, Any] = {}
    if weapons:
        inputs["weapon"] = {"type": "choice", "table": "weapons", "of": "shooter", "help": "The weapon fired."}
    if ranges:
        inputs["distance"] = {"type": "distance", "optional": True, "help": "How far away the target is."}
    if subjects:
        inputs["modifier"] = {"type": "whole", "help": "The referee's own adjustment."}
        modifiers["referee"] = {"label": "Referee's adjustment", "value": "modifier"}
    return {"inputs": inputs, "modifiers": modifiers}
