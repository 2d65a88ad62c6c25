"""The parts of a report. Their words are final: a terminal, a notebook or a page only lays them out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Text(NamedTuple):
    """A paragraph. `label` comes before it, as in "Result". The role `more` says what was left out."""

    text: str
    label: str = ""
    role: Literal["plain", "heading", "item", "note", "result", "more", "seed"] = "plain"


class Table(NamedTuple):
    """`align` has `<` or `>` for each column. By default the first is text, and the rest are numbers.

    The last cell of a short row spans the rest, as a refusal does.
    """

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = ""
    title: str = ""


class Line(NamedTuple):
    """One line of a sum, and the file that it came from. `id` is its modifier's."""

    value: str
    label: str
    source: str
    id: str


class Total(NamedTuple):
    label: str
    value: str
    lines: Sequence[Line]


class Sum(NamedTuple):
    """The working for some equal attacks. One that is `brief` brings no rule that an earlier sum has not shown."""

    heading: str
    totals: Sequence[Total]
    void: Sequence[Line]
    summary: str
    brief: bool = False


class Thrown(NamedTuple):
    """One roll, or one labelled value. `shown` is its faces and their total, and `source` its rule's file."""

    label: str
    dice: str
    shown: str
    faces: Sequence[int | str] = ()
    source: str = ""


class Stage(NamedTuple):
    """Rolls, and what came of them. `attack` counts from 1 in an action of several, and is otherwise 0."""

    rolls: Sequence[Thrown]
    note: str
    hit: bool | None = None
    attack: int = 0
    target: str = ""


class Rolls(NamedTuple):
    """An action's dice, in order."""

    stages: Sequence[Stage]


class Chance(NamedTuple):
    """`detail` is the exact fraction if that is short, or an estimate's interval."""

    label: str
    value: float
    percent: str
    detail: str = ""


class Bar(NamedTuple):
    """The chance of the values from `first` to `last`."""

    first: int
    last: int
    label: str
    value: float
    percent: str
    or_more: str


class Bars(NamedTuple):
    """The distribution of the measure called `name`."""

    name: str
    title: str
    bars: Sequence[Bar]


class StandIns(NamedTuple):
    """The dotted keys of the stand-in values that a result rests on."""

    keys: Sequence[str]
    label: str = "Stand-ins, not the game's own"


Block = Text | Table | Sum | Rolls | Chance | Bars | StandIns
