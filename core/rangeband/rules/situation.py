"""A shot's inputs from a file, with typed ones over them."""

import copy
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from rangeband.errors import InputError, Problem
from rangeband.files import beside
from rangeband.names import find_name, quoted
from rangeband.toml_files import read_toml


class Situation(dict[str, Any]):
    """Inputs, some of which came from a file. Errors then name the file. `ruleset` is the one that it names."""

    def __init__(self, file: str | os.PathLike[str] | None = None, typed: Iterable[tuple[str, Any]] = ()) -> None:
        super().__init__(read_toml(file) if file else {})
        self.ruleset = _ruleset(self.pop("ruleset"), Path(file)) if file and "ruleset" in self else None
        self.files = dict.fromkeys(self, str(file))
        for name, value in typed:
            replaced = find_name(name, self.files)
            if replaced is not None:
                del self[replaced], self.files[replaced]
            elif (twin := find_name(name, self)) is not None and self[twin] != value:
                raise InputError(f"{name}: given twice, as {quoted(self[twin])} and {quoted(value)}", about=name)
            self[name] = value

    def copy(self) -> "Situation":
        copied = copy.copy(self)
        copied.files = self.files.copy()
        return copied


def with_input(inputs: Mapping[str, Any], name: str, value: Any) -> dict[str, Any]:
    """A copy in which `value` replaces the input, however that was spelt."""
    changed = inputs.copy() if isinstance(inputs, Situation) else dict(inputs)
    while (spelt := find_name(name, changed)) is not None:
        del changed[spelt]
    changed[name] = value
    return changed


def _ruleset(named: object, file: Path) -> str:
    if not isinstance(named, str):
        raise InputError.of([Problem(str(file), ("ruleset",), f"expected a name or a path, got {quoted(named)}")])
    return beside(file.parent, named) if named.lower().endswith(".toml") else named
