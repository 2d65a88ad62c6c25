"""The chart of a sweep or a comparison: its panels, laid out on a page."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from math import ceil, inf

from matplotlib.artist import Artist
from matplotlib.figure import Figure

import rangeband as rb
from rangeband_balance import Quantity, Sweep, stand_ins_block
from rangeband_charts import heat, lines, scatter
from rangeband_charts.look import plain
from rangeband_charts.page import fix_layout, new_page
from rangeband_charts.panels import MOST_PANELS, Panel, Roles, assign_roles, check_kind, group, name_of
from rangeband_charts.ruler import ROW, add_ruler
from rangeband_charts.steps import has_gaps

_NAME = 0.17  # The inches that a row needs for its name.
_TALLEST = 120


def draw_sweep(result: Sweep, chosen: Sequence[Quantity], kind: str | None) -> Figure:
    check_kind(result.plan, kind)
    roles, quantities = assign_roles(result, kind), _quantities(result, chosen)
    if kind == "scatter":
        return _draw_scatter(result, quantities)
    facets = group(result.cells, roles.apart)
    panels_of = heat.heat_panels if roles.heat else lines.line_panels
    every = (
        panel
        for values, cells in facets.items()
        for quantity in quantities
        for panel in panels_of(result, roles, quantity, cells, name_of(result, roles.apart, values))
    )
    panels = list(islice(every, MOST_PANELS))
    wanted, key = len(facets) * len(quantities), {}
    if roles.heat:
        wanted *= 3 if len(result.rulesets) == 2 else len(result.rulesets)
    else:
        along = None if roles.along is None else result.axes[roles.along]
        key = lines.key_for(list(lines.series_of(result, roles, next(iter(facets.values())))), along)
    shown = (roles.along, *roles.overlaid) if roles.heat else (roles.along,)
    by = " and ".join(result.axes[index].name for index in shown if index is not None)
    notes = [" ".join(_notes(result, roles, panels, wanted)), _small_print(result, panels)]
    return _lay_out(panels, _title(result, quantities, f", by {by}" if by else ""), notes, key, roles.heat)


def _draw_scatter(result: Sweep, asked: Sequence[Quantity]) -> Figure:
    foot = next(each for each in asked if each.kind == "shown")
    quantities = [each for each in asked if each != foot][:MOST_PANELS] or [result.quantity("hit_chance")]
    panels = [scatter.scatter_panel(result, foot, quantity) for quantity in quantities]
    title = _title(result, quantities, f" against {foot.title}")
    left_out = " Refused shots are left out." if any(cell.refused for cell in result.cells) else ""
    notes = [result.caption + left_out, _small_print(result, panels)]
    figure = _lay_out(panels, title, notes, scatter.scatter_key(result), wide=True)
    fix_layout(figure)
    for axes, quantity in zip(figure.axes, quantities, strict=True):
        scatter.name_points(axes, result, foot, quantity)
    return figure


def _quantities(result: Sweep, chosen: Sequence[Quantity]) -> list[Quantity]:
    events = [each for each in result.quantities if each.kind == "event"]
    worked_out = [each for each in result.quantities if each.kind in ("until", "shown")]
    return list(dict.fromkeys((*events, *chosen, *worked_out))) or [result.quantity("hit_chance")]


def _title(result: Sweep, quantities: Sequence[Quantity], by: str) -> str:
    subject = "; ".join(quantity.title for quantity in quantities) if len(quantities) < 3 else "The odds"
    return subject + by if result.exact else f"{subject}{by} (an estimate)"


def _notes(result: Sweep, roles: Roles, panels: Sequence[Panel], wanted: int) -> Iterator[str]:
    yield result.caption
    if alone := [i for i in range(len(result.axes)) if i not in (roles.along, *roles.overlaid, *roles.apart)]:
        yield f"With {name_of(result, alone, [result.cells[0].at[index] for index in alone])}."
    if any(cell.refused for cell in result.cells) or (roles.heat and result.axes[-1].by_band):
        yield "Refused shots are hatched." if roles.heat else "Refused shots are left blank."
    if any(cell.until and cell.until.mean is None for cell in result.cells):
        yield "There is no mean where the event may never hold."
    if any(cell.span and cell.span.end == inf and not cell.refused for cell in result.cells):
        yield "The last band has no limit."
    if any(has_gaps(steps) for panel in panels for steps in panel.steps):
        yield "Between the points, the rules cannot be followed."
    if wanted > len(panels):
        yield f"Only the first {len(panels)} of {wanted:,} panels are drawn."
    if roles.heat and not result.exact:
        yield "The intervals are in the table, and not drawn."
    for axis in (result.axes[index] for index in (roles.along, *roles.overlaid) if index is not None):
        most = heat.MOST_SQUARES if roles.heat else lines.MOST_BARS
        if (roles.heat or not axis.numeric) and len(set(axis.values)) > most:
            yield f"At most {most} values of {axis.name} are drawn."
    layouts = sorted((bands for panel in panels for bands in panel.bands), key=len, reverse=True)
    if names := list(dict.fromkeys(name for bands in layouts for _, _, name in bands if not name.isdecimal())):
        yield f"Bands: {', '.join(names)}."


def _small_print(result: Sweep, panels: Sequence[Panel]) -> str:
    """Steps may cross bands, and so rest on stand-ins, that no cell of the sweep touched."""
    of_steps = dict.fromkeys(step.cell.stand_ins for panel in panels for steps in panel.steps for step in steps)
    names = dict.fromkeys(chain(result.stand_ins, *of_steps))
    return " ".join(str(rb.Report([stand_ins_block(list(names))])).split())


def _lay_out(
    panels: Sequence[Panel], title: str, notes: Sequence[str], key: Mapping[str, Artist], wide: bool
) -> Figure:
    columns = 1 if wide else len(panels)
    if len(panels) > 3:
        columns = min(4, ceil(len(panels) ** 0.5))
    width, height = {1: (8.0, 4.0 if len(panels) == 1 else 3.0), 2: (4.8, 2.9)}.get(columns, (4.0, 2.9))
    height = max(height, 0.9 + _NAME * max(panel.rows for panel in panels))
    rows, rulers = ceil(len(panels) / columns), max(len(panel.bands) for panel in panels)
    figure = new_page((width * columns, min(height + rulers * ROW, _TALLEST / rows) * rows), title, notes, key)
    inner = (width - (1.3 if rulers < 2 else 2.0) - (0.8 if wide else 0), height - 0.7)
    for number, panel in enumerate(panels, 1):
        axes = figure.add_subplot(rows, columns, number)
        panel.draw(axes, inner[0])
        add_ruler(axes, panel.bands, inner).set_title(plain(panel.title, int(width * 11)), pad=4)
    return figure
