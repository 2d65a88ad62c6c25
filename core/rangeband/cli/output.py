"""Writing to the terminal, or to a pipe."""

import re
import sys
import textwrap
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from rangeband.cli.extensions import Reply
from rangeband.dice.purity import ROLLS_NOTHING
from rangeband.reports.blocks import Text
from rangeband.reports.layout import BAR, WIDTH, printable
from rangeband.reports.report import Report, as_json, report

_PHRASE = r"(?<!\w)'[^']{1,50}'|\b(?:line|column) [0-9]+"
_GLUE = "\0"  # No text holds one, once it is printable.
_STREAMED_DEPTH = 3
_QUIET = 0.4  # Seconds of work before a progress bar is worth showing.


def echo(text: str, *, error: bool = False, end: str = "\n") -> None:
    """Print text that is safe for any terminal, in any encoding."""
    stream = sys.stderr if error else sys.stdout
    if not BAR.encode(stream.encoding or "utf-8", "ignore"):  # A StringIO has no encoding.
        text = text.replace(BAR, "#")
    print(printable(text), end=end, file=stream, flush=True)


def echo_reply(reply: Reply, wants_json: bool, everything: bool = False) -> None:
    """Print a result, and what extensions added to it."""
    if wants_json:
        echo_json(as_json(reply.result) | dict(reply.extra))
        return
    reports = (report(result, everything) for result in (reply.result, *reply.more))
    echo(str(sum(reports, Report()) + Report(map(Text, reply.remarks))))


def echo_error(message: str) -> None:
    """Print each line of a message as an error. A path, a short quotation or "line 3" is never broken."""
    for line in message.split("\n"):
        whole = re.sub(_PHRASE, lambda found: found[0].replace(" ", _GLUE), printable(line))
        wrapped = textwrap.fill(
            f"error: {whole}", WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
        )
        echo(wrapped.replace(_GLUE, " "), error=True)


def echo_json(data: Mapping[str, Any]) -> None:
    """Print JSON with its outer levels indented. It goes out in pieces, since exact odds can be vast."""
    from json import dumps  # Most commands start sooner without it.

    _stream(data, 0, dumps)
    sys.stdout.write("\n")


def _stream(value: Any, depth: int, dumps: Callable[[Any], str]) -> None:
    write = sys.stdout.write
    keyed = isinstance(value, dict)
    nested = isinstance(value, list) and value and isinstance(value[0], dict)
    if not value or not (keyed or nested) or depth >= _STREAMED_DEPTH:
        write(dumps(value))
        return
    lead, indent = "{" if keyed else "[", "\n" + "  " * (depth + 1)
    for item in value:
        if keyed:
            write(f"{lead}{indent}{dumps(str(item))}: ")
            _stream(value[item], depth + 1, dumps)
        else:
            write(lead + indent + dumps(item))
        lead = ","
    write(indent[:-2] + ("}" if keyed else "]"))


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Give a function that advances a bar. The bar shows only on a terminal, and only once work drags."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    done, finished = 0, threading.Event()

    def advance(steps: int) -> None:
        nonlocal done
        done += steps

    def show() -> None:
        if finished.wait(_QUIET):
            return
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total)
            while not finished.wait(0.1):
                bar.update(task, completed=done)

    thread = threading.Thread(target=show, name=ROLLS_NOTHING)
    thread.start()
    try:
        yield advance
    finally:
        finished.set()
        thread.join()
