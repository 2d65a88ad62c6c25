"""The one strict converter from TOML values to attrs classes."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import attrs
import cattrs

from rangeband import limits
from rangeband.dice.notation import Notation
from rangeband.errors import InputError, Keys, PluginError, Problem
from rangeband.names import find_name, match_name, unknown
from rangeband.rules import scalars
from rangeband.rules.fields import Between, NameIn, fields_of, has_a_short_form
from rangeband.rules.scalars import READING, Reading

T = TypeVar("T")
_Hook = Callable[[Any, Any], Any]

MISSING = "is missing"


class Mistakes(ValueError):
    """Every mistake in one value, each with the keys that lead to it."""

    def __init__(self, found: list[tuple[Keys, str]]) -> None:
        super().__init__(found[0][1])
        self.found = found


def structure(data: object, wanted: type[T], file: str = "", keys: Keys = ()) -> T:
    """TOML or JSON data as an attrs class, or an `InputError` that names each key at fault."""
    try:
        result: T = convert(data, wanted, Reading(None, {}, bounded=False))
    except ValueError as error:
        raise InputError.of(Problem(file, *mistake) for mistake in mistakes_in(error, *keys)) from None
    return result


def convert(value: Any, wanted: Any, reading: Reading) -> Any:
    """`value` as the type `wanted`. Raises `ValueError`, or `Mistakes` where they lie inside it."""
    token = READING.set(reading)
    try:
        return _converter.structure(value, wanted)
    except cattrs.StructureHandlerNotFoundError as error:
        raise PluginError(f"hook declare: a table's field cannot have the type {error.type_}") from None
    finally:
        READING.reset(token)


def mistakes_in(error: ValueError, *keys: str) -> list[tuple[Keys, str]]:
    found = error.found if isinstance(error, Mistakes) else [((), str(error))]
    return [((*keys, *inner), text) for inner, text in found]


def _annotated(wanted: Any) -> _Hook:
    inner, mark, *_ = get_args(wanted)
    if isinstance(mark, NameIn):
        return lambda value, _: match_name("name", scalars.read_name(value), READING.get().tables.get(mark.table, ()))
    if isinstance(mark, Between):
        return lambda value, _: mark.check(_converter.structure(value, inner))
    marked = {
        "distance": scalars.read_distance,
        "length": scalars.read_length,
        "point": scalars.read_point,
        "formula": scalars.read_formula,
        "face": scalars.read_face,
    }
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
    items = scalars.expect(value, list | tuple, "a list in square brackets")
    holder: Any = get_origin(wanted)
    types = scalars.item_types(items, wanted)
    places = map(str, range(1, len(items) + 1))
    return holder(_each(zip(places, items, types, strict=True), []))


def _dict(value: Any, wanted: Any) -> dict[Any, Any]:
    key_type, item_type = get_args(wanted)
    table = scalars.expect(value, Mapping, "a table")
    parts = []
    for key, item in table.items():
        parts += [(key, key, key_type), (key, item, item_type)]
    both = _each(parts, [])
    return dict(zip(both[::2], both[1::2], strict=True))


def _instance(cls: Any) -> _Hook:
    fields = fields_of(cls)
    required = [name for name, field in fields.items() if field.default is attrs.NOTHING]

    def hook(value: Any, _: Any) -> Any:
        if type(value) is cls:  # It has been read already.
            return value
        given: dict[str, tuple[str, Any, Any]] = {}
        found: list[tuple[Keys, str]] = []
        for key, item in scalars.expect(value, Mapping, "a table").items():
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


def _unknown_key(key: str, fields: Mapping[str, object]) -> str:
    if key in ("extends", "remove"):
        return "goes at the top of the file, above any [table]"
    return unknown("key", key, fields)


def _table_or_plain(value: Any, wanted: Any) -> Any:
    """A value that may be written as a table or, for short, as something plainer."""
    table, plain = get_args(wanted)
    return _converter.structure(value, table if isinstance(value, Mapping) else plain)


def _made_by(*origins: object) -> Callable[[Any], bool]:
    return lambda wanted: get_origin(wanted) in origins


_converter = cattrs.BaseConverter()
_converter.register_structure_hook_factory(attrs.has, _instance)
_converter.register_structure_hook_factory(_made_by(Annotated), _annotated)
_converter.register_structure_hook_func(_made_by(tuple, list), _sequence)
_converter.register_structure_hook_func(_made_by(dict), _dict)
_converter.register_structure_hook_func(_made_by(Literal), scalars.read_literal)
_converter.register_structure_hook_func(has_a_short_form, _table_or_plain)
_converter.register_structure_hook(bool, scalars.read_flag)
_converter.register_structure_hook(int, scalars.read_whole)
_converter.register_structure_hook(str, scalars.read_text)
_converter.register_structure_hook(float, lambda value, _: float(scalars.read_number(value)))
_converter.register_structure_hook(Fraction, lambda value, _: Fraction(scalars.read_number(value)))
_converter.register_structure_hook(Notation, lambda value, _: Notation.parse(scalars.read_name(value)))
