"""The values in which two rulesets differ, and those in words."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from textwrap import shorten
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_homebrew import values_of

_PASSED_OVER = ("title", "credit", "extends", "plugins")
_ALIKE = 4  # So many entries that gain one key share a line.
_LONGEST_LINE = 140


class Difference(NamedTuple):
    """A value of the merged rules, as TOML spells it. It is `None` on the side that lacks it."""

    keys: rb.Keys
    before: str | None
    after: str | None


def differences(base: rb.Ruleset, rules: rb.Ruleset) -> list[Difference]:
    """Every value that differs, but for titles and help."""
    before, after = (_chosen_values(side) for side in (base, rules))
    tables = {keys[:depth] for side in (before, after) for keys in side for depth in range(1, len(keys))}
    found = []
    plugins = [rb.toml_value(list(side.listed_plugins)) for side in (base, rules)]
    if plugins[0] != plugins[1]:  # Not all of them are in the files.
        found.append(Difference(("plugins",), *plugins))
    for keys in before | after:
        old, new = before.get(keys), after.get(keys)
        wording = keys[0] in _PASSED_OVER or (keys[0], keys[-1]) == ("inputs", "help")
        filled = keys in tables and all(each is None or each.value == {} for each in (old, new))
        if not wording and not filled and (old is None or new is None or old.value != new.value):
            found.append(Difference(keys, old.text if old else None, new.text if new else None))
    return found


def _chosen_values(rules: rb.Ruleset) -> dict[rb.Keys, Any]:
    """Its values, less those that came unasked with a table's plugin, as `[steps]` brings some."""
    unasked = {f"plugin {name}" for name in rules.plugins if name not in rules.listed_plugins}
    return {each.keys: each for each in values_of(rules) if each.file not in unasked}


def difference_lines(found: Sequence[Difference], everything: bool = False) -> list[str]:
    """The changed values, and then what is new and what is gone."""
    changed = [f"{'.'.join(keys)}: {before} -> {after}" for keys, before, after in found if before and after]
    new = {keys: after for keys, before, after in found if after and not before}
    gone = {keys: before for keys, before, after in found if before and not after}
    return [*changed, *_lone_lines(new, "new", everything), *_lone_lines(gone, "gone", everything)]


def _lone_lines(values: dict[rb.Keys, str], word: str, everything: bool) -> list[str]:
    """A line for each entry, or for each key that many entries have."""
    counts = Counter(_pattern(keys) for keys in values if keys[2:] and not everything)
    common = {pattern: count for pattern, count in sorted(counts.items()) if count >= _ALIKE}
    lines = []
    for entry, own in groupby(sorted(keys for keys in values if _pattern(keys) not in common), lambda keys: keys[:2]):
        text = ", ".join(f"{'.'.join(keys[2:])} = {values[keys]}".removeprefix(" = ") for keys in own)
        lines.append(f"{'.'.join(entry)} ({word}): {text if everything else shorten(text, _LONGEST_LINE)}")
    return lines + [f"{pattern} ({word}): in {count} entries" for pattern, count in common.items()]


def _pattern(keys: rb.Keys) -> str:
    return ".".join((keys[0], "*", *keys[2:]))
