"""Matching names as people type them, and suggesting the nearest."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

_SPELLINGS = {"armor": "armour", "defense": "defence", "meter": "metre", "color": "colour"}
_LISTED = 25


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name without its case, its spacing and its side of the Atlantic."""
    spaced = re.sub(r"[\s_\-\u2010-\u2015]+", " ", unicodedata.normalize("NFKC", name).casefold())
    folded = re.sub(r"(?<![0-9]) | (?![0-9])", "", spaced)  # "1-11" is not "11-1".
    for american, british in _SPELLINGS.items():
        folded = folded.replace(american, british)
    return folded


def find_name(typed: str, names: Collection[str]) -> str | None:
    """The one of `names` that was meant, if any."""
    if typed in names:
        return typed
    folded = fold(typed)
    return next((name for name in names if fold(name) == folded), None)


def match_name(what: str, typed: str, names: Collection[str]) -> str:
    """Like `find_name`, but a `ValueError` suggests the nearest."""
    found = find_name(typed, names)
    if found is None:
        raise ValueError(unknown(what, typed, names))
    return found


def suggest(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or nothing."""
    import difflib

    folded = {fold(name): name for name in names}
    near = difflib.get_close_matches(fold(typed[:100]), folded, n=1)
    return f" Did you mean {folded[near[0]]!r}?" if near else ""


def unknown(what: str, typed: str, names: Collection[str]) -> str:
    """The message for a name that is not one of `names`."""
    expected = f"Expected one of: {listed(names)}." if names else "There are none."
    return f"unknown {what} {quoted(typed)}.{suggest(typed, names)} {expected}"


def listed(names: Iterable[str]) -> str:
    every = list(names)
    more = f" and {len(every) - _LISTED} more" if len(every) > _LISTED else ""
    return ", ".join(every[:_LISTED]) + more


def quoted(value: object) -> str:
    """A user's value in a message: as TOML spells it, and never at great length."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    text = repr(value) if isinstance(value, str) else str(value)
    return text if len(text) <= 70 else text[:67] + "..."
