"""Plain text in 80 columns, and tables for a notebook, in which a user's text stays text."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence

from rangeband.names import listed

WIDTH = 80
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with anything that would command a terminal spelt out."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], unicodedata.normalize("NFC", text))


def wrap(text: str, lead: str = "", hang: int | None = None) -> list[str]:
    """A paragraph after `lead`. Later lines are indented by `hang`, or else to line up."""
    text = printable(" ".join(text.split()))
    if len(lead) + len(text) <= WIDTH:
        return [(lead + text).rstrip()]
    indent = " " * (len(lead) if hang is None else hang)
    return textwrap.wrap(text, WIDTH, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)


def sourced(text: str, lead: str, source: str) -> list[str]:
    """A line with the file that it came from at the right margin."""
    lines = wrap(text, lead, len(lead) + 2)
    source = printable(" ".join(source.split()))[-(WIDTH - len(lead)) :]
    if _width(lines[-1] + source) + 2 > WIDTH:
        lines.append("")
    lines[-1] += " " * (WIDTH - _width(lines[-1] + source)) + source
    return lines


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def columns(rows: Iterable[Sequence[str]], align: str, indent: int = 2) -> list[str]:
    """A table. `align` has `<` or `>` for each column; a last column that is `<` wraps."""
    cells = [[printable(" ".join(cell.split())) for cell in row] for row in rows]
    widths = [min(30, max(map(len, column))) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        padded = [f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True)]
        lead = " " * indent + "".join(f"{cell}  " for cell in padded[:-1])
        if len(lead) > WIDTH - 12 and len(lead + padded[-1].rstrip()) > WIDTH:
            lines += wrap("  ".join(row), " " * indent, indent + 4)
        else:
            lines += wrap(row[-1], lead + " " * (len(padded[-1].rstrip()) - len(row[-1])))
    return lines


def spans(numbers: Sequence[int]) -> str:
    """`1-3, 7`, shortened if there are many."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    texts = [str(first) if first == last else f"{first}-{last}" for first, last in runs]
    return ", ".join(texts) if len(texts) <= 4 else f"{', '.join(texts[:3])} ... ({len(numbers)} in all)"


def stand_in_lines(stand_ins: Sequence[str]) -> list[str]:
    return wrap(listed(stand_ins), "Stand-ins, not the game's own: ", 2) if stand_ins else []


def paragraphs(*blocks: Sequence[str]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block)


def html_table(caption: str, rows: Iterable[Sequence[str]]) -> str:
    """A table whose first row is its head. Every cell is escaped."""
    from html import escape

    lines = [
        "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) + "</tr>"
        for index, row in enumerate(rows)
        for tag in ["td" if index else "th"]
    ]
    return f"<table><caption>{escape(caption)}</caption>{''.join(lines)}</table>"
