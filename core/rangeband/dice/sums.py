"""Many equal throws, each scored, and the scores added up."""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Any, NamedTuple

from rangeband.dice.budget import Budget
from rangeband.dice.digits import Digits
from rangeband.dice.notation import Notation
from rangeband.dice.store import likeness
from rangeband.dice.throws import CALL, Thrower, Thrown, many_ways, named_many, throw_many
from rangeband.dice.weights import Weights, add_up, items_of, lowest_terms, tally


class Sum(NamedTuple):
    """A score is a whole number, or a tuple of them. `finish` turns their sum into the answer."""

    label: str
    dice: Notation
    times: int
    score: Callable[[Any], Any] | None
    reroll: Callable[[Any], object] | None
    finish: Callable[[Any], Hashable] | None = None

    @property
    def labels(self) -> list[str]:
        return [self.label]

    @property
    def named(self) -> list[tuple[str, str]]:
        thrown = named_many(self.label, self.dice, self.times)
        again = thrown and self.reroll and any(map(self.reroll, self.dice.totals))
        return [*thrown, (f"{self.label} (reroll)", self.dice.text)] if again else thrown

    def key(self) -> Hashable:
        return self.dice, self.times, likeness(self.score), likeness(self.reroll), likeness(self.finish)

    def ways(self) -> int:
        return 0 if self.reroll else many_ways(self.dice, self.times)

    def throw(self, throw: Thrower) -> Thrown:
        rolls, totals = throw_many(self.label, self.dice, self.times, throw)
        if self.reroll:
            kept = [total for total in totals if not self.reroll(total)]
            rerolls, others = throw_many(f"{self.label} (reroll)", self.dice, len(totals) - len(kept), throw)
            rolls, totals = rolls + rerolls, [*kept, *others]
        found = self._added([self._scored(total) for total in totals])
        return rolls, self.finish(found) if self.finish else found

    def once(self) -> "Sum":
        return self._replace(times=1, finish=None)

    def weights(self, budget: Budget, once: Weights[Any] | None = None) -> Weights[Any]:
        """`once` are the weights of one throw, where they are known."""
        found = self._one_throw(budget) if once is None else once
        if self.times == 0:
            found = {self._added([]): 1}
        elif self.times > 1:
            found = _times_over(found, self.times, budget)
        return tally(map(self.finish, found), found.values()) if self.finish else found

    def watched(self, labels: Collection[str]) -> "Sum":
        label, scored = self.label, self._scored
        single = not isinstance(self._added([]), tuple)

        def score(total: int) -> tuple[int, ...]:
            return (scored(total), total) if single else (*scored(total), total)

        def finish(sums: tuple[int, ...]) -> Hashable:
            return sums[0] if single else sums[:-1], ((label, sums[-1]),)

        return self._replace(score=score, finish=finish)

    def _scored(self, total: Any) -> Any:
        score = self.score(total) if self.score else total
        if isinstance(score, int):
            return int(score)
        if isinstance(score, tuple) and all(isinstance(each, int) for each in score):
            return tuple(map(int, score))
        if self.times == 1:
            return score
        raise TypeError(f"scores that are added up are whole numbers, or tuples of them, not {score!r}")

    def _added(self, scores: Sequence[Any]) -> Any:
        if not scores:
            example = self._scored(self.dice.totals[0])
            return (0,) * len(example) if isinstance(example, tuple) else 0
        if len(scores) == 1:
            return scores[0]
        return tuple(map(sum, zip(*scores, strict=True))) if isinstance(scores[0], tuple) else sum(scores)

    def _one_throw(self, budget: Budget) -> Weights[Any]:
        totals = self.dice.weights(budget)
        budget.spend(len(totals) * 2 * CALL)
        ways = list(totals.values())
        if self.reroll:
            stands = [not self.reroll(total) for total in totals]
            every = sum(ways)
            rerolled = sum(way for way, stood in zip(ways, stands, strict=True) if not stood)
            ways = [way * (rerolled + every if stood else rerolled) for way, stood in zip(ways, stands, strict=True)]
        return lowest_terms(tally(map(self._scored, totals), ways))


def _times_over(once: Weights[Any], times: int, budget: Budget) -> Weights[Any]:
    example = next(iter(once))
    if isinstance(example, int):
        return add_up([(1, 0, [(items_of(once), times)])], budget)
    if not isinstance(example, tuple):
        raise TypeError(f"scores that are added up are whole numbers, or tuples of them, not {example!r}")
    columns = list(zip(*once, strict=True))
    digits = Digits([times * min(column) for column in columns], [times * max(column) for column in columns])
    packed = _times_over({digits.pack(scores): ways for scores, ways in once.items()}, times, budget)
    budget.spend(len(packed) * CALL)
    return {digits.unpack(number): ways for number, ways in packed.items()}
