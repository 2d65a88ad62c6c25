"""How a game stands, as a frozen value. Equal states hash alike, so a fight can merge them.

A game file holds these classes as tables, and is checked against them.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NoReturn

import attrs


class Frozen(dict[str, Any]):
    """A table that never changes."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Frozen, (dict(self),)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a game's state never changes in place")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


EMPTY = Frozen()


def frozen(value: Any) -> Any:
    """Plain data with its tables frozen and its lists as tuples. A key whose value is `None` is left out."""
    if type(value) is dict:
        return Frozen({key: frozen(item) for key, item in value.items() if item is not None})
    return tuple(map(frozen, value)) if type(value) in (list, tuple) else value


@attrs.frozen
class Aim:
    """`ticks` of aim at one target. It is `fresh` until the clock moves, and builds up no further meanwhile."""

    target: str = ""
    ticks: int = 0
    fresh: bool = False


@attrs.frozen
class InFlight:
    """Fire that has been rolled and has not landed. Until it `leaves`, its `rounds` can still go back."""

    target: str
    leaves: int
    lands: int
    weapon: str
    rounds: int
    measures: dict[str, int] = attrs.field(converter=frozen)


@attrs.frozen(cache_hash=True)
class UnitState:
    """`taken` sums what has fallen on the unit, `inputs` overrule its roster, and `marks` are its plugins'."""

    ammo: dict[str, int] = attrs.field(default=EMPTY, converter=frozen)
    taken: dict[str, int] = attrs.field(default=EMPTY, converter=frozen)
    inputs: dict[str, Any] = attrs.field(default=EMPTY, converter=frozen)
    marks: dict[str, Any] = attrs.field(default=EMPTY, converter=frozen)
    aim: Aim | None = None
    volleys: tuple[InFlight, ...] = attrs.field(default=(), converter=frozen)

    def struck(self, measures: Mapping[str, int]) -> "UnitState":
        """With these added to its tallies."""
        taken = Counter(self.taken)
        taken.update(measures)
        return attrs.evolve(self, taken={name: total for name, total in taken.items() if total})


@attrs.frozen
class State:
    """`time` counts ticks from 0, and `acted` is who has acted in this one. `inputs` hold for every shot.

    `marks` are a format 1 plugin's own, for the whole game. They are kept and shown.
    """

    time: int = 0
    units: dict[str, UnitState] = attrs.field(default=EMPTY, converter=frozen)
    acted: tuple[str, ...] = attrs.field(default=(), converter=frozen)
    distances: dict[str, dict[str, Any]] = attrs.field(default=EMPTY, converter=frozen)
    inputs: dict[str, Any] = attrs.field(default=EMPTY, converter=frozen)
    marks: dict[str, Any] = attrs.field(default=EMPTY, converter=frozen)

    def with_unit(self, name: str, unit: UnitState) -> "State":
        return attrs.evolve(self, units=Frozen(self.units | {name: unit}))

    def after_action(self, name: str, unit: UnitState) -> "State":
        """With the unit as its own action has left it."""
        acted = self.acted if name in self.acted else (*self.acted, name)
        return attrs.evolve(self.with_unit(name, unit), acted=acted)

    def distance(self, one: str, other: str) -> Any:
        """The distance last given between two units, as it was typed, or `None`."""
        return self.distances.get(one, EMPTY).get(other) or self.distances.get(other, EMPTY).get(one)

    def with_distance(self, one: str, other: str, distance: Any) -> "State":
        if one in self.distances.get(other, EMPTY):
            one, other = other, one
        known = self.distances.get(one, EMPTY) | {other: distance}
        return attrs.evolve(self, distances=self.distances | {one: known})
