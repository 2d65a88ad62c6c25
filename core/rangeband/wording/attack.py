"""A rolled action, for a person at the table."""

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from rangeband.dice.throws import Note, Roll
from rangeband.engine.resolution import Resolution
from rangeband.reports.blocks import Block, Rolls, Stage, StandIns, Table, Text, Thrown
from rangeband.reports.report import Report, report
from rangeband.wording.working import left_out, working

_ATTACKS_SHOWN = 20
_SHOWN_OF_MANY = 8
_THROWS_APART = 3


@report.register
def _attack(resolution: Resolution, everything: bool = False) -> Report:
    return working(resolution.prepared, everything) + dice_report(resolution, everything)


def dice_report(resolution: Resolution, everything: bool = False) -> Report:
    """The dice and the result, without the working."""
    measures = resolution.prepared.rules.measures
    totals = [
        f"{measures[name].label} {value:,}" for name, value in resolution.measures.items() if value or name == "hits"
    ]
    result: list[Block] = [Text(", ".join(totals), "Result", "result"), StandIns(resolution.prepared.stand_ins)]
    if resolution.seed is not None:
        result.append(Text(f"Repeat it with --seed {resolution.seed}", role="seed"))
    return Report(_dice(resolution, everything), _targets(resolution), result)


def _dice(resolution: Resolution, everything: bool) -> Iterator[Block]:
    attacks = resolution.attacks
    shown = len(attacks) if everything or len(attacks) <= _ATTACKS_SHOWN else _SHOWN_OF_MANY
    stages = _stages_of_one(resolution) if len(attacks) == 1 else _stages_of_many(resolution, shown)
    if told := [stage for stage in stages if stage.rolls or stage.note]:
        yield Rolls(told)
    if rest := attacks[shown:]:
        hits = sum(attack.hit for attack in rest)
        yield left_out(f"{len(rest):,} more attacks: {hits:,} hit, {len(rest) - hits:,} did not")


def _stages_of_one(resolution: Resolution) -> Iterator[Stage]:
    hit = resolution.attacks[0].hit
    for step in resolution.steps:
        rolls = _lines(step.lines)
        if step.hook == "roll":
            yield Stage(rolls, step.note or ("hit" if hit else "miss"), hit)
        else:
            yield Stage(rolls, step.note)


def _stages_of_many(resolution: Resolution, shown: int) -> Iterator[Stage]:
    """One stage for each attack, among the rolls that belong to no one attack."""
    named = len(resolution.prepared.targets) > 1
    done = 0
    for index, steps in groupby(resolution.steps, lambda step: step.attack):
        if index is None:
            told = [step for step in steps if step.hook != "shared_roll" or done < shown]
            yield from (Stage(_lines(step.lines), step.note) for step in told)
            continue
        done = index + 1
        if index < shown:
            each = resolution.attacks[index]
            lines = [line for step in steps for line in _lines(step.lines)]
            target = each.attack.target if named else None
            yield Stage(lines, each.note, each.hit, done, target or "")


def _lines(lines: Iterable[Roll | Note]) -> list[Thrown]:
    """A note that follows a roll with the same label says what that roll came to."""
    made: list[Thrown] = []
    for line in lines:
        if isinstance(line, Roll):
            made.append(_thrown(line))
        elif made and made[-1].label.startswith(line.label) and made[-1].dice and not made[-1].source:
            _gather_throws(made)
            shown = f"{made[-1].shown}, {line.text}" if line.text else made[-1].shown
            made[-1] = made[-1]._replace(shown=shown, source=line.source)
        else:
            made.append(Thrown(line.label, "", line.text, source=line.source))
    return made


def _gather_throws(made: list[Thrown]) -> None:
    """Many equal throws at the end become one line of their totals."""
    last = made[-1]
    alike = list(takewhile(lambda each: each[:2] == last[:2] and not each.source, reversed(made)))[::-1]
    if len(alike) > _THROWS_APART:
        totals = " ".join(each.shown.rpartition("= ")[2] for each in alike)
        faces = [face for each in alike for face in each.faces]
        made[-len(alike) :] = [Thrown(last.label, f"{last.dice} x {len(alike)}", totals, faces)]


def _thrown(roll: Roll) -> Thrown:
    shown = " ".join(map(str, roll.faces))
    if roll.total is not None and roll.faces != (roll.total,):
        shown = f"{shown} = {roll.total}" if shown else str(roll.total)
    return Thrown(roll.label, roll.dice, shown, roll.faces)


def _targets(resolution: Resolution) -> Iterator[Block]:
    if len(targets := resolution.targets) > 1:
        measures = resolution.prepared.rules.measures
        labels = [measures[name].label for name in next(iter(targets.values()))]
        rows = [[target, *(f"{value:,}" for value in each.values())] for target, each in targets.items()]
        yield Table(["Target", *labels], rows)
