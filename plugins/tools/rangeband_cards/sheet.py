"""The reference sheet: what a player needs of the rules, in words."""

from collections.abc import Iterator, Mapping
from typing import Any

import rangeband as rb
from rangeband_cards.additions import house_tables
from rangeband_cards.columns import limits, limits_grid
from rangeband_cards.effects import effects_grid
from rangeband_cards.parts import Cell, Grid, Part, value_cell
from rangeband_cards.shots import Reading, Shots
from rangeband_cards.words import in_words, name_in_words
from rangeband_conditions import conditions_of


def sheet(shots: Shots) -> Iterator[Part]:
    """`shots` are by nobody in particular."""
    rules = shots.rules
    weapons = {name: shots.given(weapon=name) for name in rules.weapons}
    first = next(iter(weapons.values()), shots)
    for parts in reversed(rules.hooks("cards").cards_reference(rules=rules, shots=first)):
        yield from parts
    yield _house_rules(rules)
    yield _conditions(rules)
    yield effects_grid(list(weapons.values()) or [shots])
    if rules.has_range:
        rows = {name: limits(each, _range_modifier) for name, each in (weapons or {"Any shot": shots}).items()}
        yield limits_grid(rules, "Up to", rows, "How far each band reaches, and its modifier.")


def _range_modifier(reading: Reading) -> str:
    return "".join(f"{line.value:+}" for line in reading.attack.modifiers if line.id == "range" and line.applied)


def _conditions(rules: rb.Ruleset) -> Grid:
    rows: list[list[Cell | str]] = []
    for name, condition in conditions_of(rules).items():
        sentences = [condition.help or f"When {in_words(condition.when)}."]
        if rules.origin("conditions", name, "when").order > rules.origin("conditions", name, "help").order:
            sentences = [f"When {in_words(condition.when)}."]  # The help was written for the rule that this replaced.
        gives = [in_words(key if to is True else f"{key} == {to}") for key, to in condition.gives.items()]
        if gives:
            sentences.append(f"Meanwhile: {', '.join(gives)}.")
        if condition.out:
            sentences.append("It is out, and cannot attack.")
        rows.append(
            [name_in_words(condition.label or name), value_cell(rules, " ".join(sentences), "conditions", name)]
        )
    return Grid(["Condition", ""], rows)


def _house_rules(rules: rb.Ruleset) -> Grid:
    """The modifiers and refusals that a user's own files touch."""
    own = house_tables(rules)
    rows: list[list[Cell | str]] = []
    for table, describe in (("modifiers", _modifier), ("refusals", _refusal)):
        for typed in dict.fromkeys(name for data in own for name in data.get(table, ())):
            if name := rb.find_name(typed, rules.data.get(table, ())):
                rule = rules.data[table][name]
                text = " ".join(describe(rules, rule)) if rule.get("enabled", True) else "Not used."
                label = rule.get("label", "")
                rows.append(
                    [name_in_words(name) if "{" in label or not label else label, value_cell(rules, text, table, name)]
                )
    return Grid(["House rule", ""], rows)


def _modifier(rules: rb.Ruleset, rule: Mapping[str, Any]) -> Iterator[str]:
    subject = rb.find_name(rule.get("subject", ""), rules.subjects) or next(iter(rules.subjects))
    value = rule.get("value", "as usual")
    amount = f"{value:+}" if isinstance(value, int) else in_words(value)
    yield f"{rules.subjects[subject].label}: {amount}"
    for key, words in (("cap", "up to"), ("when", "when"), ("only_if", "if")):
        if key in rule:
            yield f"{words} {in_words(rule[key])}"
    yield from (f"unless {in_words(condition)}" for condition in rule.get("unless", {}).values())
    if "group" in rule:
        yield f"(only one of {in_words(rule['group'])} counts)"


def _refusal(rules: rb.Ruleset, rule: Mapping[str, Any]) -> Iterator[str]:
    yield f"No shot when {in_words(rule['when'])}"
