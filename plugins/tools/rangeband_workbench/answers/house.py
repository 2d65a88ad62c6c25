"""A house rule looked over: its mistakes, what it adds and changes, and whether its examples hold."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any

import rangeband as rb
from rangeband_homebrew import run_examples
from rangeband_workbench.answers.stock import stock
from rangeband_workbench.mistakes import mistakes
from rangeband_workbench.question import Question, Reply
from rangeband_workbench.shelf import HOUSE, in_gallery

_CHANGES_SHOWN = 40
_NO_RULES = ("examples", "extends", "remove")


def review(question: Question, table: str = "", find: str = "", first: str = "") -> Reply:
    """With the `stock` rules as they then stand. Its `examples` may be slow, so they are a question of their own."""
    try:
        rules = question.shelf.house(question.house)
    except (rb.InputError, rb.RulesetError, rb.LimitError) as error:
        return {"mistakes": mistakes(error, question.house, HOUSE)}
    base = question.shelf.set_against(rules, question.ruleset)
    changes = _listed(base, rules, question.house) if base else [{"line": None, "message": "A whole game of its own."}]
    found = {"changes": changes, "examples": len(rules.examples), "stock": stock(rules, table, find, first)}
    return {"mistakes": [], **found}


def _listed(base: rb.Ruleset, rules: rb.Ruleset, house: str) -> list[Reply]:
    changes = list(_changes(base.data, rules.data))
    shown = [{"line": rb.line_of(house, keys), "message": text} for keys, text in changes[:_CHANGES_SHOWN]]
    shown.sort(key=lambda change: change["line"] or 0)
    if more := len(changes[_CHANGES_SHOWN:]):
        shown.append({"line": None, "message": f"And {more:,} more."})
    return shown


def _changes(old: Mapping[str, Any], new: Mapping[str, Any], path: rb.Keys = ()) -> Iterator[tuple[rb.Keys, str]]:
    for key, value in new.items():
        keys = (*path, key)
        if keys[0] in _NO_RULES:
            continue
        before = old.get(key)
        if isinstance(value, Mapping) and (isinstance(before, Mapping) or _holds_entries(keys)):
            yield from _changes(before or {}, value, keys)
        elif before is None:
            yield keys, _addition(keys, value, old)
        elif before != value:
            yield keys, f"Changes {rb.toml_key(*keys)} from {rb.toml_value(before)} to {rb.toml_value(value)}."
    for key in old:
        if key not in new and (path or key not in _NO_RULES):
            yield ("remove",), f"Removes {rb.toml_key(*path, key)}."


def _holds_entries(keys: rb.Keys) -> bool:
    return len(keys) == 1 or (len(keys) == 2 and keys[0] == "steps")


def _addition(keys: rb.Keys, value: Any, fellows: Mapping[str, Any]) -> str:
    if not isinstance(value, Mapping):
        return f"Sets {rb.toml_key(*keys)} to {rb.toml_value(value)}."
    *table, name = keys
    said = f"Adds {name} to {rb.toml_key(*table)}."
    # A weapon is often named after the one that it copies, but a rule that is nearly another's name is often a slip.
    if table != ["weapons"] and (near := get_close_matches(name, fellows, n=1)):
        said += f" {near[0]} is still there as well: to change that one, write [{rb.toml_key(*table, near[0])}]."
    return said


def examples(question: Question) -> Reply:
    """The differences between the house rule's own examples and what it now gives."""
    rules = question.shelf.house(question.house)
    try:
        differences = run_examples(rules)
    except rb.RulesetError as error:
        return {"count": len(rules.examples), "failures": mistakes(error, question.house, HOUSE)}
    numbers = {example.name: str(number) for number, example in enumerate(rules.examples, 1)}
    failures = [
        {"line": rb.line_of(question.house, ("examples", numbers[each.example], "expect")), "message": str(each)}
        for each in differences
    ]
    return {"count": len(rules.examples), "failures": failures}


def gallery_game(question: Question) -> Reply:
    """A gallery game's whole file, comments and all, to start a new game from."""
    if not in_gallery((rules := question.chosen).name):
        raise rb.InputError(f"{rules.name} is not in the gallery.")
    return {"text": rules.layers[-1].text}
