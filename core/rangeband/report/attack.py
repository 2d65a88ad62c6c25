"""A rolled action, for a person at the table."""

from collections import Counter

from rangeband.dice.questions import Roll
from rangeband.engine.resolution import Resolution
from rangeband.report.layout import columns, paragraphs, stand_in_lines, wrap
from rangeband.report.working import target_table, working_text

_ATTACKS_SHOWN = 20
_SHOWN_OF_MANY = 8


def attack_text(resolution: Resolution, everything: bool = False) -> str:
    return paragraphs([working_text(resolution.prepared, everything)], [outcome_text(resolution, everything)])


def outcome_text(resolution: Resolution, everything: bool = False) -> str:
    """The dice and the result, without the working."""
    prepared, targets = resolution.prepared, resolution.targets
    kinds = prepared.rules.measures
    found = [f"{kinds[name].label} {value:,}" for name, value in resolution.measures.items() if value or name == "hits"]
    rows = {target: {name: f"{value:,}" for name, value in each.items()} for target, each in targets.items()}
    seed = [] if resolution.seed is None else [f"Repeat it with --seed {resolution.seed}"]
    return paragraphs(
        _one_attack(resolution) if len(prepared.attacks) == 1 else _many_attacks(resolution, everything),
        target_table(prepared.rules, rows) if len(targets) > 1 else (),
        [*wrap(", ".join(found), "Result: "), *stand_in_lines(prepared.stand_ins), *seed],
    )


def _faces(roll: Roll) -> str:
    faces = " ".join(map(str, roll.faces))
    return faces if roll.total is None or roll.faces == (roll.total,) else f"{faces} = {roll.total}".lstrip("= ")


def _one_attack(resolution: Resolution) -> list[str]:
    rows = []
    for step in resolution.steps:
        rows += [[roll.label, roll.dice, _faces(roll)] for roll in step.rolls]
        note = step.note or ("" if step.hook != "roll" else "hit" if resolution.attacks[0].hit else "miss")
        if note and step.rolls:
            rows[-1][2] += f" -> {note}"
        elif note:
            rows.append(["", "", f"-> {note}"])
    return columns(rows, "<<<")


def _many_attacks(resolution: Resolution, everything: bool) -> list[str]:
    attacks = resolution.attacks
    shown = len(attacks) if everything or len(attacks) <= _ATTACKS_SHOWN else _SHOWN_OF_MANY
    lines: list[str] = []
    closing: list[str] = []

    def told(rolls: tuple[Roll, ...], note: str) -> str:
        dice = ", ".join(f"{roll.label} {roll.dice}: {_faces(roll)}" for roll in rolls)
        return " -> ".join(filter(None, (dice, note)))

    reached = 0
    for step in resolution.steps:
        if step.hook == "conclude":
            closing = wrap(told(step.rolls, step.note), "  ", 4) if step.rolls or step.note else []
        elif step.hook == "shared_roll" and reached < shown:
            lines += wrap(told(step.rolls, step.note), "  ", 4)
        elif step.hook == "roll" and reached < shown:
            each, reached = attacks[reached], reached + 1
            target = f"at {each.attack.target}: " if len(resolution.prepared.targets) > 1 else ""
            lines += wrap(target + told(each.rolls, each.note), f"{reached:>5}  ")
    if shown < len(attacks):
        rest = Counter("hit" if each.hit else "did not" for each in attacks[shown:])
        counts = f"{rest['hit']:,} hit, {rest['did not']:,} did not"
        lines += wrap(f"... and {len(attacks) - shown:,} more: {counts}. --all shows every die.", "  ")
    return lines + closing
