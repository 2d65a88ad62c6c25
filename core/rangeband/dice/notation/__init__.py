"""Dice notation, such as `2d6+3` or `4d6kh3`, and dice with faces of their own."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import prod
from typing import Any

import attrs

from rangeband.dice.budget import Budget
from rangeband.dice.notation import parser
from rangeband.dice.notation.die import Die, Face, Handfuls, Side, Throw
from rangeband.dice.notation.terms import Term
from rangeband.dice.weights import Weights, add_up, lowest_terms

__all__ = ["Die", "Face", "Handfuls", "Notation", "Side", "Throw"]

Thrown = tuple[tuple[Any, ...], Any]  # Every face in order, and the total. A named face is its own total.

# Hundreds of parsed dice are remembered, so only the latest with many totals keeps its weights.
_FEW_TOTALS = 1_000
_latest_large: dict["Notation", Weights[Any]] = {}


@attrs.frozen(cache_hash=True)
class Notation:
    """Parsed dice. `Notation.parse` makes one, and `str` gives it back tidied."""

    text: str
    terms: tuple[Term, ...] = attrs.field(repr=False)
    bonus: int = attrs.field(repr=False)
    _weights: Weights[Any] = attrs.field(eq=False, repr=False, init=False, factory=dict)

    @staticmethod
    def parse(text: str, empty: bool = False) -> "Notation":
        """Raises `ValueError`, with the cause. `empty` allows `0d6` or `3d6>=7`, for numbers that were worked out."""
        if not isinstance(text, str):
            raise ValueError(f"{parser.EXPECTED}, got a {type(text).__name__}")
        return _parse(text, empty)

    @staticmethod
    def of_faces(name: str, faces: Sequence[Face]) -> "Notation":
        """One die with these faces: all numbers, or all names. Raises `ValueError`, with the cause."""
        return Notation(name, (Term(1, Die.listing(name, faces)),), 0)

    def __str__(self) -> str:
        return self.text

    def by(self, side: Side) -> "Notation":
        """The same dice, thrown by the "shooter" or the "target". A prompt for physical dice says which."""
        if side not in ("shooter", "target"):
            raise ValueError(f"dice are thrown by 'shooter' or 'target', not {side!r}")
        return _by(self, side)

    def plus(self, bonus: int) -> "Notation":
        """The same dice, with `bonus` joined to their own."""
        bonus += self.bonus
        dice = re.sub(r"(^|(?<!=)[+-])[0-9]+(?=$|[+-])", "", self.text)
        text = f"{dice}{bonus:+}" if bonus else dice
        return Notation(text.removeprefix("+") or "0", self.terms, bonus)

    @property
    def totals(self) -> list[Any]:
        """Every total that can come up, in order."""
        return sorted(self.weights(Budget()))

    @cached_property
    def highest(self) -> int:
        """The highest total that can come up."""
        return self.bonus + sum(term.highest() for term in self.terms)

    @property
    def ways(self) -> int:
        """How many equally likely ways the dice can fall, or 0 if their number can vary."""
        return prod(0 if term.throws_again else term.die.sides**term.count for term in self.terms)

    @cached_property
    def has_names(self) -> bool:
        """Whether this is a die whose faces are names, so that its total is a name too."""
        return len(self.terms) == 1 and self.terms[0].die.has_names

    def roll(self, throw: Throw | Handfuls, label: str) -> Thrown:
        """Every face thrown, in order, and the total."""
        if self.has_names:
            return self.roll_many(throw, label, 1)[0]
        faces: list[int] = []
        total = self.bonus
        for term in self.terms:
            thrown, score = term.roll(throw, label)
            faces += thrown
            total += score
        return tuple(faces), total

    def roll_many(self, throw: Throw | Handfuls, label: str, times: int) -> list[Thrown]:
        """`times` rolls, one after another. Dice of one kind that are thrown only once make one handful."""
        if len(self.terms) != 1 or self.terms[0].throws_again or times < 1:
            return [self.roll(throw, label) for _ in range(times)]
        term = self.terms[0]
        handful = term.throw(throw, term.count * times, label)
        if self.has_names:
            return [((face,), face) for face in handful]
        rolls = [tuple(handful[start : start + term.count]) for start in range(0, len(handful), term.count)]
        return [(faces, self.bonus + term.total(term.scores(faces))) for faces in rolls]

    def weights(self, budget: Budget) -> Weights[Any]:
        """How many ways each total comes up."""
        weights = self._weights or _latest_large.get(self)
        if weights:
            return weights
        if self.has_names:
            weights = lowest_terms(Counter(self.terms[0].die.faces))
        else:
            weights = add_up([(1, self.bonus, [term.draws(budget) for term in self.terms])], budget)
        if len(weights) <= _FEW_TOTALS:
            self._weights.update(weights)
        else:
            _latest_large.clear()
            _latest_large[self] = weights
        return weights


@lru_cache(maxsize=512)
def _parse(text: str, empty: bool) -> Notation:
    return Notation(*parser.parse(text, empty))


@lru_cache(maxsize=512)
def _by(dice: Notation, side: Side) -> Notation:
    terms = [term._replace(die=term.die._replace(by=side)) for term in dice.terms]
    return Notation(dice.text, tuple(terms), dice.bonus)
