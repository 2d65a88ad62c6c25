"""The allowance of work for one exact query."""

from collections.abc import Collection, Iterator
from typing import TypeVar

from rangeband import limits
from rangeband.errors import LimitError

T = TypeVar("T")

_SAMPLE = 8  # Items to see before guessing at the rest.
_DOUBT = 4  # The first items may cost this many times what later ones do.


class Budget:
    """Counts work before it is done, so that a hopeless query is refused and not started."""

    __slots__ = ("_left",)

    def __init__(self, work: int = limits.WORK) -> None:
        self._left = work

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise too_large("it needs more work than the limit")

    def foresee(self, work: int) -> None:
        """Refuse now if `work` could not be spent."""
        if work > self._left:
            self.spend(work)

    def paced(self, items: Collection[T]) -> Iterator[T]:
        """The items, refusing early if the work on those so far shows that the rest cannot be afforded."""
        start = self._left
        for done, item in enumerate(items):
            if done >= _SAMPLE:
                self.foresee((start - self._left) * (len(items) - done) // (_DOUBT * done))
            yield item

    def hold(self, outcomes: int, bits: int) -> None:
        """Refuse a distribution too large to keep in memory."""
        if outcomes > limits.OUTCOMES or outcomes * bits // 8 > limits.DISTRIBUTION_BYTES:
            raise too_large("it has more outcomes than the limit")


def too_large(why: str) -> LimitError:
    return LimitError(f"too large for exact odds: {why}. --samples 10000 gives an estimate.")
