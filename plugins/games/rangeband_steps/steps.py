"""Steps once they are read and checked.

Each has `keys`, which say where it is written, and a `label`. If its `when` does not hold, it changes nothing.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_steps.tables import Side

FACE = "face"
ROLLED = "rolled."  # With a label after it, this holds what `rolled(label)` reads.

# No formula can spell a name in brackets.
GAME = "(game)"  # Holds what the game's own hook gave.
AGAIN = "(again)"  # Holds the means of running that hook once more.


class Derived(NamedTuple):
    """A value that the plugin itself works out, from the names in `locals`. It serves wherever a formula does."""

    function: Callable[[Mapping[str, Any]], Any]
    locals: tuple[str, ...] = ()
    names: tuple[str, ...] = ()

    def bind(self, shot: object) -> Callable[[Mapping[str, Any]], Any]:
        return self.function


Value = rb.Formula | rb.Template | Derived


class Work(NamedTuple):
    """A formula. One that is worked out `early` holds any error until something reads it."""

    name: str
    value: rb.Formula | Derived
    early: bool = False
    keys: rb.Keys = ()
    when: rb.Formula | None = None
    label: rb.Template | None = None


class Handful(NamedTuple):
    """Some dice, thrown so many times. With `spread`, `6d20` is six throws of a d20."""

    keys: rb.Keys
    roll: rb.Template
    times: rb.Formula | None
    by: Side
    label: rb.Template
    symbols: tuple[str, ...]
    spread: bool

    @property
    def values(self) -> Sequence[Value | None]:
        return self.roll, self.times, self.label


class Throw(NamedTuple):
    """A roll. Each name in `scores` gets the sum of its formula, or with none the sum of the faces."""

    handful: Handful
    reroll: rb.Formula | None
    scores: tuple[tuple[str, rb.Formula | None], ...]
    keys: rb.Keys = ()
    when: rb.Formula | None = None
    label: rb.Template | None = None


class Block(NamedTuple):
    """Steps that run so many `times`, or for each face of some `pools`, or else once, as a second try does."""

    steps: tuple[Any, ...]
    times: rb.Formula | None = None
    pools: tuple[Handful, ...] = ()
    keys: rb.Keys = ()
    when: rb.Formula | Derived | None = None
    label: rb.Template | None = None

    @property
    def counts(self) -> list[str]:
        """The pools' names. Each holds how many of its dice show the face."""
        return [pool.keys[-1] for pool in self.pools]

    @property
    def runs_once(self) -> bool:
        return not (self.times or self.pools)


class GameRoll:
    """The game's own hook, run once more. The labels that the steps read join its `names` as they are found."""

    keys: rb.Keys = ()
    when = label = None

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)


Step = Work | Throw | Block | GameRoll


def within(steps: Iterable[Step]) -> Iterator[Step]:
    """The steps and all those inside them."""
    for step in steps:
        yield step
        if isinstance(step, Block):
            yield from within(step.steps)


def own_values(step: Step) -> Sequence[Value | None]:
    """Its formulas, besides `when`, the label, and those of any steps inside it."""
    if isinstance(step, Work):
        return [step.value]
    if isinstance(step, Throw):
        return [*step.handful.values, step.reroll, *(score for _, score in step.scores)]
    if isinstance(step, Block):
        return [step.times, *(value for pool in step.pools for value in pool.values)]
    return []


def values_in(steps: Iterable[Step]) -> list[Value]:
    return [value for step in within(steps) for value in (step.when, step.label, *own_values(step)) if value]


def read_by(values: Iterable[Value | None]) -> set[str]:
    return {name for value in values if value for name in value.locals}


def set_by(steps: Iterable[Step]) -> set[str]:
    names = set()
    for step in within(steps):
        if isinstance(step, Work):
            names.add(step.name)
        elif isinstance(step, Throw):
            names.update(name for name, _ in step.scores)
        elif isinstance(step, GameRoll):
            names.update(step.names)
    return names


def constant(name: str, value: object) -> Work:
    return Work(name, Derived(lambda _: value))


def read(name: str) -> Derived:
    return Derived(itemgetter(name), (name,))
