"""Reading one table of steps, with every mistake found at load."""

from collections.abc import Collection, Iterator, Mapping, Sequence

import rangeband as rb
from rangeband_steps import limits
from rangeband_steps.handfuls import read_handful
from rangeband_steps.scope import BROKEN, Scope, flat
from rangeband_steps.singles import check_name, read_single
from rangeband_steps.steps import FACE, ROLLED, Block, Handful, Step, Work, read, set_by, within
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


def read_table(scope: Scope, written: Steps, keys: rb.Keys) -> list[Step]:
    earlier = {*scope.results, *(key for name, kind in scope.kinds.items() for key in flat(name, kind))}
    steps: list[Step] = []
    saving: dict[str, Step] = {}  # A second try begins from the values that the table began with.
    for name, rule in _in_order(scope, written, keys):
        place = (*keys, name)
        if not _has_one_kind(scope, rule, place):
            scope.kinds.setdefault(name, BROKEN)
        elif rule.again:
            copies = _copies(steps, earlier, keys)
            saving |= {copy: Work(copy, read(name)) for name, copy in copies.items()}
            steps += _second_try(scope, rule, place, steps, copies)
        else:
            found = _block(scope, rule, place) if rule.steps else read_single(scope, rule, place)
            steps += [*found, *_following(scope, found, place)]
    return [*saving.values(), *steps]


def _in_order(scope: Scope, written: Steps, keys: rb.Keys) -> Iterator[tuple[str, StepRule]]:
    rules = {name: StepRule(value=rule) if isinstance(rule, str) else rule for name, rule in written.items()}
    order = list(rules)
    for name in [name for name, rule in rules.items() if rule.before]:
        others = [each for each in rules if each != name]
        if other := rb.find_name(rules[name].before, others):
            order.remove(name)
            order.insert(order.index(other), name)
        else:
            scope.complain((*keys, name, "before"), rb.unknown("step", rules[name].before, others))
    return ((name, rules[name]) for name in order)


def _has_one_kind(scope: Scope, rule: StepRule, keys: rb.Keys) -> bool:
    given = [key for key, value in vars(rule).items() if value and key not in _FOR_ANY]
    kinds = [key for key in given if key in _KINDS]
    if len(kinds) != 1:
        cause = f"has both {' and '.join(kinds)}: give each a step of its own"
        scope.complain(keys, cause if kinds else f"needs one of {rb.listed(_KINDS)}")
        return False
    strangers = [key for key in given if key not in (*kinds, *_KINDS[kinds[0]])]
    for key in strangers:
        scope.complain((*keys, key), f"does not go with {kinds[0]}")
    if "steps" in _KINDS[kinds[0]] and not rule.steps:
        scope.complain(keys, f"needs the steps to run, as in {keys[-1]}.steps.NAME")
        return False
    return not strangers


def _copies(above: Sequence[Step], earlier: Collection[str], keys: rb.Keys) -> dict[str, str]:
    """Where to save each name that these steps change but do not make."""
    changed = [name for name in sorted(set_by(above)) if name in earlier or name.startswith(ROLLED)]
    return {name: f"({'.'.join(keys[1:])} began){name}" for name in changed}


def _second_try(
    scope: Scope, rule: StepRule, keys: rb.Keys, above: Sequence[Step], copies: Mapping[str, str]
) -> list[Step]:
    text = f"({rule.when}) and ({rule.again})" if rule.when else rule.again
    when = scope.compile(text, "condition", (*keys, "again"))
    if len({step.keys for step in within(above) if isinstance(step, Block) and step.runs_once}) >= limits.AGAINS:
        scope.complain(keys, f"is past the limit of {limits.AGAINS} steps with again in one table")
        return []
    start: list[Step] = [Work(name, read(copy)) for name, copy in copies.items()]
    if scope.game_roll and len(keys) == 3:
        start.append(scope.game_roll)
    label = scope.label(rule.label or keys[-1].capitalize(), keys)
    return [Block((*start, *above), keys=keys, when=when, label=label)] if when and rule.enabled else []


def _block(scope: Scope, rule: StepRule, keys: rb.Keys) -> list[Step]:
    outside, changed = set(scope.kinds), set(scope.changed)
    when = scope.compile(rule.when, "condition", (*keys, "when"))
    label = scope.label(rule.label, keys) if rule.label else None
    times = scope.compile(rule.repeat, "whole", (*keys, "repeat"))
    pools = _pools(scope, rule, (*keys, "pools")) if rule.pools else ()
    reads = len(scope.read)
    steps = read_table(scope, _inner(scope, rule.steps, (*keys, "steps")), (*keys, "steps"))
    scope.kinds = {name: kind for name, kind in scope.kinds.items() if name in outside or name in scope.results}
    scope.mark_read([name for name in scope.read[reads:] if name in scope.kinds])  # By the next pass.
    if rule.pools and (others := [step for step in steps if not isinstance(step, Work)]):
        scope.complain(others[0].keys, "runs for each face, so it can only be a formula")
    if rule.enabled and (times or pools):
        return [Block(tuple(steps), times, pools, keys, when, label)]
    scope.changed = changed
    return []


def _pools(scope: Scope, rule: StepRule, keys: rb.Keys) -> tuple[Handful, ...]:
    """Those that have no mistake. `face`, and the name of each, join the scope."""
    pools = []
    for name, pool in rule.pools.items():
        if handful := read_handful(scope, PoolRule(pool) if isinstance(pool, str) else pool, (*keys, name)):
            pools.append(handful)
        if rb.find_name(name, scope.kinds):
            scope.complain((*keys, name), "is the name of an earlier step")
        check_name(scope, (*keys, name))
    symbols = tuple({face: None for pool in pools for face in pool.symbols})
    if symbols and not all(pool.symbols for pool in pools):
        scope.complain(keys, "mixes dice with symbols and dice with numbers")
    scope.kinds |= {FACE: symbols or "whole", **dict.fromkeys(rule.pools, "whole")}
    return tuple(pools)


def _inner(scope: Scope, written: Mapping[str, object], keys: rb.Keys) -> Steps:
    if keys.count("steps") > limits.DEPTH + 1:
        scope.complain(keys, f"is nested deeper than the limit of {limits.DEPTH}")
        return {}
    try:
        return rb.structure(written, Steps, keys=keys)
    except rb.InputError as error:
        for problem in error.problems:
            scope.complain(problem.keys, problem.message)
        return {}


def _following(scope: Scope, steps: Sequence[Step], keys: rb.Keys) -> list[Step]:
    """After a step of the roll that sets `hit` or `hits`, the other follows. In a loop, `hit` may be one pass's."""
    changed = set_by(steps)
    if keys[:-1] != ("steps", "roll") or changed.isdisjoint(("hit", "hits")):
        return []
    name, text = ("hit", "hits > 0") if "hits" in changed else ("hits", "max(hits, 1) if hit > 0 else 0")
    scope.kinds |= {"hit": "whole", "hits": "whole"}
    scope.changed |= {"hit", "hits"}
    value = scope.compile(text, "whole", keys)
    return [Work(name, value)] if value else []
