"""The server's requests take turns, and the one that has had least time goes first.

Python runs one thread at a time, so left alone a trivial request would share the processor with every heavy one.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import thread_time

from rangeband_workbench import limits

_TURN = 0.02  # Seconds of processor time.
_LOOK_UP = 0.1  # Seconds between a waiting request's looks at whether its page still wants it.


class Turns:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._used: dict[object, float] = {}

    @contextmanager
    def request(self, abandoned: Callable[[], bool]) -> Iterator[Callable[[], bool]]:
        """Gives the function for a request to call often. It waits for a turn, and says whether to stop."""
        ticket, start = object(), thread_time()

        def should_stop() -> bool:
            used = thread_time() - start
            if used > self._used[ticket] + _TURN:
                self._wait(ticket, used, abandoned)
            return used > limits.SECONDS or abandoned()

        with self._changed:
            self._used[ticket] = 0
        try:
            yield should_stop
        finally:
            with self._changed:
                del self._used[ticket]
                self._changed.notify_all()

    def _wait(self, ticket: object, used: float, abandoned: Callable[[], bool]) -> None:
        with self._changed:
            self._used[ticket] = used
            self._changed.notify_all()
            while min(self._used.values()) < used and not abandoned():
                self._changed.wait(_LOOK_UP)
