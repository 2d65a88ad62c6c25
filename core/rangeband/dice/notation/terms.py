"""One term of dice notation, such as `4d6r1kh3`: how it is thrown, and its exact odds."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import comb
from typing import NamedTuple, cast

from rangeband.dice.budget import Budget
from rangeband.dice.notation.die import Die, Handfuls, Throw
from rangeband.dice.weights import Items, Weights, items_of, lowest_terms, tally

NO_FACES = range(0)


class Term(NamedTuple):
    """Like dice. Each is rerolled, explodes and is scored; then some are kept, and their sum is multiplied."""

    count: int  # type: ignore[assignment]
    die: Die
    multiplier: int = 1
    reroll: range = NO_FACES
    rerolls_again: bool = False  # Until it shows another face.
    explode: range = NO_FACES
    depth: int = 0  # The most times that one die explodes.
    least: int | None = None
    most: int | None = None
    successes: range | None = None
    keep: int | None = None
    keeps_lowest: bool = False

    @property
    def faces(self) -> Sequence[int]:
        return cast("Sequence[int]", self.die.faces)

    @property
    def throws_again(self) -> bool:
        return bool(self.reroll or self.explode)

    def score(self, face: int) -> int:
        if self.least is not None:
            face = max(face, self.least)
        if self.most is not None:
            face = min(face, self.most)
        return face if self.successes is None else int(face in self.successes)

    def scores(self, faces: Sequence[int]) -> list[int]:
        as_they_show = self.least is None and self.most is None and self.successes is None
        return list(faces if as_they_show else map(self.score, faces))

    def highest(self) -> int:
        scores = self._one_die(Budget()) if self.throws_again else self.scores(self.faces)
        best = self.multiplier * (max if self.multiplier > 0 else min)(scores)
        return best * (self.count if self.keep is None else self.keep)

    def total(self, scores: Sequence[int]) -> int:
        if self.keep is not None:
            scores = sorted(scores, reverse=not self.keeps_lowest)[: self.keep]
        return self.multiplier * sum(scores)

    def throw(self, throw: Throw | Handfuls, count: int, label: str) -> list[int]:
        return cast("list[int]", list(self.die.throw(throw, count, label)))

    def roll(self, throw: Throw | Handfuls, label: str) -> tuple[list[int], int]:
        """Every face thrown, and the total. First come the first faces, then rerolls, then explosions."""
        thrown = self.throw(throw, self.count, label)
        if not self.throws_again:
            return thrown, self.total(self.scores(thrown))
        showing = thrown.copy()

        def throw_again(faces: range, why: str) -> list[int]:
            """Throw each die that shows one of `faces`, and say which those were."""
            which = [index for index, face in enumerate(showing) if face in faces]
            if which:
                for index, face in zip(which, self.throw(throw, len(which), f"{label} ({why})"), strict=True):
                    showing[index] = face
                    thrown.append(face)
            return which

        rerolling = bool(self.reroll)
        while rerolling:
            rerolling = bool(throw_again(self.reroll, "reroll")) and self.rerolls_again
        scores = self.scores(showing)
        for _ in range(self.depth):
            exploded = throw_again(self.explode, "explodes")
            if not exploded:
                break
            for index in exploded:
                scores[index] += self.score(showing[index])
        return thrown, self.total(scores)

    def draws(self, budget: Budget) -> tuple[Items, int]:
        """This term as a distribution, and how many times it is added."""
        weights, count = self._one_die(budget), self.count
        if self.keep is not None:
            weights, count = _kept(weights, count, self.keep, self.keeps_lowest, budget), 1
        return items_of({self.multiplier * score: weight for score, weight in weights.items()}), count

    def _one_die(self, budget: Budget) -> Weights[int]:
        """The score of one die, over its first throw and each explosion."""
        if not self.throws_again:
            return lowest_terms(Counter(self.scores(self.faces)))
        plain = Counter(self.faces)
        faces = self._rerolled(plain)
        if not self.explode:
            return lowest_terms(tally(map(self.score, faces), faces.values()))
        finished: Weights[int] = {}
        going = {0: 1}  # The score so far of a die that has exploded every time.
        spread = len({self.score(face) for face in plain if face in self.explode}) - 1
        budget.spend(4 * len(plain) * sum(1 + spread * done for done in range(self.depth + 1)))
        for left in range(self.depth, -1, -1):
            unthrown = self.die.sides**left  # A die that stops stands for every way that the rest could fall.
            exploded: Weights[int] = {}
            for face, ways in faces.items():
                into, weight = (exploded, ways) if left and face in self.explode else (finished, ways * unthrown)
                score = self.score(face)
                for so_far, earlier in going.items():
                    into[so_far + score] = into.get(so_far + score, 0) + earlier * weight
            going, faces = exploded, plain
        return lowest_terms(finished)

    def _rerolled(self, plain: Weights[int]) -> Weights[int]:
        if not self.reroll:
            return plain
        if self.rerolls_again:
            return {face: ways for face, ways in plain.items() if face not in self.reroll}
        again = sum(ways for face, ways in plain.items() if face in self.reroll)
        return {face: ways * (again if face in self.reroll else again + self.die.sides) for face, ways in plain.items()}


def _kept(die: Weights[int], count: int, keep: int, lowest: bool, budget: Budget) -> Weights[int]:
    """The sum of `keep` of `count` dice. Hand the dice out score by score, from the end that is kept."""
    span = max(die) - min(die) + 1
    budget.spend(len(die) * (keep**3 * span // 3 + keep * count))
    worse = sum(die.values())  # The ways for one die to show a score that is yet to come.
    finished: Weights[int] = defaultdict(int)
    sums_by_taken: dict[int, Weights[int]] = {0: {0: 1}}
    for score in sorted(die, reverse=not lowest):
        weight = die[score]
        worse -= weight
        following: dict[int, Weights[int]] = {taken: defaultdict(int) for taken in range(keep)}
        for taken, sums in sums_by_taken.items():
            left, wanted = count - taken, keep - taken
            too_few = [comb(left, showing) * weight**showing for showing in range(wanted)]
            falls_short = sum(ways * worse ** (left - showing) for showing, ways in enumerate(too_few))
            enough = (weight + worse) ** left - falls_short
            for total, so_far in sums.items():
                finished[total + score * wanted] += so_far * enough
                for showing, ways in enumerate(too_few):
                    following[taken + showing][total + score * showing] += so_far * ways
        sums_by_taken = following
    return lowest_terms({total: ways for total, ways in finished.items() if ways})
