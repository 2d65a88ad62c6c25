"""Distances: exact numbers in a ruleset's base unit, always typed with a unit."""

import re
from collections.abc import Mapping
from fractions import Fraction

import attrs

from rangeband.exact import Number, decimal_text, parse_number, plain_marks, simplest
from rangeband.followed import plain
from rangeband.names import fold, listed, quoted, unknown

# The limit of a band that has none. It is past any distance that can be typed, and is still a number.
NO_LIMIT = 10**30

_REMEMBERED = 10_000
_SPELLED_OUT = {
    "cm": ("centimetre",),
    "m": ("metre",),
    "km": ("kilometre",),
    "in": ("inch", '"', "''"),
    "ft": ("foot", "feet", "'"),
    "yd": ("yard",),
}
_DISTANCE = re.compile(r"([-+0-9., /]*+)(.*)", re.DOTALL)


@attrs.frozen
class Unit:
    """A unit of distance."""

    size: Fraction
    round_down: bool = False
    also: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        if self.size <= 0:
            raise ValueError("its size must be above 0")


class Units:
    """A ruleset's units. Distances are shown in the first."""

    def __init__(self, units: Mapping[str, Unit]) -> None:
        self.names = tuple(units)
        self.default = self.names[0]
        self._units = units
        self._parsed: dict[str, Number] = {}
        self._sizes = {name: simplest(unit.size) for name, unit in units.items()}
        self._spellings = {
            fold(spelling + plural): name
            for plural in ("es", "s", "")
            for name, unit in units.items()
            for spelling in (*_SPELLED_OUT.get(name, ()), *unit.also, name)
        }

    def find(self, typed: str) -> str:
        """The name of the unit that was meant. Raises `ValueError`."""
        name = typed if typed in self._units else self._spellings.get(fold(plain_marks(typed).removesuffix(".")))
        if name is None:
            raise ValueError(unknown("unit", typed, self.names))
        return name

    def split(self, text: str) -> tuple[Number, str]:
        """The amount and the unit of `600 m`. Raises `ValueError`."""
        found = _DISTANCE.fullmatch(plain_marks(text))
        if not found or not found[1].strip():
            raise ValueError(f"expected a distance such as '12 {self.default}', got {quoted(text)}")
        amount = parse_number(found[1].strip())
        if amount < 0:
            raise ValueError(f"a distance cannot be negative, got {quoted(text)}")
        if found[2]:
            return amount, self.find(found[2])
        if amount:
            raise ValueError(
                f"{quoted(text)} needs a unit, as in '{found[1]} {self.default}'. Units: {listed(self.names)}."
            )
        return 0, self.default

    def parse(self, text: str) -> Number:
        """A typed distance in the base unit. Raises `ValueError`."""
        if (distance := self._parsed.get(text)) is None:
            amount, unit = self.split(text)
            distance = simplest(amount * self._sizes[unit])
            if len(self._parsed) < _REMEMBERED:
                self._parsed[text] = distance
        return distance

    def convert(self, distance: Number, unit: str | None = None) -> Number:
        """A distance as an exact amount of `unit`."""
        if _is_endless(distance):
            return NO_LIMIT
        return simplest(distance * Fraction(1, self._sizes[unit or self.default]))

    def limit(self, distance: Number, unit: str | None = None) -> Number:
        """A band's limit in `unit`, rounded down where the unit says so."""
        amount = self.convert(distance, unit)
        return amount // 1 if self._units[unit or self.default].round_down else amount

    def text(self, distance: Number, unit: str | None = None) -> str:
        if _is_endless(distance):
            return "any distance"
        return f"{decimal_text(self.convert(plain(distance), unit))} {unit or self.default}"


def _is_endless(distance: Number) -> bool:
    return bool(plain(distance) >= NO_LIMIT)
