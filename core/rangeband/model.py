"""The values that hooks take and return. docs/hooks.md shows each in use."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from operator import index
from types import MappingProxyType
from typing import Annotated, Any, Literal, NamedTuple

import attrs

from rangeband.dice.questions import Dice, Repeat
from rangeband.errors import Keys
from rangeband.exact import Number
from rangeband.names import unknown

Phase = Literal["base", "adjust", "last"]
Fact = int | bool | str
NOTHING: Mapping[str, Any] = MappingProxyType({})
Rules = Any  # The `Ruleset`, which is built on all this and so cannot be named here.
Kept = Mapping[str, Hashable]  # What plugins keep for their own later hooks, each under a name of its own.


class Shot:
    """One attack's inputs, and the values that its game derives, as attributes: `shot.distance`.

    It notes what is read, so that a hook's answer can be reused for every shot that agrees on that much.
    """

    __slots__ = ("_read", "_values")

    def __init__(self, values: Mapping[str, Any], read: set[str] | None = None) -> None:
        self._values = values
        self._read = set() if read is None else read

    def __getitem__(self, name: str) -> Any:
        self._read.add(name)
        return self._values[name]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._values:
            raise AttributeError(unknown("input", name, [*filter(str.isidentifier, self._values)]))
        if not hasattr(Shot, name):  # Python comes here only by way of an exception, so a property is much quicker.
            setattr(Shot, name, property(partial(_input, name)))
        return self[name]

    def __or__(self, values: Mapping[str, Any]) -> "Shot":
        """The same shot with some other values, such as one attack's."""
        return Shot({**self._values, **values}, self._read)

    def __repr__(self) -> str:
        return f"Shot({', '.join(f'{name}={value!r}' for name, value in self._values.items())})"


def _input(name: str, shot: Shot) -> Any:
    if name not in shot._values:
        raise AttributeError(name)
    shot._read.add(name)
    return shot._values[name]


@attrs.frozen
class Input:
    """Something that the referee says about a shot."""

    type: str
    help: str = ""
    default: Any = None
    required: bool = False
    optional: bool = False
    min: int | None = None
    max: int | None = None
    choices: tuple[str, ...] = ()
    table: str = ""
    many: bool = False
    of: Literal["shooter", "target", "situation"] = "situation"
    applies: Annotated[str, "formula"] = ""
    otherwise: str = ""
    refuse: bool = False


@attrs.frozen
class Measure:
    """A whole number that an action yields, and how its attacks' values become the action's."""

    label: str
    combine: Literal["sum", "min", "max"] = "sum"
    per_target: bool = True


@attrs.frozen
class Subject:
    """A number that modifiers adjust. `low_is_better` is the shooter's view, and may depend on the rules."""

    label: str
    low_is_better: bool | Callable[[Rules], bool] = False


class ShortForm(NamedTuple):
    """Where `at(keys)` holds, a table may be written as one plain value, which stands for its `key`.

    A later file that gives it another of the `kinds` of key keeps, of the earlier keys, only those in `kept`.
    """

    at: Callable[[Keys], bool]
    key: str
    kinds: Sequence[str] = ()
    kept: Sequence[str] = ()


@attrs.frozen(eq=False, repr=False)
class Declaration:
    """What a plugin adds to a ruleset. docs/hooks.md describes each field."""

    tables: type | None = None
    measures: Mapping[str, Measure] = NOTHING
    subjects: Mapping[str, Subject] = NOTHING
    defaults: Mapping[str, Any] = NOTHING
    values: Mapping[str, Any] = NOTHING
    facts: Sequence[str] = ()
    input_types: Mapping[str, Any] = NOTHING
    modifiers: Sequence[str] = ()
    rolls: Mapping[str, Sequence[str]] = NOTHING
    concludes_from: Sequence[str] | Callable[[Rules], Mapping[str, Sequence[str]] | None] = ()
    validate: Callable[[Rules], Iterable[tuple[Keys, str]]] | None = None
    tools: Mapping[str, str] = NOTHING
    short_forms: Sequence[ShortForm] = ()
    layers: Callable[..., Sequence[Any]] | None = None


@attrs.frozen(eq=False)
class SharedRoll:
    """A roll made once for several attacks. Each instance is one roll; `spec` goes to `shared_roll`."""

    name: str
    spec: Hashable


@attrs.frozen
class Attack:
    """One attack of an action. `values` replace the action's inputs for it.

    `shares` pairs each shared roll with the index of this attack's part in it, the most widely shared first.
    """

    target: str | None = None
    values: Mapping[str, Any] = NOTHING
    shares: tuple[tuple[SharedRoll, int], ...] = ()


