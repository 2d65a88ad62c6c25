"""Dice notation: `2d6+3`, `4d6kh3`, `2d6r1`, `6d10>=8`, `d6!3`, `2d6x10`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import comb

import attrs

from rangeband import limits
from rangeband.dice.budget import Budget
from rangeband.dice.weights import Items, Weights, add_up, items_of, lowest_terms, mix
from rangeband.exact import plain_marks
from rangeband.names import quoted

# Gives the faces of `count` dice of `sides`. The text says what the dice are for.
Throw = Callable[[int, int, str], Sequence[int]]

_TERM = re.compile(r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%|)(?P<options>.*?)(?:[x*](?P<times>[1-9][0-9]*))?")
_OPTION = re.compile(r"(kh|kl|k|r<=|r|!|>=|<=)([0-9]*)")
_FIELDS = {"kh": "keep", "k": "keep", "kl": "keep", "r": "reroll", "r<=": "reroll", "!": "explode"}
_EXAMPLES = "expected dice such as 2d6+3, 4d6kh3, 2d6r1, 6d10>=8 or d6!3"


@attrs.frozen
class _Term:
    """Like dice. Each is rerolled, explodes and is scored; then some are kept."""

    count: int
    sides: int
    times: int = 1
    reroll: range = range(0)
    explode: int = 0
    success: range | None = None
    keep: int = 0  # Above 0 the highest, below 0 the lowest.

    def score(self, face: int) -> int:
        return face if self.success is None else int(face in self.success)

    def highest(self) -> int:
        die = self._one_die(Budget()) if self.explode or self.success else (1, self.sides)
        return max(self.times * score for score in die) * (abs(self.keep) or self.count)

    def roll(self, throw: Throw, label: str) -> tuple[list[int], int]:
        thrown = list(throw(self.count, self.sides, label))
        faces = thrown.copy()

        def again(which: list[int], why: str) -> None:
            for index, face in zip(which, throw(len(which), self.sides, f"{label} ({why})"), strict=True):
                faces[index] = face
                thrown.append(face)

        if low := [index for index, face in enumerate(faces) if face in self.reroll]:
            again(low, "reroll")
        scores = [self.score(face) for face in faces]
        for _ in range(self.explode):
            if top := [index for index, face in enumerate(faces) if face == self.sides]:
                again(top, "explodes")
                for index in top:
                    scores[index] += self.score(faces[index])
        if self.keep:
            scores = sorted(scores, reverse=self.keep > 0)[: abs(self.keep)]
        return thrown, self.times * sum(scores)

    def part(self, budget: Budget) -> tuple[Items, int]:
        """This term as a distribution, and how many times it is added."""
        weights, count = (self._kept(budget), 1) if self.keep else (self._one_die(budget), self.count)
        return items_of({self.times * score: weight for score, weight in weights.items()}), count

    def _one_die(self, budget: Budget) -> Weights[int]:
        faces = range(1, self.sides + 1)
        if not (self.reroll or self.explode):
            return lowest_terms(Counter(faces if self.success is None else map(self.score, faces)))
        follows = {0: 1}
        for left in reversed(range(self.explode + 1)):
            rerolled = range(0) if left else self.reroll
            cases = [
                (
                    len(rerolled) + (0 if face in rerolled else self.sides),
                    {self.score(face) + more: weight for more, weight in follows.items()}
                    if face == self.sides
                    else {self.score(face): 1},
                )
                for face in faces
            ]
            follows = lowest_terms(mix(cases, budget))
        return follows

    def _kept(self, budget: Budget) -> Weights[int]:
        """Hand out the dice score by score, from the end that is kept, until enough are kept."""
        die, keep = self._one_die(budget), abs(self.keep)
        budget.spend(len(die) * (keep**3 * (max(die) - min(die) + 1) // 3 + keep * self.count))
        rest = sum(die.values())
        kept: Counter[int] = Counter()
        partial: dict[int, Counter[int]] = {0: Counter({0: 1})}
        for score in sorted(die, reverse=self.keep > 0):
            weight, rest = die[score], rest - die[score]
            following: dict[int, Counter[int]] = {taken: Counter() for taken in range(keep)}
            for taken, sums in partial.items():
                left = self.count - taken
                ways = [comb(left, showing) * weight**showing for showing in range(keep - taken)]
                enough = (weight + rest) ** left - sum(way * rest ** (left - n) for n, way in enumerate(ways))
                for total, so_far in sums.items():
                    kept[total + score * (keep - taken)] += so_far * enough
                    for showing, way in enumerate(ways):
                        following[taken + showing][total + score * showing] += so_far * way
            partial = following
        return lowest_terms(dict(+kept))


@attrs.frozen(cache_hash=True)
class Notation:
    """Parsed dice. `Notation.parse` makes one, and `str` gives it back tidied."""

    text: str
    terms: tuple[_Term, ...] = attrs.field(eq=False, repr=False)
    bonus: int = attrs.field(eq=False, repr=False)
    _weights: Weights[int] = attrs.field(eq=False, repr=False, init=False, factory=dict)

    @staticmethod
    def parse(text: str) -> "Notation":
        """Raises `ValueError`, with the cause."""
        if not isinstance(text, str):
            raise ValueError(f"{_EXAMPLES}, got a {type(text).__name__}")
        return _parse(text)

    def __str__(self) -> str:
        return self.text

    def plus(self, bonus: int) -> "Notation":
        """The same dice, with `bonus` joined to their own."""
        dice = re.sub(r"(^|[+-])[0-9]+(?=$|[+-])", "", self.text)
        return _parse(dice + f"{self.bonus + bonus:+}" * bool(self.bonus + bonus) or "0")

    @property
    def totals(self) -> list[int]:
        """Every total that can come up, in order."""
        return sorted(self.weights(Budget()))

    @property
    def highest(self) -> int:
        """The highest total that can come up."""
        return self.bonus + sum(term.highest() for term in self.terms)

    def roll(self, throw: Throw, label: str) -> tuple[tuple[int, ...], int]:
        """Every face thrown, in order, and the total."""
        faces: list[int] = []
        total = self.bonus
        for term in self.terms:
            thrown, score = term.roll(throw, label)
            faces += thrown
            total += score
        return tuple(faces), total

    def weights(self, budget: Budget) -> Weights[int]:
        """How many ways each total comes up."""
        if not self._weights:
            self._weights.update(add_up([(1, self.bonus, [term.part(budget) for term in self.terms])], budget))
        return self._weights


@lru_cache(maxsize=512)
def _parse(text: str) -> Notation:
    typed = plain_marks(text).lower()
    if len(typed) > limits.FORMULA_LENGTH or re.search(r"[0-9]{10}|[0-9]\s+[0-9]", typed):
        raise ValueError(f"{_EXAMPLES}, got {quoted(text)}")
    terms, bonus, tidy = [], 0, ""
    for piece in re.split(r"(?<=.)(?=[+-])", "".join(typed.split())):
        sign, body = (piece[0], piece[1:]) if piece.startswith(("+", "-")) else ("+", piece)
        if re.fullmatch(r"[0-9]+", body):
            bonus += int(sign + body)
        elif found := _TERM.fullmatch(body):
            sides = {"": 6, "%": 100}.get(found["sides"]) or int(found["sides"])
            body = f"{found['count']}d{sides}{found['options']}" + f"x{found['times']}" * bool(found["times"])
            terms.append(
                _term(
                    _Term(int(found["count"] or 1), sides, int(sign + (found["times"] or "1"))), found["options"], text
                )
            )
        else:
            raise ValueError(f"{_EXAMPLES}, got {quoted(text)}")
        tidy += sign + body
    if sum(term.count for term in terms) > limits.DICE:
        raise ValueError(f"{quoted(text)} is past the limit of {limits.DICE} dice in one roll")
    return Notation(tidy.removeprefix("+"), tuple(terms), bonus)


def _term(term: _Term, options: str, text: str) -> _Term:
    def require(holds: bool, what: str) -> None:
        if not holds:
            raise ValueError(f"{quoted(text)}: {what}")

    require(term.count > 0, "roll at least one die")
    require(1 <= term.sides <= limits.SIDES, f"a die has 1 to {limits.SIDES:,} sides")
    require(not _OPTION.sub("", options), _EXAMPLES)
    chosen: dict[str, object] = {}
    for option, digits in _OPTION.findall(options):
        field = _FIELDS.get(option, "success")
        require(field not in chosen, f"says how to {field.replace('success', 'count')} twice")
        number = int(digits or (1 if field == "keep" else 0))
        if field == "keep":
            require(1 <= number <= term.count, f"keep 1 to {term.count} of the dice")
            chosen[field] = -number if option == "kl" else number
        elif field == "explode":
            require(1 <= number <= limits.EXPLOSIONS, f"give the depth, from !1 to !{limits.EXPLOSIONS}")
            chosen[field] = number
        else:
            require(1 <= number <= term.sides, f"{option} needs a face from 1 to {term.sides}")
            chosen[field] = range(1 if "<" in option else number, (term.sides if ">" in option else number) + 1)
    return attrs.evolve(term, **chosen)  # type: ignore[arg-type]
