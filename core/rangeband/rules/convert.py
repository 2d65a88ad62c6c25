"""The one strict converter from TOML values to attrs classes."""

from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin

import attrs
import cattrs

from rangeband import limits
from rangeband.dice.notation import Notation
from rangeband.errors import InputError, Keys, PluginError, Problem
from rangeband.exact import Number, exact, parse_number
from rangeband.names import find_name, match_name, quoted, unknown
from rangeband.rules.fields import Between, NameIn, TableNames, fields_of
from rangeband.rules.fields import Distance as Distance  # TEMPORARY
from rangeband.rules.fields import Length as Length
from rangeband.rules.fields import Point as Point
from rangeband.units import Units

T = TypeVar("T")
_Hook = Callable[[Any, Any], Any]

_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
_NUMBERS = int | Decimal | Fraction | float


class Reading(NamedTuple):
    """What a value's meaning depends on."""

    units: Units | None
    tables: TableNames
    typed: bool = False  # Text may stand for a number or a flag, as in aim=2.
    bounded: bool = True  # The limits on text and whole numbers hold.


class Mistakes(ValueError):
    """Every mistake in one value, each with the keys that lead to it."""

    def __init__(self, found: list[tuple[Keys, str]]) -> None:
        super().__init__(found)
        self.found = found


_reading: ContextVar[Reading] = ContextVar("reading")


def structure(data: object, wanted: type[T], file: str = "", keys: Keys = ()) -> T:
    """TOML or JSON data as an attrs class, or an `InputError` that names each key at fault."""
    try:
        result: T = convert(data, wanted, Reading(None, {}, bounded=False))
    except ValueError as error:
        raise InputError.of(Problem(file, *mistake) for mistake in mistakes_in(error, *keys)) from None
    return result


def convert(value: Any, wanted: Any, reading: Reading) -> Any:
    """`value` as the type `wanted`. Raises `ValueError`, or `Mistakes` where they lie inside it."""
    token = _reading.set(reading)
    try:
        return _converter.structure(value, wanted)
    except cattrs.StructureHandlerNotFoundError as error:
        raise PluginError(f"hook declare: a table's field cannot have the type {error.type_}") from None
    finally:
        _reading.reset(token)


def mistakes_in(error: ValueError, *keys: str) -> list[tuple[Keys, str]]:
    found = error.found if isinstance(error, Mistakes) else [((), str(error))]
    return [((*keys, *inner), text) for inner, text in found]


def split_list(value: Any) -> Any:
    """Typed text such as `legs,arms` as a list."""
    if isinstance(value, str):
        return [item.strip(" \"'") for item in value.strip("[]() ").split(",") if item.strip()]
    return value


def _expect(value: Any, kinds: Any, what: str) -> Any:
    if not isinstance(value, kinds) or (isinstance(value, bool) and kinds is not bool):
        raise ValueError(f"expected {what}, got {quoted(value)}")
    return value


def _flag(value: Any, _: Any) -> Any:
    if not _reading.get().typed:
        return _expect(value, bool, "true or false, without quotes")
    return _expect(_FLAGS.get(quoted(value).strip("' ").lower(), value), bool, "yes or no")


def _number(value: Any) -> Number:
    if isinstance(value, str) and (_reading.get().typed or "/" in value):
        return parse_number(value.removesuffix("%") if _reading.get().typed else value)
    if hasattr(value, "__index__") and not isinstance(value, int):
        value = value.__index__()
    return exact(_expect(value, _NUMBERS, "a number"))


def _whole(value: Any, _: Any) -> int:
    number = value if type(value) is int and not _reading.get().bounded else _number(value)
    if not isinstance(number, int):
        raise ValueError(f"expected a whole number, got {quoted(value)}")
    return number


def _text(value: Any, _: Any) -> Any:
    reading = _reading.get()
    text = _name(value) if reading.typed else _expect(value, str, "text in quotes")
    if reading.bounded and len(text) > limits.TEXT:
        raise ValueError(f"longer than the limit of {limits.TEXT:,} characters")
    return text


def _name(value: Any) -> Any:
    """Text, or a bare number: a band, a figure or flat damage may be written so."""
    return str(exact(value)) if type(value) is int else _expect(value, str, "text in quotes")


def _distance(value: Any, _: Any = None) -> Number:
    units = _reading.get().units
    if units is None:
        raise ValueError("is a distance, but there are no units: add one, such as units.m.size = 1")
    if not isinstance(value, str):
        value = quoted(_expect(value, _NUMBERS, f"a distance such as '12 {units.default}'"))
    return units.parse(value)


def _length(value: Any, _: Any = None) -> Number:
    if isinstance(value, str) and not value.strip()[-1:].isdigit():
        return -_distance(value.strip()[1:]) if value.strip().startswith("-") else _distance(value)
    return _number(value)


