"""Reading and writing users' files."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from rangeband import limits
from rangeband.errors import InputError, Problem

FilePath = str | os.PathLike[str]

_AS_CSV = "Save its sheet as CSV UTF-8"
_WORKBOOKS = (".xlsx", ".xlsm", ".ods", ".numbers")
_SIGNATURES = {
    b"PK\x03\x04": "a zip archive, such as an army list or a word processor's document",
    b"\x1f\x8b": "a gzip archive",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "a word processor's document",
    b"SQLite format": "a database",
}
_REPLACE_WAITS = (0.01, 0.05, 0.1, 0.3, 0.5, 1)  # Seconds.

_read: ContextVar[set[str] | None] = ContextVar("read", default=None)


def file_error(file: FilePath, cause: str) -> InputError:
    return InputError.of([Problem(os.fspath(file), (), cause)])


@contextmanager
def keeping_what_is_read() -> Iterator[None]:
    """For the run of one command: no file that is read meanwhile can be written over, under any of its names."""
    token = _read.set(set())
    try:
        yield
    finally:
        _read.reset(token)


def note_read(path: FilePath) -> None:
    if (read := _read.get()) is not None:
        read.add(os.path.abspath(path))


def read_text(path: FilePath, most_bytes: int = limits.FILE_BYTES) -> str:
    file = Path(path)
    try:
        if not file.is_file():
            raise file_error(file, "not a file" if file.exists() else "no such file")
        note_read(file)
        _require_text(file)
        if file.stat().st_size > most_bytes:
            raise file_error(file, f"larger than the limit of {most_bytes:,} bytes")
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise _not_utf8(file) from None
    except OSError as error:
        raise file_error(file, str(error.strerror)) from None


def _require_text(file: Path) -> None:
    with file.open("rb") as stream:
        start = stream.read(16)
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature):
            workbook = file.suffix.lower() in (*_WORKBOOKS, ".xls")
            raise file_error(file, f"is a workbook, not text. {_AS_CSV}." if workbook else f"is {kind}, not text")
    if b"\0" in start:
        raise _not_utf8(file)


def _not_utf8(file: Path) -> InputError:
    advice = "Save it again with the encoding UTF-8" if file.suffix.lower() == ".toml" else _AS_CSV
    return file_error(file, f"not UTF-8 text. {advice}.")


def kind_of_text(text: str) -> str | None:
    """What text is, if it is plainly in a format that rangeband does not read."""
    if re.match(r"\s*<[?!\w]", text):
        return "XML or HTML"
    return "JSON" if re.match(r'\s*(\[\s*)?\{\s*"', text) else None


def beside(folder: FilePath, typed: str) -> str:
    """A path that a file in `folder` gives, as any system may have written it."""
    return os.path.normpath(Path(folder, os.path.expanduser(typed.strip().replace("\\", "/"))))


def relative_path(path: FilePath, folder: FilePath = ".") -> str:
    """How a file in `folder` names `path`, on any system. Between Windows' drives there is only the whole path."""
    try:
        named = os.path.relpath(path, folder)
    except ValueError:
        named = os.path.abspath(path)
    return named.replace(os.sep, "/")


def check_writable(path: FilePath, overwrite: bool) -> None:
    """Raise now what `write_file` would raise later."""
    real = os.path.realpath(path)
    if os.path.isdir(real):
        raise InputError(f"{os.fspath(path)!r} is a folder: expected the name of a file")
    if not os.path.isdir(os.path.dirname(real)):
        raise file_error(path, "cannot be written, as its folder does not exist")
    _require_unread(path)
    if os.path.exists(real) and not overwrite:
        raise InputError(f"{path} already exists, and was left as it is. --force replaces it.")


def _require_unread(path: FilePath) -> None:
    for read in _read.get() or ():
        with suppress(OSError):
            if os.path.samefile(path, read):
                raise file_error(path, "this command reads that file, so it was left as it is. Choose another name.")


def write_file(path: FilePath, content: str | bytes, *, overwrite: bool = False, update: bool = False) -> None:
    """Write a file whole or not at all, and over an existing one only when asked.

    A command writes over a file that it read only to `update` it, as a game's own file is.
    """
    if not update:
        _require_unread(path)
    file = Path(os.path.realpath(path))
    draft = file.parent / f".rangeband-{os.urandom(6).hex()}.part"
    try:
        with draft.open("xb") as stream:
            stream.write(content.encode(errors="replace") if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        if (overwrite or update) and file.exists():
            draft.chmod(file.stat().st_mode)
        else:
            file.touch(exist_ok=overwrite)  # Claims the name, so that two writers cannot both win.
        _replace(draft, file)
    except FileExistsError:
        raise InputError(f"{path} already exists, and was left as it is") from None
    except OSError as error:
        raise file_error(path, f"cannot be written: {error.strerror}") from None
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def _replace(draft: Path, file: Path) -> None:
    """Windows refuses while a reader has the file open, which is seldom for long."""
    for wait in _REPLACE_WAITS:
        with suppress(PermissionError):
            os.replace(draft, file)
            return
        time.sleep(wait)
    os.replace(draft, file)
