"""What a game file holds, and the check that it holds nothing else."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeVar

import attrs
import cattrs
import cattrs.cols

import rangeband as rb

T = TypeVar("T")


@attrs.frozen
class Record:
    """One action as it happened. `changes` are the new values that it gave the state."""

    command: Literal["attack", "reload", "advance", "set"]
    inputs: dict[str, Any]
    says: str
    changes: dict[str, Any]
    dice: str = ""
    facts: dict[str, Any] = attrs.Factory(dict)
    result: dict[str, int] = attrs.Factory(dict)


@attrs.define
class UnitState:
    """`taken` sums the measures that fell on the unit, `inputs` overrule its roster, and `marks` are its game's."""

    ammo: dict[str, int] = attrs.Factory(dict)
    taken: dict[str, int] = attrs.Factory(dict)
    inputs: dict[str, Any] = attrs.Factory(dict)
    marks: dict[str, Any] = attrs.Factory(dict)


@attrs.frozen
class State:
    time: int = 0
    units: dict[str, UnitState] = attrs.Factory(dict)
    marks: dict[str, Any] = attrs.Factory(dict)


@attrs.frozen
class Head:
    """All that comes before the first action."""

    format: int
    ruleset: str
    units: dict[str, Any]
    start: dict[str, Any]


def checked(data: object, wanted: type[T], place: str) -> T:
    """`data` as one of these classes, or an error that names the key at fault."""
    if not isinstance(data, Mapping):
        raise rb.InputError(f"{place}: expected a table")
    try:
        return _converter.structure(data, wanted)
    except cattrs.BaseValidationError as error:
        cause, _, keys = cattrs.transform_error(error, "", _cause)[0].rpartition(" @ ")
        keys = keys.replace("['", ".").replace("']", "").lstrip(".")
        raise rb.InputError(": ".join(filter(None, (place, keys, cause)))) from None


def _cause(error: BaseException, _: type | None) -> str:
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        return f"unknown key {min(error.extra_fields)!r}"
    if isinstance(error, KeyError):
        return "is missing"
    return str(error) if isinstance(error, _WrongKind) else "is not a value that it can have"


class _WrongKind(ValueError):
    pass


def _exactly(kind: type, words: str) -> Callable[[Any, Any], Any]:
    def hook(value: Any, _: Any) -> Any:
        if type(value) is not kind:
            raise _WrongKind(f"expected {words}")
        return value

    return hook


def _only_lists(wanted: Any, converter: cattrs.Converter) -> Callable[[Any, Any], Any]:
    items, kind = cattrs.cols.list_structure_factory(wanted, converter), _exactly(list, "a list")
    return lambda value, _: items(kind(value, wanted), wanted)


_converter = cattrs.Converter(forbid_extra_keys=True)
_converter.register_structure_hook_factory(lambda wanted: getattr(wanted, "__origin__", None) is list, _only_lists)
_converter.register_structure_hook(int, _exactly(int, "a whole number"))
_converter.register_structure_hook(str, _exactly(str, "text in quotes"))
_converter.register_structure_hook_func(lambda wanted: wanted == dict[str, Any], _exactly(dict, "a table"))
