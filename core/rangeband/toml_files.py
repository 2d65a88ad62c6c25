"""Reading TOML, within the limits."""

import os
import re
import tomllib
from decimal import Decimal
from typing import Any

from rangeband import limits
from rangeband.errors import InputError, Problem
from rangeband.files import file_error, kind_of_text, read_text
from rangeband.names import quoted

# tomllib needs quadratic time and memory for a long dotted key, so one is refused before it looks.
_LONG_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+)""" + f"{{{limits.TABLE_DEPTH}}}"
)


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    """A TOML file's tables, with its decimals exact."""
    return parse_toml(read_text(path), str(path))


def parse_toml(text: str, name: str, most_bytes: int = limits.FILE_BYTES) -> dict[str, Any]:
    """Like `read_toml`, for text. Errors call it `name`."""
    if len(text) > most_bytes:
        raise file_error(name, f"larger than the limit of {most_bytes:,} bytes")
    text = text.removeprefix("\ufeff")
    too_deep = file_error(name, f"nested deeper than the limit of {limits.TABLE_DEPTH}")
    if _LONG_KEY.search(text):
        raise too_deep
    try:
        data = tomllib.loads(text, parse_float=Decimal)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise InputError.of([_not_toml(text, name, str(error))]) from None
    except (ValueError, ArithmeticError):
        raise file_error(name, "holds a number that is too large to read") from None
    level: list[Any] = [data]
    for _ in range(limits.TABLE_DEPTH):
        inside = (item for held in level for item in (held.values() if isinstance(held, dict) else held))
        level = [item for item in inside if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return data


def parse_value(text: str) -> Any:
    """One value as TOML writes it, such as `{ width = 2 }`. Raises `ValueError`."""
    try:
        return parse_toml(f"value = {text}", quoted(text))["value"]
    except InputError as error:
        raise ValueError(str(error)) from None


def _not_toml(text: str, name: str, complaint: str) -> Problem:
    from rangeband.toml_slips import slip_in

    if kind := kind_of_text(text):
        return Problem(name, (), f"is {kind}, not TOML")
    line, slip = slip_in(text, complaint)
    return Problem(name, (), f"not valid TOML at line {line}: {slip}", line)
