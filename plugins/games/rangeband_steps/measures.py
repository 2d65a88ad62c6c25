"""The steps that carry measures into a table and out of it. `None` is a measure that nothing has reported."""

from collections.abc import Collection, Mapping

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
    if len(reported) == 1:
        return reported[0]
    return _COMBINE[measure.combine](reported) if reported else None  # type: ignore[operator]


def gathered(name: str, measure: rb.Measure, *sources: str) -> Work:
    return Work(name, Derived(lambda names: combined(measure, *map(names.get, sources)), sources))


def taken_in(name: str, source: str) -> Work:
    return Work(name, Derived(lambda names: names[source] or 0, (source,)))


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
            steps.append(Work(result, Derived(lambda names: max(0, names["hits"]), (name,))))
        elif name in named or measure.combine == "sum":
            steps.append(copied(result, name))
        else:
            steps.append(_if_reported(result, name, result_of(before, name)))
    return steps


def _if_reported(result: str, name: str, before: str) -> Work:
    """A step that only `sets` a minimum or maximum may not have run."""
    return Work(result, Derived(lambda names: names[name] or (None if names[before] is None else 0), (name, before)))
