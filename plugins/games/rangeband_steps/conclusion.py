"""`[steps.conclude]`, for one weapon or for several in turn."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import attrs

import rangeband as rb
from rangeband_steps import telling
from rangeband_steps.early import with_early_parts
from rangeband_steps.measures import COMBINE, join, mark, marking, reported
from rangeband_steps.program import Bound, Program, Wanted
from rangeband_steps.states import Order, Pairs, State
from rangeband_steps.steps import Block, Derived, Step, Work, read, read_by, set_by, values_in, within

CARRIED = "steps.carried"

_FIRST, _LAST = "(first)", "(last)"


class Conclusion:
    """`named` are the measures that have a step of their own name."""

    def __init__(self, rules: rb.Rulebook, steps: Sequence[Step], changed: Collection[str], named: set[str]) -> None:
        self._rules = rules
        self._steps = steps
        self._named = named
        self.once = Program(rules, with_early_parts([*steps, *marking(rules, named)]), changed)

    @cached_property
    def in_turn(self) -> Program:
        """The steps that read `weapon` run for each one, on its own totals. Names set above them carry over."""
        if any(isinstance(step, Block) and step.runs_once for step in within(self._steps)):
            cause = "steps.conclude has a step with again, so fire one weapon at a time"
            raise rb.InputError(f"weapons: {cause}", about="weapons")
        first, each, last = self._parts
        steps = [Block(tuple(first), when=read(_FIRST)), *each, *marking(self._rules, self._named & set_by(each))]
        closing: list[Step] = []
        for name in self._of_each_weapon:
            adding, reading = _over_the_weapons(self._rules, name)
            steps.append(adding)
            closing += reading
        closing += [*last, *marking(self._rules, self._named)]
        steps.append(Block(tuple(closing), when=read(_LAST)))
        return Program(self._rules, with_early_parts(steps), self.once.measures)

    def derived(self) -> Mapping[str, Sequence[str]]:
        """The totals that each changed measure is made from. One that is only told is made from itself."""
        found = {name: self._totals_read(frozenset([name])) for name in self.once.measures}
        read = {*found, *(name for names in found.values() for name in names)}
        return found | {name: [name] for name in self._totals_read(None) if name not in read}

    def _totals_read(self, wanted: Wanted) -> list[str]:
        start = self.once.needs(self.once.results(wanted), wanted is None).start
        return [name for name in self._rules.measures if name in start or mark(name) in start]

    def effect(
        self, bound: Bound, totals: Mapping[str, int], carried: Pairs | None, last: bool, wanted: Wanted
    ) -> rb.Effect | None:
        """`carried` is what the conclusion of the weapon before left, if there was one."""
        program, told = bound.program, wanted is None
        if not (told or program.asked(wanted)):
            return None
        results = program.results(wanted)
        routine = bound.routine(program, results if last else self._carries(results, told), told)
        names = join(self._rules, {_FIRST: carried is None, _LAST: last}, totals) | dict(carried or ())
        before = tuple(totals.items()) if told and carried is None else ()
        end: Any = _End(program, routine.end, wanted, last, before)
        return rb.Effect(then=rb.Repeat(routine.steps, routine.first_state(names), 1, end))

    def _carries(self, results: frozenset[str], told: bool) -> frozenset[str]:
        """What the weapons after this one read, besides their own totals."""
        given = {_FIRST, _LAST, *self._of_each_weapon, *map(mark, self._rules.measures)}
        carries = self.in_turn.needs(results, told).start - given
        while more := self.in_turn.needs(carries, told).start - given - carries:
            carries |= more
        return carries

    @cached_property
    def _of_each_weapon(self) -> list[str]:
        """The measures that the opening steps leave alone."""
        return [name for name in self._rules.measures if name not in set_by(self._parts[0])]

    @cached_property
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


def _over_the_weapons(rules: rb.Rulebook, name: str) -> tuple[Work, list[Work]]:
    """The step that joins one weapon's total to those before it, and the steps that read the total of them all."""
    so_far = f"(all){name}"  # Holds a tuple of that total alone, which is empty while nothing counts.

    def joined(names: Mapping[str, Any]) -> tuple[int, ...]:
        totals = [*(names[so_far] or ()), *reported(rules, names, [name]).values()]
        return (COMBINE[rules.measures[name].combine](totals),) if totals else ()

    total = Derived(lambda names: sum(names[so_far]), (so_far,))
    return Work(so_far, Derived(joined, (so_far, name, mark(name)))), [
        Work(name, total),
        Work(mark(name), read(so_far)),
    ]


def _reads(step: Step) -> set[str]:
    """A step that may not run leaves the old value, and so reads that too."""
    may_not_run = step.when or (isinstance(step, Block) and not step.pools)
    return read_by(values_in([step])) | (set_by([step]) if may_not_run else set())


class _End(NamedTuple):
    """Turns the last state into an effect. Unless it is the `last`, another weapon is still to come."""

    program: Program
    order: Order
    wanted: Wanted
    last: bool
    before: Pairs

    def __call__(self, state: State) -> rb.Effect:
        rules, names = self.program.rules, dict(zip(self.order, state, strict=True))
        if not self.last:
            return rb.Effect(kept={CARRIED: tuple(names.items())})
        totals, before = reported(rules, names, self.program.asked(self.wanted)), dict(self.before)
        changed = {name: total for name, total in totals.items() if total != before.get(name, 0)}
        return rb.Effect(totals=totals, note=telling.measures(rules, changed) if self.wanted is None else "")


def after_the_game(
    rules: rb.Rulebook, totals: rb.Totals, effects: Sequence[rb.Effect], dice: rb.Dice
) -> tuple[list[rb.Effect], dict[str, int]]:
    """The other plugins' effects, and the totals that count once those have had their way."""
    effects = [each for effect in effects for each in _finished(effect, dice)]
    names = join(rules, {}, {name: total for name, total in totals.items() if name not in totals.unreported})
    for effect in effects:
        join(rules, names, effect.measures)
    replaced = {name: total for effect in reversed(effects) for name, total in effect.totals.items() if name in totals}
    return effects, reported(rules, names, totals) | replaced


def _finished(effect: rb.Effect, dice: rb.Dice) -> list[rb.Effect]:
    """Another plugin's effect, with whatever follows from it run now. The later comes first, as pluggy has them."""
    if effect.then is None:
        return [effect]
    step, state, times, then = effect.then
    state = dice.repeat(step, state, times)
    return [then(state) if then else state, attrs.evolve(effect, then=None)]
