"""The rows that any game's weapon gets: all that can be told from running its shots."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import rangeband as rb
from rangeband_cards.columns import Inputs, Row
from rangeband_cards.dice import damage_cell, dice_cell
from rangeband_cards.parts import REFUSED, Cell, percent
from rangeband_cards.samples import own_inputs, samples
from rangeband_cards.shots import Reading, Shots
from rangeband_cards.words import name_in_words
from rangeband_conditions import conditions_of

_MOST_SITUATIONS = 12


@rb.hookimpl
def cards_rows(rules: rb.Ruleset, shots: Shots) -> Iterator[Row]:
    readings = shots.readings
    if against := _against(shots):
        yield Row("Against", lambda _: Cell("", against), brief=True)
    facts = {name: tuple(each.facts.get(name) for each in readings) for one in readings for name in one.facts}
    # A row of zeroes, or one that repeats another, says nothing.
    shown: set[tuple[object, ...]] = {(0,) * len(readings)}
    for name, values in facts.items():
        if values not in shown:
            label = rules.subjects[name].label if name in rules.subjects else name_in_words(name)
            yield Row(label, partial(_fact, name))
        shown.add(values)
    for name, subject in rules.subjects.items():
        if name not in facts and any(reading.attack.totals[name] for reading in readings):
            yield Row(subject.label, partial(_total, name))
    yield from found_rows(shots, {})
    yield from islice(_situations(shots, _main_measure(rules, _measures(shots))), _MOST_SITUATIONS)


def found_rows(shots: Shots, inputs: Inputs) -> Iterator[Row]:
    """Every roll that the shot makes, and all that comes of them."""
    rules, shots = shots.rules, shots.given(**inputs)
    measures = _measures(shots)
    yield Row("First roll", lambda reading: dice_cell(reading, "opening_roll", "shared_roll"), inputs, brief=True)
    yield Row("Roll", lambda reading: dice_cell(reading, "roll"), inputs, brief=True)
    yield Row("Chance to hit", lambda reading: reading.cell(percent(reading.chance())), inputs)
    if "damage" in measures and all(map(_only_a_hit_does_damage, shots.readings)):
        yield Row("Damage a hit", damage_cell, inputs, brief=True)
    else:
        yield Row("On a hit", lambda reading: dice_cell(reading, "damage"), inputs, brief=True)
    yield Row("Last of all", lambda reading: dice_cell(reading, "conclude"), inputs, brief=True)
    for name in measures:
        yield Row(f"{rules.measures[name].label}, avg", partial(_mean, name), inputs)


def attacks_row(inputs: Inputs) -> Row:
    return Row("Attacks", lambda reading: Cell(str(len(reading.prepared.attacks))), inputs, brief=True)


def _measures(shots: Shots) -> list[str]:
    names = [name for name in shots.rules.measures if name != "hits"]
    return [name for name in names if any(_varies(reading, name) for reading in shots.readings)]


def _against(shots: Shots) -> str:
    """The numbers that the target is taken to have, where the shot reads them and they are not simply none."""
    names = [name for name, spec in shots.rules.inputs.items() if spec.of == "target" and _is_read(shots, name)]
    numbers = {name: shots.value(name) for name in names if type(shots.value(name)) is int}
    return ", ".join(f"{name.replace('_', ' ')} {number}" for name, number in numbers.items() if number)


def _is_read(shots: Shots, name: str) -> bool:
    plain = [reading.means for reading in shots.readings]
    others = (shots.given(**{name: value}).readings for value in samples(shots, name, (-1, 1, 3)))
    return any([reading.means for reading in readings] != plain for readings in others)


def _situations(shots: Shots, measure: str | None) -> Iterator[Row]:
    """A row for each nearby target, and each choice of the shooter's, that changes the odds."""

    def cell(reading: Reading) -> Cell:
        mean = f"avg\N{NO-BREAK SPACE}{_mean(measure, reading).text}" if measure else ""
        return reading.cell(percent(reading.chance()), mean)

    rules, plain = shots.rules, [cell(reading)[:2] for reading in shots.readings]
    for name in own_inputs(rules):
        spec = rules.inputs[name]
        if name in shots.inputs and spec.of == "shooter":
            continue
        if spec.type in ("flag", "choice") or spec.of == "target":
            for value in samples(shots, name, (-1, 1)):
                changed = [cell(reading)[:2] for reading in shots.given(**{name: value}).readings]
                if changed and changed != plain:
                    label = name_in_words(name if value is True else f"{name} {rules.inputs.text(name, value)}")
                    yield Row(label, cell, {name: value})


def _main_measure(rules: rb.Ruleset, measures: Sequence[str]) -> str | None:
    """What puts a unit out, or else the last thing that happens to it."""
    on_the_target = [name for name in reversed(measures) if rules.measures[name].per_target]
    preferred = [*conditions_of(rules).measures, "damage", *on_the_target]
    return next((name for name in preferred if name in measures), None)


def _varies(reading: Reading, measure: str) -> bool:
    """A measure of the whole action that is always the same, such as the rounds fired, needs no mean."""
    if reading.shots.rules.measures[measure].per_target:
        return reading.means[measure] != 0
    return reading.odds.variance(measure) != 0


def _only_a_hit_does_damage(reading: Reading) -> bool:
    return not reading.alone.odds.probability("hits > 1 or (hits == 0 and damage != 0)")


def _fact(name: str, reading: Reading) -> Cell:
    fact = reading.facts.get(name)
    return REFUSED if fact is None else reading.cell(reading.shots.rules.inputs.text("", fact))


def _total(subject: str, reading: Reading) -> Cell:
    total = reading.attack.totals[subject]
    has_a_base = any(line.subject == subject and line.phase == "base" for line in reading.attack.modifiers)
    return reading.cell(total if has_a_base else f"{total:+}")


def _mean(measure: str, reading: Reading) -> Cell:
    return reading.cell(rb.decimal_text(reading.means[measure], 2))
