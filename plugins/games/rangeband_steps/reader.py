"""Reading one table of steps, with every mistake found at load."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import attrs

import rangeband as rb
from rangeband_steps import limits
from rangeband_steps.handfuls import read_handful
from rangeband_steps.scope import BROKEN, Scope, flat
from rangeband_steps.singles import Singles
from rangeband_steps.steps import FACE, ROLLED, Faces, Loop, Step, Work, copied, set_by, within
from rangeband_steps.tables import PoolRule, StepRule, Steps

# The keys that make each kind of step, with the others that it may have.
_KINDS = {
    "value": ("when", "sets"),
    "roll": ("when", "sets", "times", "reroll_if", "score", "by"),
    "repeat": ("when", "steps"),
    "pools": ("when", "steps"),
    "again": ("when",),
}
_FOR_ANY = ("label", "before", "enabled")


class Reader:
    """`results` are the names that the table gives to the engine. `named` are those with a step of their own."""

    def __init__(self, rules: rb.Rulebook, scope: Scope, results: Collection[str], is_whole: bool) -> None:
        self._rules = rules
        self._scope = scope
        self._results = results
        self._singles = Singles(rules, scope, results, is_whole)
        self._second_tries: list[list[Step]] = []
        self.named = self._singles.named

    def begin_again_with(self, start: Sequence[Step]) -> None:
        """Give the steps that set the results before the table's own do. A second try runs them too."""
        for steps in self._second_tries:
            steps[:0] = start

    def table(self, written: Steps, keys: rb.Keys) -> list[Step]:
        earlier = {key for name, kind in self._scope.kinds.items() for key in flat(name, kind)}
        steps: list[Step] = []
        saved: dict[str, str] = {}
        for name, rule in self._in_order(written, keys):
            place = (*keys, name)
            if not self._has_one_kind(rule, place):
                self._scope.kinds.setdefault(name, BROKEN)
                self._scope.is_sound = False
            elif rule.again:
                steps += self._again(rule, place, steps, earlier, saved)
            else:
                read = self._block(rule, place) if rule.steps else self._singles.read(rule, place)
                steps += [*read, *self._following(read, place)]
        return [*(copied(copy, name) for name, copy in saved.items()), *steps]

    def _in_order(self, written: Steps, keys: rb.Keys) -> Iterator[tuple[str, StepRule]]:
        rules = {name: StepRule(value=rule) if isinstance(rule, str) else rule for name, rule in written.items()}
        order = list(rules)
        for name, rule in rules.items():
            other = rb.find_name(rule.before, rules)
            if other and other != name:
                order.remove(name)
                order.insert(order.index(other), name)
            elif rule.before:
                others = [each for each in rules if each != name]
                self._rules.complain((*keys, name, "before"), rb.unknown("step", rule.before, others))
        return ((name, rules[name]) for name in order)

    def _has_one_kind(self, rule: StepRule, keys: rb.Keys) -> bool:
        given = [key for key, value in attrs.asdict(rule, recurse=False).items() if value and key not in _FOR_ANY]
        kinds = [key for key in given if key in _KINDS]
        if len(kinds) != 1:
            cause = f"has both {' and '.join(kinds)}: give each a step of its own"
            self._rules.complain(keys, cause if kinds else f"needs one of {rb.listed(_KINDS)}")
            return False
        strangers = [key for key in given if key not in (*kinds, *_KINDS[kinds[0]])]
        for key in strangers:
            self._rules.complain((*keys, key), f"does not go with {kinds[0]}")
        if "steps" in _KINDS[kinds[0]] and not rule.steps:
            self._rules.complain(keys, f"needs the steps to run, as in {keys[-1]}.steps.NAME")
            return False
        return not strangers

    def _again(
        self, rule: StepRule, keys: rb.Keys, above: Sequence[Step], earlier: Collection[str], saved: dict[str, str]
    ) -> list[Step]:
        """A second try begins from the values that the table began with, which are `saved` for it."""
        text = f"({rule.when}) and ({rule.again})" if rule.when else rule.again
        when = self._scope.compile(text, "condition", (*keys, "again"))
        if sum(isinstance(step, Loop) and not step.count for step in within(above)) >= limits.AGAINS:
            self._rules.complain(keys, f"is past the limit of {limits.AGAINS} steps with again in one table")
            return []
        on_top = len(keys) == 3
        changed = [name for name in sorted(set_by(above)) if self._outlives(name, earlier, on_top)]
        saved.update({name: f"({'.'.join(keys[1:-1])} began){name}" for name in changed})
        body: list[Step] = [*(copied(name, saved[name]) for name in changed), *above]
        if on_top:
            self._second_tries.append(body)
        label = self._scope.label(rule.label or keys[-1].capitalize(), (*keys, "label"))
        return [Loop(body, keys=keys, when=when, label=label)] if when and rule.enabled else []

    def _outlives(self, name: str, earlier: Collection[str], on_top: bool) -> bool:
        if name in self._results:
            return not on_top
        return name in earlier or name.startswith(ROLLED)

    def _block(self, rule: StepRule, keys: rb.Keys) -> list[Step]:
        scope, outside = self._scope, set(self._scope.kinds)
        when = scope.compile(rule.when, "condition", (*keys, "when"))
        label = scope.label(rule.label, (*keys, "label")) if rule.label else None
        count = scope.compile(rule.repeat, "whole", (*keys, "repeat"))
        pools = {}
        for name, pool in rule.pools.items():
            written = PoolRule(pool) if isinstance(pool, str) else pool
            pools[name] = read_handful(self._rules, scope, written, (*keys, "pools", name))
            if rb.find_name(name, scope.kinds):
                self._rules.complain((*keys, "pools", name), "is the name of an earlier step")
            self._singles.check_name(name, (*keys, "pools", name))
        if pools:
            symbols = tuple({face: None for pool in pools.values() if pool for face in pool.symbols})
            if symbols and not all(pool.symbols for pool in pools.values() if pool):
                self._rules.complain((*keys, "pools"), "mixes dice with symbols and dice with numbers")
            scope.kinds |= {FACE: symbols or "whole", **dict.fromkeys(pools, "whole")}

        reads = len(scope.read)
        steps = self.table(self._inner(rule.steps, (*keys, "steps")), (*keys, "steps"))
        scope.kinds = {name: kind for name, kind in scope.kinds.items() if name in outside or name in self._results}
        # The next pass reads what this one left.
        scope.mark_read([name for name in scope.read[reads:] if name in scope.kinds])
        if pools and (throws := [step for step in within(steps) if not isinstance(step, Work)]):
            self._rules.complain(throws[0].keys, "runs for each face, so it can only be a formula")
        if not rule.enabled or None in pools.values():
            return []
        if pools:
            found = {name: pool for name, pool in pools.items() if pool}
            return [Faces(steps, found, keys=keys, when=when, label=label)]
        return [Loop(steps, count, keys=keys, when=when, label=label)] if count else []

    def _inner(self, written: Mapping[str, object], keys: rb.Keys) -> Steps:
        if keys.count("steps") > limits.DEPTH + 1:
            self._rules.complain(keys, f"is nested deeper than the limit of {limits.DEPTH}")
        else:
            try:
                return rb.structure(written, Steps, keys=keys)
            except rb.InputError as error:
                for problem in error.problems:
                    self._rules.complain(problem.keys, problem.message)
        self._scope.is_sound = False
        return {}

    def _following(self, steps: Sequence[Step], keys: rb.Keys) -> list[Step]:
        """After a step of the roll that sets `hit` or `hits`, the other follows. In a loop, `hit` may be one pass's."""
        changed = set_by(steps)
        if keys[:-1] != ("steps", "roll") or changed.isdisjoint(("hit", "hits")):
            return []
        name, text = ("hit", "hits > 0") if "hits" in changed else ("hits", "max(hits, 1) if hit > 0 else 0")
        self._scope.kinds |= {"hit": "whole", "hits": "whole"}
        value = self._scope.compile(text, "whole", keys)
        return [Work(name, value)] if value else []
