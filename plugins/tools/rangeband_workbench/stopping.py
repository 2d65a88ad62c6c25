"""Stopping a question part-way. Whoever asked it says when, so that nothing here needs a clock or a thread."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import rangeband as rb
from rangeband_workbench import limits


class Stopped(rb.RangebandError):
    """Not a `LimitError`, which an estimate or the next cell of a chart might get round."""


def never() -> bool:
    return False


_should_stop: ContextVar[Callable[[], bool]] = ContextVar("should_stop", default=never)


@contextmanager
def stopping_when(should_stop: Callable[[], bool]) -> Iterator[None]:
    token = _should_stop.set(should_stop)
    try:
        yield
    finally:
        _should_stop.reset(token)


def check(*_: object) -> None:
    if _should_stop.get()():
        raise Stopped(
            f"This takes longer than the workbench's limit of {limits.SECONDS} seconds. The command line allows more."
        )


def watched(rules: rb.Ruleset) -> rb.Ruleset:
    """The same rules, which can be stopped after every hook."""
    return rules.traced(check)
