# mypy: disable-error-code="empty-body"
"""The hooks by which a plugin adds to the cards. docs/cards.md shows them in use."""

from collections.abc import Iterable
from typing import Any

import rangeband as rb
from rangeband_cards.columns import Row
from rangeband_cards.parts import Part
from rangeband_cards.shots import Shots


@rb.hookspec(firstresult=True)
def cards_rows(rules: rb.Ruleset, shots: Shots, copies: int) -> Iterable[Row] | None:
    """Give the rows of a weapon's range table, in place of those that any game gets. A wrapper may add to them."""


@rb.hookspec
def cards_weapon(rules: rb.Ruleset, shots: Shots, copies: int) -> Iterable[Part] | None:
    """Add grids, notes or boxes under that table. Every plugin's answer counts."""


@rb.hookspec
def cards_unit(rules: rb.Ruleset, shots: Shots) -> Iterable[Part] | None:
    """Add to the head of a card. Here `shots` are fired at the unit. Every plugin's answer counts."""


@rb.hookspec
def cards_reference(rules: rb.Ruleset, shots: Shots) -> Iterable[Part] | None:
    """Add to the reference sheet. Every plugin's answer counts."""


def checked(hook: str, answer: Any) -> tuple[Any, ...]:
    wanted, words = (Row, "Row") if hook == "cards_rows" else (Part, "Grid, Boxes or Cell")
    parts = tuple(answer)
    for part in parts:
        if not isinstance(part, wanted):
            raise TypeError(f"expected each to be a {words}, got {type(part).__name__}")
    return parts
