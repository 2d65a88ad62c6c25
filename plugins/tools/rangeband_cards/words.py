"""A ruleset's names and formulas as a player would say them."""

import re
from collections.abc import Iterable, Mapping, Sequence

_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[A-Za-z_][\w.]*\(?|//|[<>=!]=|\S""")
_WORDS = {
    "==": " is ",
    "!=": " is not ",
    ">=": " is at least ",
    "<=": " is at most ",
    ">": " is over ",
    "<": " is under ",
    "*": " × ",
    "/": " ÷ ",
    "//": " ÷ (rounding down) ",
    "%": " modulo ",
    "[": " for (",
    "]": ")",
    "else": ", otherwise ",
    "min(": "the least of (",
    "max(": "the greatest of (",
    "floor(": "rounded down (",
    "ceil(": "rounded up (",
    "abs(": "the size of (",
    "given(": "there is (",
    "rolled(": "the roll for (",
}
_DOTTED = {"taken": "{} taken", "settings": "{}", "totals": "the {} total"}


def in_words(formula: object) -> str:
    """`taken.damage >= hit_points` is `damage taken is at least hit points`."""
    text = _TOKEN.sub(lambda token: _word(token[0]), str(formula))
    text = re.sub(r"(is|for) \(([\w ]+)\)", r"\1 \2", " ".join(text.split()))
    return text.replace(" ,", ",")


def name_in_words(name: str) -> str:
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def stand_ins_in_words(names: Iterable[str]) -> list[str]:
    """`weapons.rifle.ranges.short` and `weapons.rifle.damage` are `weapons: rifle (ranges short, damage)`."""
    tables: dict[str, dict[str, list[str]]] = {}
    for name in dict.fromkeys(names):
        table, entry, key = [*name.replace("_", " ").split(".", 2), "", ""][:3]
        keys = tables.setdefault(table, {}).setdefault(entry, [])
        if key:
            keys.append(key.replace(".", " "))
    return [_table_in_words(table, entries) for table, entries in tables.items()]


def _table_in_words(table: str, entries: Mapping[str, Sequence[str]]) -> str:
    if len(entries) > 3 or "" in entries:
        return table
    named = (f"{entry} ({', '.join(keys)})" if keys and table != "inputs" else entry for entry, keys in entries.items())
    return f"{table}: {', '.join(named)}"


def _word(token: str) -> str:
    if token in _WORDS:
        return _WORDS[token]
    if token[0] in "'\"":
        return token[1:-1]
    owner, _, key = token.replace("_", " ").partition(".")
    if not owner or not key:
        return token.replace("_", " ")
    return _DOTTED.get(owner, f"{owner}'s {{}}").format(key.replace(".", " "))
