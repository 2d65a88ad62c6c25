"""What each input does to the sums, found by working the shot with it and without."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import rangeband as rb
from rangeband_cards.parts import Cell, Grid
from rangeband_cards.samples import WEAPONS_TRIED, own_inputs, samples
from rangeband_cards.shots import Reading, Shots
from rangeband_cards.spans import Span, merged, span_text
from rangeband_cards.words import name_in_words

_STEPS = (1, 2, 3, 9)

Change = tuple[tuple[str, int], ...]  # Each subject that moves, and how far.


def effects_grid(weapons: Sequence[Shots]) -> Grid:
    """A row for each input that moves a sum, worked for the first weapon of which it does."""
    rules, rows = weapons[0].rules, []
    for name in own_inputs(rules):
        spec = rules.inputs[name]
        # The first weapon is tried at every range, and the others at their nearest.
        tried = [*weapons[0].readings, *(one for each in weapons[1:WEAPONS_TRIED] for one in each.readings[:1])]
        if shots := next((reading.shots for reading in tried if _matters(reading, name)), None):
            effect = _effect(shots, name)
            weapon = "" if shots is weapons[0] else f"With the {shots.inputs['weapon']}. "
            rows.append([Cell(name_in_words(name), spec.help), effect._replace(text=weapon + effect.text)])
    named = weapons[0].inputs.get("weapon")
    note = f"Worked for the {named}, unless another weapon is named." if named else ""
    return Grid(["Modifier", "Effect"], rows, note)


def _matters(reading: Reading, name: str) -> bool:
    changed = (reading.shots.given(**{name: value}) for value in samples(reading.shots, name, (_STEPS[0], _STEPS[-1])))
    return any(_change(reading, shots.at(reading.distance)) for shots in changed)


def _effect(shots: Shots, name: str) -> Cell:
    rules = shots.rules
    found: dict[Any, list[tuple[Span, Change]]] = {}
    for value in samples(shots, name, _STEPS):
        changes = merged([shots, shots.given(**{name: value})], lambda span: _change(*span.readings))
        changes = [(span, change) for span, change in changes if change is not None]
        if any(change for _, change in changes):
            found[value] = changes
    lines = (line for changes in found.values() for span, _ in changes for line in _lines_changed(*span.readings))
    stand_ins = rules.stand_ins(keys for line in lines for keys in line.uses)
    subjects = dict.fromkeys(subject for changes in found.values() for _, change in changes for subject, _ in change)
    label = rules.subjects[next(iter(subjects))].label if len(subjects) == 1 else ""
    text = "; ".join(_by_value(shots, name, found, named=not label))
    return Cell(f"{label}: {text}" if label else text, stand_ins=stand_ins)


def _by_value(shots: Shots, name: str, found: dict[Any, list[tuple[Span, Change]]], named: bool) -> Iterator[str]:
    rules, now = shots.rules, shots.value(name)
    numeric = all(type(value) is int for value in found)
    if numeric and len(found) == len(_STEPS):
        rates = {
            tuple((subject, Fraction(step, abs(value - now))) for subject, step in change)
            for value, changes in found.items()
            for _, change in changes
        }
        if len(rates) == 1:
            yield f"{_by_distance(rules, next(iter(found.values())), named)} for each"
            return
    texts = {value: _by_distance(rules, changes, named) for value, changes in found.items()}
    for value, text in texts.items():
        if not numeric:
            yield text if value is True else f"{rules.inputs.text('', value)} gives {text}"
            continue
        later = [each for other, each in texts.items() if abs(other - now) > abs(value - now)]
        stops = bool(later) and set(later) == {text}
        yield f"{value} or beyond gives {text}" if stops else f"{value} gives {text}"
        if stops or len(found[value]) > 1:  # Every value at every range would fill the sheet.
            return


def _by_distance(rules: rb.Ruleset, changes: Sequence[tuple[Span, Change]], named: bool) -> str:
    def said(change: Change) -> str:
        steps = (f"{step:+} to {rules.subjects[name].label.lower()}" if named else f"{step:+}" for name, step in change)
        return " and ".join(steps)

    if len({change for _, change in changes}) == 1:
        return said(changes[0][1])
    return ", ".join(f"{said(change)} ({span_text(span)})" for span, change in changes if change)


def _change(before: Reading | None, after: Reading | None) -> Change | None:
    """`None` where either is refused."""
    if before is None or after is None:
        return None
    steps = Counter[str]()
    for reading, sign in ((after, 1), (before, -1)):
        for line in _lines(reading):
            steps[line.subject] += sign * line.value
    return tuple((subject, step) for subject, step in steps.items() if step)


def _lines(reading: Reading | None) -> list[rb.Modifier]:
    """The band's own line and a unit's base numbers are left out, since its card has those."""
    lines = reading.attack.modifiers if reading else ()
    return [line for line in lines if line.applied and line.id != "range" and line.phase != "base"]


def _lines_changed(before: Reading | None, after: Reading | None) -> list[rb.Modifier]:
    return [line for line in _lines(after) if line not in _lines(before)]
