"""Remembering what pure functions gave, within a bound on memory."""

from collections.abc import Hashable
from functools import partial
from types import CellType, FunctionType
from typing import Any, TypeVar

T = TypeVar("T")

_DEEPEST = 3  # Functions within functions to look into. One that calls itself would never end.


class Store(dict[Hashable, Any]):
    """A mapping that starts again once the sizes of its values add up to more than `room`."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._held = 0

    def keep(self, key: Hashable, value: T, size: int = 1) -> T:
        self.grow(size)
        if size <= self._room:
            self[key] = value
        return value

    def grow(self, size: int) -> None:
        """Count memory that a value has taken since it was kept."""
        self._held += size
        if self._held > self._room:
            self.clear()
            self._held = size


def likeness(function: Any) -> Hashable:
    """What stands for a pure function, so that it is known again though each run of a hook makes it anew."""
    try:
        found: Hashable = _parts(function, _DEEPEST)
        hash(found)
    except (TypeError, ValueError):  # It holds a list, say, or a variable that is not set yet.
        return _Itself(function)
    return found


class _Itself:
    """Equal only for the very same function."""

    def __init__(self, function: object) -> None:
        self.function = function

    def __hash__(self) -> int:
        return id(self.function)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Itself) and other.function is self.function


def _parts(value: Any, depth: int) -> Any:
    kind = type(value)
    if depth and kind is FunctionType and not value.__kwdefaults__:
        cells: tuple[CellType, ...] = value.__closure__ or ()
        held = [_parts(cell.cell_contents, depth - 1) for cell in cells]
        # Equal code in two modules reads different globals.
        return value.__code__, id(value.__globals__), value.__defaults__, *held
    if depth and kind is partial:
        return _parts(value.func, depth - 1), value.args, *value.keywords.items()
    return kind, value
