"""A ruleset's four tables of steps, read in turn, and what each must give for a question."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_steps import limits
from rangeband_steps.conclusion import Conclusion
from rangeband_steps.declaring import fires_several, game_measures
from rangeband_steps.early import with_early_parts
from rangeband_steps.handfuls import own_dice
from rangeband_steps.measures import marking, marks
from rangeband_steps.program import Program, Wanted
from rangeband_steps.reader import read_table
from rangeband_steps.scope import Scope, flat
from rangeband_steps.steps import AGAIN, GAME, ROLLED, Block, Derived, GameRoll, Step, Work, read
from rangeband_steps.tables import AMMO_USED, TableName, Tables

_ON_A_HIT = Derived(lambda names: names["hit"] > 0, ("hit",))


class Results(NamedTuple):
    """For some measures, the names that each table must give."""

    roll: frozenset[str]
    damage: frozenset[str]
    start: frozenset[str]  # What the roll begins from.
    carried: list[str]  # From the roll to the damage.
    labels: frozenset[str]  # The game's rolls that are read.


class Game:
    """`is_whole` says that no game in Python lies under the steps. `attack` is the roll and the damage as one."""

    def __init__(self, rules: rb.Rulebook) -> None:
        self.rules = rules
        self.is_whole = len(rules.answered("roll")) == 1
        self.is_alone = all(len(rules.answered(hook, wrappers=True)) == 1 for hook in ("roll", "damage"))
        self.fires_several = fires_several(rules)
        self.results: Callable[[Wanted], Results] = cache(self._results)
        self._tables = rules.tables(Tables).steps
        self._written = [step for table in rules.data.get("steps", {}).values() for step in _written_in(table)]
        rules.built(own_dice)
        if len(self._written) > limits.STEPS:
            rules.complain(("steps",), f"more than the limit of {limits.STEPS} steps")
            self._tables = {"roll": {"hit": "true"}}  # They are too many to check one by one.

        scope = Scope(rules, self.is_whole)
        self._read_plan(scope)
        planned = {key for name, kind in scope.kinds.items() for key in flat(name, kind)}
        self._read_attack(scope)
        self.from_plan = planned.difference(self.attack.measures)  # An attack's own measures begin afresh.
        self.rolled = scope.rolled
        scope.check_unread()

        scope = Scope(rules, self.is_whole)
        steps = self._read(scope, "conclude", rules.measures, given=rules.measures)
        self.conclusion = Conclusion(rules, steps, scope.changed, scope.named) if steps else None
        scope.check_unread()

    def _read_plan(self, scope: Scope) -> None:
        results = ["attacks", *self.rules.measures]
        steps = self._read(scope, "plan", results, given=["attacks", *self._of_the_game()])
        if self.is_whole and AMMO_USED in self.rules.measures and AMMO_USED not in self._written:
            steps.append(Work(AMMO_USED, read("attacks")))
            scope.changed.add(AMMO_USED)
        self.plan = self._program(scope, steps)
        self.counts_attacks = "attacks" in scope.changed
        scope.kinds = {name: kind for name, kind in scope.kinds.items() if name in scope.changed or name not in results}

    def _read_attack(self, scope: Scope) -> None:
        rules, measures = self.rules, self.rules.measures
        scope.formulas = scope.formulas.with_function("rolled")
        if rules.subjects:
            scope.kinds["totals"] = dict.fromkeys(rules.subjects, "whole")
        if not self.is_whole:
            scope.game_roll = GameRoll([GAME, "hit", *measures, *marks(rules, measures)])
        given = [] if self.is_whole else ["hit", *self._of_the_game()]
        self.roll = self._program(scope, self._read(scope, "roll", ["hit", *measures], given))
        decides = "hit" in scope.changed
        self.damage = self._program(scope, self._read(scope, "damage", measures, given=[]))
        on_a_hit = [Block(tuple(self.damage.steps), when=_ON_A_HIT)] if self.damage.steps else []
        self.attack = Program(rules, [*self.roll.steps, *on_a_hit], [*self.roll.measures, *self.damage.measures])
        if self.is_whole and scope.is_sound and not decides:
            cause = "needs a step named hit or hits, as in hit = { roll = 'd6', score = 'face >= 4' }."
            rules.complain(("steps", "roll"), f"{cause} A house rule begins with extends = 'NAME'.")

    def _of_the_game(self) -> list[str]:
        """The measures that have a value before any step gives them one."""
        return [] if self.is_whole else game_measures(self.rules)

    def _read(self, scope: Scope, table: TableName, results: Collection[str], given: Collection[str]) -> list[Step]:
        scope.begin(results, given)
        return read_table(scope, self._tables.get(table, {}), ("steps", table))

    def _program(self, scope: Scope, steps: list[Step]) -> Program:
        return Program(self.rules, with_early_parts([*steps, *marking(self.rules, scope.named)]), scope.changed)

    def _results(self, wanted: Wanted) -> Results:
        told = wanted is None
        damage = self.damage.results(wanted, GAME)
        read_on_a_hit = self.damage.needs(damage, told).start - {GAME, AGAIN}
        carried = sorted({*read_on_a_hit, *marks(self.rules, read_on_a_hit)})
        roll = self.roll.results(wanted, GAME, "hit", *carried)
        start = self.roll.needs(roll, told).start
        labels = frozenset(name.removeprefix(ROLLED) for name in start if name.startswith(ROLLED))
        return Results(roll, damage, start, carried, labels)


def _written_in(table: Any) -> Iterator[str]:
    """The name that each step of a table sets, however deep it is."""
    for name, step in table.items() if isinstance(table, Mapping) else ():
        rule = step if isinstance(step, Mapping) else {}
        yield rule.get("sets") or name
        yield from _written_in(rule.get("steps"))
