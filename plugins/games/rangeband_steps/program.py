"""Steps that are ready for any shot, and the same bound to one."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, cached_property, partial
from typing import Any

import attrs

import rangeband as rb
from rangeband_steps.measures import marks
from rangeband_steps.needs import Needed, needed
from rangeband_steps.running import Routine, routine
from rangeband_steps.states import Context, Pairs
from rangeband_steps.steps import Block, Derived, Step, Throw, Value, values_in, within

Wanted = frozenset[str] | None  # The measures whose odds are asked. Without them, the steps are rolled and told.


class Program:
    """`needs(results, told)` gives the steps that bear on those results. `measures` are those that the steps change."""

    def __init__(self, rules: rb.Rulebook, steps: Sequence[Step], changed: Collection[str]) -> None:
        self.rules = rules
        self.steps = steps
        self.measures = [name for name in rules.measures if name in changed]
        self.needs: Callable[[frozenset[str], bool], Needed] = cache(partial(needed, steps))

    @cached_property
    def values(self) -> Sequence[Value]:
        return list(dict.fromkeys(values_in(self.steps)))

    @cached_property
    def uses(self) -> list[rb.Keys]:
        """The steps, their own dice, and the lookups whose rows the dice choose."""
        steps = list(within(self.steps))
        handfuls = [pool for step in steps if isinstance(step, Block) for pool in step.pools]
        handfuls += [step.handful for step in steps if isinstance(step, Throw)]
        texts = [value.text for value in self.values if value.locals and not isinstance(value, Derived)]
        named = {"dice": [each.roll.text for each in handfuls], "lookups": re.findall(r"(\w+)\s*\[", " ".join(texts))}
        uses = [step.keys for step in steps if step.keys]
        for table, names in named.items():
            found = [rb.find_name(name, self.rules.data.get(table, ())) for name in names]
            uses += [(table, name) for name in found if name]
        return list(dict.fromkeys(uses))

    def asked(self, wanted: Wanted) -> list[str]:
        """Those of its measures that are wanted."""
        return [name for name in self.measures if wanted is None or name in wanted]

    def results(self, wanted: Wanted, *more: str) -> frozenset[str]:
        """The names that it must give, for those measures and for any `more` names."""
        names = [*self.asked(wanted), *more]
        return frozenset([*names, *marks(self.rules, names)])

    def bind(self, shot: Any, given: Mapping[str, Any]) -> "Bound":
        return Bound(self, tuple([value.bind(shot) for value in self.values]), tuple(given.items()))


@attrs.frozen(cache_hash=True, slots=False, repr=False)
class Bound:
    """A program for one shot, and the names that it is `given`. Shots that it cannot tell apart share their work."""

    program: Program
    values: tuple[Any, ...]
    given: Pairs

    @property
    def uses(self) -> list[rb.Keys]:
        return [*self.program.uses, *(keys for value in self.values for keys in getattr(value, "uses", ()))]

    @cached_property
    def of(self) -> Mapping[Value | None, Any]:
        return {None: None, **dict(zip(self.program.values, self.values, strict=True))}

    @cached_property
    def routine(self) -> Callable[[Program, frozenset[str], bool], Routine]:
        """Gives the routine of its program or a part of that, for some results, told or not."""
        contexts = {told: Context(self.program.rules, self.of, told) for told in (False, True)}
        return cache(lambda part, results, told: routine(contexts[told], part.needs(results, told)))
