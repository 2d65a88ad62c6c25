"""What each step came to, in words."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

import rangeband as rb
from rangeband_steps.steps import ROLLED, Throw, Work
from rangeband_steps.tables import in_words


def value(rules: rb.Rulebook, step: Work, before: Any, after: Any) -> str:
    """A step that changes another name says which, and from what."""
    kind = step.value.kind if isinstance(step.value, rb.Formula) else ""
    text = rules.units.text if kind == "distance" else _text
    if step.name == "hit":
        return "hit" if after > 0 else "miss"
    if rb.find_name(step.name, step.keys[-1:]):
        return _yes_or_no(after) if kind == "flag" else text(after)
    change = f"stays {text(after)}" if before == after else f"{text(before)} becomes {text(after)}"
    return f"{in_words(step.name)} {change}"


def scores(step: Throw, found: Mapping[str, Any], times: int) -> str:
    """What the throws came to. Nothing, where the dice or the hit already say it."""
    shown = {name: each for name, each in found.items() if not name.startswith(ROLLED)}
    name, total = next(iter(shown.items()))
    score = dict(step.scores)[name]
    if "." in name:
        return values({key.partition(".")[2]: each for key, each in shown.items()})
    if score is None:
        return "" if times == 1 else f"{_text(total)} in all"
    if score.kind != "flag":
        return f"scores {_text(total)}" if isinstance(total, int) else _text(total)
    if times > 1:
        return f"{total:,} of {times:,}"
    return "" if name == "hit" else _yes_or_no(total)


def values(named: Mapping[str, Any]) -> str:
    return ", ".join(f"{in_words(name)} {_text(each)}" for name, each in named.items() if name != "hit")


def times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


def measures(rules: rb.Rulebook, totals: Mapping[str, int]) -> str:
    return ", ".join(f"{rules.measures[name].label} {total:,}" for name, total in totals.items())


def labelled(pools: Iterable[tuple[str, int, rb.Notation]]) -> dict[str, tuple[int, rb.Notation]]:
    """Pools by their labels, of which no two may be the same."""
    found: dict[str, tuple[int, rb.Notation]] = {}
    for label, count, dice in pools:
        found[f"{label} ({len(found) + 1})" if label in found else label] = count, dice
    return found


def _yes_or_no(holds: object) -> str:
    return "yes" if holds else "no"


def _text(found: Any) -> str:
    if isinstance(found, Fraction):
        return rb.decimal_text(found)
    return f"{found:,}" if isinstance(found, int) else str(found)
