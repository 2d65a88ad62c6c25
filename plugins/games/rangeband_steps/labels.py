"""The labels that `rolled()` reads. A game in Python names its rolls only as it makes them."""

import re
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache

import rangeband as rb

_NEAR = 0.8


class Labels(Set[str]):
    """Asked about a roll whose label is nearly one of these, it raises the mistake, which would else read as 0."""

    def __init__(self, rules: rb.Rulebook, labels: Iterable[str]) -> None:
        self._rules = rules
        self._labels = frozenset(labels)

    def __contains__(self, thrown: object) -> bool:
        if thrown in self._labels:
            return True
        for label in self._labels:
            if _is_nearly(label, str(thrown)):
                cause = f"rolled({label!r}) names no roll of the game. Did you mean {thrown!r}?"
                raise rb.RulesetError([self._rules.problem(("steps",), cause)])
        return False

    def __iter__(self) -> Iterator[str]:
        return iter(self._labels)

    def __len__(self) -> int:
        return len(self._labels)

    def __hash__(self) -> int:
        return hash(self._labels)


@lru_cache(maxsize=256)
def _is_nearly(one: str, other: str) -> bool:
    """Labels that differ in a number, or by a whole word besides "the", are of different rolls."""
    words, others = ([word for word in re.findall(r"\w+", label.lower()) if word != "the"] for label in (one, other))
    if len(words) != len(others) or re.findall(r"[0-9]+", one) != re.findall(r"[0-9]+", other):
        return False
    from difflib import SequenceMatcher  # It is slow to import, and seldom needed.

    return all(SequenceMatcher(None, *pair).ratio() >= _NEAR for pair in zip(words, others, strict=True))
