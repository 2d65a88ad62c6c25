"""A ruleset's four tables of steps, each joined to what the engine gives it and takes from it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_steps import limits
from rangeband_steps.conclusion import Conclusion
from rangeband_steps.declaring import fires_several, game_measures
from rangeband_steps.handfuls import own_dice
from rangeband_steps.labels import Labels
from rangeband_steps.measures import from_game, gathered, given_out, result_of, taken_in
from rangeband_steps.needs import Needed
from rangeband_steps.program import Program
from rangeband_steps.reader import Reader
from rangeband_steps.scope import Scope
from rangeband_steps.steps import AGAIN, ROLLED, Derived, GameRoll, Loop, Step, copied, read_by, set_by, values_in
from rangeband_steps.tables import AMMO_USED, TableName, Tables

DETAIL, NOTE = from_game("(detail)"), from_game("(note)")
Wanted = frozenset[str] | None


class Results(NamedTuple):
    """The names that each table must give, for some measures. `labels` are the game's rolls that are read."""

    plan: frozenset[str]
    roll: frozenset[str]
    damage: frozenset[str]
    attack: frozenset[str]  # The roll and the damage as one.
    start: frozenset[str]  # What the roll begins from.
    from_plan: frozenset[str]
    carried: tuple[str, ...]  # From the roll to the damage.
    labels: Labels


