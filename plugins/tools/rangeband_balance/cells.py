"""One cell of a sweep, and the numbers that cells have."""

from collections.abc import Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

import rangeband as rb
from rangeband_balance.axes import Value
from rangeband_balance.spans import Span
from rangeband_balance.spread import Spread

NOTHING: Mapping[Any, Any] = MappingProxyType({})


class Refused(NamedTuple):
    rule: str
    reason: str


class Until(NamedTuple):
    """How many actions an event takes. There is no `mean` if it may `never` hold."""

    mean: Fraction | None
    never: Fraction


class Cell(NamedTuple):
    """The odds of one shot under one ruleset. `at` is its value on each axis, and `hit` the chance of any hit.

    By bands, `span` is the distances that it stands for. `shown` has each formula's value, if it has one here.
    A comparison keeps each measure's `spreads`, and an estimate the 95% `intervals` of each quantity, by its key.
    """

    ruleset: str
    given: Mapping[str, Any]  # Shared by the cells along a line of distances.
    distance: str | None
    at: tuple[Value, ...]
    span: Span | None = None
    refused: Refused | None = None
    weapon: str = ""  # What a roster's shooter used.
    band: str = ""
    notes: tuple[str, ...] = ()
    stand_ins: tuple[str, ...] = ()
    shown: Mapping[str, rb.Number] = NOTHING
    hit: Fraction | None = None
    means: Mapping[str, Fraction] = NOTHING
    events: Mapping[str, Fraction] = NOTHING
    intervals: Mapping[str, tuple[float, float]] = NOTHING
    until: Until | None = None
    spreads: Mapping[str, Spread] = NOTHING
    together: int | None = None  # Equal for cells whose measures fall together in the same way.

    @property
    def inputs(self) -> Mapping[str, Any]:
        return self.given if self.distance is None else {**self.given, "distance": self.distance}


class Quantity(NamedTuple):
    """A column of numbers. `key` heads it in rows and CSV, and `name` is its measure, event or formula."""

    kind: Literal["hit", "event", "mean", "deviation", "until", "shown"]
    key: str
    label: str
    name: str = ""

    @staticmethod
    def chance(event: str) -> "Quantity":
        return Quantity("event", f"P({event})", event, event)

    @staticmethod
    def mean(measure: str, label: str = "") -> "Quantity":
        return Quantity("mean", f"mean_{measure}", label, measure)

    @staticmethod
    def deviation(measure: str, label: str) -> "Quantity":
        return Quantity("deviation", f"deviation_{measure}", f"{label} spread", measure)

    @staticmethod
    def until(event: str) -> "Quantity":
        return Quantity("until", "until", f"Actions until {event}", event)

    @staticmethod
    def shown(label: str) -> "Quantity":
        return Quantity("shown", label, label, label)

    @property
    def is_chance(self) -> bool:
        return self.kind in ("hit", "event")

    @property
    def title(self) -> str:
        if self.is_chance:
            return f"Chance of {self.name}" if self.name else "Chance to hit"
        if self.kind == "shown":
            return self.label
        return f"Mean {lowered(self.label)}"

    def of(self, cell: Cell) -> rb.Number | None:
        match self.kind:
            case "hit":
                return cell.hit
            case "mean":
                return cell.means.get(self.name)
            case "event":
                return cell.events.get(self.name)
            case "shown":
                return cell.shown.get(self.name)
            case "until":
                return cell.until.mean if cell.until else None
            case "deviation":
                return Fraction(cell.spreads[self.name].deviation) if self.name in cell.spreads else None

    def text(self, value: rb.Number) -> str:
        if self.is_chance:
            return rb.percent_text(value)
        return rb.decimal_text(value, places_for(value))

    def change_text(self, before: rb.Number, after: rb.Number) -> str:
        """Such as `+27.8 points`."""
        change = after - before
        sign = "+" if change > 0 else ""
        return f"{sign}{rb.decimal_text(100 * change, 1)} points" if self.is_chance else sign + self.text(change)


HIT = Quantity("hit", "hit_chance", "Hit")


def lowered(label: str) -> str:
    """A label as it stands inside a sentence, which leaves `ROF` as it is."""
    return label[:1].lower() + label[1:] if label[1:2].islower() else label


def places_for(value: rb.Number) -> int:
    """Two decimals, or enough more that a small number, such as damage for each point of cost, keeps two digits."""
    places = 2
    while places < 6 and 0 < abs(value) * 10**places < 10:
        places += 1
    return places
