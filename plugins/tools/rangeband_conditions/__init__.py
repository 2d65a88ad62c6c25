"""Conditions: what a unit's wounds do to it. This plugin is active in any ruleset that has `[conditions]`."""

import rangeband as rb
from rangeband_conditions.conditions import Conditions
from rangeband_conditions.tables import Tables

__all__ = ["Conditions", "conditions_of"]


def conditions_of(rules: rb.Ruleset) -> Conditions:
    """The ruleset's conditions, which may be none."""
    return rules.built(Conditions)


def _validate(rules: rb.Ruleset) -> tuple[()]:
    conditions_of(rules)  # Compiling them reports their mistakes.
    return ()


@rb.hookimpl
def declare() -> rb.Declaration:
    return rb.Declaration(tables=Tables, validate=_validate)
