"""The one strict converter from TOML values to attrs classes, and the field types that it knows."""

from collections.abc import Callable, Collection, Iterable, Mapping
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

import attrs
import cattrs

from rangeband import limits
from rangeband.dice.notation import Notation
from rangeband.errors import Keys
from rangeband.exact import Number, exact, parse_number
from rangeband.names import find_name, match_name, quoted, unknown
from rangeband.units import Units

Distance = Annotated[Number, "distance"]
Length = Annotated[Number, "length"]  # A distance whose unit may be left out, as on a map.
Point = Annotated[tuple[Number, Number], "point"]
FormulaText = Annotated[str, "formula"]

_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(("false", "no", "n", "off", "0"), False)
_Hook = Callable[[Any, Any], Any]


@attrs.frozen
class Between:
    """Bounds on a number: `Annotated[int, Between(0, 100)]`."""

    least: int | None = None
    most: int | None = None

    def check(self, value: Any) -> Any:
        if (self.least is not None and value < self.least) or (self.most is not None and value > self.most):
            raise ValueError(f"expected {self}, got {value}")
        return value

    def __str__(self) -> str:
        if self.least is None:
            return "" if self.most is None else f"{self.most} or less"
        return f"{self.least} or more" if self.most is None else f"{self.least} to {self.most}"


@attrs.frozen
class NameIn:
    """The name of an entry in another table: `Annotated[str, NameIn("armours")]`."""

    table: str


class Reading(NamedTuple):
    """What a value's meaning depends on. `typed` text may stand for a number or a flag, as in `aim=2`."""

    units: Units | None
    tables: Mapping[str, Collection[str]]
    typed: bool = False


class Mistakes(ValueError):
    """Every mistake in one value, each with the keys that lead to it."""

    def __init__(self, found: list[tuple[Keys, str]]) -> None:
        super().__init__(found)
        self.found = found


_reading: ContextVar[Reading] = ContextVar("reading")


def structure(value: Any, wanted: Any, reading: Reading) -> Any:
    """`value` as the type `wanted`. Raises `ValueError`, or `Mistakes` where they lie inside it."""
    token = _reading.set(reading)
    try:
        return _converter.structure(value, wanted)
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


def _number(value: Any, _: Any = None) -> Number:
    if isinstance(value, str) and (_reading.get().typed or "/" in value):
        return parse_number(value.removesuffix("%") if _reading.get().typed else value)
    if hasattr(value, "__index__") and not isinstance(value, int):
        value = value.__index__()
    return exact(_expect(value, int | Decimal | Fraction | float, "a number"))


def _whole(value: Any, _: Any) -> int:
    number = _number(value)
    if not isinstance(number, int):
        raise ValueError(f"expected a whole number, got {quoted(value)}")
    return number


def _text(value: Any, _: Any) -> Any:
    text = _name(value) if _reading.get().typed else _expect(value, str, "text in quotes")
    if len(text) > limits.TEXT:
        raise ValueError(f"longer than the limit of {limits.TEXT:,} characters")
    return text


def _name(value: Any) -> Any:
    """Text, or a bare number: a band, a figure or flat damage may be written so."""
    return str(exact(value)) if type(value) is int else _expect(value, str, "text in quotes")


def _distance(value: Any) -> Number:
    units = _reading.get().units
    assert units is not None
    _expect(value, str | int | Decimal | Fraction | float, f"a distance such as '12 {units.default}'")
    return units.parse(value if isinstance(value, str) else quoted(value))


def _length(value: Any) -> Number:
    if isinstance(value, str) and not value.strip()[-1:].isdigit():
        return -_distance(value.strip()[1:]) if value.strip().startswith("-") else _distance(value)
    return _number(value)


def _point(value: Any) -> tuple[Number, Number]:
    pair = split_list(value)
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise ValueError(f"expected two numbers, [x, y], got {quoted(value)}")
    return _length(pair[0]), _length(pair[1])


def _formula(value: Any) -> str:
    if not isinstance(value, str | bool):
        exact(_expect(value, int | Decimal, "a number, or a formula in quotes"))
    elif not str(value).strip():
        raise ValueError("expected a number or a formula, got nothing")
    return str(value)


def _annotated(wanted: Any) -> _Hook:
    inner, mark, *_ = get_args(wanted)
    if isinstance(mark, NameIn):
        return lambda value, _: match_name("name", _name(value), _reading.get().tables.get(mark.table, ()))
    if isinstance(mark, Between):
        return lambda value, _: mark.check(_converter.structure(value, inner))
    read = {"distance": _distance, "length": _length, "point": _point, "formula": _formula}[mark]
    return lambda value, _: read(value)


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


def _tuple(value: Any, wanted: Any) -> tuple[Any, ...]:
    items = _expect(value, list | tuple, "a list in square brackets")
    item_type = get_args(wanted)[0]
    return tuple(_each(((str(place), item, item_type) for place, item in enumerate(items, 1)), []))


def _dict(value: Any, wanted: Any) -> dict[Any, Any]:
    key_type, item_type = get_args(wanted)
    pairs = _expect(value, Mapping, "a table").items()
    both = _each((each for key, item in pairs for each in ((key, key, key_type), (key, item, item_type))), [])
    return dict(zip(both[::2], both[1::2], strict=True))


def _instance(cls: Any) -> _Hook:
    fields = {field.alias: field for field in attrs.fields(attrs.resolve_types(cls)) if field.init}
    required = [name for name, field in fields.items() if field.default is attrs.NOTHING]

    def hook(value: Any, _: Any) -> Any:
        given: dict[str, tuple[str, Any, Any]] = {}
        found: list[tuple[Keys, str]] = []
        for key, item in _expect(value, Mapping, "a table").items():
            name = find_name(key, fields)
            if name is None or name in given:
                wrong = "goes at the top of the file, above any [table]" if key in ("extends", "remove") else ""
                found.append(((key,), "is given twice" if name else wrong or unknown("key", key, fields)))
            else:
                given[name] = (key, item, fields[name].type)
        found += [((name,), "is missing") for name in required if name not in given]
        return cls(**dict(zip(given, _each(given.values(), found), strict=True)))

    return hook


def _made_by(origin: object) -> Callable[[Any], bool]:
    return lambda wanted: get_origin(wanted) is origin


_converter = cattrs.BaseConverter()
_converter.register_structure_hook_factory(attrs.has, _instance)
_converter.register_structure_hook_factory(_made_by(Annotated), _annotated)
_converter.register_structure_hook_func(_made_by(tuple), _tuple)
_converter.register_structure_hook_func(_made_by(dict), _dict)
_converter.register_structure_hook_func(
    _made_by(Literal), lambda value, wanted: match_name("choice", _name(value), get_args(wanted))
)
_converter.register_structure_hook(bool, _flag)
_converter.register_structure_hook(int, _whole)
_converter.register_structure_hook(str, _text)
_converter.register_structure_hook(Fraction, lambda value, _: Fraction(_number(value)))
_converter.register_structure_hook(Notation, lambda value, _: Notation.parse(_name(value)))
