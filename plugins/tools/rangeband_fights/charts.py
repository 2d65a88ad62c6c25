"""A fight as a chart: how it ends, beside who falls or how long it lasts."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import rangeband as rb
from rangeband_fights.comparisons import Fights
from rangeband_fights.limits import MOST_BARS
from rangeband_fights.odds import Fight
from rangeband_fights.wording import method, outcomes, shown_outcomes, terms, ticks

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_NO_WINNER = {"Draw": "#777777", "Undecided": "#D9D9D9"}
_WIDE_ENOUGH = 0.09  # The least chance whose figure fits on its bar.


def plot_fight(result: Fight | Fights) -> "Figure":
    """A matplotlib figure, which `rangeband_charts.save` writes."""
    import rangeband_charts as charts

    fights = [result] if isinstance(result, Fight) else [row.fight for row in result.rows]
    first, endings = fights[0], shown_outcomes(fights)
    bars = len(first.out) + len(endings) if isinstance(result, Fight) else len(fights)
    if bars > MOST_BARS:
        raise rb.LimitError(f"a chart of {bars:,} bars is past the limit of {MOST_BARS}")
    if isinstance(result, Fight):
        asked = terms(first.lineup, [first.lineup.table.rules.name], first.lineup.typed)
    else:
        asked = terms(first.lineup, dict.fromkeys(row.ruleset for row in result.rows), result.inputs)
    notes = [f"{asked} {method(first)}"]
    if stand_ins := list(dict.fromkeys(key for each in fights for key in each.stand_ins)):
        notes.append(f"{rb.blocks.StandIns(stand_ins).label}: {rb.listed(stand_ins)}")
    with charts.drawing():
        from matplotlib.patches import Patch

        key = {label: Patch(**_style(endings, label)) for label in endings}
        figure = charts.new_figure((8.5, 0.7 + 0.34 * max(len(fights), len(first.out))), "Who wins?", notes, key)
        if isinstance(result, Fight):
            _one(result, *figure.subplots(1, 2))
        else:
            _several(result, endings, *figure.subplots(1, 2, width_ratios=[3, 1], sharey=True))
    return figure


def _one(fight: Fight, left: "Axes", right: "Axes") -> None:
    chances, endings = outcomes(fight), list(outcomes(fight))
    length = f"{rb.decimal_text(fight.mean_rounds, 2)} {ticks(fight.lineup)}"
    sides = [f"{side} wins" for side in fight.lineup.sides.values()]
    panels = [(left, f"After {length} on average", chances, endings), (right, "Out at the end", fight.out, sides)]
    for axes, title, shown, styles in panels:
        for place, (chance, label) in enumerate(zip(shown.values(), styles, strict=True)):
            bar = axes.barh(place, float(chance), **_style(endings, label))
            axes.bar_label(bar, [rb.percent_text(chance)], padding=3)
        _name_rows(axes, list(shown), title)
        axes.set(xlim=(0, 1.18), xticks=[])
        axes.spines["bottom"].set_visible(False)


def _several(result: Fights, endings: Sequence[str], left: "Axes", right: "Axes") -> None:
    several = len({row.ruleset for row in result.rows}) > 1
    names = []
    for place, row in enumerate(result.rows):
        names.append(": ".join([*([row.ruleset] if several else []), *row.varied.values()]))
        chances, start = outcomes(row.fight), 0.0
        for label in endings:
            chance = chances.get(label, Fraction())
            left.barh(place, float(chance), left=start, **_style(endings, label))
            if chance >= _WIDE_ENOUGH:
                box = {"facecolor": "white", "edgecolor": "none", "pad": 1.5}
                left.text(start + chance / 2, place, rb.percent_text(chance), ha="center", va="center", bbox=box)
            start += chance
        bar = right.barh(place, float(row.fight.mean_rounds), color=_NO_WINNER["Draw"])
        right.bar_label(bar, [rb.decimal_text(row.fight.mean_rounds, 1)], padding=3)
    _name_rows(left, names, f"By {' and '.join([*(['ruleset'] if several else []), *result.rows[0].varied])}")
    left.set(xlim=(0, 1), xticks=[0, 0.25, 0.5, 0.75, 1], xticklabels=["0%", "25%", "50%", "75%", "100%"])
    right.set_title(f"Mean {ticks(result.rows[0].fight.lineup)}")
    right.margins(x=0.25)


def _name_rows(axes: "Axes", names: Sequence[str], title: str) -> None:
    from rangeband_charts import plain

    axes.set_yticks(range(len(names)), [plain(name) for name in names])
    axes.set(title=plain(title, 60), ylim=(len(names) - 0.5, -0.5))


def _style(endings: Sequence[str], label: str) -> dict[str, Any]:
    from rangeband_charts import bar_style

    if label in _NO_WINNER:
        return {"facecolor": _NO_WINNER[label], "edgecolor": "white"}
    return bar_style(endings.index(label))
