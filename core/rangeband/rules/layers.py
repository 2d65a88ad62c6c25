"""A ruleset's files, and their values as a tree that knows where each came from."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from rangeband.errors import InputError, Keys, Problem
from rangeband.files import beside, read_text
from rangeband.model import ShortForm
from rangeband.names import Names, find_name
from rangeband.toml_lines import line_of


class Folder(NamedTuple):
    """Where a file lies, and the `texts` that have been read for it, so that rules derived from it read none again."""

    path: Path
    texts: dict[str, str]


class Layer(NamedTuple):
    """One file's own tables. `own` marks a user's file, as against an installed one."""

    file: str
    data: Mapping[str, Any]
    own: bool = False
    text: str = ""
    folder: Folder | None = None
    locate: Callable[[Keys, str], Problem] | None = None  # Places a mistake, in a file that is not TOML.

    def problem(self, keys: Keys, message: str) -> Problem:
        if self.locate is not None:
            return self.locate(keys, message)
        return Problem(self.file, keys, message, line_of(self.text, keys))

    def read(self, typed: str) -> tuple[str, str]:
        """The name and the text of a file that this one names. Raises `InputError`."""
        if self.folder is None:
            raise InputError("only a saved ruleset can name a file: typed rules and changed values read none")
        path = beside(self.folder.path, typed)
        if path not in self.folder.texts:
            self.folder.texts[path] = read_text(path)
        return path if self.own else typed, self.folder.texts[path]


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


def table_at(data: object, key: str) -> Mapping[str, Any]:
    """The table at `key` in TOML that has not been checked yet, or an empty one if there is none."""
    found = data.get(find_name(key, data)) if isinstance(data, Mapping) else None
    return found if isinstance(found, Mapping) else {}


def as_stand_in(node: Branch | Leaf) -> Branch | Leaf:
    if isinstance(node, Branch):
        return Branch({key: as_stand_in(inner) for key, inner in node.items()}, node.origin)
    return Leaf(node.value, node.origin._replace(stand_in=True))


def in_one_form(form: ShortForm, under: Branch | Leaf, over: Branch | Leaf) -> tuple[Branch | Leaf, Branch | Leaf]:
    """The two, ready to merge. An entry that becomes another kind drops what only the old kind had."""
    if isinstance(under, Leaf) and isinstance(over, Leaf):
        return under, over
    old, new = (node if isinstance(node, Branch) else Branch({form.key: node}, node.origin) for node in (under, over))
    if any(kind in new and kind not in old for kind in form.kinds):
        old = Branch({key: node for key, node in old.items() if key in form.kept}, old.origin)
    return old, new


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
