"""Dice from the table: typed beforehand, or asked for roll by roll."""

import re
from collections.abc import Iterable, Sequence

from rangeband.errors import InputError
from rangeband.names import quoted


def split_faces(typed: str | Iterable[int | str]) -> list[str]:
    """`4,5,3`, `4 5 3` or `[4, 5, 3]`, one item a die."""
    return re.findall(r"[^\s,;\[\]]+", typed) if isinstance(typed, str) else [str(face) for face in typed]


def read_face(typed: str, sides: int) -> int:
    """Raises `ValueError` for a face that the die lacks."""
    if (typed, sides) in (("0", 10), ("00", 100), ("000", 100)):
        return sides
    if not re.fullmatch(r"[0-9]{1,4}", typed) or not 1 <= int(typed) <= sides:
        raise ValueError(f"a d{sides} has no face {quoted(typed)}")
    return int(typed)


def _next(given: int) -> str:
    return f"After the first {given}," if given else "First"


class DiceWanted(InputError):
    """The physical dice ran out before the action ended. Says which roll comes next."""

    def __init__(self, count: int, sides: int, label: str, given: int) -> None:
        super().__init__(f"dice: too few. {_next(given)} it wants {count}d{sides} for {label}.")
        self.count, self.sides, self.label = count, sides, label


class TypedDice:
    """Hands out faces in the order that they were typed."""

    def __init__(self, typed: str | Iterable[int | str]) -> None:
        self._faces = split_faces(typed)
        self._used = 0
        self._last = "nothing"

    def __call__(self, count: int, sides: int, label: str) -> Sequence[int]:
        self._last = f"{count}d{sides} for {label}"
        try:
            faces = [read_face(face, sides) for face in self._faces[self._used : self._used + count]]
        except ValueError as error:
            raise InputError(f"dice: {error}. {_next(self._used)} it wants {self._last}.") from None
        if len(faces) < count:
            raise DiceWanted(count, sides, label, self._used)
        self._used += count
        return faces

    def finish(self) -> None:
        if spare := self._faces[self._used :]:
            raise InputError(
                f"dice: too many. The last roll was {self._last}, which leaves {quoted(','.join(spare))} over."
            )
