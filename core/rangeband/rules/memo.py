"""Remembering a pure stage by the values that it read."""

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any, TypeVar

from rangeband.model import Shot

T = TypeVar("T")
Memo = Callable[[Mapping[str, Any]], tuple[T, set[str]]]  # Gives the answer, and the names that were read to find it.

REMEMBERED = 2_000


def memo(stage: Callable[[Shot], T], size: Callable[[T], int] | None = None) -> Memo[T]:
    """Runs `stage` once for each combination of the values that it has ever read."""
    # One tuple, replaced whole, so that a thread never sees one set of names with another's answers.
    state: tuple[set[str], Callable[[Any], Any], dict[Any, tuple[T, set[str]]]] = (set(), len, {})
    held = 0

    def remembered(values: Mapping[str, Any]) -> tuple[T, set[str]]:
        nonlocal state, held
        names, key_of, answers = state
        found = answers.get(key := key_of(values))
        if found is None:
            read: set[str] = set()
            found = stage(Shot(values, read)), read
            if not read <= names or held >= REMEMBERED:
                names = names | read
                key_of, answers, held = itemgetter(*names) if names else len, {}, 0
                state, key = (names, key_of, answers), key_of(values)
            held += size(found[0]) if size else 1
            answers[key] = found
        return found

    return remembered
