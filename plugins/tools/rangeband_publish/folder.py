"""Writing a site's folder. A record there tells the files that are ours to replace from everyone else's."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

import rangeband as rb

RECORD = "published.json"
_HEADING = "written by rangeband publish"

Record = set[tuple[str, str]]  # A file's name, and a digest of what was written there.


def digest(content: bytes) -> str:
    """Blind to line ends, which git may change on the way to a host and back."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write `files` in their order, and then remove what is left of an earlier site."""
    try:
        _write(folder, files)
    except OSError as error:
        raise rb.InputError(f"{error.filename}: cannot be written: {error.strerror}") from None


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    if os.path.lexists(folder) and not folder.is_dir():
        raise rb.InputError(f"{folder} is a file: expected a folder for the site")
    ours = {(name, written) for name, written in _read_record(folder) if _holds(folder, name, written)}
    earlier = {name for name, _ in ours}
    obstacles = [_obstacle(folder, name) for name in files if name not in earlier]
    if any(obstacles):
        raise _in_the_way(filter(None, obstacles))

    new = {(name, digest(content)) for name, content in files.items()}
    folder.mkdir(parents=True, exist_ok=True)
    _write_record(folder, ours | new)  # So that a run that is cut short can be run again.
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if name not in earlier or (folder / name).read_bytes() != content:
            rb.write_file(folder / name, content, overwrite=name in earlier)
    _remove(folder, earlier - files.keys())
    _write_record(folder, new)


def _holds(folder: Path, name: str, written: str) -> bool:
    """Whether this is a plain file inside the folder, and still as it was written."""
    file = folder / name
    inside = folder.resolve() in file.resolve().parents and file.resolve() == folder.resolve() / name
    return inside and file.is_file() and digest(file.read_bytes()) == written


def _obstacle(folder: Path, name: str) -> Path | None:
    """What is already at this name, or stands where one of its folders should."""
    for parent in Path(name).parents[:-1]:
        if (path := folder / parent).is_symlink() or path.is_file():
            return path
    return folder / name if os.path.lexists(folder / name) else None


def _in_the_way(paths: Iterable[Path]) -> rb.InputError:
    named = rb.listed(sorted(set(map(str, paths))))
    return rb.InputError(
        f"{named}: not written by publish, or changed since, so the folder was left as it is. "
        "Move what is in the way, or choose another folder."
    )


def _read_record(folder: Path) -> Record:
    file = folder / RECORD
    if not os.path.lexists(file):
        return set()
    with suppress(ValueError, TypeError, KeyError):
        if file.is_file() and not file.is_symlink():
            return {(str(name), str(written)) for name, written in json.loads(file.read_bytes())[_HEADING]}
    raise _in_the_way([file])


def _write_record(folder: Path, record: Record) -> None:
    rb.write_file(folder / RECORD, json.dumps({_HEADING: sorted(record)}, indent=1), overwrite=True)


def _remove(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        (folder / name).unlink()
        with suppress(OSError):  # It stops at a folder that holds something, as the site's own does its record.
            os.removedirs((folder / name).parent)
