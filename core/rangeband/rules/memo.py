"""Remembering a pure stage by the values that it read."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, Generic, TypeVar

from rangeband.model import Shot

T = TypeVar("T")

REMEMBERED = 2_000


class Memo(Generic[T]):
    """Runs `stage` once for each combination of the values that it has ever read."""

    __slots__ = ("_held", "_size", "_stage", "_state")

    def __init__(self, stage: Callable[[Shot], T], size: Callable[[T], int] = lambda _: 1) -> None:
        self._size = size
        self._held = 0
        self._stage = stage
        # One tuple, replaced whole, so that a thread never sees one set of names with another's answers.
        self._state: tuple[frozenset[str], Callable[[Any], Any], dict[Any, tuple[T, set[str]]]] = (frozenset(), len, {})

    def __call__(self, values: Mapping[str, Any]) -> tuple[T, set[str]]:
        """The stage's answer, and the names that it read to find it."""
        names, key, answers = self._state
        found = answers.get(key(values))
        if found is None:
            read: set[str] = set()
            found = self._stage(Shot(values, read)), read
            if not read <= names or self._held >= REMEMBERED:
                names |= read
                key, answers = itemgetter(*names) if names else len, {}
                self._state, self._held = (names, key, answers), 0
            self._held += self._size(found[0])
            answers[key(values)] = found
        return found
