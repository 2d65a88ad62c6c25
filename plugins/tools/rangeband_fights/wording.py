"""Fights in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import rangeband as rb
from rangeband_fights.comparisons import Fights
from rangeband_fights.lineup import Lineup
from rangeband_fights.odds import Fight
from rangeband_fights.stories import Story

Text = rb.blocks.Text

_LINES_TOLD = 100


def outcomes(fight: Fight) -> dict[str, Fraction]:
    """Each side's win, and the other endings that can happen."""
    found = {f"{side} wins": chance for side, chance in fight.wins.items()}
    others = {"Draw": fight.draw, "Undecided": fight.undecided}
    return found | {label: chance for label, chance in others.items() if chance}


def ticks(lineup: Lineup, count: object = 2) -> str:
    """What the game calls so many steps of its clock."""
    tick = lineup.table.tracking.tick
    if count == 1:
        return tick
    return f"{tick[:-1]}ies" if tick.endswith("y") and tick[-2:-1] not in "aeou" else f"{tick}s"


def terms(lineup: Lineup, rulesets: Iterable[str], inputs: Mapping[str, Any]) -> str:
    """What was asked."""
    parts = [f"{key}={value}" for key, value in inputs.items() if not isinstance(value, Mapping | list)]
    if lineup.simultaneous:
        parts.append("all acting at once")
    if lineup.rounds:
        parts.append(f"{lineup.rounds:,} {ticks(lineup, lineup.rounds)} at most")
    named = f"{lineup.table.file} ({', '.join(rulesets)})"
    return f"{named}: {', '.join(parts)}." if parts else f"{named}."


def method(fight: Fight) -> str:
    if fight.exact:
        return "Exact odds."
    return f"An estimate from {fight.samples:,} fights (--seed {fight.seed}), with 95% intervals."


def _closing(fights: Sequence[Fight], notes: Iterable[str] = ()) -> Iterator[rb.blocks.Block]:
    lineup = fights[0].lineup
    if any(each.undecided for each in fights):
        causes = "nobody can be hurt any more, as when the guns are empty or out of reach"
        yield Text(f"time runs out, or {causes}." if lineup.rounds else f"{causes}.", "Undecided", "note")
    for note in dict.fromkeys([*notes, *(note for each in fights for note in each.notes)]):
        yield Text(note, role="note")
    yield rb.blocks.StandIns(list(dict.fromkeys(key for each in fights for key in each.stand_ins)))


@rb.report.register
def _fight(fight: Fight, everything: bool = False) -> rb.Report:
    lineup, chances = fight.lineup, []
    heading = f"{terms(lineup, [lineup.table.rules.name], lineup.typed)} {method(fight)}"
    for label, chance in outcomes(fight).items():
        detail = "" if fight.exact else "{:.1%} to {:.1%}".format(*fight.interval(chance))
        chances.append(rb.blocks.Chance(label, float(chance), rb.percent_text(chance), detail))
    length = f"{rb.decimal_text(fight.mean_rounds, 2)} {ticks(lineup, fight.mean_rounds)} on average"
    if not fight.exact:
        length += " ({:.2f} to {:.2f})".format(*fight.rounds_interval)
    rows = [[name, lineup.sides[name], lineup.routines[name], rb.percent_text(out)] for name, out in fight.out.items()]
    units = rb.blocks.Table(["Unit", "Side", "Routine", "Out"], rows, "<<<>")
    return rb.Report([Text(heading, role="heading")], [*chances, Text(length, "Length")], [units], _closing([fight]))


@rb.report.register
def _fights(result: Fights, everything: bool = False) -> rb.Report:
    fights = [row.fight for row in result.rows]
    first, rulesets = fights[0], list(dict.fromkeys(row.ruleset for row in result.rows))
    endings = shown_outcomes(fights)
    naming = [*(["ruleset"] if rulesets[1:] else []), *result.rows[0].varied]
    rows = []
    for row in result.rows:
        cells = [row.ruleset, *row.varied.values()][-len(naming) :] if naming else []
        found = outcomes(row.fight)
        cells += [_chance_cell(row.fight, found.get(label, Fraction())) for label in endings]
        rows.append([*cells, f"{float(row.fight.mean_rounds):.2f}"])
    head = [*naming, *endings, ticks(first.lineup).capitalize()]
    table = rb.blocks.Table(head, rows, ("<" * len(naming)).ljust(len(head), ">"))
    heading = f"{terms(first.lineup, rulesets, result.inputs)} {method(first)}"
    return rb.Report([Text(heading, role="heading")], [table], _closing(fights, result.notes))


def shown_outcomes(fights: Sequence[Fight]) -> list[str]:
    """The endings of any of these fights, with the wins first."""
    labels = dict.fromkeys(label for each in fights for label in outcomes(each))
    return sorted(labels, key=lambda label: (label == "Undecided", label == "Draw"))


def _chance_cell(fight: Fight, chance: Fraction) -> str:
    if fight.exact:
        return rb.percent_text(chance)
    low, high = fight.interval(chance)
    return f"{rb.percent_text(chance)} ±{100 * max(high - chance, chance - low):.1f}"


@rb.report.register
def _story(story: Story, everything: bool = False) -> rb.Report:
    lineup, told = story.lineup, []
    cut = 0 if everything else max(0, len(story.log) - _LINES_TOLD)
    for record in story.log[cut:]:
        told.append(Text(record.says))
        if everything:
            told += [Text(line, role="item") for line in record.working]
    if cut:
        told.insert(0, Text(f"The first {cut:,} actions are left out.", role="more"))
    if story.winner:
        ending = f"{story.winner} wins"
    else:
        ending = "undecided" if lineup.sides_left(story.out) else "a draw, with nobody left"
    closing: list[rb.blocks.Block] = [
        Text(f"{ending}, after {story.rounds:,} {ticks(lineup, story.rounds)}.", "Result", "result"),
        *(Text(note, role="note") for note in story.notes),
        rb.blocks.StandIns(story.stand_ins),
    ]
    heading = f"{terms(lineup, [lineup.table.rules.name], lineup.typed)} One fight (--seed {story.seed})."
    return rb.Report([Text(heading, role="heading")], told, closing)
