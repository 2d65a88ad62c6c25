"""Finding a game's own part of a tool that reads rosters."""

from typing import TypeVar

import rangeband as rb

T = TypeVar("T")


def games_own(rules: rb.Ruleset, group: str, default: type[T]) -> type[T]:
    """The subclass of `default`, under the same name, from the last of the ruleset's plugins to be in `group`."""
    for name in reversed(rules.plugins):
        if name in rb.installed(group):
            found = getattr(rb.load_entry_point(group, name), default.__name__, None)
            if not (isinstance(found, type) and issubclass(found, default)):
                base = f"{default.__module__.partition('.')[0]}.{default.__name__}"
                raise rb.PluginError(f"{name!r} in {group} needs a class {default.__name__} that extends {base}")
            return found
    return default
