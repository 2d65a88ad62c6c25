"""Exact numbers, read as people type them and written as people read them."""

import re
import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import gcd
from numbers import Rational
from typing import NamedTuple

from rangeband import limits
from rangeband.followed import Followed, plain
from rangeband.names import quoted

Number = int | Fraction

_SURELY_SMALL = len(str(limits.NUMBER))  # With fewer digits, a number is within the limit.
_QUICK_BITS = 200  # Past this, a faster integer is worth using.
_LONG_BITS = 1_500  # Past this, a faster integer is worth importing.
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("‘’′", "'")
    | dict.fromkeys("\u00a0\u2009\u202f", " ")
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "≥": ">=", "≤": "<=", "≠": "!=", "×": "*"}
)
_NUMBER = re.compile(
    r"""(?P<sign>[+-]?)\ *(?:
        (?:(?P<units>[0-9]+)\ +)?(?P<part>[0-9]+/0*[1-9][0-9]*)
      | (?P<plain>(?:[1-9][0-9]{0,2}(?:[,\ ][0-9]{3})+|[0-9]+)(?:\.[0-9]*)?|\.[0-9]+)
    )""",
    re.VERBOSE,
)


def plain_marks(text: str) -> str:
    """The text with a word processor's minus signs, quotes and spaces made plain."""
    return (text if text.isascii() else text.translate(_TYPOGRAPHY)).strip()


def exact(value: Number | Decimal | float) -> Number:
    """The number that was written: an `int` where it is whole, since those are much faster."""
    if isinstance(value, float):
        value = Decimal(str(value))
    if isinstance(value, Decimal):
        places = value.as_tuple().exponent
        if not isinstance(places, int) or abs(places) > limits.DECIMALS:
            raise ValueError(f"expected a number of at most {limits.DECIMALS} places, got {quoted(value)}")
    if not -limits.NUMBER <= value <= limits.NUMBER:
        raise ValueError(f"{quoted(value)} is past the limit of {limits.NUMBER:,}")
    return value if type(value) is int else simplest(Fraction(value))


def simplest(value: Number) -> Number:
    if type(value) is Followed:
        return value
    return value.numerator if value.denominator == 1 else value


def parse_number(text: str) -> Number:
    """Read `12`, `-3`, `37.5`, `1,000` or `37 1/2`."""
    typed = plain_marks(text)
    if len(typed) < _SURELY_SMALL and typed.isascii() and typed.isdigit():
        return int(typed)
    found = _NUMBER.fullmatch(typed) if len(typed) <= 2 * limits.DECIMALS else None
    if not found:
        if re.fullmatch(r"[+-]?[0-9.]+,[0-9]+", typed):
            raise ValueError(f"the comma in {quoted(text)} is ambiguous: write decimals with a point")
        raise ValueError(f"expected a number, got {quoted(text)}")
    if found["part"]:
        size = exact(int(found["units"] or 0) + Fraction(found["part"]))
    else:
        digits = found["plain"].replace(",", "").replace(" ", "")
        size = exact(int(digits) if digits.isdigit() else Decimal(digits))
    return -size if found["sign"] == "-" else size


def decimal_text(value: Number, places: int = 3) -> str:
    """The value to at most `places` decimals, a half rounded away from zero."""
    if type(value) is int:
        return str(value)
    value = plain(value)
    scaled = (2 * abs(value.numerator) * 10**places + value.denominator) // (2 * value.denominator)
    whole, part = divmod(scaled, 10**places)
    return ("-" if value < 0 and scaled else "") + f"{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def percent_text(chance: Number) -> str:
    """A chance as a percentage, which says 0% or 100% only when that is so."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    tenths = (2000 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    return {0: "<0.1%", 1000: ">99.9%"}.get(tenths, f"{tenths // 10}.{tenths % 10}%")


def fraction_text(value: Number, over: int = 1) -> str:
    """`value / over` in lowest terms, as `5/18` or `1`, however long."""
    top, bottom = _reduced(value.numerator, value.denominator * over)
    return _digits(top) if bottom == 1 else f"{_digits(top)}/{_digits(bottom)}"


def _digits(number: int) -> str:
    # `str` refuses an `int` of more than 4,300 digits, and a `Decimal` does not.
    return str(Decimal(number) if type(number) is int and number.bit_length() > _LONG_BITS else number)


def exact_fraction(top: int, bottom: int) -> Fraction:
    """`Fraction(top, bottom)`, but quick for very long numbers. Either may be a `big_integer`."""
    top, bottom = _reduced(top, bottom)
    return Fraction(_Reduced(int(top), int(bottom)))  # type: ignore[call-overload,no-any-return]


@Rational.register
class _Reduced(NamedTuple):
    """`Fraction` takes a `Rational` to be in lowest terms, and does not reduce it again."""

    numerator: int
    denominator: int


def _reduced(top: int, bottom: int) -> tuple[int, int]:
    if not bottom:
        raise ZeroDivisionError("a fraction over 0")
    is_short = bottom.bit_length() < (_QUICK_BITS if "gmpy2" in sys.modules else _LONG_BITS)
    common = gcd(top, bottom) if is_short else _arithmetic()[1](top, bottom)
    if bottom < 0:
        common = -common
    return top // common, bottom // common


def big_integer(number: int) -> int:
    """The number, in the type that is fastest for very long ones: gmpy2's where that is installed, or else `int`.

    It does all that an `int` does, and makes the results of arithmetic its own type. `int()` turns it back.
    """
    return _arithmetic()[0](number)


@cache
def _arithmetic() -> tuple[Callable[[int], int], Callable[[int, int], int]]:
    try:
        import gmpy2  # Here, and not above, since it is slow to import.
    except ImportError:
        return int, gcd
    return gmpy2.mpz, gmpy2.gcd
