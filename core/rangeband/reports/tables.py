"""Tables in 80 columns. Words wrap to make room, and numbers that still do not fit go on in a table below."""

from collections.abc import Iterable, Iterator, Sequence

from rangeband.reports.layout import WIDTH, drawn, one_line, width_of, wrap

_GAP = 2
_NARROWEST = 24  # A column of words gives up no more than this to keep the numbers in one table.


def columns(rows: Iterable[Sequence[str]], align: str, indent: int = 2, *, headed: bool = False) -> list[str]:
    """A table. `align` has `<` for each column of words, and `>` for each of numbers."""
    cells = [list(map(one_line, row)) for row in rows]
    room = WIDTH - indent + _GAP
    widths = _widths(cells, align)
    if headed and _taken(widths) > room:
        heading_words = [max(text.split() or [""], key=len) for text in cells[0]]
        widths = _widths([heading_words, *cells[1:]], align)
    lines: list[str] = []
    for shown in _parts(widths, align, room):
        # A row that spans the columns is said once, in the first part.
        part = [row for row in cells if len(row) == len(align) or not lines]
        sizes = _narrowed([widths[index] for index in shown], [align[index] for index in shown], room)
        lines += [""] if lines else []
        for row in part:
            own = [
                (row[index], align[index], size) for index, size in zip(shown, sizes, strict=True) if index < len(row)
            ]
            lines += _lines(own, " " * indent, spans=len(row) < len(align))
    return lines


def _widths(cells: Sequence[Sequence[str]], align: str) -> list[int]:
    widths = [0] * len(align)
    for row in cells:
        for index, text in enumerate(row if len(row) == len(align) else row[:-1]):
            widths[index] = max(widths[index], width_of(text))
    return widths


def _taken(widths: Iterable[int]) -> int:
    return sum(width + _GAP for width in widths)


def _parts(widths: Sequence[int], align: str, room: int) -> Iterator[list[int]]:
    """The columns of each table. All begin with the columns of words that say what a row is."""
    least = [min(width, _NARROWEST) if side == "<" else width for width, side in zip(widths, align, strict=True)]
    naming = list(range(max(1, len(align) - len(align.lstrip("<")))))
    part = naming.copy()
    for index in range(len(naming), len(align)):
        if part != naming and _taken(least[each] for each in (*part, index)) > room:
            yield part
            part = naming.copy()
        part.append(index)
    yield part


def _narrowed(widths: list[int], align: Sequence[str], room: int) -> list[int]:
    widths = [min(width, WIDTH) for width in widths]
    while _taken(widths) > room and max(widths) > 1:
        words = [index for index, side in enumerate(align) if side == "<" and widths[index] > _NARROWEST]
        widths[max(words or range(len(widths)), key=widths.__getitem__)] -= 1
    return widths


def _lines(cells: Sequence[tuple[str, str, int]], indent: str, spans: bool) -> list[str]:
    """One row, from each cell's text, side and width."""
    *first, (last, side, _) = cells
    if all(width_of(text) <= size for text, _, size in cells):
        return [(indent + "".join(map(_padded, cells))).rstrip()]
    lead = indent + "".join(map(_padded, first))
    if (spans or side == "<") and width_of(lead) == len(indent) + _taken(size for _, _, size in first):
        return wrap(last, lead)
    if spans:
        cells = [*first, (last, "<", WIDTH - len(indent) - _taken(size for _, _, size in first))]
    return [(indent + line).rstrip() for line in _wrapped(cells)]


def _padded(cell: tuple[str, str, int]) -> str:
    text, side, size = cell
    space = " " * (size - width_of(text))
    return (text + space if side == "<" else space + text) + " " * _GAP


def _wrapped(cells: Sequence[tuple[str, str, int]]) -> list[str]:
    from rich.table import Table
    from rich.text import Text

    table = Table.grid()
    for _, side, size in cells:
        table.add_column(justify="left" if side == "<" else "right", width=max(size, 1), overflow="fold")
        table.add_column(width=_GAP)  # Versions of rich disagree on whether a width includes its padding.
    table.add_row(*(Text(each) for text, _, _ in cells for each in (text, "")))
    return drawn(table, 2 * WIDTH)
