"""Blocks as lines of plain text."""

from collections.abc import Iterator, Sequence

from rangeband.names import listed
from rangeband.reports import blocks
from rangeband.reports.layout import BAR, sourced, wrap
from rangeband.reports.tables import columns

_LONGEST_BAR = 36


def lines_of(block: blocks.Block) -> list[str]:
    match block:
        case blocks.Text(text, role="more"):
            return wrap(f"{text} --all shows every one.", hang=2)
        case blocks.Text(text, role="item"):
            return wrap(text, "  ", 4)
        case blocks.Text(text, label):
            return wrap(text, f"{label}: " if label else "", hang=2)
        case blocks.Table(head, rows, align, title):
            above = wrap(title, hang=2) if title else []
            return above + columns([head, *rows], align or "<".ljust(len(head), ">"), headed=True)
        case blocks.Sum():
            return [*wrap(block.heading, hang=2), *(_brief_sum(block) if block.brief else _sum(block))]
        case blocks.Rolls(stages):
            several = any(stage.attack for stage in stages)
            return list(_many_attacks(stages)) if several else _one_attack(stages)
        case blocks.Chance(label, _, percent, detail):
            return wrap(f"{label}: {percent} ({detail})" if detail else f"{label}: {percent}", hang=2)
        case blocks.Bars(_, title, bars):
            return [*wrap(title), *_bars(bars)]
        case blocks.StandIns(keys, label):
            return wrap(listed(keys), f"{label}: ", 2)


def _sum(block: blocks.Sum) -> Iterator[str]:
    for total in block.totals:
        for line in total.lines:
            yield from sourced(line.label, f"{line.value:>7}  ", line.source)
        yield from wrap(total.label, f"= {total.value}".rjust(7) + "  ")
    if block.void:
        yield "  Not applied:"
    for line in block.void:
        value = f"({line.value})" if line.value else ""
        yield from sourced(line.label, f"{value:>7}  ", line.source)
    if block.summary:
        yield from wrap(block.summary, "  ")


def _brief_sum(block: blocks.Sum) -> list[str]:
    sentences = []
    for total in block.totals:
        if terms := ", ".join(f"{line.value} {line.label}" for line in total.lines if line.value != "0"):
            sentences.append(f"{total.label} {total.value}: {terms}.")
    text = " ".join([*sentences, block.summary])
    return wrap(text, "  ") if text else []


def _one_attack(stages: Sequence[blocks.Stage]) -> list[str]:
    rows = []
    for stage in stages:
        rows += [[roll.label, roll.dice, roll.shown, roll.source] for roll in stage.rolls]
        if stage.note and stage.rolls:
            rows[-1][2] += f" -> {stage.note}"
        elif stage.note:
            rows.append(["", "", f"-> {stage.note}", ""])
    if any(source for *_, source in rows):
        return columns(rows, "<<<<")
    return columns([row[:3] for row in rows], "<<<")


def _many_attacks(stages: Sequence[blocks.Stage]) -> Iterator[str]:
    """A paragraph for each attack. Each file is named at the first of its rules that comes up."""
    named: set[str] = set()
    for stage in stages:
        parts = []
        for roll in stage.rolls:
            part = f"{roll.label} {roll.dice}".strip() + (f": {roll.shown}" if roll.shown else "")
            if roll.source and roll.source not in named:
                part += f" ({roll.source})"
                named.add(roll.source)
            parts.append(part)
        told = " -> ".join(filter(None, (", ".join(parts), stage.note)))
        if stage.attack:
            yield from wrap(f"at {stage.target}: {told}" if stage.target else told, f"{stage.attack:>5}  ")
        else:
            yield from wrap(told, "  ", 4)


def _bars(bars: Sequence[blocks.Bar]) -> list[str]:
    tallest = max(bar.value for bar in bars)
    rows = [["", "chance", "or more", ""]]
    for bar in bars:
        length = int(_LONGEST_BAR * bar.value / tallest + 0.5)
        rows.append([bar.label, bar.percent, bar.or_more, BAR * length])
    return columns(rows, ">>><")
