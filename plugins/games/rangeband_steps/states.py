"""What the running steps share. A state is the values of the names that are still to be read, in a known order."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache, partial
from operator import itemgetter
from typing import Any, TypeVar

import rangeband as rb
from rangeband_steps import telling
from rangeband_steps.handfuls import dice_named, spread
from rangeband_steps.steps import Handful, Step, Value, Work, read_by

T = TypeVar("T")
State = tuple[Any, ...]
Order = tuple[str, ...]  # The names whose values a state holds.
Names = dict[str, Any]
Pairs = tuple[tuple[str, Any], ...]  # Some names, in a form that can be hashed.
Run = Callable[[State, rb.Dice], Any]


class Context:
    """One shot's formulas, `bound`. Steps that are `told` explain themselves."""

    def __init__(self, rules: rb.Rulebook, bound: Mapping[Value | None, Any], told: bool) -> None:
        self.rules = rules
        self.bound = bound
        self.told = told
        self._made: dict[Hashable, Any] = {}

    def once(self, make: Callable[..., T], *given: Hashable) -> T:
        """`make(self, *given)`. Questions that need the same of a step get the same function, and so share its odds."""
        found: T = self._made.get((make, given)) or self._made.setdefault((make, given), make(self, *given))
        return found

    def worker(self, steps: Sequence[Work], told: bool) -> Callable[[Names, Any], Names]:
        """A function that adds these formulas' values to some names. It takes the dice, for its notes."""
        works = []
        for step in steps:
            value = partial(_or_error, self.bound[step.value]) if step.early else self.bound[step.value]
            works.append((step.name, value, self.bound[step.when], step if told and step.label else None))

        def work(names: Names, dice: rb.Dice) -> Names:
            for name, value, when, shown in works:
                if when and not when(names):
                    continue
                found = value(names)
                if shown:
                    text = telling.value(self.rules, shown, names.get(name), found)
                    self.note(dice, shown, self.bound[shown.label](names), text)
                names[name] = found
            return names

        return work

    def handful(self, handful: Handful) -> Callable[[Names], tuple[str, int, rb.Notation]]:
        """A function that gives the label, the number of throws, and the dice."""
        roll, times, label = (self.bound[each] for each in handful.values)
        dice = cache(partial(self._dice, handful))

        def filled(names: Names) -> tuple[str, int, rb.Notation]:
            count, notation = dice(roll(names))
            return label(names), self.counted(count * times(names) if times else count, handful.keys), notation

        if read_by(handful.values):
            return filled
        always = cache(lambda: filled({}))
        return lambda names: always()

    def counted(self, times: int, keys: rb.Keys) -> int:
        if times > rb.limits.REPEATS:
            cause = f"{times:,} times is past the limit of {rb.limits.REPEATS:,}"
            raise rb.LimitError(str(self.rules.problem(keys, cause)))
        return max(0, int(times))

    def note(self, dice: rb.Dice, step: Step, label: str, text: str) -> None:
        dice.note(label, text, self.rules.origin(*step.keys).file)

    def _dice(self, handful: Handful, text: str) -> tuple[int, rb.Notation]:
        count, text = spread(text) if handful.spread else (1, text)
        try:
            notation = dice_named(self.rules, text)
            if notation.has_names and not handful.symbols:
                raise ValueError(f"{text} has symbols, so name it outright or by a choice")
        except ValueError as error:
            raise rb.RulesetError([self.rules.problem((*handful.keys, "roll"), str(error))]) from None
        return count, notation.by(handful.by)


def in_order(names: Collection[str]) -> Order:
    return tuple(sorted(names))


def picker(keys: Sequence[Any]) -> Callable[[Any], State]:
    if len(keys) > 1:
        return itemgetter(*keys)
    return lambda values: (values[keys[0]],) if keys else ()


def _or_error(formula: Callable[[Names], Any], names: Names) -> Any:
    try:
        return formula(names)
    except rb.RulesetError as error:
        return _one_of(error.problems)


@cache
def _one_of(problems: tuple[rb.Problem, ...]) -> rb.RulesetError:
    """Equal errors as one object, so that the states which hold them are equal too."""
    return rb.RulesetError(problems)
