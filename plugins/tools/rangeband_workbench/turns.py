"""The server's requests take turns, and the one that has had least time goes first.

Python runs one thread at a time, so left alone a trivial request would share the processor with every heavy one.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import thread_time

from rangeband_workbench import limits
from rangeband_workbench.stopping import Timer

_LOOK_UP = 0.1  # Seconds between a waiting request's looks at whether its page still wants it.


class Turns:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._used: dict[object, float] = {}

    @contextmanager
    def request(self, abandoned: Callable[[], bool]) -> Iterator[Timer]:
        def wait(used: float) -> bool:
            with self._changed:
                self._used[timer] = used
                self._changed.notify_all()
                while min(self._used.values()) < used and not abandoned():
                    self._changed.wait(_LOOK_UP)
            return abandoned()

        timer = Timer(thread_time, limits.SECONDS, wait)
        with self._changed:
            self._used[timer] = 0
        try:
            yield timer
        finally:
            with self._changed:
                del self._used[timer]
                self._changed.notify_all()
