"""A sweep or a comparison in words, for a terminal or a notebook."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import rangeband as rb
from rangeband import cli
from rangeband_balance import limits
from rangeband_balance.blocks import table_blocks
from rangeband_balance.cells import Quantity
from rangeband_balance.findings import Difference, Findings, Move, Ruling
from rangeband_balance.table import tabulate, worth_showing

if TYPE_CHECKING:
    from rangeband_balance.results import Sweep

_LINES = 8
_MOVES = 3
_ALIKE = 4


class Section(NamedTuple):
    heading: str
    lines: Sequence[str] = ()


def as_text(
    result: "Sweep", findings: Sequence[Findings], chosen: Sequence[Quantity] = (), everything: bool = False
) -> str:
    shown, constant = _quantities(result, chosen)
    table = tabulate(
        result, shown, None if everything else limits.ROWS_AFTER_FINDINGS if findings else limits.TABLE_ROWS
    )
    answer = [
        [*cli.wrap(heading, hang=2), *(part for line in lines for part in cli.wrap(line, "  ", 4))]
        for each in findings
        for heading, lines in _answer(result, each, shown, None if everything else _LINES)
    ]
    left_out = [f"Left out: {table.left_out}. --all shows them, and so does --csv."] * bool(table.left_out)
    remarks = [line for remark in (*left_out, *_remarks(result, constant)) for line in cli.wrap(remark, hang=2)]
    return cli.paragraphs(
        *answer,
        cli.wrap(caption(result), hang=2),
        *table_blocks(table, len(result.axes), list(result.rulesets)),
        [*remarks, *stand_in_lines(result.stand_ins)],
    )


def as_html(result: "Sweep", findings: Sequence[Findings]) -> str:
    shown, constant = worth_showing(result)
    table = tabulate(result, shown, limits.NOTEBOOK_ROWS)
    refusals = any(row.reason for row in table.rows)
    rows = [
        [*row.place, *(row.numbers or [""] * len(shown)), *[row.reason] * refusals]
        for row in [table.head._replace(reason="Refused"), *table.rows]
    ]
    left_out = [f"Left out: {table.left_out}. The result's rows have them."] * bool(table.left_out)
    said = [caption(result), *left_out, *_remarks(result, constant), *stand_in_lines(result.stand_ins)]
    sections = (section for each in findings for section in _answer(result, each, shown, _LINES))
    answer = (rb.html_table("", [[heading], *([line] for line in lines)]) for heading, lines in sections)
    return "".join([*answer, rb.html_table(" ".join(said), rows)])


def caption(result: "Sweep") -> str:
    """The rulesets, the fixed inputs, and whether the odds are exact."""
    fixed = {name: value for inputs in result.fixed.values() for name, value in inputs.items()}
    said = ", ".join(f"{name}={_typed(value)}" for name, value in fixed.items())
    estimate = f"An estimate from {result.samples or 0:,} rolls a cell (--seed {result.seed}), with 95% intervals."
    return f"{', '.join(result.rulesets)}{': ' * bool(said)}{said}. {'Exact odds.' if result.exact else estimate}"


def stand_in_lines(stand_ins: Sequence[str]) -> list[str]:
    """Many stand-ins are named by patterns, such as `weapons.*.ranges`."""
    if len(stand_ins) <= _LINES:
        return cli.stand_in_lines(stand_ins)
    groups: dict[str, list[str]] = {}
    for name in stand_ins:
        table, _, *rest = *name.split("."), ""
        groups.setdefault(f"{table}.*.{rest[0]}" if rest[1:] else name, []).append(name)
    return cli.stand_in_lines([names[0] if len(names) == 1 else pattern for pattern, names in groups.items()])


def _typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return "(a table)" if "{" in text or "[" in text else text if len(text) <= 60 else f"{text[:57]}..."


def _quantities(result: "Sweep", chosen: Sequence[Quantity]) -> tuple[list[Quantity], list[str]]:
    if not chosen:
        return worth_showing(result)
    return [each for each in result.quantities if each in chosen or not each.measure], []


def _remarks(result: "Sweep", constant: Sequence[str]) -> list[str]:
    return [*[f"Means that never change: {', '.join(constant)}."] * bool(constant), *result.notes]


def _answer(result: "Sweep", found: Findings, shown: Sequence[Quantity], most: int | None) -> list[Section]:
    changes = _cut(_difference_lines(found.differences, most is None), most and 2 * most)
    against = f"{found.ruleset} against {found.base}"
    sections = [Section(f"{against}: {'what differs' if changes else 'no value differs.'}", changes)]
    shots = f"{found.shots:,} shot{'s' * (found.shots > 1)}"
    beyond = "" if result.exact else " by more than luck"
    moves = [
        _move_line(move) for quantity in shown for move in found.biggest(quantity, 1 if quantity.measure else _MOVES)
    ]
    if found.moved:
        sections.append(Section(f"The odds move{beyond} in {found.moved:,} of {shots}. Most of all:", moves))
    else:
        sections.append(Section(f"The odds do not move{beyond} in any shot that both allow ({shots} tried)."))
    for heading, rulings in (("Newly legal", found.newly_legal), ("Newly illegal", found.newly_illegal)):
        if rulings:
            sections.append(Section(f"{heading}:", _ruling_lines(rulings, heading == "Newly legal", most)))
    closing = ["No shot becomes legal or illegal."] * (not found.newly_legal and not found.newly_illegal)
    if untried := _untried(result, found):
        closing.append(f"New inputs were left at their defaults: {', '.join(untried)}. Give or --vary them.")
    elif closing and found.differences and not found.moved:
        closing.append("The change may need an input that was left at its default: give it, or --vary it.")
    return sections + [Section(" ".join(closing))] * bool(closing)


def _cut(lines: Sequence[str], most: int | None) -> Sequence[str]:
    return lines if not most or len(lines) <= most + 1 else [*lines[:most], f"and {len(lines) - most:,} more (--all)"]


def _difference_lines(differences: Sequence[Difference], everything: bool) -> list[str]:
    """Changed values first. Then what is new or gone, a line for each entry or for each key that many entries gain."""
    lines = [f"{'.'.join(d.keys)}: {d.before} -> {d.after}" for d in differences if d.before and d.after]
    for word, side in (("new", "after"), ("gone", "before")):
        lone = sorted((d for d in differences if not (d.before and d.after) and getattr(d, side)), key=lambda d: d.keys)
        patterns: dict[rb.Keys, list[Difference]] = {}
        for each in lone:
            patterns.setdefault((each.keys[0], "*", *each.keys[2:]), []).append(each)
        alike = {
            keys: group for keys, group in patterns.items() if len(group) >= _ALIKE and keys[2:] and not everything
        }
        rest = [each for each in lone if (each.keys[0], "*", *each.keys[2:]) not in alike]
        for entry, group in groupby(rest, lambda each: each.keys[:2]):
            values = ", ".join(f"{'.'.join(d.keys[2:])} = {getattr(d, side)}".removeprefix(" = ") for d in group)
            short = values if everything or len(values) < 140 else f"{values[:137]}..."
            lines.append(f"{'.'.join(entry)} ({word}): {short}")
        lines += [f"{'.'.join(keys)} ({word}): in {len(group)} entries" for keys, group in alike.items()]
    return lines


def _move_line(move: Move) -> str:
    quantity = move.quantity
    size = rb.decimal_text(move.change, 2) if quantity.measure else f"{rb.decimal_text(100 * move.change, 1)} points"
    change = f"{quantity.text(move.before)} -> {quantity.text(move.after)} ({'+' * (move.change > 0)}{size})"
    return f"{quantity.title}: {change}{' for ' * bool(move.where)}{move.where}"


def _ruling_lines(rulings: Sequence[Ruling], legal: bool, most: int | None) -> list[str]:
    """A paragraph for each rule: the shots, and then one of its reasons."""
    by_rule: dict[str, list[Ruling]] = {}
    for ruling in rulings:
        by_rule.setdefault(ruling.rule, []).append(ruling)
    lines = []
    for group in by_rule.values():
        shots = "; ".join(_cut([ruling.where or "This shot" for ruling in group], most and 2 * most))
        lines += [
            f"{shots}.",
            f"{'Was' if legal else 'Now'} refused{', for one' * (len(group) > 1)}: {group[0].reason}",
        ]
    return lines


def _untried(result: "Sweep", found: Findings) -> list[str]:
    """The new inputs that were not given, where a house rule's effect may hide."""
    said = {*(axis.name for axis in result.axes), *result.fixed[found.ruleset]}
    base, rules = result.rulesets[found.base], result.rulesets[found.ruleset]
    if not base.plugins.keys() <= rules.plugins.keys():
        return []  # It is another game, and nearly every input is new.
    return [name for name in rules.inputs if name not in said and not base.inputs.find(name)]
