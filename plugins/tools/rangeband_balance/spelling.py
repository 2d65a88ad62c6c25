"""The values of one `--vary` as people type them: `a,b,c`, `FROM..TO:STEP`, or a mixture."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import attrs

import rangeband as rb

_RANGE = re.compile(r"(.*?)(?:\.{2,3}|…)([^:]*)(?::(.*))?", re.DOTALL)
_LEADING_DIGITS = re.compile(r"(?:^|\.\.|:)\s*[-+−]?[1-9]\d{0,2}(?:,\d{3})*$")
_GROUP = re.compile(r"\d{3}(?!\d)")
_MINUS = ("-", "−", "–")


class Measured(NamedTuple):
    """A distance in the unit that it was typed in, since each ruleset has its own base."""

    amount: rb.Number
    unit: str

    def __str__(self) -> str:
        return f"{number_text(self.amount)} {self.unit}"


@attrs.frozen
class Steps:
    """A range, which is counted before it is spelt out."""

    first: rb.Number
    step: rb.Number
    count: int
    unit: str = ""

    def __iter__(self) -> Iterator[rb.Number | Measured]:
        amounts = (rb.simplest(self.first + index * self.step) for index in range(self.count))
        return (Measured(amount, self.unit) for amount in amounts) if self.unit else amounts


def number_text(number: rb.Number) -> str:
    """A number that reads back exactly."""
    if type(number) is int:
        return str(number)
    return rb.fraction_text(number) if 10**9 % number.denominator else rb.decimal_text(number, 9)


def split_values(text: str, kind: str, choices: Sequence[str] = ()) -> list[str]:
    """The items of a list for an input of type `kind`. Where there is a semicolon, commas do not divide."""
    if len(items := _split(text, ";")) == 1:
        items = _split(text, ",")
        if kind == "point" and not text.lstrip().startswith(("(", "[")):
            raise ValueError("a point has a comma of its own, so put semicolons between points: '0,0;5,0'")
        if kind in ("distance", "whole", "number"):
            items = _with_thousands(items, kind == "distance")
        elif any("," in choice for choice in choices):
            items = _with_whole_names(items, choices)
    if not (items := [item.strip() for item in items if item.strip()]):
        raise ValueError("expected a list such as a,b,c or a range such as FROM..TO:STEP, got nothing")
    return items


def _split(text: str, separator: str) -> list[str]:
    """Split outside brackets."""
    items, depth, start = [], 0, 0
    for mark in re.finditer(rf"[\[\](){{}}{separator}]", text):
        if mark[0] != separator:
            depth += 1 if mark[0] in "[({" else -1
        elif depth <= 0:
            items.append(text[start : mark.start()])
            start = mark.end()
    return [*items, text[start:]]


def _with_whole_names(pieces: Sequence[str], choices: Sequence[str]) -> list[str]:
    """Rejoin a name that holds a comma, such as `Crossbow, light`. The longest name wins."""
    most = 1 + max(choice.count(",") for choice in choices)
    items, start = [], 0
    while start < len(pieces):
        joined = (",".join(pieces[start : start + count]) for count in range(most, 1, -1))
        item = next((name for name in joined if rb.find_name(name.strip(), choices)), pieces[start])
        items.append(item)
        start += len(_split(item, ","))
    return items


def _with_thousands(pieces: Sequence[str], measured: bool) -> list[str]:
    """Rejoin `1,000`. No item begins with a needless 0, and no distance ends without its unit."""
    items = [pieces[0]]
    sure = unsure = False
    spaced = any(piece.startswith(" ") for piece in pieces[1:])
    for piece in pieces[1:]:
        may_join = bool(_GROUP.match(piece) and _LEADING_DIGITS.search(items[-1]))
        must_join = may_join and (piece.startswith("0") or spaced)
        if must_join or (may_join and measured):
            items[-1] += f",{piece}"
        else:
            items.append(piece)
        sure |= must_join
        unsure |= may_join and not must_join
    if unsure and measured and len(items) == 1 and not _RANGE.fullmatch(items[0]):
        raise ValueError(f"the commas in {items[0][:40]!r} are ambiguous: give each distance its unit, as in 50m,100m")
    if unsure and sure and not measured and not _ascending(items):
        raise ValueError("commas both divide this list and mark thousands: write 1000, or put semicolons between")
    return items


def _ascending(items: Sequence[str]) -> bool:
    digits = [item.strip().replace(",", "") for item in items]
    return digits == sorted(digits, key=lambda number: (len(number), number))


def is_range(item: str) -> bool:
    return _RANGE.fullmatch(item) is not None


def read_range(item: str, rules: rb.Ruleset | None) -> Steps:
    """`FROM..TO:STEP`, of distances if `rules` are given. With no step it goes by ones, up or down."""
    found = _RANGE.fullmatch(item)
    assert found
    start, end, stride = (part and part.strip() for part in found.groups())
    if not start or not end or stride == "":
        raise ValueError(f"expected FROM..TO:STEP, got {item[:70]!r}")
    down = bool(stride and stride.startswith(_MINUS))
    texts = [start, end]
    if stride:
        texts.append(stride[1:] if down else stride)
    if rules is None:
        numbers, unit = [rb.parse_number(text) for text in texts], ""
    else:
        numbers, unit = in_one_unit([Measured(*rules.units.split(text)) for text in texts], rules)
    first, last, size = (*numbers, 1)[:3]
    if size <= 0:
        raise ValueError(f"the step of {item[:70]!r} is 0, so it would never arrive")
    if stride and first != last and down != (last < first):
        raise ValueError(f"the step of {item[:70]!r} leads away from {end}: swap the ends, or change the step's sign")
    return Steps(first, size if last >= first else -size, max(last - first, first - last) // size + 1, unit)


def in_one_unit(distances: Sequence[Measured], rules: rb.Ruleset) -> tuple[list[rb.Number], str]:
    """The amounts in the smallest of the units used, and that unit."""
    used = dict.fromkeys(unit for amount, unit in distances if amount) or [distances[0].unit]
    sizes = {unit: rules.units.parse(f"1 {unit}") for unit in used}
    smallest = min(sizes, key=sizes.__getitem__)
    scales = {unit: rb.simplest(Fraction(size, sizes[smallest])) for unit, size in sizes.items()}
    return [rb.simplest(amount * scales.get(unit, 0)) for amount, unit in distances], smallest


def rejoined(args: Sequence[str]) -> list[str]:
    """A command's words, with what the shell split put together again, as in `--vary distance=10 m..50 m`."""
    words: list[str] = []
    for word in args:
        varying = words[-2:-1] == ["--vary"] or (words and words[-1].startswith("--vary="))
        loose = "=" not in word and not word.lower().endswith(".toml") and not re.match(r"-\D", word)
        if varying and loose:
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words
