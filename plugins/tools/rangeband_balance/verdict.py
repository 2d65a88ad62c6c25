"""What a comparison found, in words."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import rangeband as rb
from rangeband_balance.cells import Quantity, lowered
from rangeband_balance.diffs import difference_lines
from rangeband_balance.findings import Findings, Move, Ruling, SpreadChange
from rangeband_balance.results import Results
from rangeband_balance.spread import chance_text

_LINES = 16
_MOVES = 3  # For each chance. A mean gets one.

Section = list[rb.blocks.Text]


def findings_report(result: Results, found: Findings, shown: Sequence[Quantity], everything: bool) -> rb.Report:
    changes = _cut(difference_lines(found.differences, everything), everything)
    against = f"{found.ruleset} against {found.base}"
    return rb.Report(
        _section(f"{against}: {'what differs' if changes else 'no value differs.'}", changes),
        _moves(result, found, shown),
        _rulings("Newly legal:", "Was refused", found.newly_legal, everything),
        _rulings("Newly illegal:", "Now refused", found.newly_illegal, everything),
        [rb.blocks.Text(text) for text in _closing(result, found)],
    )


def _section(heading: str, lines: Sequence[str]) -> Section:
    return [rb.blocks.Text(heading, role="heading"), *(rb.blocks.Text(line, role="item") for line in lines)]


def _cut(lines: Sequence[str], everything: bool) -> Sequence[str]:
    if everything or len(lines) <= _LINES + 1:
        return lines
    return [*lines[:_LINES], f"and {len(lines) - _LINES:,} more (--all)"]


def _moves(result: Results, found: Findings, shown: Sequence[Quantity]) -> Section:
    shots = "1 shot" if found.shots == 1 else f"{found.shots:,} shots"
    beyond = "" if result.exact else " by more than luck"
    if not found.moved:
        return [rb.blocks.Text(f"The odds do not move{beyond} in any shot that both allow ({shots} tried).")]
    lines = list(_move_lines(found, shown)) or list(_move_lines(found, result.quantities))
    if found.relinked:
        lines.append(
            f"In {found.relinked:,}, each measure alone is as it was, but not how they go together: try --event."
        )
    return _section(f"The odds move{beyond} in {found.moved:,} of {shots}. Most of all:", lines)


def _move_lines(found: Findings, quantities: Sequence[Quantity]) -> Iterator[str]:
    for quantity in quantities:
        yield from map(_move_line, found.biggest(quantity, _MOVES if quantity.is_chance else 1))
        spreads = (each for each in found.spreads if quantity.kind == "mean" and each.measure == quantity.name)
        if spread := next(spreads, None):
            yield from _spread_lines(spread, lowered(quantity.label))


def _move_line(move: Move) -> str:
    quantity, before, after, where, _ = move
    change = f"{quantity.text(before)} -> {quantity.text(after)} ({quantity.change_text(before, after)})"
    return f"{quantity.title}: {change} for {where}" if where else f"{quantity.title}: {change}"


def _spread_lines(change: SpreadChange, label: str) -> Iterator[str]:
    before, after = (rb.decimal_text(Fraction(each), 2) for each in (change.before, change.after))
    how = "wider" if change.after > change.before else "narrower"
    if before == after:
        how = "another shape"
    where = f" for {change.where}" if change.where else ""
    yield f"Spread of {label}: {how}, standard deviation {before} -> {after}{where}"
    if change.hidden and change.gap:
        least, old, new = change.gap
        yield f"Chance of {change.measure} >= {least}: {chance_text(old)} -> {chance_text(new)}{where}"


def _rulings(heading: str, lead: str, rulings: Sequence[Ruling], everything: bool) -> Section:
    """For each rule, the shots, and then one of its reasons."""
    by_rule: dict[str, list[Ruling]] = {}
    for ruling in rulings:
        by_rule.setdefault(ruling.rule, []).append(ruling)
    lines = []
    for group in by_rule.values():
        lines.append("; ".join(_cut([ruling.where or "This shot" for ruling in group], everything)) + ".")
        lines.append(f"{lead}, for one: {group[0].reason}" if group[1:] else f"{lead}: {group[0].reason}")
    return _section(heading, lines) if lines else []


def _closing(result: Results, found: Findings) -> Iterator[str]:
    same_shots = not found.newly_legal and not found.newly_illegal
    if same_shots:
        yield "No shot becomes legal or illegal."
    if untried := _untried(result, found):
        yield f"New inputs were left at their defaults: {', '.join(untried)}. Give or --vary them."
    elif same_shots and found.differences and not found.moved:
        yield "The change may need an input that was left at its default: give it, or --vary it."


def _untried(result: Results, found: Findings) -> list[str]:
    """The new inputs that were not given, where a house rule's effect may hide."""
    said = {*(axis.name for axis in result.axes), *result.fixed[found.ruleset]}
    base, rules = result.rulesets[found.base], result.rulesets[found.ruleset]
    if not base.plugins.keys() <= rules.plugins.keys():
        return []  # It is another game, and nearly every input is new.
    new = (keys[1] for keys, _, _ in found.differences if keys[0] == "inputs" and keys[1:])
    names = dict.fromkeys(filter(None, map(rules.inputs.find, new)))
    return [name for name in names if name not in said and not base.inputs.find(name)]