class Game:
    """`is_whole` says that no game in Python lies under the steps. A table with nothing to do has no program."""

    def __init__(self, rules: rb.Rulebook) -> None:
        self.rules = rules
        self.is_whole = len(rules.answered("roll")) == 1
        self.fires_several = fires_several(rules)
        self._written = rules.tables(Tables).steps
        rules.built(own_dice)
        if _count(rules.data.get("steps", {})) > limits.STEPS:
            rules.complain(("steps",), f"more than the limit of {limits.STEPS} steps")
            self._written = {"roll": {"hit": "true"}}  # They are too many to check one by one.

        scope = Scope(rules.formulas, {})
        self.plan = self._read_plan(scope)
        self._planned = set(scope.kinds)
        self.roll, self.damage = self._read_attack(scope)
        self._check_unread(scope)
        self.attack = self._as_one()
        self.conclusion = self._read_conclusion()
        self.results: Callable[[Wanted], Results] = cache(self._results)

    def _read_plan(self, scope: Scope) -> Program | None:
        measures = self.rules.measures
        results = ["attacks", *measures]
        self._offer(scope, ["attacks", *self._given()])
        start = [taken_in(name, from_game(name)) for name in results]
        reader, steps = self._read(scope, "plan", results)
        reader.begin_again_with(start)
        if self.is_whole and AMMO_USED in measures and not _sets(self.rules.data.get("steps", {}), AMMO_USED):
            steps.append(copied(AMMO_USED, "attacks"))
        self.planned = [name for name in results if name in set_by(steps)]
        scope.kinds = {name: kind for name, kind in scope.kinds.items() if name in self.planned or name not in results}
        out = given_out("plan", measures, self.planned, reader.named, "game")
        return Program(self.rules, [*start, *steps, *out]) if steps else None

    def _read_attack(self, scope: Scope) -> tuple[Program | None, Program | None]:
        rules, measures = self.rules, self.rules.measures
        scope.formulas = scope.formulas.with_function("rolled")
        if rules.subjects:
            scope.kinds["totals"] = dict.fromkeys(rules.subjects, "whole")
        self._offer(scope, [] if self.is_whole else ["hit", *self._given()])
        roll_reader, roll = self._read(scope, "roll", ["hit", *measures])
        damage_reader, damage = self._read(scope, "damage", measures)
        self.rolled = [name for name in measures if name in set_by(roll)]
        self.damaged = [name for name in measures if name in set_by(damage)]
        self._check_attack(scope, roll, damage)

        # A measure that only the plan sets reads as the plan left it.
        own = [name for name in measures if name not in self.planned or name in (*self.rolled, *self.damaged)]
        roll_start = [taken_in(name, from_game(name)) for name in ("hit", *own)]
        damage_start = []
        for name in own:
            both = gathered(result_of("both", name), measures[name], result_of("roll", name), from_game(name))
            damage_start += [both, taken_in(name, both.name)]
        labels = [name for name in read_by(values_in([*roll, *damage])) if name.startswith(ROLLED)]
        given = [*map(from_game, measures), *labels]
        for reader, start, names in (
            (roll_reader, roll_start, [*given, from_game("hit"), DETAIL, NOTE]),
            (damage_reader, damage_start, [*given, NOTE]),
        ):
            reader.begin_again_with(start if self.is_whole else [GameRoll(names), *start])

        roll_end = given_out("roll", measures, self.rolled, roll_reader.named, "game")
        damage_end = given_out("damage", measures, self.damaged, damage_reader.named, "both")
        return (
            Program(rules, [*roll_start, *roll, *roll_end]) if roll or damage else None,
            Program(rules, [*damage_start, *damage, *damage_end]) if damage else None,
        )

    def _as_one(self) -> Program | None:
        """The roll and the damage as one program, whose odds are quicker, if no plugin stands between the two."""
        alone = all(len(self.rules.answered(hook, wrappers=True)) == 1 for hook in ("roll", "damage"))
        if not (alone and self.roll):
            return None
        if not self.damage:
            return self.roll
        on_hit = [*self.damage.steps]
        for name, measure in self.rules.measures.items():
            tables = ["damage"] if name in self.damaged else ["roll", "damage"]
            on_hit.append(gathered(result_of("roll", name), measure, *(result_of(table, name) for table in tables)))
        when = Derived(lambda names: names["hit"] > 0, ("hit",))
        return Program(self.rules, [*self.roll.steps, Loop(on_hit, when=when)], arranged=True)

    def _read_conclusion(self) -> Conclusion | None:
        scope = Scope(self.rules.formulas, {})
        self._offer(scope, self.rules.measures)
        start = [taken_in(name, from_game(name)) for name in self.rules.measures]
        reader, steps = self._read(scope, "conclude", self.rules.measures)
        reader.begin_again_with(start)
        self._check_unread(scope)
        return Conclusion(self.rules, start, steps, reader.named) if steps else None

    def _given(self) -> Sequence[str]:
        """The measures that have a value before any step gives them one."""
        return [] if self.is_whole else game_measures(self.rules)

    def _offer(self, scope: Scope, names: Collection[str]) -> None:
        scope.kinds |= {name: "whole" for name in names if name in self.rules.measures or name not in self.rules.inputs}

    def _read(self, scope: Scope, table: TableName, results: Collection[str]) -> tuple[Reader, list[Step]]:
        reader = Reader(self.rules, scope, results, self.is_whole)
        return reader, reader.table(self._written.get(table, {}), ("steps", table))

    def _check_attack(self, scope: Scope, roll: Sequence[Step], damage: Sequence[Step]) -> None:
        if not (self.is_whole and scope.is_sound):
            return
        if "hit" not in set_by(roll):
            cause = "needs a step named hit or hits, as in hit = { roll = 'd6', score = 'face >= 4' }."
            self.rules.complain(("steps", "roll"), f"{cause} A house rule begins with extends = 'NAME'.")
        labels = [name.removeprefix(ROLLED) for name in set_by([*roll, *damage]) if name.startswith(ROLLED)]
        for name in read_by(values_in([*roll, *damage])):
            if name.startswith(ROLLED) and (label := name.removeprefix(ROLLED)) not in labels:
                self.rules.complain(("steps",), f"rolled(): {rb.unknown('label', label, sorted(labels))}")

    def _check_unread(self, scope: Scope) -> None:
        """A later file may fairly leave a step of its base unread, by changing the step that read it."""
        latest = self.rules.origin("steps").order
        for name, places in scope.unread.items() if scope.is_sound else ():
            if self.rules.origin(*places[-1]).order == latest:
                hint = rb.unknown("measure", name, self.rules.measures)
                self.rules.complain(places[-1], f"nothing reads this step, and it has no label: {hint}")

    def _results(self, wanted: Wanted) -> Results:
        told = wanted is None
        measures = self.rules.measures if wanted is None else wanted
        note = [NOTE, *map(from_game, ("hit", *measures))] if told else []  # To say what the steps changed.
        damage = frozenset([*(result_of("damage", name) for name in measures), *note])
        needed = self.damage.needs(damage, told)[0] if self.damage else ()
        carried = tuple(sorted(name for name in needed if name != AGAIN and not name.startswith(from_game(""))))
        attack = frozenset(result_of("roll", name) for name in measures)
        roll = frozenset([*attack, "hit", DETAIL, *note, *carried])
        start = self.roll.needs(roll, told)[0] if self.roll else frozenset()
        from_plan = [name for name in start if name.partition(".")[0] in self._planned]
        plan = [result_of("plan", name) for name in measures] + [name for name in self.planned if name == "attacks"]
        read = _reads(self.roll.needs(roll, told)[1] if self.roll else ()) | set(needed) | start
        read |= _reads(self.damage.needs(damage, told)[1] if self.damage else ())
        labels = Labels(self.rules, [name.removeprefix(ROLLED) for name in read if name.startswith(ROLLED)])
        return Results(
            frozenset([*plan, *from_plan]), roll, damage, attack, start, frozenset(from_plan), carried, labels
        )


def _reads(steps: Sequence[Needed]) -> set[str]:
    return {name for each in steps for name in (*each.after, *_reads(each.inner))}


def _count(table: Mapping[str, Any]) -> int:
    """The steps in these tables of steps, however deep."""
    steps = [step for each in table.values() if isinstance(each, Mapping) for step in each.values()]
    return len(steps) + sum(_count({"": step.get("steps")}) for step in steps if isinstance(step, Mapping))


def _sets(table: Mapping[str, Any], name: str) -> bool:
    """Whether any step in this data has that name, or sets it."""
    inner = [value for value in table.values() if isinstance(value, Mapping)]
    return name in table or table.get("sets") == name or any(_sets(each, name) for each in inner)
