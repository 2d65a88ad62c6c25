"""Blocks as HTML, for a notebook."""

from collections.abc import Iterable, Sequence

from rangeband.reports import blocks
from rangeband.reports.terminal import lines_of


def html_of(block: blocks.Block) -> str:
    """Numbers go in tables, and the rest is as the terminal has it."""
    match block:
        case blocks.Table(head, rows, _, title):
            return html_table(title, [head, *rows])
        case blocks.Bars(_, title, bars):
            return html_table(title, [["", "chance", "or more"], *([b.label, b.percent, b.or_more] for b in bars)])
        case blocks.Sum() | blocks.Rolls():
            return _element("pre", "\n".join(lines_of(block)))
        case _:
            return _element("p", " ".join(line.strip() for line in lines_of(block)))


def html_table(caption: str, rows: Iterable[Sequence[str]]) -> str:
    """A table whose first row is its head. Every cell is escaped."""
    lines = []
    for index, row in enumerate(rows):
        cells = "".join(_element("td" if index else "th", cell) for cell in row)
        lines.append(f"<tr>{cells}</tr>")
    return f"<table>{_element('caption', caption)}{''.join(lines)}</table>"


def _element(tag: str, text: str) -> str:
    from html import escape

    return f"<{tag}>{escape(text)}</{tag}>"
