"""One die, and the means of throwing it."""

import re
from collections.abc import Callable, Sequence
from itertools import product
from typing import Literal, NamedTuple

from rangeband import limits
from rangeband.errors import InputError
from rangeband.exact import plain_marks
from rangeband.names import find_name, listed, quoted

Face = int | str
Side = Literal["shooter", "target"]

# Throws `count` dice of `sides`, and gives the side of each that came up, from 1. The text says what they are for.
Throw = Callable[[int, int, str], Sequence[int]]

SEPARATOR = r"[,;\[\]\n]"  # Besides spaces, what people put between the faces that they type.

_ZEROS = {("d10", "0"): 10, ("d100", "00"): 100, ("d100", "000"): 100}
_FATE_MARKS = {"-": -1, "+": 1}


class Die(NamedTuple):
    """`faces` has what each side shows, and `by` says who throws it."""

    name: str
    faces: Sequence[Face]
    by: Side = "shooter"

    @classmethod
    def listing(cls, name: str, faces: Sequence[Face]) -> "Die":
        """A die with faces of its own. Raises `ValueError` unless each can be typed."""
        if not 1 <= len(faces) <= limits.SIDES:
            raise ValueError(f"a die has 1 to {limits.SIDES:,} sides")
        if {type(face) for face in faces} not in ({int}, {str}):
            raise ValueError("a die's faces are either all whole numbers or all names")
        for face in faces:
            if isinstance(face, str) and (not face.strip() or re.search(SEPARATOR, face)):
                raise ValueError(f"{quoted(face)} could not be typed: give each face a name such as 'blank'")
        return cls(name, tuple(faces))

    @property
    def sides(self) -> int:
        return len(self.faces)

    @property
    def has_names(self) -> bool:
        return isinstance(self.faces[0], str)

    @property
    def distinct(self) -> tuple[Face, ...]:
        return tuple(dict.fromkeys(self.faces))

    def handful(self, count: int) -> str:
        """`3d6`, or `3 red dice`."""
        if self._in_notation:
            return f"{count}{self.name}"
        return f"1 {self.name} die" if count == 1 else f"{count} {self.name} dice"

    def throw(self, throw: "Throw | Handfuls", count: int, label: str) -> Sequence[Face]:
        """The faces of `count` of these."""
        if isinstance(throw, Handfuls):
            return throw.take(count, self, label)
        sides = list(throw(count, len(self.faces), label))
        if len(sides) != count or min(sides) < 1 or max(sides) > len(self.faces):
            raise InputError(f"dice: expected {count} of the numbers 1 to {self.sides} for {label}, got {sides}")
        return sides if type(self.faces) is range else [self.faces[side - 1] for side in sides]

    def split(self, typed: str) -> list[str]:
        """What was typed between two commas, one item a die. A face's name may have spaces in it."""
        return [typed] if self._name(typed) else typed.split()

    def read(self, typed: str) -> Face:
        """The face that was meant. Raises `ValueError` for one that the die lacks."""
        face = self._name(typed) if self.has_names else self._number(plain_marks(typed))
        if face is not None and face in self.faces:
            return face
        if isinstance(self.faces, range):
            raise ValueError(f"a {self.name} has no face {quoted(typed)}")
        what = f"a {self.name}" if self._in_notation else f"the {self.name} die"
        raise ValueError(f"{what} has no face {quoted(typed)}, only {listed([str(f) for f in self.distinct])}")

    def _name(self, typed: str) -> str | None:
        return find_name(typed, [str(name) for name in self.distinct]) if self.has_names else None

    def _number(self, typed: str) -> int | None:
        if self.name == FATE.name and typed in _FATE_MARKS:
            return _FATE_MARKS[typed]
        if re.fullmatch(r"[+-]?[0-9]{1,10}", typed):
            number = int(typed)
            return number if number in self.faces else _ZEROS.get((self.name, typed))
        return None

    @property
    def _in_notation(self) -> bool:
        return re.fullmatch(r"d([0-9]+|F)", self.name) is not None


class _Digit(Die):
    """A d6 that gives one digit of a number, which may be typed whole."""

    def split(self, typed: str) -> list[str]:
        return [digit for word in typed.split() for digit in (word if word.isdigit() else [word])]


class _Digits(Die):
    """`d66` and `d666`: a d6 for each digit."""

    @classmethod
    def of(cls, digits: int) -> Die:
        return cls("d" + "6" * digits, tuple(map(_number_of, product(range(1, 7), repeat=digits))))

    def throw(self, throw: "Throw | Handfuls", count: int, label: str) -> Sequence[Face]:
        digits = self.name.count("6")
        order = "tens, then units" if digits == 2 else "hundreds, tens, units"
        faces = _Digit("d6", range(1, 7), self.by).throw(throw, count * digits, f"{label} ({order})")
        return [_number_of(faces[start : start + digits]) for start in range(0, len(faces), digits)]


def _number_of(digits: Sequence[Face]) -> int:
    return int("".join(map(str, digits)))


FATE = Die("dF", (-1, 0, 1))


def standard_die(sides: str) -> Die:
    """The die that notation means by `d` and `sides`."""
    if sides == "f":
        return FATE
    if sides in ("66", "666"):
        return _Digits.of(len(sides))
    number = {"": 6, "%": 100}.get(sides) or int(sides)
    if not 1 <= number <= limits.SIDES:
        raise ValueError(f"a die has 1 to {limits.SIDES:,} sides")
    # A leading zero tells a die that really has 66 sides from tens and units.
    return Die(f"d0{number}" if number in (66, 666) else f"d{number}", range(1, number + 1))


class Handfuls:
    """Dice that a person threw. They come as faces, where a `Throw` gives the numbers of sides."""

    def take(self, count: int, die: Die, label: str) -> Sequence[Face]:
        raise NotImplementedError
