"""The chart of one action's odds."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import gcd

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

import rangeband as rb
from rangeband_charts import scene
from rangeband_charts.look import COLOURS, plain
from rangeband_charts.page import as_chance, new_page
from rangeband_maps import map_of

MOST_MEASURES = 8
_BARS = 150
_FAINT = 1e-5  # A tail less likely than this is left off the axis.
_ROW = 2.1


def draw_odds(odds: rb.Odds, measures: Sequence[str]) -> Figure:
    kinds = odds.prepared.rules.measures
    for name in measures:
        odds.distribution(name)
    spread = [name for name, found in odds.measures.items() if len(found) > 2]
    names = [rb.find_name(name, kinds) or name for name in measures] or spread[:MOST_MEASURES] or ["hits"]
    found = map_of(odds.prepared)
    table = scene.Drawing(odds, found) if found else None
    heights = [*(table.heights if table else ()), *[_ROW] * len(names)]
    figure = new_page((scene.WIDTH, sum(heights)), _title(odds), _notes(odds, names), table.key() if table else {})
    grid = figure.add_gridspec(len(heights), 2, height_ratios=heights)
    for row, name in enumerate(names, len(heights) - len(names)):
        _draw_measure(figure.add_subplot(grid[row, 0]), figure.add_subplot(grid[row, 1]), odds, name)
    if table:
        table.draw(figure, [figure.add_subplot(grid[row, :]) for row in range(len(table.heights))])
    return figure


def _title(odds: rb.Odds) -> str:
    prepared, inputs = odds.prepared, odds.prepared.inputs
    weapons = dict.fromkeys(attack.weapon for attack in prepared.attacks if attack.weapon)
    subject = ", ".join(weapons) or inputs.get("weapon") or prepared.rules.title
    if inputs.get("distance") is not None:
        subject += f" at {prepared.rules.units.text(inputs['distance'])}"
    hit = "to hit" if len(prepared.attacks) == 1 else "for at least one hit"
    title = f"{subject}: {rb.percent_text(odds.probability(rb.ANY_HIT))} {hit}"
    return title if odds.exact else f"{title} (an estimate)"


def _notes(odds: rb.Odds, drawn: Sequence[str]) -> list[str]:
    rules = odds.prepared.rules
    said = [
        f"{name}={rules.inputs.text(name, value)}"
        for name, value in odds.prepared.inputs.items()
        if value != rules.inputs[name].default and rules.inputs.is_plain(name)
    ]
    how = "Exact odds."
    if isinstance(odds, rb.Estimate):
        how = f"An estimate from {odds.samples:,} rolls (--seed {odds.seed}), with 95% intervals."
    events = " ".join(f"Chance of {event}: {rb.percent_text(chance)}." for event, chance in odds.events.items())
    stand_ins = " ".join(str(rb.Report([rb.blocks.StandIns(odds.prepared.stand_ins)])).split())
    rest = [f"{rules.measures[n].label} {rb.decimal_text(mean, 2)}" for n, mean in odds.means.items() if n not in drawn]
    means = f"Other means: {', '.join(rest)}." if rest else ""
    return [f"{how} {rules.name}: {', '.join(said)}." if said else how, f"{events} {means}".strip(), stand_ins]


def _draw_measure(left: Axes, right: Axes, odds: rb.Odds, name: str) -> None:
    found, label = odds.distribution(name), odds.prepared.rules.measures[name].label
    every = np.array([weight / found.total for weight in found.weights.values()])
    or_more = np.array([ways / found.total for ways in accumulate(reversed(found.weights.values()))])[::-1]
    seen = (or_more > _FAINT) & (np.cumsum(every) > _FAINT)
    values, chances, or_more = np.array(list(found))[seen], every[seen], or_more[seen]
    stride = gcd(*np.diff(values).tolist()) or 1
    if len(values) <= _BARS:
        left.bar(values, chances, max(0.8 * stride, np.ptp(values) / 200), color=COLOURS[0])
    else:
        left.plot(values, chances, drawstyle="steps-mid", color=COLOURS[0], lw=1.2)
    marker = "o" if len(values) <= _BARS // 4 else ""
    right.plot(values, or_more, drawstyle="steps-pre", color=COLOURS[1], marker=marker, markersize=3.5)
    top = chances.max()
    if isinstance(odds, rb.Estimate):
        low, high = zip(*(odds.interval(chance) for chance in map(Fraction, or_more.tolist())), strict=True)
        right.fill_between(values, low, high, step="pre", color=COLOURS[1], alpha=0.2, lw=0)
        if len(values) <= _BARS:
            low, high = zip(*(odds.interval(found[value]) for value in values.tolist()), strict=True)
            left.vlines(values, low, high, color="black", lw=0.8)
            top = max(high)
    mean = odds.means[name]
    left.axvline(float(mean), color="black", lw=0.9, ls="--")
    left.set(ylabel="Chance of exactly this", title=plain(f"{label}: mean {rb.decimal_text(mean, 2)} (dashed)", 40))
    right.set(ylabel="Chance of this or more", title=plain(f"{label}: at least", 40))
    as_chance(left, top * 1.05)
    as_chance(right)
    for axes in (left, right):
        axes.set_xlabel(plain(label))
        axes.set_xlim(left.get_xlim())
        axes.grid(axis="y")
        axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
