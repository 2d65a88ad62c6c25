"""What is known while steps are being read: the names that they may use, and what has been done with each."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Final, TypeVar

import rangeband as rb
from rangeband_steps.steps import ROLLED, GameRoll

V = TypeVar("V", rb.Formula, rb.Template)

BROKEN: Final = "broken"  # The kind of a name whose step has a mistake, which silences its readers.


class Scope:
    """`is_whole` says that no game in Python lies under the steps, so that `rolled()` reads their own rolls."""

    def __init__(self, rules: rb.Rulebook, is_whole: bool) -> None:
        self.rules = rules
        self.is_whole = is_whole
        self.is_sound = True
        self.formulas = rules.formulas
        self.kinds: dict[str, rb.Local] = {}  # What each name holds.
        self.read: list[str] = []
        self.unread: dict[str, rb.Keys] = {}  # The unlabelled formulas that wait for a reader.
        self.thrown: dict[str, None] = {}  # The labels of the steps' own rolls so far.
        self.rolled: list[tuple[rb.Keys, str]] = []  # Each place where `rolled()` reads a label of the game's.
        self.game_roll: GameRoll | None = None

    def begin(self, results: Collection[str], given: Iterable[str]) -> None:
        """A table gives its `results` to the engine. They are 0 at first, unless they are `given`."""
        self.results = results
        self.changed: set[str] = set()
        self.named: set[str] = set()  # Those that a step of that very name sets.
        self.kinds |= {name: "whole" for name in given if name in self.rules.measures or name not in self.rules.inputs}

    def complain(self, keys: rb.Keys, message: str) -> None:
        self.is_sound = False
        self.rules.complain(keys, message)

    def compile(self, text: str, wanted: rb.Wanted, keys: rb.Keys, **more: rb.Local) -> rb.Formula | None:
        if not text:
            return None
        if wanted == "whole" and text.strip().lower() in ("true", "false"):
            wanted = "condition"
        return self._noted(self.formulas.with_locals(self.kinds | more).compile(text, wanted, keys), keys)

    def template(self, text: str, keys: rb.Keys) -> rb.Template | None:
        return self._noted(self._for_braces(text).template(text, keys), keys)

    def label(self, text: str, keys: rb.Keys) -> rb.Template:
        label = self._for_braces(text).label(text, (*keys, "label"))
        self.mark_read(label.locals)
        return label

    def mark_read(self, names: Iterable[str]) -> None:
        for name in names:
            self.read.append(name)
            self.unread.pop(name, None)

    def check_unread(self) -> None:
        """A later file may fairly leave a step of its base unread, by changing the step that read it."""
        rules = self.rules
        for name, keys in self.unread.items() if self.is_sound else ():
            if rules.origin(*keys).order == rules.origin("steps").order:
                hint = rb.unknown("measure", name, rules.measures)
                rules.complain(keys, f"nothing reads this step, and it has no label: {hint}")

    def _for_braces(self, text: str) -> rb.Formulas:
        return self.formulas.with_locals(self.kinds) if "{" in text else self.formulas

    def _noted(self, found: V | None, keys: rb.Keys) -> V | None:
        if found is None:
            self.is_sound = False
            return None
        self.mark_read(found.locals)
        for label in [name.removeprefix(ROLLED) for name in found.locals if name.startswith(ROLLED)]:
            if self.game_roll:
                self.game_roll.names.append(ROLLED + label)
                self.rolled.append((keys, label))
            elif self.is_sound and label not in self.thrown:
                self.rules.complain(keys, rb.unknown("earlier roll", label, self.thrown))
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
