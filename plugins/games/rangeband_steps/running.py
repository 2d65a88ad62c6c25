"""Steps as functions from state to state, for the dice to run. A state holds the live names' values, in order."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_steps import telling
from rangeband_steps.handfuls import dice_named, spread
from rangeband_steps.needs import Needed, scores_of
from rangeband_steps.steps import AGAIN, FACE, Faces, Handful, Loop, Step, Throw, Value, Work, read_by

State = tuple[Any, ...]
Order = tuple[str, ...]  # The names whose values a state holds.
Names = dict[str, Any]
Run = Callable[[State, rb.Dice], Any]


class Routine(NamedTuple):
    """`steps` lead from the values of `start` to those of `end`."""

    start: Order
    steps: tuple[Run, ...]
    end: Order
    has_dice: bool

    def first_state(self, names: Mapping[str, Any]) -> State:
        return tuple(map(names.get, self.start))

    def run(self, names: Mapping[str, Any], dice: rb.Dice) -> Names:
        state = self.first_state(names)
        if self.has_dice:
            state = dice.repeat(self.steps, state)
        else:
            for step in self.steps:
                state = step(state, dice)
        return dict(zip(self.end, state, strict=True))


class Builder:
    """Makes the functions for one shot, whose formulas are `bound`. If they are `told`, they explain themselves."""

    def __init__(self, rules: rb.Rulebook, bound: Mapping[Value | None, Any], told: bool) -> None:
        self._rules = rules
        self._bound = bound
        self._told = told
        # Questions that need the same of a roll get the same function, and so share its odds.
        self._thrower = cache(self._make_thrower)
        self._face_reader = cache(self._make_face_reader)

    def routine(self, start: Collection[str], steps: Sequence[Needed], end: Collection[str]) -> Routine:
        first, last = _in_order(start), _in_order(end)
        has_dice = not all(isinstance(each.step, Work) for each in steps)
        return Routine(first, self._functions(first, steps, last), last, has_dice)

    def _functions(self, order: Order, steps: Sequence[Needed], end: Order) -> tuple[Run, ...]:
        functions = []
        for is_work, alike in groupby(steps, lambda each: isinstance(each.step, Work)):
            group = list(alike)
            if is_work:
                functions.append(self._formulas(order, group))
                order = _in_order(group[-1].after)
                continue
            for each in group:
                function, order = self._with_dice(order, each)
                function.__name__ = ".".join(each.step.keys)  # For the refusal of a query that grows too large.
                functions.append(function)
        if order != end:
            pick = _picker([order.index(name) for name in end])
            functions.append(lambda state, dice: pick(state))
        return tuple(functions)

    def _with_dice(self, order: Order, each: Needed) -> tuple[Run, Order]:
        match each.step:
            case Throw() as step:
                return self._throw(order, step, each.after)
            case Loop() as step:
                return self._loop(order, step, each)
            case Faces() as step:
                return self._faces(order, step, each)
            case _:
                return self._game_roll(order, each.step, each.after)

    def _formulas(self, order: Order, works: Sequence[Needed]) -> Run:
        work, pick = self._worker([each.step for each in works], self._told), _picker(_in_order(works[-1].after))

        def formulas(state: State, dice: rb.Dice) -> State:
            return pick(work(dict(zip(order, state)), dice))  # noqa: B905

        formulas.__name__ = ".".join(next((each.step.keys for each in works if each.step.keys), ()))
        return formulas

    def _worker(self, steps: Sequence[Step], told: bool) -> Callable[[Names, Any], Names]:
        bound, works = self._bound, []
        for step in steps:
            assert isinstance(step, Work)
            value = partial(_or_error, bound[step.value]) if step.early else bound[step.value]
            works.append((step.name, value, bound[step.when], step if told and step.label else None))

        def work(names: Names, dice: rb.Dice) -> Names:
            for name, value, when, shown in works:
                if when is None or when(names):
                    label = shown and bound[shown.label](names)
                    names[name] = value(names)
                    if shown:
                        dice.note(label, telling.value(self._rules, shown, names[name]), self._source(shown))
            return names

        return work

    def _throw(self, order: Order, step: Throw, after: frozenset[str]) -> tuple[Run, Order]:
        """Only what the throw reads goes into its own state, so it is worked out once for all that agree on that."""
        scores = scores_of(step, after, self._told)
        reads = _in_order(read_by([step.reroll, *map(step.scores.get, scores)]) - {FACE})
        passing = _in_order(after.difference(scores))
        when, handful, throw = self._bound[step.when], self._handful(step.handful), self._thrower(step, scores, reads)
        pick_reads, pick_passing = _picker(reads), _picker(passing)

        def roll(state: State, dice: rb.Dice) -> Any:
            names = dict(zip(order, state))  # noqa: B905
            if when and not when(names):
                return pick_passing(names) + tuple(map(names.get, scores))
            return rb.Repeat(throw, (*handful(names), pick_reads(names)), 1, pick_passing(names).__add__)

        return roll, passing + scores

    def _make_thrower(self, step: Throw, scores: Order, reads: Order) -> Run:
        formulas = [self._bound[step.scores[name]] or itemgetter(FACE) for name in scores]
        again, told = self._bound[step.reroll], self._told

        def score(values: State, face: Any) -> Any:
            names = dict(zip(reads, values), face=face)  # noqa: B905
            return formulas[0](names) if len(formulas) == 1 else tuple([formula(names) for formula in formulas])

        def reroll(values: State, face: Any) -> Any:
            return again(dict(zip(reads, values), face=face))  # noqa: B905

        def throw(state: State, dice: rb.Dice) -> State:
            label, times, notation, values = state
            if not times:
                return (0,) * len(scores)
            if notation.terms:
                found = dice.sum(notation, times, label, partial(score, values), again and partial(reroll, values))
            else:
                found = score(values, notation.bonus)
            found = (found,) if len(scores) == 1 else found
            if not notation.terms and times > 1:
                found = tuple([times * each for each in found])
            if told:
                dice.note(
                    label,
                    telling.scores(step, dict(zip(scores, found, strict=True)), times, notation),
                    self._source(step),
                )
            return found  # type: ignore[no-any-return]

        return throw

    def _handful(self, handful: Handful) -> Callable[[Names], tuple[str, int, rb.Notation]]:
        """Gives the label, the number of throws, and the dice."""
        roll, times, label = (self._bound[each] for each in (handful.roll, handful.times, handful.label))

        @cache
        def dice_of(text: str) -> tuple[int, rb.Notation]:
            count, text = spread(text) if handful.spread else (1, text)
            try:
                notation = dice_named(self._rules, text)
                if notation.has_names and not handful.symbols:
                    raise ValueError(f"{text} has symbols, so name it outright or by a choice")
            except ValueError as error:
                raise rb.RulesetError([self._rules.problem((*handful.keys, "roll"), str(error))]) from None
            return count, notation.by(handful.by)

        def filled(names: Names) -> tuple[str, int, rb.Notation]:
            count, notation = dice_of(roll(names))
            return label(names), self._counted(count * times(names) if times else count, handful.keys), notation

        return filled

    def _loop(self, order: Order, step: Loop, each: Needed) -> tuple[Run, Order]:
        carried = _in_order(each.carried)
        body, pick = self._functions(carried, each.inner, carried), _picker(carried)
        when, count, label = (self._bound[value] for value in (step.when, step.count, step.label))

        def loop(state: State, dice: rb.Dice) -> Any:
            names = dict(zip(order, state))  # noqa: B905
            if when and not when(names):
                return pick(names)
            times = self._counted(count(names), step.keys) if count else 1
            if label and self._told:
                dice.note(label(names), telling.times(times) if count else "again", self._source(step))
            return rb.Repeat(body, pick(names), times)

        return loop, carried

    def _faces(self, order: Order, step: Faces, each: Needed) -> tuple[Run, Order]:
        inner = tuple(found.step for found in each.inner)
        changed = {name for work in inner for name in work.sets} & each.carried
        read = read_by(value for work in inner for value in (work.when, *work.values())) & each.carried
        own = _in_order(read | changed)
        passing = _in_order(each.after.difference(own))
        when, label = self._bound[step.when], self._bound[step.label]
        handfuls = [self._handful(pool) for pool in step.pools.values()]
        by_face, pick_own, pick_passing = self._face_reader(step, inner, own), _picker(own), _picker(passing)

        def throw(state: State, dice: rb.Dice) -> State:
            title, pools, start = state
            end = dice.by_face(telling.labelled(pools), by_face, start)
            if title:
                shown = {name: value for name, value in zip(own, end, strict=True) if name in changed & each.after}
                dice.note(title, telling.values(shown), self._source(step))
            return end

        def faces(state: State, dice: rb.Dice) -> Any:
            names = dict(zip(order, state))  # noqa: B905
            if when and not when(names):
                return pick_passing(names) + pick_own(names)
            title = self._told and (label(names) if label else step.keys[-1].capitalize())
            pools = tuple([handful(names) for handful in handfuls])
            return rb.Repeat(throw, (title, pools, pick_own(names)), 1, pick_passing(names).__add__)

        return faces, passing + own

    def _make_face_reader(self, step: Faces, inner: Sequence[Work], own: Order) -> Callable[..., State]:
        """Faces that agree on all that the steps ask of them share their work."""
        first, rest = [work for work in inner if work.early], [work for work in inner if not work.early]
        reads_face = FACE in read_by(value for work in rest for value in (work.when, work.value))
        asked = (*(work.name for work in first), *([FACE] if reads_face else []))
        ask, work = self._worker(first, False), self._worker(rest, False)
        pick_asked, pick = _picker(asked), _picker(own)

        @cache
        def seen(state: State, face: Hashable) -> State:
            return pick_asked(ask(dict(zip(own, state, strict=True), face=face), None))

        @cache
        def after(state: State, answers: State, counts: State) -> State:
            return pick(work(dict(zip((*own, *asked, *step.pools), state + answers + counts, strict=True)), None))

        return lambda state, face, *counts: after(state, seen(state, face), counts)

    def _game_roll(self, order: Order, step: Step, after: frozenset[str]) -> tuple[Run, Order]:
        pick = _picker(_in_order(after))

        def game_roll(state: State, dice: rb.Dice) -> State:
            names = dict(zip(order, state, strict=True))
            return pick(names | dict.fromkeys(step.sets) | names[AGAIN](dice))

        return game_roll, _in_order(after)

    def _counted(self, times: int, keys: rb.Keys) -> int:
        if times > rb.limits.REPEATS:
            cause = f"{times:,} times is past the limit of {rb.limits.REPEATS:,}"
            raise rb.LimitError(str(self._rules.problem(keys, cause)))
        return max(0, int(times))

    def _source(self, step: Step) -> str:
        return self._rules.origin(*step.keys).file


def _in_order(names: Collection[str]) -> Order:
    return tuple(sorted(names))


def _picker(keys: Sequence[Any]) -> Callable[[Any], State]:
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
