"""A table laid out in 80 columns."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile, zip_longest
from string import ascii_uppercase

from rangeband import cli
from rangeband_balance.table import Row, Table

_WIDTH = 80
_GAP = 2
_WIDEST = 24
_LABEL = 16  # A longer heading wraps.
_LEAST_ROOM = 20  # For the numbers, however many axes there are.


def table_blocks(table: Table, axes: int, rulesets: Sequence[str]) -> list[list[str]]:
    """Rulesets become letters where their names take needed room. Numbers that still do not fit go on below."""
    if not table.rows:
        return []
    blocks = _blocks(table, axes)
    if len(rulesets) == 1 or (len(blocks) == 1 and max(map(len, rulesets)) <= _WIDEST):
        return blocks
    letters = {"ruleset": "", **dict(zip(rulesets, ascii_uppercase, strict=False))}
    head, *rows = (
        row._replace(place=[letters.get(text, text) if i == axes else text for i, text in enumerate(row.place)])
        for row in (table.head, *table.rows)
    )
    key = cli.wrap(", ".join(f"{letters[name]} is {name}" for name in rulesets) + ".", hang=2)
    return [key, *_blocks(Table(head, rows, ""), axes)]


def _blocks(table: Table, axes: int) -> list[list[str]]:
    places = zip(*(row.place for row in (table.head, *table.rows)), strict=True)
    widths = [min(_WIDEST, max(1, *map(len, column))) for column in places]
    sizes = [
        max([min(len(label), _LABEL), *(len(row.numbers[index]) for row in table.rows if row.numbers)])
        for index, label in enumerate(table.head.numbers)
    ]
    while _room(widths) < max([_LEAST_ROOM, *sizes]) and max(widths) > 1:
        widths[widths.index(max(widths))] -= 1
    groups: list[dict[int, int]] = [{}]
    for index, size in enumerate(sizes):
        if groups[-1] and _room([*widths, *groups[-1].values()]) < size:
            groups.append({})
        groups[-1][index] = size
    legal = [row for row in table.rows if not row.reason]  # Only the first block gives the refusals.
    return [
        list(_lines([table.head, *(legal if number else table.rows)], axes, widths, group))
        for number, group in enumerate(groups)
    ]


def _room(widths: Sequence[int]) -> int:
    return _WIDTH - sum(widths) - _GAP * len(widths)


def _lines(rows: Sequence[Row], axes: int, widths: Sequence[int], sizes: Mapping[int, int]) -> Iterator[str]:
    above: list[str] = []
    for row in rows:
        repeated = len(list(takewhile(bool, map(str.__eq__, row.place, above))))
        above = row.place[:axes] if row is not rows[0] else []
        cells = [(text * (i >= repeated), "<", widths[i]) for i, text in enumerate(row.place)]
        if row.reason:
            cells = cells[: -1 if rows[0].place[axes:][-1:] == ["band"] else None]
            cells.append((f"Refused: {row.reason}", "<", _room(widths[: len(cells)])))
        else:
            cells += [(row.numbers[index], ">", size) for index, size in sizes.items()]
        wrapped = [_wrapped(text, width) for text, _, width in cells]
        for texts in zip_longest(*wrapped, fillvalue=""):
            padded = (f"{text:{side}{width}}" for text, (_, side, width) in zip(texts, cells, strict=True))
            yield (" " * _GAP).join(padded).rstrip()


def _wrapped(text: str, width: int) -> list[str]:
    safe = " ".join(cli.wrap(text))
    return [safe] if len(safe) <= width else textwrap.wrap(safe, width, break_on_hyphens=False)
