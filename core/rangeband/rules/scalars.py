"""Single values, read strictly from TOML or as people type them. Each reader raises `ValueError`."""

from collections.abc import Sized
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, get_args, get_origin

from rangeband import limits
from rangeband.exact import Number, exact, parse_number
from rangeband.names import match_name, quoted
from rangeband.rules.fields import TableNames
from rangeband.units import Units

_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
_NUMBERS = int | Decimal | Fraction | float


class Reading(NamedTuple):
    """What a value's meaning depends on."""

    units: Units | None
    tables: TableNames
    typed: bool = False  # Text may stand for a number or a flag, as in aim=2.
    bounded: bool = True  # The limits on text and whole numbers hold.


# cattrs hands a hook only its value and type.
READING: ContextVar[Reading] = ContextVar("reading")


def split_list(value: Any) -> Any:
    """Typed text such as `legs,arms` as a list."""
    if isinstance(value, str):
        return [item.strip(" \"'") for item in value.strip("[]() ").split(",") if item.strip()]
    return value


def item_types(items: Sized, wanted: Any) -> tuple[Any, ...]:
    """The type of each item, for a list of the type `wanted`."""
    types = get_args(wanted)
    if get_origin(wanted) is list or types[-1] is ...:
        return types[:1] * len(items)
    if len(items) != len(types):
        raise ValueError(f"expected a list of {len(types)}, got {quoted(items)}")
    return types


def expect(value: Any, kinds: Any, what: str) -> Any:
    if not isinstance(value, kinds) or (isinstance(value, bool) and kinds is not bool):
        raise ValueError(f"expected {what}, got {quoted(value)}")
    return value


def read_flag(value: Any, _: Any) -> Any:
    if not READING.get().typed:
        return expect(value, bool, "true or false, without quotes")
    return expect(_FLAGS.get(quoted(value).strip("' ").lower(), value), bool, "yes or no")


def read_number(value: Any) -> Number:
    if isinstance(value, str) and (READING.get().typed or "/" in value):
        return parse_number(value.removesuffix("%") if READING.get().typed else value)
    if hasattr(value, "__index__") and not isinstance(value, int):
        value = value.__index__()
    return exact(expect(value, _NUMBERS, "a number"))


def read_whole(value: Any, _: Any) -> int:
    number = value if type(value) is int and not READING.get().bounded else read_number(value)
    if not isinstance(number, int):
        raise ValueError(f"expected a whole number, got {quoted(value)}")
    return number


def read_text(value: Any, _: Any) -> Any:
    reading = READING.get()
    text = read_name(value) if reading.typed else expect(value, str, "text in quotes")
    if reading.bounded and len(text) > limits.TEXT:
        raise ValueError(f"longer than the limit of {limits.TEXT:,} characters")
    return text


def read_name(value: Any) -> Any:
    """Text, or a bare number: a band, a figure or flat damage may be written so."""
    return str(exact(value)) if type(value) is int else expect(value, str, "text in quotes")


def read_distance(value: Any, _: Any = None) -> Number:
    units = READING.get().units
    if units is None:
        raise ValueError("is a distance, but there are no units: add one, such as units.m.size = 1")
    if not isinstance(value, str):
        value = quoted(expect(value, _NUMBERS, f"a distance such as '12 {units.default}'"))
    return units.parse(value)


def read_length(value: Any, _: Any = None) -> Number:
    if isinstance(value, str) and not value.strip()[-1:].isdigit():
        return -read_distance(value.strip()[1:]) if value.strip().startswith("-") else read_distance(value)
    return read_number(value)


def read_point(value: Any, _: Any) -> tuple[Number, Number]:
    pair = split_list(value)
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise ValueError(f"expected two numbers, [x, y], got {quoted(value)}")
    return read_length(pair[0]), read_length(pair[1])


def read_formula(value: Any, _: Any) -> str:
    if not isinstance(value, str | bool):
        exact(expect(value, int | Decimal, "a number, or a formula in quotes"))
    elif not str(value).strip():
        raise ValueError("expected a number or a formula, got nothing")
    return str(value)


def read_face(value: Any, _: Any) -> Any:
    return expect(value, int | str, "a number, or a face's name in quotes")


def read_literal(value: Any, wanted: Any) -> Any:
    options = {option if isinstance(option, str) else quoted(option): option for option in get_args(wanted)}
    return options[match_name("choice", quoted(value) if isinstance(value, bool) else read_name(value), options)]
