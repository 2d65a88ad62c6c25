"""Stopping a request that runs too long, or whose page no longer wants the answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time

import rangeband as rb
from rangeband_workbench import limits


class OutOfPatience(rb.RangebandError):
    """Not a `LimitError`, which an estimate or the next cell of a chart might get round."""


_spent: ContextVar[Callable[[], bool]] = ContextVar("spent", default=bool)


@contextmanager
def patience(abandoned: Callable[[], bool]) -> Iterator[None]:
    deadline = thread_time() + limits.SECONDS
    token = _spent.set(lambda: abandoned() or thread_time() > deadline)
    try:
        yield
    finally:
        _spent.reset(token)


def check(*_: object) -> None:
    if _spent.get()():
        raise OutOfPatience(
            f"This takes longer than the workbench's limit of {limits.SECONDS} seconds. The command line allows more."
        )


def watched(rules: rb.Ruleset) -> rb.Ruleset:
    """The same rules, which check the time after every hook."""
    return rules.traced(check)
