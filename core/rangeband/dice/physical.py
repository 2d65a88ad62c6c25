"""Dice from the table, typed in the order that they are wanted."""

import re
from collections import deque
from collections.abc import Iterable, Sequence

from rangeband.dice.notation.die import SEPARATOR, Die, Face, Handfuls
from rangeband.errors import InputError
from rangeband.names import quoted


def read_faces(typed: str, die: Die) -> list[Face]:
    """The faces in `4,5,3` or `4 5 3`. Raises `ValueError` for one that the die lacks."""
    return [die.read(word) for piece in _pieces(typed) for word in die.split(piece)]


def _pieces(typed: str) -> list[str]:
    return [piece.strip() for piece in re.split(SEPARATOR, typed) if piece.strip()]


def _wants(count: int, die: Die, label: str, given: int) -> str:
    when = f"After the first {given}," if given else "First"
    return f"{when} it wants {die.handful(count)} for {label}."


class DiceWanted(InputError):
    """The physical dice ran out before the action ended. Says which roll comes next.

    It is `count` dice named `die`, each showing one of `faces`, thrown `by` the "shooter" or the "target".
    `attack` indexes the action's attacks, and is `None` for a roll of the whole action; `target` is that attack's.
    `given` counts the faces that were used before it, and `left` those of its own that are still to be typed.
    """

    def __init__(
        self, count: int, die: Die, label: str, *, given: int, left: int, attack: int | None, target: str | None
    ) -> None:
        super().__init__(f"dice: too few. {_wants(count, die, label, given)}")
        self.count, self.label = count, label
        self.given, self.left = given, left
        self.attack, self.target = attack, target
        self.die, self.sides, self.faces, self.by = die.name, die.sides, die.distinct, die.by
        self._die = die

    def prompt(self, attacks: int = 1, count: int | None = None) -> str:
        """Who rolls what, in an action of so many `attacks`. `count` asks for only some of the dice."""
        whose = self.by.capitalize()
        if self.target is not None:
            whose += f" at {self.target}" if self.by == "shooter" else f" ({self.target})"
        if self.attack is not None and attacks > 1:
            whose += f", attack {self.attack + 1} of {attacks}"
        return f"{whose}: Roll {self._die.handful(count or self.count)} for {self.label}"

    def read(self, typed: str) -> list[Face]:
        """The faces of these dice in a line that someone typed, however many."""
        try:
            return read_faces(typed, self._die)
        except ValueError as error:
            raise InputError(str(error)) from None


class TypedDice(Handfuls):
    """Hands out faces in the order that they were typed."""

    def __init__(self, typed: str | Iterable[Face]) -> None:
        self._left = deque(_pieces(typed) if isinstance(typed, str) else map(str, typed))
        self._used = 0
        self._last = "nothing"
        self._attack: int | None = None
        self._target: str | None = None

    def begin(self, attack: int | None, target: str | None) -> None:
        """The rolls that follow are this attack's or, with `None`, the whole action's."""
        self._attack, self._target = attack, target

    def take(self, count: int, die: Die, label: str) -> Sequence[Face]:
        words: list[str] = []
        while len(words) < count and self._left:
            words += die.split(self._left.popleft())
        self._left.extendleft(reversed(words[count:]))
        try:
            faces = [die.read(word) for word in words[:count]]
        except ValueError as error:
            raise InputError(f"dice: {error}. {_wants(count, die, label, self._used)}") from None
        if len(faces) < count:
            left = count - len(faces)
            raise DiceWanted(count, die, label, given=self._used, left=left, attack=self._attack, target=self._target)
        self._used += count
        self._last = f"{die.handful(count)} for {label}"
        return faces

    def finish(self) -> None:
        if self._left:
            spare = ",".join(word for piece in self._left for word in piece.split())
            raise InputError(f"dice: too many. The last roll was {self._last}, which leaves {quoted(spare)} over.")
