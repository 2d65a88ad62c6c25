"""Odds as percentages, with a bar chart."""

from fractions import Fraction

from rangeband.engine.distribution import Distribution
from rangeband.engine.estimate import Estimate
from rangeband.engine.odds import ANY_HIT, Odds
from rangeband.exact import decimal_text, percent_text
from rangeband.report.layout import columns, paragraphs, stand_in_lines, wrap
from rangeband.report.working import target_table, working_text

_ROWS = 17
_BAR = 36


def odds_text(odds: Odds, everything: bool = False) -> str:
    prepared, kinds, means = odds.prepared, odds.prepared.rules.measures, odds.means
    hit = "Chance to hit" if len(prepared.attacks) == 1 else "At least one hit"
    chances = {hit: odds.probability(ANY_HIT), **odds.events}
    headline = [line for name, chance in chances.items() for line in wrap(f"{name}: {_chance(odds, chance)}", hang=2)]
    if isinstance(odds, Estimate):
        headline[:0] = wrap(f"An estimate from {odds.samples:,} rolls (--seed {odds.seed}), with 95% intervals.")
    charts, fixed = [], []
    for name, found in odds.measures.items():
        if len(found) == 1:
            fixed.append(f"{kinds[name].label} {min(found):,}")
        elif name != "hits" or len(prepared.attacks) > 1:
            mean = decimal_text(means[name], 2)
            if isinstance(odds, Estimate):
                mean += " ({:.2f} to {:.2f})".format(*odds.mean_interval(name))
            charts.append([*wrap(f"{kinds[name].label}: mean {mean}"), *_chart(found, everything)])
    rows = {
        target: {"Any hit": percent_text(each.probability(ANY_HIT))}
        | {name: decimal_text(mean, 2) for name, mean in each.means.items()}
        for target, each in (odds.targets if len(prepared.targets) > 1 else {}).items()
    }
    always = wrap(", ".join(fixed), "Always: " if odds.exact else "In every roll: ") if fixed else []
    return paragraphs(
        [working_text(prepared, everything)],
        headline,
        *charts,
        ["Means for each target", *target_table(prepared.rules, rows, ["Any hit"])] if rows else (),
        [*always, *stand_in_lines(prepared.stand_ins)],
    )


def _chance(odds: Odds, chance: Fraction) -> str:
    if isinstance(odds, Estimate):
        return "{} ({:.2%} to {:.2%})".format(percent_text(chance), *odds.interval(chance))
    return percent_text(chance) + (f" ({chance})" if 1 < chance.denominator < 10**9 else "")


def _chart(found: Distribution, everything: bool) -> list[str]:
    runs = found.grouped(len(found) if everything else _ROWS)
    tallest, left = max(weight for _, _, weight in runs), found.total
    rows = [["", "chance", "or more", ""]]
    for first, last, weight in runs:
        chances = (percent_text(Fraction(ways, found.total)) for ways in (weight, left))
        bar = "█" * ((2 * _BAR * weight + tallest) // (2 * tallest))
        rows.append([str(first) if first == last else f"{first} to {last}", *chances, bar])
        left -= weight
    return columns(rows, ">>><")
