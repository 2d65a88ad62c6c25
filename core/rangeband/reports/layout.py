"""Plain text in 80 columns, in which a user's text stays text.

rich takes a third as long to import as a whole attack does, so it is called only for wide scripts and wide tables.
"""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import Any

WIDTH = 80
BAR = "█"
_CONTROLS = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    """The text with anything that would command a terminal spelt out."""
    text = unicodedata.normalize("NFC", text)
    if text.replace("\n", "").isprintable():
        return text
    return re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def width_of(text: str) -> int:
    if text.replace(BAR, "").isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def wrap(text: str, lead: str = "", hang: int | None = None) -> list[str]:
    """A paragraph after `lead`. Later lines are indented by `hang`, or else to line up."""
    text = one_line(text)
    if width_of(lead + text) <= WIDTH:
        return [(lead + text).rstrip()]
    indent = " " * (width_of(lead) if hang is None else hang)
    if width_of(lead + text) == len(lead + text):
        return textwrap.wrap(text, WIDTH, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False)
    from rich.text import Text

    first, *rest = drawn(Text(text), WIDTH - max(width_of(lead), len(indent)))
    return [lead + first, *(indent + line for line in rest)]


def sourced(text: str, lead: str, source: str) -> list[str]:
    """A line with the file that it came from at the right margin."""
    lines = wrap(text, lead, len(lead) + 2)
    source = one_line(source)[-(WIDTH - len(lead)) :]
    if width_of(lines[-1] + source) + 2 > WIDTH:
        lines.append("")
    lines[-1] += " " * (WIDTH - width_of(lines[-1] + source)) + source
    return [line.rstrip() for line in lines]


def drawn(renderable: Any, width: int) -> list[str]:
    """What rich makes of something, as plain lines."""
    from rich.console import Console

    lines = Console(width=max(width, 8), legacy_windows=False).render_lines(renderable, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]


def paragraphs(*blocks: Sequence[str]) -> str:
    return "\n\n".join("\n".join(block) for block in blocks if block)
