"""The referee's working: each attack's band, and its sum line by line."""

from collections.abc import Iterator, Sequence

from rangeband.engine.prepared import Prepared, PreparedAttack
from rangeband.model import Modifier
from rangeband.names import listed
from rangeband.report.layout import columns, paragraphs, sourced, spans, wrap
from rangeband.rules.ruleset import Ruleset

_KINDS_SHOWN = 10
_NOTES_SHOWN = 30


def working_text(prepared: Prepared, everything: bool = False) -> str:
    """Equal attacks are explained once, and one that brings no new rule takes a line or two."""
    rules = prepared.rules
    shown = prepared.alike[: None if everything else _KINDS_SHOWN]
    blocks: list[list[str]] = []
    told: set[tuple[str, bool]] = set()
    for indices in shown:
        attack = prepared.attacks[indices[0]]
        heading = wrap(_heading(prepared, indices), hang=2)
        lines = {(line.id, line.applied) for line in attack.modifiers}
        if everything or not lines <= told:
            blocks.append([*heading, *_sum(rules, attack), *filter(None, wrap(attack.summary, "  "))])
        else:
            blocks.append([*heading, *wrap(" ".join([*_short_sums(rules, attack), attack.summary]), "  ")])
        told |= lines
    if hidden := len(prepared.attacks) - sum(map(len, shown)):
        blocks.append([f"... and {hidden:,} more attacks. --all explains every one."])
    notes = prepared.notes if everything else prepared.notes[:_NOTES_SHOWN]
    blocks.append([line for note in notes for line in wrap(note, hang=2)])
    if hidden := len(prepared.notes) - len(notes):
        blocks[-1].append(f"... and {hidden:,} more notes. --all shows every one.")
    return paragraphs(*blocks)


def _heading(prepared: Prepared, indices: Sequence[int]) -> str:
    units, attacks = prepared.rules.units, [prepared.attacks[index] for index in indices]
    first, distances = attacks[0], [attack.distance for attack in attacks]
    where = " to ".join(dict.fromkeys(units.text(end(distances)) for end in (min, max)))
    targets = listed(dict.fromkeys(attack.target for attack in attacks if attack.target))
    numbers = f"Attack{'s' * (len(indices) > 1)} {spans([index + 1 for index in indices])}: "
    return (
        f"{numbers * (len(prepared.attacks) > 1)}{first.weapon} at {targets + ', ' if targets else ''}{where} "
        f"(band {first.band.name}, up to {units.text(first.band.limit)})"
    )


def _short_sums(rules: Ruleset, attack: PreparedAttack) -> Iterator[str]:
    for subject, kind in rules.subjects.items():
        lines = (line for line in attack.modifiers if line.applied and line.value and line.subject == subject)
        if terms := ", ".join(f"{_value(line)} {line.label}" for line in lines):
            yield f"{kind.label} {attack.totals[subject]}: {terms}."


def _value(line: Modifier) -> str:
    return f"{line.value:+}" if line.value and (line.phase != "base" or line.value < 0) else str(line.value)


def _sum(rules: Ruleset, attack: PreparedAttack) -> list[str]:
    lines = []
    for subject, kind in rules.subjects.items():
        applied = [line for line in attack.modifiers if line.applied and line.subject == subject]
        for line in applied:
            label = f"{line.label} ({line.note})" if line.note else line.label
            lines += sourced(label, f"{_value(line):>7}  ", line.source)
        if applied:
            based = any(line.phase == "base" for line in applied) or not attack.totals[subject]
            lines += wrap(kind.label, f"{'= ' + format(attack.totals[subject], '' if based else '+'):>7}  ")
    void = [line for line in attack.modifiers if not line.applied]
    if void:
        lines.append("  Not applied:")
    for line in void:
        value = f"({_value(line)})" if line.value else ""
        lines += sourced(f"{line.label}: {line.note}", f"{value:>7}  ", line.source)
    return lines


def target_table(rules: Ruleset, rows: dict[str, dict[str, str]], first: Sequence[str] = ()) -> list[str]:
    """A row for each target. Its values are under the measures' names, or under the headings in `first`."""
    names = list(next(iter(rows.values())))
    heads = [name if name in first else rules.measures[name].label for name in names]
    table = [["Target", *heads], *([target, *values.values()] for target, values in rows.items())]
    return columns(table, "<" + ">" * len(names))
