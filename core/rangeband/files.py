"""Reading and writing users' files."""

import os
import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from rangeband import limits
from rangeband.errors import InputError

# tomllib needs quadratic time and memory for a long dotted key, so one is refused before it looks.
_LONG_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+)""" + f"{{{limits.TABLE_DEPTH}}}"
)


def read_text(path: str | os.PathLike[str], most_bytes: int = limits.FILE_BYTES) -> str:
    file = Path(path)
    try:
        if not file.is_file():
            raise InputError(f"{file}: {'not a file' if file.exists() else 'no such file'}")
        if file.stat().st_size > most_bytes:
            raise InputError(f"{file}: larger than the limit of {most_bytes:,} bytes")
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{file}: not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    """A TOML file's tables, with its decimals exact."""
    return parse_toml(read_text(path), str(path))


def parse_toml(text: str, name: str, most_bytes: int = limits.FILE_BYTES) -> dict[str, Any]:
    """Like `read_toml`, for text. Errors call it `name`."""
    if len(text) > most_bytes:
        raise InputError(f"{name}: larger than the limit of {most_bytes:,} bytes")
    too_deep = InputError(f"{name}: nested deeper than the limit of {limits.TABLE_DEPTH}")
    if _LONG_KEY.search(text):
        raise too_deep
    try:
        data = tomllib.loads(text.removeprefix("\ufeff"), parse_float=Decimal)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{name}: not valid TOML: {error}{_hint(text, str(error))}") from None
    except (ValueError, ArithmeticError):
        raise InputError(f"{name}: holds a number that is too large to read") from None
    level: list[Any] = [data]
    for _ in range(limits.TABLE_DEPTH):
        inside = (item for held in level for item in (held.values() if isinstance(held, dict) else held))
        level = [item for item in inside if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return data


def _hint(text: str, complaint: str) -> str:
    place = re.search(r"at line (\d+)", complaint)
    line = text.split("\n")[int(place[1]) - 1 if place else -1].strip(" \t\r")
    if "\u00a0" in line:
        return ". The line holds a non-breaking space, as web pages do: type its spaces again."
    if re.search(r"=\s*[“”‘’]", line):
        return f". Use straight quotes in: {line[:70]}"
    if re.search(r"=\s*[-+0-9. ]*[^\W\d][^\"']*$", line) and "overwrite" not in complaint:
        return f". Text, dice and distances need quotes in: {line[:70]}"
    return f". The line reads: {line[:70]}" if line else ""


def beside(folder: str | os.PathLike[str], typed: str) -> str:
    """A path that a file in `folder` gives, as any system may have written it."""
    return os.path.normpath(Path(folder, os.path.expanduser(typed.strip().replace("\\", "/"))))


def check_writable(path: str | os.PathLike[str], overwrite: bool) -> None:
    """Raise now what `write_file` would raise later."""
    real = os.path.realpath(path)
    if os.path.isdir(real):
        raise InputError(f"{os.fspath(path)!r} is a folder: expected the name of a file")
    if not os.path.isdir(os.path.dirname(real)):
        raise InputError(f"{path}: cannot be written, as its folder does not exist")
    if os.path.exists(real) and not overwrite:
        raise InputError(f"{path} already exists, and was left as it is. --force replaces it.")


def write_file(path: str | os.PathLike[str], content: str | bytes, *, overwrite: bool = False) -> None:
    """Write a file whole or not at all, and over an existing one only when asked."""
    file = Path(os.path.realpath(path))
    draft = file.parent / f".rangeband-{os.urandom(6).hex()}.part"
    try:
        with draft.open("xb") as stream:
            stream.write(content.encode(errors="replace") if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        if overwrite and file.exists():
            draft.chmod(file.stat().st_mode)
        else:
            file.touch(exist_ok=overwrite)  # Claims the name, so that two writers cannot both win.
        draft.replace(file)
    except FileExistsError:
        raise InputError(f"{path} already exists, and was left as it is") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()
