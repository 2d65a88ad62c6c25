"""Steps that are ready for any shot, and the same bound to one."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

import attrs

import rangeband as rb
from rangeband_steps.early import with_early_parts
from rangeband_steps.needs import Needed, needed
from rangeband_steps.running import Builder, Routine
from rangeband_steps.states import Context
from rangeband_steps.steps import Derived, Faces, Step, Throw, Value, values_in, within


class Program:
    """`needs(results, told)` gives the names to start from, and the steps that bear on those results."""

    def __init__(self, rules: rb.Rulebook, steps: Sequence[Step], arranged: bool = False) -> None:
        self.rules = rules
        self.steps = list(steps) if arranged else with_early_parts(steps)
        self.values: Sequence[Value] = list(dict.fromkeys(values_in(self.steps)))
        self.needs: Callable[[frozenset[str], bool], tuple[frozenset[str], tuple[Needed, ...]]]
        self.needs = cache(lambda results, told: needed(self.steps, results, told))

    @cached_property
    def uses(self) -> list[rb.Keys]:
        """The steps, their own dice, and the lookups whose rows the dice choose."""
        steps = list(within(self.steps))
        pools = [pool for step in steps if isinstance(step, Faces) for pool in step.pools.values()]
        rolls = [each.roll.text for each in (*pools, *(step.handful for step in steps if isinstance(step, Throw)))]
        texts = [value.text for value in self.values if value.locals and not isinstance(value, Derived)]
        named = {"dice": rolls, "lookups": re.findall(r"(\w+)\s*\[", " ".join(texts))}
        uses = [step.keys for step in steps if step.keys]
        for table, names in named.items():
            found = [rb.find_name(name, self.rules.data.get(table, ())) for name in names]
            uses += [(table, name) for name in found if name]
        return uses

    def reads(self, name: str) -> bool:
        """Whether a formula reads this value of the shot."""
        return any(name in value.names for value in self.values)

    def bind(self, shot: Any) -> "Bound":
        return Bound(self, tuple([value.bind(shot) for value in self.values]))


@attrs.frozen(cache_hash=True, slots=False)
class Bound:
    """A program for one shot. Shots that its formulas cannot tell apart give equal ones, and so share their work."""

    program: Program
    values: tuple[Any, ...]

    @property
    def uses(self) -> list[rb.Keys]:
        return [*self.program.uses, *(keys for value in self.values for keys in getattr(value, "uses", ()))]

    @cached_property
    def of(self) -> Mapping[Value | None, Any]:
        return {None: None, **dict(zip(self.program.values, self.values, strict=True))}

    @cached_property
    def routine(self) -> Callable[[frozenset[str], bool], Routine]:
        """Gives the routine for these results, and whether it is told."""
        builder = cache(lambda told: Builder(Context(self.program.rules, self.of, told)))
        return cache(lambda results, told: builder(told).routine(*self.program.needs(results, told), results))
