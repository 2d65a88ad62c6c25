"""Odds as percentages and bars."""

from collections.abc import Iterator
from fractions import Fraction

from rangeband.engine.distribution import Distribution
from rangeband.engine.estimate import Estimate
from rangeband.engine.odds import ANY_HIT, Odds
from rangeband.exact import decimal_text, percent_text
from rangeband.reports.blocks import Bar, Bars, Block, Chance, StandIns, Table, Text
from rangeband.reports.report import Report, report
from rangeband.wording.working import working

_BARS = 17
_FAINT = 1000  # A bar under one part in this many cannot be seen.

_Run = tuple[int, int, int]  # The first value, the last, and their weight.


@report.register
def _odds(odds: Odds, everything: bool = False) -> Report:
    return working(odds.prepared, everything) + chances_report(odds, everything)


def chances_report(odds: Odds, everything: bool = False) -> Report:
    """The odds, without the working."""
    prepared = odds.prepared
    charts, certain = [], []
    for name, found in odds.measures.items():
        label = prepared.rules.measures[name].label
        if len(found) == 1:
            certain.append(f"{label} {min(found):,}")
        elif name != "hits" or _may_hit_twice(odds):
            charts.append([Bars(name, f"{label}: mean {_mean(odds, name)}", bars(found, everything))])
    closing: list[Block] = [Text(", ".join(certain), "Always" if odds.exact else "In every roll")] if certain else []
    return Report(_headlines(odds), *charts, _targets(odds), [*closing, StandIns(odds.stand_ins)])


def _headlines(odds: Odds) -> Iterator[Block]:
    if isinstance(odds, Estimate):
        yield Text(f"An estimate from {odds.samples:,} rolls (--seed {odds.seed}), with 95% intervals.", role="note")
    hit = "At least one hit" if _may_hit_twice(odds) else "Chance to hit"
    for label, chance in {hit: odds.probability(ANY_HIT), **odds.events}.items():
        if isinstance(odds, Estimate):
            detail = "{:.2%} to {:.2%}".format(*odds.interval(chance))
        else:
            detail = str(chance) if 1 < chance.denominator < 10**9 else ""
        yield Chance(label, float(chance), percent_text(chance), detail)


def _may_hit_twice(odds: Odds) -> bool:
    return len(odds.prepared.attacks) > 1 or max(odds.distribution("hits")) > 1


def _mean(odds: Odds, name: str) -> str:
    mean = decimal_text(odds.means[name], 2)
    if isinstance(odds, Estimate):
        return "{} ({:.2f} to {:.2f})".format(mean, *odds.mean_interval(name))
    return mean


def bars(found: Distribution, everything: bool = False) -> list[Bar]:
    """A bar for each value, or for each run of values where there are many."""
    runs = found.grouped(len(found)) if everything else _without_faint_ends(found.grouped(_BARS), found.total)
    made, left = [], found.total
    for first, last, weight in runs:
        label = str(first) if first == last else f"{first} to {last}"
        chance, or_more = Fraction(weight, found.total), Fraction(left, found.total)
        made.append(Bar(first, last, label, float(chance), percent_text(chance), percent_text(or_more)))
        left -= weight
    return made


def _without_faint_ends(runs: list[_Run], total: int) -> list[_Run]:
    """The runs, with the faint ones at each end as one."""
    seen = [index for index, (_, _, weight) in enumerate(runs) if weight * _FAINT >= total]
    start, stop = seen[0], seen[-1] + 1
    return [*_as_one(runs[:start]), *runs[start:stop], *_as_one(runs[stop:])]


def _as_one(runs: list[_Run]) -> list[_Run]:
    return [(runs[0][0], runs[-1][1], sum(weight for _, _, weight in runs))] if runs else []


def _targets(odds: Odds) -> Iterator[Block]:
    if len(odds.prepared.targets) > 1:
        measures = odds.prepared.rules.measures
        labels = [measures[name].label for name in next(iter(odds.targets.values())).names]
        rows = [
            [target, percent_text(each.probability(ANY_HIT)), *(decimal_text(mean, 2) for mean in each.means.values())]
            for target, each in odds.targets.items()
        ]
        yield Table(["Target", "Any hit", *labels], rows, title="Means for each target")
