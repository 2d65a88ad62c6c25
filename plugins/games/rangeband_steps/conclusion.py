"""`[steps.conclude]`, for one weapon or for several in turn."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

import attrs

import rangeband as rb
from rangeband_steps import telling
from rangeband_steps.measures import combined, from_game, gathered, given_out, result_of, taken_in
from rangeband_steps.program import Bound, Program
from rangeband_steps.states import Order, State
from rangeband_steps.steps import Loop, Step, read, read_by, set_by, values_in, within

CARRIED = "steps.carried"

_FIRST, _LAST = "(first)", "(last)"


class Conclusion:
    """`named` are the measures that have a step of their own name."""

    def __init__(
        self, rules: rb.Rulebook, start: Sequence[Step], steps: Sequence[Step], named: Collection[str]
    ) -> None:
        self._rules = rules
        self._steps = steps
        self._named = named
        self.changed = [name for name in rules.measures if name in set_by(steps)]
        self.once = Program(rules, [*start, *steps, *self._results("game")])

    @cached_property
    def in_turn(self) -> Program:
        """The steps that read `weapon` run for each one, on its own totals. Names set above them carry over."""
        measures = self._rules.measures
        if any(isinstance(step, Loop) and not step.count for step in within(self._steps)):
            raise rb.InputError(
                "weapons: steps.conclude has a step with again, so fire one weapon at a time", "weapons"
            )
        first, each, last = self._parts()
        own = [name for name in measures if name not in set_by(first)]
        steps: list[Step] = [taken_in(name, from_game(name)) for name in own]
        steps += [Loop(first, when=read(_FIRST)), *each]
        steps += given_out("weapon", measures, set_by(each), self._named, "game")
        for name in own:
            steps.append(
                gathered(result_of("all", name), measures[name], result_of("all", name), result_of("weapon", name))
            )
        closing = [*(taken_in(name, result_of("all", name)) for name in own), *last, *self._results("all")]
        return Program(self._rules, [*steps, Loop(closing, when=read(_LAST))])

    def derived(self) -> Mapping[str, Sequence[str]]:
        """The totals that each changed measure is made from."""
        found = {}
        for name in self.changed:
            start, _ = self.once.needs(frozenset([result_of("conclude", name)]), False)
            found[name] = [each for each in self._rules.measures if from_game(each) in start]
        return found

    def effect(
        self, bound: Bound, totals: Mapping[str, int | None], carried: Any, last: bool, wanted: Collection[str] | None
    ) -> rb.Effect | None:
        """`carried` is what the conclusion of the weapon before left, if there was one."""
        told = wanted is None
        measures = tuple(name for name in self.changed if wanted is None or name in wanted)
        if not (measures or told):
            return None
        results = frozenset(result_of("conclude", name) for name in measures)
        carries: frozenset[str] = frozenset() if last else self._carries(bound.program, results, told)
        routine = bound.routine(results if last else carries, told)
        names = {from_game(name): total for name, total in totals.items()} | dict(carried or ())
        state = routine.first_state(names | {_FIRST: carried is None, _LAST: last})
        before = tuple(totals.items()) if told and carried is None else ()
        end = _End(self._rules, routine.end, measures if last else None, told, before)
        return rb.Effect(then=rb.Repeat(routine.steps, state, 1, end))

    def _carries(self, program: Program, results: frozenset[str], told: bool) -> frozenset[str]:
        """What the weapons after this one read, besides their own totals."""
        given = {_FIRST, _LAST, *map(from_game, self._rules.measures)}
        carries = program.needs(results, told)[0] - given
        while more := program.needs(carries, told)[0] - given - carries:
            carries |= more
        return carries

    def _results(self, before: str) -> Sequence[Step]:
        measures = {name: self._rules.measures[name] for name in self.changed}
        return given_out("conclude", measures, self.changed, self._named, before)

    def _parts(self) -> tuple[Sequence[Step], Sequence[Step], Sequence[Step]]:
        """The steps for before the first weapon, for each, and for after the last."""
        steps, measures = self._steps, self._rules.measures.keys()
        armed = [any("weapon" in value.names for value in values_in([step])) for step in steps]
        if not any(armed):
            return (), (), steps
        start = 0
        while not armed[start] and (_reads(steps[start]) & measures) <= set_by(steps[:start]):
            start += 1
        end = start
        for place in range(start, len(steps)):
            made = set_by(steps[start:end]) - set_by(steps[:start]) - measures
            if armed[place] or _reads(steps[place]) & made:
                end = place + 1
        return steps[:start], steps[start:end], steps[end:]


def _reads(step: Step) -> set[str]:
    """A step that may not run leaves the old value, and so reads that too."""
    may_not_run = step.when or isinstance(step, Loop)
    return read_by(values_in([step])) | (set(step.sets) if may_not_run else set())


@attrs.frozen
class _End:
    """Turns the last state into an effect. With no `measures`, another weapon is still to come."""

    rules: rb.Rulebook
    order: Order
    measures: tuple[str, ...] | None
    told: bool
    before: tuple[tuple[str, Any], ...]

    def __call__(self, state: State) -> rb.Effect:
        names = dict(zip(self.order, state, strict=True))
        if self.measures is None:
            return rb.Effect(kept={CARRIED: tuple(names.items())})
        found = {name: names[result_of("conclude", name)] for name in self.measures}
        totals = {name: total for name, total in found.items() if total is not None}
        before = dict(self.before)
        changed = {name: total for name, total in totals.items() if self.told and total != (before.get(name) or 0)}
        return rb.Effect(totals=totals, note=telling.measures(self.rules, changed))


def after_the_game(
    rules: rb.Rulebook, totals: rb.Totals, effects: Sequence[rb.Effect], dice: rb.Dice
) -> tuple[list[rb.Effect], dict[str, int | None]]:
    """The other plugins' effects, and the totals once those have had their way."""
    effects = [each for effect in effects for each in _finished(effect, dice)]
    so_far = {name: None if name in totals.unreported else total for name, total in totals.items()}
    for name, total in so_far.items():
        total = combined(rules.measures[name], total, *(effect.measures.get(name) for effect in effects))
        so_far[name] = next((effect.totals[name] for effect in effects if name in effect.totals), total)
    return effects, so_far


def _finished(effect: rb.Effect, dice: rb.Dice) -> list[rb.Effect]:
    """Another plugin's effect, with whatever follows from it run now. The later comes first, as pluggy has them."""
    if effect.then is None:
        return [effect]
    step, state, times, then = effect.then
    state = dice.repeat(step, state, times)
    return [then(state) if then else state, attrs.evolve(effect, then=None)]
