"""A ruleset's files, and their values as a tree that knows where each came from."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from rangeband.errors import Keys, Problem
from rangeband.model import NOTHING
from rangeband.names import Names
from rangeband.toml_lines import line_of


class SheetFile(NamedTuple):
    """A spreadsheet that a ruleset names, as it was read."""

    file: str
    text: str


class Layer(NamedTuple):
    """One file's own tables. `own` marks a user's file, as against an installed one."""

    file: str
    data: Mapping[str, Any]
    own: bool = False
    text: str = ""
    sheets: Mapping[str, SheetFile] = NOTHING  # By the table that each fills.
    cells: Callable[[Keys, str], Problem] | None = None  # If it is a sheet's rows: finds the cell for a message.

    def problem(self, keys: Keys, message: str) -> Problem:
        if self.cells is not None:
            return self.cells(keys[1:], message)
        return Problem(self.file, keys, message, line_of(self.text, keys))


class Origin(NamedTuple):
    """Where a value came from. A later file has a higher `order`."""

    order: int
    file: str
    stand_in: bool = False


class Leaf(NamedTuple):
    value: Any
    origin: Origin


class Branch(Names):
    """Leaves and branches, with the last file that touched any of them.

    Rulesets that differ in a few values share the other branches, and so what each has worked out.
    """

    def __init__(self, items: Mapping[str, Any], origin: Origin) -> None:
        super().__init__(items)
        self.origin = origin

    @cached_property
    def value(self) -> dict[str, Any]:
        return {key: node.value for key, node in self.items()}

    @cached_property
    def size(self) -> int:
        return sum(1 + node.size if isinstance(node, Branch) else _size(node.value) for node in self.values())

    def branches(self) -> Iterator[tuple[str, "Branch"]]:
        return ((key, node) for key, node in self.items() if isinstance(node, Branch))

    def without(self, key: str) -> "Branch":
        return Branch({other: node for other, node in self.items() if other != key}, self.origin)


def as_stand_in(node: Branch | Leaf) -> Branch | Leaf:
    if isinstance(node, Branch):
        return Branch({key: as_stand_in(inner) for key, inner in node.items()}, node.origin)
    return Leaf(node.value, node.origin._replace(stand_in=True))


def leaves(node: Branch | Leaf) -> Iterator[Leaf]:
    if isinstance(node, Branch):
        for inner in node.values():
            yield from leaves(inner)
    else:
        yield node


def _size(value: Any) -> int:
    if isinstance(value, list):
        return 1 + sum(map(_size, value))
    return 1 + len(value) // 100 if isinstance(value, str) else 1
