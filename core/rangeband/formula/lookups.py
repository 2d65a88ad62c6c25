"""Lookups: tables whose rows a formula chooses by name, number or span, as in `cluster[6][face]`."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

from rangeband.errors import Keys
from rangeband.exact import Number, decimal_text, plain_marks, simplest
from rangeband.formula.numbers import NUMERIC, WORDS
from rangeband.formula.terms import Scope, Term
from rangeband.names import Names, find_name, quoted

_NUMBER = r"[-+]?[0-9]{1,12}(?:\.[0-9]{1,12}|/[1-9][0-9]{0,12})?"
_SPAN = re.compile(rf"({_NUMBER}) *(?:(\+)|(-)|(?:-|\.\.|to) *({_NUMBER}))?")
_ENDLESS = 10**100
_FLAG_ROWS = {True: ("true", "yes", "1"), False: ("false", "no", "0")}


class _Span(NamedTuple):
    first: Number
    last: Number
    key: str


class Lookup:
    """One level of a lookup. Its rows are whole numbers, names or further lookups."""

    def __init__(self, keys: Keys, rows: Mapping[str, Any]) -> None:
        self.keys = keys
        self.name = ".".join(keys[1:])
        self.rows = Names(
            {key: Lookup((*keys, key), row) if isinstance(row, Mapping) else row for key, row in rows.items()}
        )

    def __repr__(self) -> str:
        return f"<Lookup {self.name}>"

    def key_for(self, chosen: Any) -> str | None:
        if isinstance(chosen, str):
            return find_name(chosen, self.rows)
        if isinstance(chosen, bool):
            named = (find_name(word, self.rows) for word in _FLAG_ROWS[chosen])
            return next(filter(None, named), None)
        place = bisect_right(self._starts, chosen) - 1
        return self.spans[place].key if place >= 0 and chosen <= self.spans[place].last else None

    @cached_property
    def spans(self) -> list[_Span]:
        """The keys as numbers, in order. Raises `ValueError`. Keys that are only read as names need not be such."""
        spans = sorted(filter(None, map(_span, self.rows)))
        for span in spans:
            if span.first > span.last:
                raise ValueError(f"the lookup {self.name} has the row {span.key!r}: write the lower number first")
        for low, high in pairwise(spans):
            if high.first <= low.last:
                raise ValueError(
                    f"the lookup {self.name} has rows that overlap, {low.key!r} and {high.key!r}: change or remove one"
                )
        return spans

    @cached_property
    def _starts(self) -> list[Number]:
        return [span.first for span in self.spans]


def _span(key: str) -> _Span | None:
    found = _SPAN.fullmatch(plain_marks(key))
    if found is None:
        return None
    first, or_more, or_less, last = found.groups()
    low, high = simplest(Fraction(first)), simplest(Fraction(last or first))
    return _Span(-_ENDLESS if or_less else low, _ENDLESS if or_more else high, key)


def lookup_term(lookup: Lookup) -> Term:
    return Term("table", lambda _: lookup, row=partial(_row, [lookup]))


def _row(possible: Sequence[Lookup], table: Term, key: Term) -> Term:
    """The row that `key` chooses in `table`, which is one of the `possible` lookups."""
    _check_key(possible, key)
    rows = [row for lookup in possible for row in lookup.rows.values()]
    inner = [row for row in rows if isinstance(row, Lookup)]
    named = any(isinstance(row, str) for row in rows)
    not_given = None if inner or named else 0
    find_table, find_key, is_flag = table.value, key.value, key.kind == "flag"

    def value(scope: Scope) -> Any:
        lookup, chosen = find_table(scope), find_key(scope)
        if lookup is None or chosen is None:
            return not_given
        if isinstance(chosen, bool) and not is_flag:
            chosen = int(chosen)
        found = lookup.key_for(chosen)
        if found is None:
            shown = quoted(chosen) if isinstance(chosen, str | bool) else decimal_text(chosen)
            raise ValueError(f"the lookup {lookup.name} has no row for {shown}")
        if not inner:
            scope.used.append((*lookup.keys, found))
        return str(lookup.rows[found]) if named else lookup.rows[found]

    if inner:
        return Term("table", value, row=partial(_row, inner))
    return Term("text", value, Names(dict.fromkeys(map(str, rows)))) if named else Term("whole", value)


def _check_key(possible: Sequence[Lookup], key: Term) -> None:
    name = possible[0].keys[1]
    if key.kind not in (*NUMERIC, "text"):
        raise ValueError(f"the lookup {name} needs a name or a number, not {WORDS[key.kind]}")
    if key.kind not in ("text", "flag"):
        spans = [lookup.spans for lookup in possible]
        if not any(spans):
            raise ValueError(f"the lookup {name} is read with a number, but has no row such as 3, '4-6' or '7+'")
    for choice in key.choices or () if key.literal is None else [key.literal]:
        if all(lookup.key_for(choice) is None for lookup in possible):
            raise ValueError(f"the lookup {name} has no row for {choice!r}")
