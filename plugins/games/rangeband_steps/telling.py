"""Steps in words: what each came to, and what a shot's dice will be."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import rangeband as rb
from rangeband_steps.steps import ROLLED, Throw, Work
from rangeband_steps.tables import in_words


def value(rules: rb.Rulebook, step: Work, found: Any) -> str:
    """A step that changes another name says which."""
    kind = step.value.kind if isinstance(step.value, rb.Formula) else ""
    text = rules.units.text(found) if kind == "distance" else _text(found)
    if step.name == "hit":
        return "hit" if found > 0 else "miss"
    if step.name == step.keys[-1]:
        return {1: "yes", 0: "no"}[found] if kind == "flag" else text
    measure = rules.measures.get(step.name)
    return f"{measure.label if measure else in_words(step.name)} {text}"


def scores(step: Throw, found: Mapping[str, Any], times: int, notation: rb.Notation) -> str:
    """Nothing, where the dice already say it."""
    shown = {name: each for name, each in found.items() if not name.startswith(ROLLED)}
    name, total = next(iter(shown.items()))
    score = step.scores[name]
    if "." in name:
        return values({key.partition(".")[2]: each for key, each in shown.items()})
    if score is None:
        return "" if times == 1 and notation.terms and not step.reroll else _text(total)
    if times == 1 and score.kind == "flag":
        return "yes" if total else "no"
    return _text(total)


def values(named: Mapping[str, Any]) -> str:
    return ", ".join(f"{in_words(name)} {_text(each)}" for name, each in named.items() if not name.startswith("("))


def times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


def changes(rules: rb.Rulebook, after: Mapping[str, int], before: Mapping[str, int]) -> str:
    """The measures that the steps changed."""
    changed = {name: total for name, total in after.items() if total != before.get(name, 0)}
    return ", ".join(f"{rules.measures[name].label} {total:,}" for name, total in changed.items())


def labelled(pools: Iterable[tuple[str, int, rb.Notation]]) -> dict[str, tuple[int, rb.Notation]]:
    """Pools by their labels, of which no two may be the same."""
    found: dict[str, tuple[int, rb.Notation]] = {}
    for label, count, dice in pools:
        found[f"{label} ({len(found) + 1})" if label in found else label] = count, dice
    return found


def _text(found: Any) -> str:
    if isinstance(found, Fraction):
        return rb.decimal_text(found)
    return f"{found:,}" if isinstance(found, int) else str(found)
