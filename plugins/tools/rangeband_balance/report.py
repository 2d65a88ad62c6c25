"""A sweep or a comparison in words."""

from collections.abc import Sequence

import rangeband as rb
from rangeband_balance import limits
from rangeband_balance.cells import Quantity
from rangeband_balance.results import Results
from rangeband_balance.table import table_of
from rangeband_balance.verdict import findings_report

_NAMED_STAND_INS = 8


def sweep_report(
    result: Results, chosen: Sequence[Quantity] = (), everything: bool = False, rows: int | None = None
) -> rb.Report:
    """The findings, and then the table. `chosen` are the means to show, if not all that change."""
    respread = {change.measure for found in result.findings for change in found.spreads if change.hidden}
    shown, constant = _chosen(result, chosen) if chosen else _worth_showing(result, respread)
    rows = rows or (limits.ROWS_AFTER_FINDINGS if result.findings else limits.TABLE_ROWS)
    table, left_out = table_of(result, _with_spreads(shown, respread), None if everything else rows, bool(chosen))
    remarks = [rb.blocks.Text(f"Left out: {', and '.join(left_out)}.", role="more")] if left_out else []
    if constant:
        remarks.append(rb.blocks.Text(f"Means that never change: {', '.join(constant)}.", role="note"))
    remarks += [rb.blocks.Text(note, role="note") for note in result.notes]
    verdicts = sum((findings_report(result, each, shown, everything) for each in result.findings), rb.Report())
    return verdicts + rb.Report([rb.blocks.Text(result.caption)], table, [*remarks, stand_ins_block(result.stand_ins)])


def stand_ins_block(stand_ins: Sequence[str]) -> rb.blocks.StandIns:
    """Many stand-ins are named by patterns, such as `weapons.*.ranges`."""
    if len(stand_ins) <= _NAMED_STAND_INS:
        return rb.blocks.StandIns(stand_ins)
    groups: dict[str, list[str]] = {}
    for name in stand_ins:
        steps = name.split(".")
        groups.setdefault(f"{steps[0]}.*.{steps[2]}" if len(steps) > 2 else name, []).append(name)
    return rb.blocks.StandIns([names[0] if len(names) == 1 else pattern for pattern, names in groups.items()])


def _chosen(result: Results, chosen: Sequence[Quantity]) -> tuple[list[Quantity], list[str]]:
    sorted_by = result.plan.find_quantity(result.sorted_by)
    return [each for each in result.quantities if each in (*chosen, sorted_by) or each.kind != "mean"], []


def _worth_showing(result: Results, respread: set[str]) -> tuple[list[Quantity], list[str]]:
    """The quantities that deserve a column, and in words the means that are one whole number throughout."""
    legal = [cell for cell in result.cells if not cell.refused]
    shown, constant = [], []
    for quantity in result.quantities:
        values = [value for cell in legal if (value := quantity.of(cell)) is not None]
        if quantity.kind != "mean" or quantity.name in respread:
            if values or quantity.kind != "hit":
                shown.append(quantity)
        elif not values or (quantity.name == "hits" and values == [cell.hit for cell in legal]):
            continue
        elif values[0].denominator == 1 and values.count(values[0]) == len(values):
            constant.append(f"{quantity.label} {values[0]}")
        else:
            shown.append(quantity)
    return shown, constant


def _with_spreads(shown: Sequence[Quantity], respread: set[str]) -> list[Quantity]:
    """Where a distribution changed and its mean did not, the standard deviation stands beside the mean."""
    columns = []
    for quantity in shown:
        columns.append(quantity)
        if quantity.kind == "mean" and quantity.name in respread:
            columns.append(Quantity.deviation(quantity.name, quantity.label))
    return columns
