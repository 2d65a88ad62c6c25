"""Measures among the steps' names. A minimum or maximum that nothing has reported reads as 0, but must not count."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

import rangeband as rb
from rangeband_steps.steps import Work, constant

COMBINE: dict[str, Callable[[Iterable[int]], int]] = {"sum": sum, "min": min, "max": max}


def mark(measure: str) -> str:
    """The name that holds whether a measure counts even at 0."""
    return f"(counts){measure}"


def marks(rules: rb.Rulebook, names: Collection[str]) -> list[str]:
    """The marks of those among these names that need one."""
    return [mark(name) for name, measure in rules.measures.items() if name in names and measure.combine != "sum"]


def marking(rules: rb.Rulebook, named: Collection[str]) -> list[Work]:
    """A measure counts wherever a table has a step of its name."""
    return [constant(name, True) for name in marks(rules, named)]


def reported(rules: rb.Rulebook, names: Mapping[str, Any], measures: Iterable[str]) -> dict[str, int]:
    """Those of the measures that count."""
    found = {}
    for name in measures:
        total = names.get(name, 0)
        if total or rules.measures[name].combine == "sum" or names.get(mark(name)):
            found[name] = max(0, total) if name == "hits" else total
    return found


def join(rules: rb.Rulebook, names: dict[str, Any], more: Mapping[str, int]) -> dict[str, Any]:
    """Combine some measures with those among the names, which are returned."""
    before = reported(rules, names, more)
    for name, total in more.items():
        names[name] = COMBINE[rules.measures[name].combine]((before[name], total)) if name in before else total
        names[mark(name)] = True
    return names
