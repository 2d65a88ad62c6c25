"""Reading one table of steps, with every mistake found at load."""

import keyword
from collections.abc import Collection, Iterator, Mapping, Sequence

import attrs

import rangeband as rb
from rangeband_steps import limits
from rangeband_steps.handfuls import read_handful
from rangeband_steps.scope import BROKEN, Scope, flat, is_text, nothing
from rangeband_steps.steps import FACE, ROLLED, Faces, Loop, Step, Throw, Work, constant, copied, set_by, within
from rangeband_steps.tables import PoolRule, StepRule, Steps, in_words

# The keys that make each kind of step, with the others that it may have.
_KINDS = {
    "value": ("when", "sets"),
    "roll": ("when", "sets", "times", "reroll_if", "score", "by"),
    "repeat": ("when", "steps"),
    "pools": ("when", "steps"),
    "again": ("when",),
}
_FOR_ANY = ("label", "before", "enabled")
_TAKEN = (FACE, "totals", "band", "true", "false")
_FOLLOWS = {"hit": ("hits", "max(hits, 1) if hit > 0 else 0"), "hits": ("hit", "hits > 0")}


class Reader:
    """`results` are the names that the table gives to the engine. They have a value, 0, before any step sets them.

    `is_whole` says that no game in Python lies under the steps, so that `rolled()` reads their own rolls.
    """

    def __init__(self, rules: rb.Rulebook, scope: Scope, results: Collection[str], is_whole: bool) -> None:
        self._rules = rules
        self._scope = scope
        self._results = results
        self._is_whole = is_whole
        self._second_tries: list[list[Step]] = []
        self.named: set[str] = set()  # The results that a step of that very name sets.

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
            elif rule.steps:
                steps += self._block(rule, place)
            else:
                steps += self._single(rule, place)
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
            self._check_name(name, (*keys, "pools", name))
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

    def _single(self, rule: StepRule, keys: rb.Keys) -> list[Step]:
        """A formula or a roll, with the steps that go before and after it."""
        scope, name = self._scope, self._target(rule, keys)
        is_result, held = name in self._results, scope.kinds.get(name)
        if is_result:
            held = scope.kinds[name] = "whole"
        when = scope.compile(rule.when, "condition", (*keys, "when"))
        step, kind = (self._throw if rule.roll else self._work)(rule, keys, name, held)
        if step is None or (held and not self._agrees(held, kind, keys)):
            scope.kinds[name] = held or BROKEN
            scope.is_sound = False
            return []
        if isinstance(held, tuple):
            kind = tuple(dict.fromkeys((*held, *kind))) if isinstance(kind, tuple) else "text"
        scope.kinds[name] = kind if is_text(kind) else held or kind
        steps: list[Step] = []
        if not held and (when or not rule.enabled):
            steps += [constant(key, nothing(kind)) for key in flat(name, kind)]
        if not rule.enabled:
            return steps
        if is_result and not rule.sets:
            self.named.add(name)
        if rule.value and not rule.label and not is_result:
            scope.unread.setdefault(name, []).append(keys)
        return [*steps, attrs.evolve(step, when=when), *self._following(name, keys)]

    def _target(self, rule: StepRule, keys: rb.Keys) -> str:
        """The name that the step sets, as it was first spelt."""
        known = [*self._results, *(name for name in self._scope.kinds if name not in _TAKEN)]
        name = rb.find_name(rule.sets or keys[-1], known)
        if rule.sets and name is None:
            self._rules.complain((*keys, "sets"), rb.unknown("earlier name or measure", rule.sets, known))
            self._scope.is_sound = False
        elif not rule.sets:
            self._check_name(keys[-1], keys)
        if name == "hit" and name not in self._results:
            self._rules.complain(keys, "comes too late to set hit: that is for steps.roll")
        return name or rule.sets or keys[-1]

    def _check_name(self, name: str, keys: rb.Keys) -> None:
        if rb.find_name(name, [*self._rules.inputs, *self._rules.values]):
            self._rules.complain(keys, "has the name of an input. Give the step another, and use sets for a measure.")
        elif rb.find_name(name, _TAKEN) or keyword.iskeyword(name) or name in self._scope.formulas:
            self._rules.complain(keys, "has a name that formulas use for something else: give it another")
        elif not name.replace("-", "_").replace(" ", "_").isidentifier():
            self._rules.complain(keys, "has a name that no formula could spell: use letters, digits and _")

    def _agrees(self, held: rb.Local, kind: rb.Local, keys: rb.Keys) -> bool:
        numeric = held in ("whole", "number") and kind in ("whole", held)
        if numeric or held in (kind, BROKEN) or (is_text(held) and is_text(kind)):
            return True
        self._rules.complain(keys, f"gives {_kind_in_words(kind)}, where the name holds {_kind_in_words(held)}")
        return False

    def _work(self, rule: StepRule, keys: rb.Keys, name: str, held: rb.Local | None) -> tuple[Step | None, rb.Local]:
        value = self._scope.compile(rule.value, "whole" if held == "whole" else "value", (*keys, "value"))
        if value is None:
            return None, BROKEN
        # A step that changes what the game or another step gave is always told.
        changes = rule.sets or (name in self._results and not self._is_whole)
        text = rule.label or (in_words(keys[-1]).capitalize() if changes else "")
        label = self._scope.label(text, (*keys, "label")) if text else None
        return Work(name, value, keys=keys, label=label), _kind_of(value)

    def _throw(self, rule: StepRule, keys: rb.Keys, name: str, held: rb.Local | None) -> tuple[Step | None, rb.Local]:
        scope, handful = self._scope, read_handful(self._rules, self._scope, rule, keys)
        if handful is None:
            return None, BROKEN
        face: rb.Local = handful.symbols or "whole"
        reroll = scope.compile(rule.reroll_if, "condition", (*keys, "reroll_if"), face=face)
        scores: dict[str, rb.Formula | None] = {name: None}
        kind = face
        if isinstance(rule.score, dict):
            kind = dict.fromkeys(rule.score, "whole")
            places = {key: (*keys, "score", key) for key in rule.score}
            scores = {
                f"{name}.{key}": scope.compile(rule.score[key], "whole", places[key], face=face) for key in places
            }
        elif rule.score:
            score = scope.compile(rule.score, "value", (*keys, "score"), face=face)
            if score and score.kind != "flag" and (rule.times or held == "whole"):
                score = scope.compile(rule.score, "whole", (*keys, "score"), face=face)
            scores, kind = {name: score}, _kind_of(score) if score else BROKEN
        elif handful.symbols and rule.times:
            self._rules.complain(
                keys, f"adds up symbols: say what each is worth, as in score = \"face == '{handful.symbols[0]}'\""
            )
            return None, BROKEN
        if rule.score and None in scores.values():
            return None, BROKEN
        if self._is_whole and keys[1] in ("roll", "damage") and not handful.symbols:
            scores[ROLLED + handful.label.text] = None
        # Dice that turn out to be a plain number are told only under a label, and not on each pass of a loop.
        label = handful.label if rule.label and len(keys) == 3 else None
        return Throw(handful, reroll, scores, keys=keys, label=label), kind

    def _following(self, name: str, keys: rb.Keys) -> list[Step]:
        """Each of `hit` and `hits` follows from the other."""
        if "hit" not in self._results or name not in _FOLLOWS:
            return []
        other, text = _FOLLOWS[name]
        self._scope.kinds[other] = "whole"
        value = self._scope.compile(text, "whole", keys)
        return [Work(other, value)] if value else []


def _kind_of(formula: rb.Formula) -> rb.Local:
    """A condition counts 1 or 0, so a later step may add to it."""
    return "whole" if formula.kind == "flag" else formula.gives


def _kind_in_words(kind: rb.Local) -> str:
    if isinstance(kind, Mapping):
        return "a table of scores"
    if is_text(kind):
        return "a name"
    words = {"whole": "a whole number", "number": "a number that may not be whole", "dice": "dice"}
    return words.get(str(kind), f"a {kind}")
