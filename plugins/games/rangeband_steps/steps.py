"""Steps once they are read and checked. Each says which names it reads, and which it sets."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any

import attrs

import rangeband as rb
from rangeband_steps.tables import Side

Names = Mapping[str, Any]

FACE = "face"
ROLLED = "rolled."  # With a label after it, this holds what `rolled(label)` reads.
AGAIN = "(again)"  # Holds the means of making the game's own roll once more. No formula can spell it.


@attrs.frozen(eq=False, slots=False, repr=False)
class Derived:
    """A value that the plugin itself works out, from the names in `locals`. It serves wherever a formula does."""

    function: Callable[[Names], Any]
    locals: tuple[str, ...] = ()
    names = ()

    def bind(self, shot: object) -> Callable[[Names], Any]:
        return self.function


Value = rb.Formula | rb.Template | Derived


@attrs.frozen(eq=False, slots=False, repr=False, kw_only=True)
class Step:
    """`keys` say where it is written. If `when` does not hold, it changes nothing."""

    keys: rb.Keys = ()
    when: rb.Formula | Derived | None = None
    label: rb.Template | None = None

    @property
    def sets(self) -> Sequence[str]:
        raise NotImplementedError

    def values(self) -> Iterable[Value | None]:
        """Its formulas, besides `when`, the label, and those of any steps inside it."""
        return ()


@attrs.frozen(eq=False, slots=False, repr=False)
class Work(Step):
    """A formula. One that is worked out `early` holds any error until something reads it."""

    name: str
    value: rb.Formula | Derived
    early: bool = False

    @property
    def sets(self) -> Sequence[str]:
        return [self.name]

    def values(self) -> Iterable[Value | None]:
        return [self.value]


@attrs.frozen(eq=False, slots=False, repr=False)
class Handful:
    """Some dice, thrown so many times. With `spread`, `6d20` is six throws of a d20."""

    keys: rb.Keys
    roll: rb.Template
    times: rb.Formula | None
    by: Side
    label: rb.Template
    symbols: tuple[str, ...]
    spread: bool = False

    def values(self) -> Iterable[Value | None]:
        return self.roll, self.times, self.label


@attrs.frozen(eq=False, slots=False, repr=False)
class Throw(Step):
    """A roll. Each name in `scores` gets the sum of that score, or of the faces for `None`."""

    handful: Handful
    reroll: rb.Formula | None
    scores: dict[str, rb.Formula | None]

    @property
    def sets(self) -> Sequence[str]:
        return list(self.scores)

    def values(self) -> Iterable[Value | None]:
        return *self.handful.values(), self.reroll, *self.scores.values()


@attrs.frozen(eq=False, slots=False, repr=False)
class Block(Step):
    """Steps within a step."""

    steps: Sequence[Step]

    @property
    def sets(self) -> Sequence[str]:
        return [name for step in self.steps for name in step.sets]


@attrs.frozen(eq=False, slots=False, repr=False)
class Loop(Block):
    """Steps that run `count` times. With no count they run once, as a second try does."""

    count: rb.Formula | None = None

    def values(self) -> Iterable[Value | None]:
        return [self.count]


@attrs.frozen(eq=False, slots=False, repr=False)
class Faces(Block):
    """Steps that run for each face of some pools. Each pool's name holds how many of its dice show that face."""

    pools: Mapping[str, Handful]

    def values(self) -> Iterable[Value | None]:
        return [value for pool in self.pools.values() for value in pool.values()]


@attrs.frozen(eq=False, slots=False, repr=False)
class GameRoll(Step):
    """The game's own roll, made once more. `names` are filled in when the whole table has been read."""

    names: list[str]

    @property
    def sets(self) -> Sequence[str]:
        return self.names


def within(steps: Iterable[Step]) -> Iterator[Step]:
    """The steps and all those inside them, each once."""
    waiting, seen = list(steps), set()
    for step in waiting:
        if step not in seen:
            seen.add(step)
            yield step
            waiting += step.steps if isinstance(step, Block) else ()


def values_in(steps: Iterable[Step]) -> list[Value]:
    return [value for step in within(steps) for value in (step.when, step.label, *step.values()) if value]


def read_by(values: Iterable[Value | None]) -> set[str]:
    return {name for value in values if value for name in value.locals}


def set_by(steps: Iterable[Step]) -> set[str]:
    return {name for step in steps for name in step.sets}


def constant(name: str, value: object) -> Work:
    return Work(name, Derived(lambda _: value))


def copied(name: str, source: str) -> Work:
    return Work(name, read(source))


def read(name: str) -> Derived:
    return Derived(itemgetter(name), (name,))
