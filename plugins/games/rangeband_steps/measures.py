"""The steps that carry measures into a table and out of it. `None` is a measure that nothing has reported."""

from collections.abc import Collection, Mapping
from functools import partial

import rangeband as rb
from rangeband_steps.steps import Derived, Work, copied

_COMBINE = {"sum": sum, "min": min, "max": max}


def from_game(name: str) -> str:
    """Where a table is given the game's own result. No formula can spell such a name."""
    return f"(game){name}"


def result_of(table: str, name: str) -> str:
    return f"({table}){name}"


def combined(measure: rb.Measure, *values: int | None) -> int | None:
    reported = [value for value in values if value is not None]
    return _COMBINE[measure.combine](reported) if reported else None  # type: ignore[operator]


def gathered(name: str, measure: rb.Measure, *sources: str) -> Work:
    return Work(name, Derived(partial(combined, measure), sources))


def taken_in(name: str, source: str) -> Work:
    return Work(name, Derived(lambda value: value or 0, (source,)))


def given_out(
    table: str, measures: Mapping[str, rb.Measure], changed: Collection[str], named: Collection[str], before: str
) -> list[Work]:
    """What a table reports. `before` is the table whose results it began from, and `named` have steps of their own."""
    steps = []
    for name, measure in measures.items():
        result = result_of(table, name)
        if name not in changed:
            steps.append(copied(result, from_game(name)))
        elif name == "hits":
            steps.append(Work(result, Derived(partial(max, 0), (name,))))
        elif name in named or measure.combine == "sum":
            steps.append(copied(result, name))
        else:
            steps.append(Work(result, Derived(_if_reported, (name, result_of(before, name)))))
    return steps


def _if_reported(value: int, before: int | None) -> int | None:
    """A step that only `sets` a minimum or maximum may not have run."""
    return None if before is None and not value else value
