"""The tables of a game that is data, as they are written. docs/steps.md is their reference.

Every command waits for these classes to be made, so they have no method that is not needed.
"""

from typing import Any, Literal

import attrs

import rangeband as rb

Side = Literal["shooter", "target"]
TableName = Literal["plan", "roll", "damage", "conclude"]

AMMO_USED = "ammo_used"


@attrs.frozen(repr=False, slots=False)
class PoolRule:
    """Like dice, to be read face by face."""

    roll: rb.FormulaText
    times: rb.FormulaText = ""
    by: Side | None = None
    label: str = ""


@attrs.frozen(repr=False, slots=False)
class StepRule:
    """A formula, a roll, a repeat, some pools, or a second try."""

    value: rb.FormulaText = ""
    roll: rb.FormulaText = ""
    times: rb.FormulaText = ""
    reroll_if: rb.FormulaText = ""
    score: dict[str, rb.FormulaText] | rb.FormulaText = ""
    by: Side | None = None
    when: rb.FormulaText = ""
    sets: str = ""
    repeat: rb.FormulaText = ""
    pools: dict[str, PoolRule | rb.FormulaText] = attrs.Factory(dict)
    steps: dict[str, Any] = attrs.Factory(dict)
    again: rb.FormulaText = ""
    label: str = ""
    before: str = ""
    enabled: bool = True


Steps = dict[str, StepRule | rb.FormulaText]


def _is_step(keys: rb.Keys) -> bool:
    """`steps.roll.NAME`, or one of the `steps` inside such a step."""
    return len(keys) > 2 and len(keys) % 2 == 1 and {keys[0], *keys[3::2]} == {"steps"}


def _is_pool(keys: rb.Keys) -> bool:
    return _is_step(keys[:-2]) and keys[-2] == "pools"


SHORT_FORMS = (
    rb.ShortForm(_is_step, "value", kinds=("value", "roll"), kept=("when", "sets", "label", "before", "enabled")),
    rb.ShortForm(_is_pool, "roll"),
)


@attrs.frozen(repr=False, slots=False)
class MeasureRule:
    """A whole number that an action yields. Its attacks' values `combine` into the action's."""

    label: str = ""
    combine: Literal["sum", "min", "max"] | None = None
    per_target: bool | None = None


@attrs.frozen(repr=False, slots=False)
class SubjectRule:
    """A number that modifiers adjust. A step reads its sum as `totals.NAME`."""

    label: str = ""
    low_is_better: bool | None = None


@attrs.frozen(repr=False, slots=False)
class Tables:
    steps: dict[TableName, Steps] = attrs.Factory(dict)
    measures: dict[str, MeasureRule] = attrs.Factory(dict)
    subjects: dict[str, SubjectRule] = attrs.Factory(dict)
    dice: dict[str, tuple[Any, ...]] = attrs.Factory(dict)


def in_words(name: str) -> str:
    return name.replace("_", " ")