@attrs.frozen
class Action:
    """The attacks of one action, with the measures and notes that belong to it as a whole.

    Any `opening` goes to `opening_roll`, and `kept` goes to `conclude`.
    """

    attacks: Sequence[Attack] = (Attack(),)
    measures: Mapping[str, int] = NOTHING
    notes: Sequence[str] = ()
    uses: Sequence[Keys] = ()
    opening: Hashable = attrs.field(default=None, repr=False)
    kept: Kept = attrs.field(default=NOTHING, repr=False)


@attrs.frozen
class Opening:
    """What the action's first dice gave. `attacks` is how many are made, going round those that were planned."""

    attacks: int | None = None
    measures: Mapping[str, int] = NOTHING
    note: str = ""
    kept: Kept = attrs.field(default=NOTHING, repr=False)


@attrs.frozen(cache_hash=True)
class Band:
    """A range band, which includes its limit. One that is `closed` takes no shots, for that reason."""

    name: str
    limit: Number
    modifier: int = 0
    minimum: Number = 0
    closed: str = ""
    uses: tuple[Keys, ...] = attrs.field(default=(), repr=False)


@attrs.frozen(cache_hash=True)
class Modifier:
    """One line of the sum. A line that is void or capped stays, and `note` says why."""

    id: str
    label: str
    value: int
    subject: str = ""
    phase: Phase = "adjust"
    applied: bool = True
    note: str = ""
    source: str = ""
    group: str = ""
    uses: tuple[Keys, ...] = attrs.field(default=(), repr=False)


@attrs.frozen
class Setup:
    """An attack reduced to what its dice need: `to_hit` for the `roll` hook, `on_hit` for `damage`."""

    to_hit: Hashable
    on_hit: Hashable = None
    facts: Mapping[str, Fact] = NOTHING
    summary: str = ""
    uses: Sequence[Keys] = attrs.field(default=(), repr=False)
    kept: Kept = attrs.field(default=NOTHING, repr=False)


@attrs.frozen
class Shared:
    """What a shared roll gave: its parts for the attacks, and measures that count once."""

    parts: tuple[Hashable, ...]
    measures: Mapping[str, int] = NOTHING
    note: str = ""
    kept: Kept = attrs.field(default=NOTHING, repr=False)


class Deal(NamedTuple):
    """A shared pool whose dice are dealt out. The odds read each hand alone, and not the hook for each whole pool.

    A hand is a function that gives one part, and the ranks of the dice that it is called with, 0 being the highest.
    Each of `counts` gives what a part adds to that measure, and `note` words the parts.
    """

    dice: Dice
    count: int  # type: ignore[assignment]
    sides: int
    label: str
    hands: Sequence[tuple[Callable[..., Hashable], Sequence[int]]]
    counts: Mapping[str, Callable[[Any], int]] = NOTHING
    note: Callable[[Any], str] | None = None

    def _rolled(self) -> Shared:
        parts = self.dice.pool(self.count, self.sides, self._parts, self.label)
        return Shared(parts, self._counted(parts), self.note(parts) if self.note else "")

    def _parts(self, faces: Sequence[int]) -> tuple[Hashable, ...]:
        return tuple([read(*map(faces.__getitem__, ranks)) for read, ranks in self.hands])

    def _counted(self, parts: Sequence[Hashable]) -> dict[str, int]:
        return {name: index(sum(map(count, parts))) for name, count in self.counts.items()}


@attrs.frozen
class Outcome:
    """What the roll to hit gave. A hit counts in `hits`, and its `detail` goes on to `damage`."""

    hit: bool
    measures: Mapping[str, int] = NOTHING
    note: str = ""
    detail: Hashable = None
    kept: Kept = attrs.field(default=NOTHING, repr=False)


@attrs.frozen
class Effect:
    """What a hit did, or what followed from the whole action.

    The rest is for `conclude`: `totals` replace the action's, and `then` ends in a further effect.
    """

    measures: Mapping[str, int] = NOTHING
    note: str = ""
    totals: Mapping[str, int] = attrs.field(default=NOTHING, repr=False)
    kept: Kept = attrs.field(default=NOTHING, repr=False)
    then: Repeat | None = attrs.field(default=None, repr=False)


class Totals(dict[str, int]):
    """The totals that `conclude` reads. `unreported` are the minimums and maximums of nothing, which read as 0.

    A measure that was not asked for is an error, even to `get`: a default would give wrong odds unnoticed.
    """

    def __init__(self, totals: Mapping[str, int | None]) -> None:
        super().__init__({name: total or 0 for name, total in totals.items()})
        self.unreported = {name for name, total in totals.items() if total is None}

    def __missing__(self, name: str) -> int:
        raise LookupError(f"name {name!r} in the declaration's concludes_from before reading it")

    def get(self, name: str, default: object = None) -> int:
        return self[name]
