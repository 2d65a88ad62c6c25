"""Errors as the page shows them: beside the input, or on the line, that they are about."""

from typing import Any

import attrs

import rangeband as rb
from rangeband_workbench.shelf import HOUSE

_SHOWN = 30


def failure(error: rb.RangebandError) -> dict[str, Any]:
    """`about` is the input at fault, if one is."""
    if isinstance(error, rb.Refusal):
        return rb.as_json(error) | {"about": error.about}
    return {
        "error": "\n".join(map(str, error.problems[:_SHOWN])) or str(error),
        "about": error.about,
        "in_house": any(problem.file == HOUSE for problem in error.problems),
        "plugin_fault": isinstance(error, rb.PluginError),
    }


def mistakes(error: rb.RangebandError, text: str, name: str) -> list[dict[str, Any]]:
    """Each mistake in `text`, the file called `name`, with its line where that can be told."""
    found: list[dict[str, Any]] = []
    for problem in error.problems[:_SHOWN] or [rb.Problem("", (), str(error))]:
        if problem.file == name:
            line = problem.line or rb.line_of(text, problem.keys)
            message = str(attrs.evolve(problem, file=""))
            found.append({"line": line, "keys": problem.keys, "message": message, "reason": problem.message})
        else:
            found.append({"line": None, "keys": (), "message": str(problem)})
    return sorted(found, key=lambda each: each["line"] or 0)
