"""Matching names as people type them, and suggesting the nearest."""

import re
import unicodedata
from collections.abc import Collection
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

_SPELLINGS = {"armor": "armour", "defense": "defence", "meter": "metre", "color": "colour"}
_LISTED = 25
_COMPARED = 200


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name without its case, its spacing and its side of the Atlantic."""
    spaced = re.sub(r"[\s_\-\u2010-\u2015]+", " ", unicodedata.normalize("NFKC", name).casefold())
    folded = re.sub(r"(?<![0-9]) | (?![0-9])", "", spaced)  # "1-11" is not "11-1".
    for american, british in _SPELLINGS.items():
        folded = folded.replace(american, british)
    return folded


def name_key(name: str) -> str:
    """What is the same for two keys of a table that are one name. In a lookup, "-1" is not "1"."""
    return fold(name) if name.strip("0123456789+-. ") else name


def identifier(name: str) -> str:
    """A name as a formula spells it."""
    return re.sub(r"[\s-]+", "_", name.strip())


class Names(dict[str, Any]):
    """A table whose keys no longer grow, so that finding a name in it need not try each."""

    @cached_property
    def folded(self) -> dict[str, str]:
        return {fold(name): name for name in reversed(self)}


def find_name(typed: str, names: Collection[str]) -> str | None:
    """The one of `names` that was meant, if any."""
    if typed in names:
        return typed
    if not names:
        return None
    folded = fold(typed)
    if isinstance(names, Names):
        return names.folded[folded] if names.folded.get(folded) in names else None
    return next((name for name in names if fold(name) == folded), None)


def match_name(what: str, typed: str, names: Collection[str]) -> str:
    """Like `find_name`, but a `ValueError` suggests the nearest."""
    found = find_name(typed, names)
    if found is None:
        raise ValueError(unknown(what, typed, names))
    return found


def suggest(typed: str, names: Collection[str], nearness: float = 0.6) -> str:
    """A sentence that offers the nearest name, or nothing."""
    import difflib

    # Comparing is slow, so in a long table only the names that begin alike are tried.
    start = fold(typed[:1]) if len(names) > _COMPARED else ""
    alike = (name for name in names if name[:1].lower().startswith(start))
    folded = {fold(name[:100]): name for name in islice(alike, _COMPARED)}
    near = difflib.get_close_matches(fold(typed[:100]), folded, n=1, cutoff=nearness)
    return f" Did you mean {folded[near[0]]!r}?" if near else ""


def unknown(what: str, typed: str, names: Collection[str]) -> str:
    """The message for a name that is not one of `names`."""
    expected = f"Expected one of: {listed(names)}." if names else "There are none."
    return f"unknown {what} {quoted(typed)}.{suggest(typed, names)} {expected}"


def listed(names: Collection[str]) -> str:
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return ", ".join(islice(names, _LISTED)) + more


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
