"""The referee's working: each attack's band, and its sum line by line."""

from collections.abc import Sequence

from rangeband.engine.prepared import Prepared, PreparedAttack
from rangeband.model import Modifier
from rangeband.names import listed
from rangeband.reports.blocks import Block, Line, Rolls, Stage, Sum, Text, Thrown, Total
from rangeband.reports.report import Report, report
from rangeband.units import NO_LIMIT

_SUMS_SHOWN = 10
_NOTES_SHOWN = 30


@report.register
def working(prepared: Prepared, everything: bool = False) -> Report:
    """Equal attacks are explained once."""
    groups = prepared.alike[: None if everything else _SUMS_SHOWN]
    worked = [Thrown(note.label, "", note.text, source=note.source) for note in prepared.worked]
    sections: list[list[Block]] = [[Rolls([Stage(worked, "")])]] if worked else []
    told: set[tuple[str, bool]] = set()
    for indices in groups:
        attack = prepared.attacks[indices[0]]
        rules_here = {(line.id, line.applied) for line in attack.modifiers}
        brief = not everything and rules_here <= told
        void = [_void_line(line) for line in attack.modifiers if not line.applied]
        sections.append([Sum(_heading(prepared, indices), _totals(prepared, attack), void, attack.summary, brief)])
        told |= rules_here
    if hidden := len(prepared.attacks) - sum(map(len, groups)):
        sections.append([left_out(f"{hidden:,} more attacks")])
    notes: list[Block] = [Text(note, role="note") for note in prepared.notes[: None if everything else _NOTES_SHOWN]]
    if hidden := len(prepared.notes) - len(notes):
        notes.append(left_out(f"{hidden:,} more notes"))
    return Report(*sections, notes)


def left_out(what: str) -> Text:
    return Text(f"... and {what}.", role="more")


def _heading(prepared: Prepared, indices: Sequence[int]) -> str:
    """Such as "Attacks 1-3: rifle at Joe, 20 m (band short, up to 30 m)", with whatever parts the game has."""
    units = prepared.rules.units
    attacks = [prepared.attacks[index] for index in indices]
    first = attacks[0]
    distances = [attack.distance for attack in attacks if attack.distance is not None]
    where = " to ".join(dict.fromkeys(units.text(end(distances)) for end in (min, max))) if distances else ""
    targets = listed(dict.fromkeys(attack.target for attack in attacks if attack.target))
    heading = first.weapon or prepared.rules.title
    if at := ", ".join(filter(None, (targets, where))):
        heading += f" at {at}"
    if first.band:
        limit = "" if first.band.limit == NO_LIMIT else f", up to {units.text(first.band.limit)}"
        heading += f" (band {first.band.name}{limit})"
    if len(prepared.attacks) == 1:
        return heading
    return f"{'Attacks' if len(indices) > 1 else 'Attack'} {_spans([index + 1 for index in indices])}: {heading}"


def _spans(numbers: Sequence[int]) -> str:
    """`1-3, 7`, shortened if there are many."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    texts = [str(first) if first == last else f"{first}-{last}" for first, last in runs]
    return ", ".join(texts) if len(texts) <= 4 else f"{', '.join(texts[:3])} ... ({len(numbers)} in all)"


def _totals(prepared: Prepared, attack: PreparedAttack) -> list[Total]:
    totals = []
    for name, subject in prepared.rules.subjects.items():
        if lines := [line for line in attack.modifiers if line.applied and line.subject == name]:
            total = signed(attack.totals[name], bare=any(line.phase == "base" for line in lines))
            totals.append(Total(subject.label, total, list(map(_line, lines))))
    return totals


def _line(line: Modifier) -> Line:
    label = f"{line.label} ({line.note})" if line.note else line.label
    return Line(signed(line.value, bare=line.phase == "base"), label, line.source, line.id)


def _void_line(line: Modifier) -> Line:
    value = signed(line.value, bare=line.phase == "base") if line.value else ""
    return Line(value, f"{line.label}: {line.note}", line.source, line.id)


def signed(value: int, bare: bool = False) -> str:
    """An adjustment has its sign, but a number that a sum starts from is `bare`."""
    return str(value) if bare or not value else f"{value:+}"
