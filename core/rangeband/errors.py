"""Everything that rangeband raises on purpose. Each error holds its parts as data, beside its message."""

from collections.abc import Iterable

import attrs

Keys = tuple[str, ...]


@attrs.frozen
class Problem:
    """One mistake in a file, and where it is. `line` is a spreadsheet's row."""

    file: str
    keys: Keys
    message: str
    line: int | None = None

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.file, ".".join(self.keys), self.message)))


class RangebandError(Exception):
    """A fault with a message fit to show to the user.

    `about` is the input at fault, if one is. `problems` are the mistakes in a file, if it is about a file.
    """

    about: str | None = None
    problems: tuple[Problem, ...] = ()


class InputError(RangebandError):
    """An input, a die, an event or a file that cannot be read."""

    def __init__(self, *message: object, about: str | None = None) -> None:
        super().__init__(*message)
        self.about = about

    @staticmethod
    def of(problems: Iterable[Problem], about: str | None = None) -> "InputError":
        """One error that lists the problems."""
        problems = tuple(problems)
        error = InputError("\n".join(map(str, problems)), about=about)
        error.problems = problems
        return error


class PluginError(RangebandError):
    """A plugin that will not load, raises, or returns the wrong thing."""


class LimitError(RangebandError):
    """A request past one of the stated limits."""


class Refusal(RangebandError):
    """The rules do not allow the shot. `rule` is a short id, and `reason` is for people."""

    def __init__(self, rule: str, reason: str, about: str | None = None) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason
        self.about = about

    def __str__(self) -> str:
        return self.reason


class RulesetError(RangebandError):
    """A ruleset with mistakes: all that were found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
