"""The names that a step may read, and those that have been set but not yet read."""

from collections.abc import Iterable, Mapping
from typing import Any, Final, TypeVar

import rangeband as rb

V = TypeVar("V", rb.Formula, rb.Template)

BROKEN: Final = "broken"  # The kind of a name whose step has a mistake, which silences its readers.


class Scope:
    """`kinds` says what each name holds. `unread` has the keys of the unlabelled formulas that wait for a reader."""

    def __init__(self, formulas: rb.Formulas, kinds: Mapping[str, rb.Local]) -> None:
        self.formulas = formulas
        self.kinds = dict(kinds)
        self.unread: dict[str, list[rb.Keys]] = {}
        self.read: list[str] = []
        self.is_sound = True

    def compile(self, text: str, wanted: rb.Wanted, keys: rb.Keys, **more: rb.Local) -> rb.Formula | None:
        if not text:
            return None
        if wanted == "whole" and text.strip().lower() in ("true", "false"):
            wanted = "condition"
        return self._noted(self._names(more).compile(text, wanted, keys))

    def template(self, text: str, keys: rb.Keys) -> rb.Template | None:
        return self._noted(self._names({}).template(text, keys))

    def label(self, text: str, keys: rb.Keys) -> rb.Template:
        label = self._names({}).label(text, keys)
        self.mark_read(label.locals)
        return label

    def mark_read(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.read.append(key)
            self.unread.pop(key, None)

    def _names(self, more: Mapping[str, Any]) -> rb.Formulas:
        return self.formulas.with_locals({**self.kinds, **more})

    def _noted(self, found: V | None) -> V | None:
        if found is None:
            self.is_sound = False
        else:
            self.mark_read(found.locals)
        return found


def flat(name: str, kind: rb.Local) -> list[str]:
    """The keys under which a name's values are held: one for each member of a table."""
    return [f"{name}.{member}" for member in kind] if isinstance(kind, Mapping) else [name]


def is_text(kind: rb.Local) -> bool:
    return kind == "text" or isinstance(kind, tuple)


def nothing(kind: rb.Local) -> Any:
    """The value of a step that did not run."""
    if kind == "dice":
        return rb.Notation.parse("0")
    return "none" if is_text(kind) else 0
