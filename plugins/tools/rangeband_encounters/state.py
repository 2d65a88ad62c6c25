"""How a game stands, as a frozen value. Equal states hash alike, so a fight can merge them."""

from collections.abc import Mapping
from typing import Any, NamedTuple, NoReturn, TypeVar

V = TypeVar("V")


class Frozen(dict[str, V]):
    """A table that never changes. `|` gives a new one."""

    __slots__ = ("_hash",)
    _hash: int

    def __hash__(self) -> int:  # type: ignore[override]
        try:
            return self._hash
        except AttributeError:
            self._hash = hash(frozenset(self.items()))
            return self._hash

    def __or__(self, other: Mapping[str, V]) -> "Frozen[V]":  # type: ignore[override]
        return Frozen({**self, **other})

    def __reduce__(self) -> tuple[Any, ...]:
        return Frozen, (dict(self),)

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a game's state never changes in place")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


EMPTY: Frozen[Any] = Frozen()


def frozen(value: Any) -> Any:
    """Plain data with its tables frozen and its lists as tuples. A key whose value is `None` is left out."""
    if isinstance(value, Mapping):
        return Frozen({key: frozen(item) for key, item in value.items() if item is not None})
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    return value


class Aim(NamedTuple):
    """`ticks` of aim at one target. It is `fresh` until the clock moves, and builds up no further meanwhile."""

    target: str
    ticks: int
    fresh: bool


class InFlight(NamedTuple):
    """Fire that has been rolled and has not landed. Until it `leaves`, its `rounds` can still go back."""

    target: str
    leaves: int
    lands: int
    weapon: str
    rounds: int
    measures: Frozen[int]


class UnitState(NamedTuple):
    """`taken` sums what has fallen on the unit, `inputs` overrule its roster, and `marks` are its plugins'."""

    ammo: Frozen[int] = EMPTY
    taken: Frozen[int] = EMPTY
    inputs: Frozen[Any] = EMPTY
    marks: Frozen[Any] = EMPTY
    aim: Aim | None = None
    volleys: tuple[InFlight, ...] = ()

    def struck(self, measures: Mapping[str, int]) -> "UnitState":
        """With these added to its tallies."""
        taken = dict(self.taken)
        for name, value in measures.items():
            taken[name] = taken.get(name, 0) + value
        return self._replace(taken=Frozen({name: total for name, total in taken.items() if total}))


class State(NamedTuple):
    """`time` counts ticks from 0, and `acted` is who has acted in this one. `inputs` hold for every shot."""

    time: int = 0
    units: Frozen[UnitState] = EMPTY
    acted: tuple[str, ...] = ()
    distances: Frozen[Frozen[Any]] = EMPTY
    inputs: Frozen[Any] = EMPTY

    def with_unit(self, name: str, unit: UnitState) -> "State":
        return self._replace(units=self.units | {name: unit})

    def after_action(self, name: str, unit: UnitState) -> "State":
        """With the unit as its own action has left it."""
        acted = self.acted if name in self.acted else (*self.acted, name)
        return self._replace(units=self.units | {name: unit}, acted=acted)

    def distance(self, one: str, other: str) -> Any:
        """The distance last given between two units, as it was typed, or `None`."""
        return self.distances.get(one, EMPTY).get(other) or self.distances.get(other, EMPTY).get(one)

    def with_distance(self, one: str, other: str, distance: Any) -> "State":
        if one in self.distances.get(other, EMPTY):
            one, other = other, one
        known = self.distances.get(one, EMPTY) | {other: distance}
        return self._replace(distances=frozen(self.distances | {one: known}))
