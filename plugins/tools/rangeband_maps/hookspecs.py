# mypy: disable-error-code="empty-body"
"""The hooks that give a game a map. docs/maps.md shows them in use."""

from collections.abc import Iterable
from typing import Any

import rangeband as rb
from rangeband_maps.shapes import Shape, TableTop


@rb.hookspec(firstresult=True)
def map_table_top(rules: rb.Ruleset) -> TableTop | None:
    """Say that the game has scenes, and how they are drawn and edited."""


@rb.hookspec
def map_shapes(rules: rb.Ruleset, prepared: rb.Prepared) -> Iterable[Shape] | None:
    """Give what one shot adds to the map. Every plugin's answer counts."""


def checked(hook: str, answer: Any) -> Any:
    if hook == "map_table_top":
        if not isinstance(answer, TableTop):
            raise TypeError(f"expected a TableTop, got {type(answer).__name__}")
        return answer
    shapes = tuple(answer)
    for shape in shapes:
        if not isinstance(shape, Shape):
            raise TypeError(f"expected Area, Circle, Line or Spared, got {type(shape).__name__}")
    return shapes
