"""Stopping a question part-way: at its time limit, or once the page has dropped it."""

from collections.abc import Callable
from contextvars import ContextVar

import rangeband as rb

_TURN = 0.02  # Seconds, after which a question lets others in.


class Timer:
    """One question's own time. `pause(used)` lets others be answered, and says whether this one was dropped."""

    def __init__(self, clock: Callable[[], float], seconds: float, pause: Callable[[float], bool]) -> None:
        self._clock, self._seconds, self._pause = clock, seconds, pause
        self._used = 0.0
        self._began: float | None = None

    def check(self) -> None:
        if self._began is not None:
            if (turn := self._clock() - self._began) < _TURN:
                return
            self._used += turn
        if self._used > self._seconds or self._pause(self._used):
            limit = f"the workbench's limit of {self._seconds} seconds"
            # Not a `LimitError`, which an estimate or the next cell of a chart might get round.
            raise rb.RangebandError(f"This takes longer than {limit}. The command line allows more.")
        self._began = self._clock()


TIMER: ContextVar[Timer | None] = ContextVar("timer", default=None)


def check(*_: object) -> None:
    """Called after every hook, and wherever else a question may work for long."""
    if timer := TIMER.get():
        timer.check()