def _point(value: Any, _: Any) -> tuple[Number, Number]:
    pair = split_list(value)
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise ValueError(f"expected two numbers, [x, y], got {quoted(value)}")
    return _length(pair[0]), _length(pair[1])


def _formula(value: Any, _: Any) -> str:
    if not isinstance(value, str | bool):
        exact(_expect(value, int | Decimal, "a number, or a formula in quotes"))
    elif not str(value).strip():
        raise ValueError("expected a number or a formula, got nothing")
    return str(value)


def _face(value: Any, _: Any) -> Any:
    return _expect(value, int | str, "a number, or a face's name in quotes")


def _literal(value: Any, wanted: Any) -> Any:
    options = {option if isinstance(option, str) else quoted(option): option for option in get_args(wanted)}
    return options[match_name("choice", quoted(value) if isinstance(value, bool) else _name(value), options)]


def _annotated(wanted: Any) -> _Hook:
    inner, mark, *_ = get_args(wanted)
    if isinstance(mark, NameIn):
        return lambda value, _: match_name("name", _name(value), _reading.get().tables.get(mark.table, ()))
    if isinstance(mark, Between):
        return lambda value, _: mark.check(_converter.structure(value, inner))
    marked = {"distance": _distance, "length": _length, "point": _point, "formula": _formula, "face": _face}
    return marked.get(mark) or (lambda value, _: _converter.structure(value, inner))


def _each(items: Iterable[tuple[str, Any, Any]], found: list[tuple[Keys, str]]) -> list[Any]:
    """Structure every (key, value, type), so that one mistake does not hide the next."""
    results = []
    for key, value, wanted in items:
        try:
            results.append(_converter.structure(value, wanted))
        except ValueError as error:
            found += mistakes_in(error, key)
            if len(found) >= limits.MISTAKES:
                break
    if found:
        raise Mistakes(found)
    return results


def _sequence(value: Any, wanted: Any) -> Any:
    items = _expect(value, list | tuple, "a list in square brackets")
    holder: Any = get_origin(wanted)
    types = get_args(wanted)
    if holder is list or types[-1] is ...:
        types = types[:1] * len(items)
    elif len(items) != len(types):
        raise ValueError(f"expected a list of {len(types)}, got {quoted(value)}")
    places = map(str, range(1, len(items) + 1))
    return holder(_each(zip(places, items, types, strict=True), []))


def _dict(value: Any, wanted: Any) -> dict[Any, Any]:
    key_type, item_type = get_args(wanted)
    table = _expect(value, Mapping, "a table")
    parts = []
    for key, item in table.items():
        parts += [(key, key, key_type), (key, item, item_type)]
    both = _each(parts, [])
    return dict(zip(both[::2], both[1::2], strict=True))


def _instance(cls: Any) -> _Hook:
    fields = fields_of(cls)
    required = [name for name, field in fields.items() if field.default is attrs.NOTHING]

    def hook(value: Any, _: Any) -> Any:
        given: dict[str, tuple[str, Any, Any]] = {}
        found: list[tuple[Keys, str]] = []
        for key, item in _expect(value, Mapping, "a table").items():
            name = find_name(key, fields)
            if name is None:
                found.append(((key,), _unknown_key(key, fields)))
            elif name in given:
                found.append(((key,), "is given twice"))
            else:
                given[name] = (key, item, fields[name].type)
        found += [((name,), MISSING) for name in required if name not in given]
        return cls(**dict(zip(given, _each(given.values(), found), strict=True)))

    return hook


MISSING = "is missing"


def _unknown_key(key: str, fields: Mapping[str, object]) -> str:
    if key in ("extends", "remove"):
        return "goes at the top of the file, above any [table]"
    return unknown("key", key, fields)


def _made_by(*origins: object) -> Callable[[Any], bool]:
    return lambda wanted: get_origin(wanted) in origins


_converter = cattrs.BaseConverter()
_converter.register_structure_hook_factory(attrs.has, _instance)
_converter.register_structure_hook_factory(_made_by(Annotated), _annotated)
_converter.register_structure_hook_func(_made_by(tuple, list), _sequence)
_converter.register_structure_hook_func(_made_by(dict), _dict)
_converter.register_structure_hook_func(_made_by(Literal), _literal)
_converter.register_structure_hook(bool, _flag)
_converter.register_structure_hook(int, _whole)
_converter.register_structure_hook(str, _text)
_converter.register_structure_hook(float, lambda value, _: float(_number(value)))
_converter.register_structure_hook(Fraction, lambda value, _: Fraction(_number(value)))
_converter.register_structure_hook(Notation, lambda value, _: Notation.parse(_name(value)))
