"""The allowance of work for one exact query, or for one roll."""

from collections.abc import Collection, Iterable, Iterator
from typing import Literal, TypeVar

from rangeband import limits
from rangeband.errors import LimitError

T = TypeVar("T")

_SAMPLE = 8  # Items to see before guessing at the rest.
_DOUBT = 4  # The first items may cost this many times what later ones do.
_STEEPEST = 3  # A loop's work is never guessed to grow faster than this power of its passes.
SLOW = 3_000_000  # Work that takes a fifth of a second. What has cost this much is a fair guide to the rest.


class TooLarge(LimitError):
    """Work past the budget. Whoever knows which roll it was, or in which hook, says so as it passes."""

    def __init__(self, why: str) -> None:
        super().__init__(f"too large for exact odds: {why}.")
        self.why = why
        self.places: dict[str, str] = {}
        self.advice = ""

    def blame(self, kind: Literal["roll", "step", "hook"], place: str, advice: str) -> None:
        """The innermost place of each kind stands, as does the first advice."""
        if place:
            self.places.setdefault(kind, place)
        self.advice = self.advice or advice


class Budget:
    """Counts work before it is done, so that a hopeless query is refused and not started."""

    __slots__ = ("left",)

    def __init__(self, work: int = limits.WORK) -> None:
        self.left = work

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooLarge("it needs more work than the limit")

    def foresee(self, work: int) -> None:
        """Refuse now if `work` could not be spent."""
        if work > self.left:
            self.spend(work)

    def paced(self, items: Collection[T]) -> Iterable[T]:
        """The items, refusing early if the work on those so far shows that the rest cannot be afforded."""
        return self._paced(items) if len(items) > 2 else items

    def _paced(self, items: Collection[T]) -> Iterator[T]:
        start = self.left
        for done, item in enumerate(items):
            if done == 1:
                start = self.left  # The first often pays for what the others share.
            spent = start - self.left
            if spent > SLOW or (spent and done >= _SAMPLE):
                doubt = 1 if spent > SLOW and done >= _SAMPLE else _DOUBT
                self.foresee(spent * (len(items) - done) // (doubt * (done - 1)))
            yield item

    def passes(self, count: int) -> Iterator[int]:
        """Like `paced(range(count))`, for a loop in which each pass may cost more than the one before."""
        start = before = self.left
        for done in self.paced(range(count)):
            spent = start - self.left
            if spent > SLOW and done > 1:
                power = min(_STEEPEST, (before - self.left) * done / spent)
                self.foresee(int(spent * (count / done) ** power) - spent)
            before = self.left
            yield done

    def hold(self, outcomes: int, bits: int) -> None:
        """Refuse a distribution too large to keep in memory."""
        if outcomes > limits.OUTCOMES or outcomes * bits // 8 > limits.DISTRIBUTION_BYTES:
            raise TooLarge("it has more outcomes than the limit")
