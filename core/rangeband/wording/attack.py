"""A rolled action, for a person at the table."""

from collections.abc import Iterator

from rangeband.dice.questions import Roll
from rangeband.engine.resolution import Resolution
from rangeband.reports.blocks import Block, Rolls, Stage, StandIns, Table, Text, Thrown
from rangeband.reports.report import Report, report
from rangeband.wording.working import left_out, working

_ATTACKS_SHOWN = 20
_SHOWN_OF_MANY = 8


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
        rolls = list(map(_thrown, step.rolls))
        if step.hook == "roll":
            yield Stage(rolls, step.note or ("hit" if hit else "miss"), hit)
        else:
            yield Stage(rolls, step.note)


def _stages_of_many(resolution: Resolution, shown: int) -> Iterator[Stage]:
    """One stage for each attack, among the rolls that belong to no one attack."""
    named = len(resolution.prepared.targets) > 1
    reached = 0
    for step in resolution.steps:
        if step.attack is None and (reached < shown or step.hook == "conclude"):
            yield Stage(list(map(_thrown, step.rolls)), step.note)
        elif step.hook == "roll" and reached < shown:
            each = resolution.attacks[reached]
            reached += 1
            target = each.attack.target if named else None
            yield Stage(list(map(_thrown, each.rolls)), each.note, each.hit, reached, target or "")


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
