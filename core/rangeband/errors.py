"""Everything that rangeband raises on purpose."""

from collections.abc import Iterable

import attrs

Keys = tuple[str, ...]


class RangebandError(Exception):
    """A fault with a message fit to show to the user."""


class InputError(RangebandError):
    """An input, a die, an event or a file that cannot be read."""


class PluginError(RangebandError):
    """A plugin that will not load, raises, or returns the wrong thing."""


class LimitError(RangebandError):
    """A request past one of the stated limits."""


class Refusal(RangebandError):
    """The rules do not allow the shot. `rule` is a short id, and `reason` is for people."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


@attrs.frozen
class Problem:
    """One mistake in a file, and where it is."""

    file: str
    keys: Keys
    message: str

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.file, ".".join(self.keys), self.message)))


class RulesetError(RangebandError):
    """A ruleset with mistakes: all that were found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(dict.fromkeys(problems))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
