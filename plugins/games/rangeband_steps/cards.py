"""The steps in words, for the players' reference sheet."""

from collections.abc import Iterator, Mapping

import rangeband as rb
import rangeband_cards as cards
from rangeband_steps.tables import PoolRule, StepRule, TableName, Tables, in_words

_MOST_ROWS = 100
_TITLES: dict[TableName, str] = {
    "plan": "First of all",
    "roll": "For each attack",
    "damage": "For each attack that hits",
    "conclude": "Last of all",
}


@rb.hookimpl
def cards_reference(rules: rb.Ruleset) -> Iterator[cards.Grid]:
    tables = rules.tables(Tables)
    for table, title in _TITLES.items():
        rows: list[list[cards.Cell | str]] = [
            [in_words(name).capitalize(), cards.value_cell(rules, _sentence(name, rule), "steps", table, name)]
            for name, rule in _enabled(tables.steps.get(table, {}))
        ]
        yield cards.Grid([title, ""], rows)
    yield cards.Grid(["Die", "Faces"], [[name, ", ".join(map(str, faces))] for name, faces in tables.dice.items()])
    for name, lookup in rules.data.get("lookups", {}).items():
        cells = [[key, cards.value_cell(rules, _looked_up(row), "lookups", name, key)] for key, row in lookup.items()]
        yield cards.Grid(
            [in_words(name).capitalize(), ""], cells[:_MOST_ROWS], "And more." if cells[_MOST_ROWS:] else ""
        )


@rb.hookimpl
def cards_weapon(rules: rb.Ruleset, shots: cards.Shots) -> Iterator[cards.Cell]:
    """The steps speak of the weapon's own columns, so its card gives them."""
    if name := shots.inputs.get("weapon"):
        columns = [key for key in rules.data.get("columns", {}).get("weapons", ()) if key != "ammo"]
        values = {key: getattr(rules.weapons[name], key.replace("-", "_"), None) for key in columns}
        said = [f"{in_words(key)} {rules.inputs.text('', value)}" for key, value in values.items() if value]
        if said:
            yield cards.Cell(" · ".join(said), stand_ins=rules.stand_ins(("weapons", name, key) for key in columns))


def _looked_up(row: object) -> str:
    if isinstance(row, Mapping):
        return "; ".join(f"{key} gives {_looked_up(inner)}" for key, inner in row.items())
    return str(row)


def _enabled(steps: Mapping[str, object]) -> Iterator[tuple[str, StepRule]]:
    for name, written in steps.items():
        rule = written if isinstance(written, StepRule) else _read(written)
        if rule.enabled:
            yield name, rule


def _read(written: object) -> StepRule:
    return rb.structure(written if isinstance(written, Mapping) else {"value": written}, StepRule)


def _sentence(name: str, rule: StepRule) -> str:
    text = _clauses(rule)
    label = f"{rule.label}: " if rule.label.lower() not in ("", in_words(name)) and "{" not in rule.label else ""
    text = label + text
    return f"{text[:1].upper()}{text[1:]}."


def _clauses(rule: StepRule) -> str:
    words = cards.in_words
    clauses = [f"before {words(rule.before)}"] if rule.before else []
    if rule.when:
        clauses.append(f"if {words(rule.when)}")
    if rule.again:
        clauses.append(f"if {words(rule.again)}, do the above once more")
    elif rule.steps:
        inner = "; ".join(f"{words(name)}: {_clauses(each)}" for name, each in _enabled(rule.steps))
        clauses.append(f"{_repetition(rule)}({inner})")
    else:
        result = _throw(rule) if rule.roll else words(rule.value)
        if result in ("0", "false") and not (rule.sets or rule.when):
            result = f"starts as {result}"
        clauses.append(f"{words(rule.sets)} becomes {result}" if rule.sets else result)
    return ", ".join(clauses)


def _repetition(rule: StepRule) -> str:
    if rule.pools:
        pools = [(name, pool if isinstance(pool, PoolRule) else PoolRule(pool)) for name, pool in rule.pools.items()]
        rolled = " and ".join(f"{_dice(pool.roll, pool.times)} as {cards.in_words(name)}" for name, pool in pools)
        return f"roll {rolled}, then for each face from the highest "
    return f"repeat {cards.in_words(rule.repeat)} times " if rule.repeat else ""


def _throw(rule: StepRule) -> str:
    text = f"{'the target rolls' if rule.by == 'target' else 'roll'} {_dice(rule.roll, rule.times)}"
    if rule.reroll_if:
        text += f", again once if {cards.in_words(rule.reroll_if)}"
    if isinstance(rule.score, Mapping):
        scores = (f"{cards.in_words(name)} ({cards.in_words(score)})" for name, score in rule.score.items())
        return f"{text}, and count {' and '.join(scores)}"
    return f"{text}, and count ({cards.in_words(rule.score)})" if rule.score else text


def _dice(roll: str, times: str) -> str:
    # Only what is in braces is a formula. The rest is notation, which players know.
    parts = roll.replace("}", "{").split("{")
    dice = "".join(f"({cards.in_words(part)})" if place % 2 else part for place, part in enumerate(parts))
    return f"{dice} × ({cards.in_words(times)})" if times else dice
