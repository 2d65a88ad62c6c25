"""Checking a file's name before long work."""

import os

import rangeband as rb


def check_writable(path: str | os.PathLike[str], overwrite: bool) -> None:
    """Raise now what `rangeband.write_file` would raise later."""
    real = os.path.realpath(path)
    if os.path.isdir(real):
        raise rb.InputError(f"{os.fspath(path)!r} is a folder: expected the name of a file")
    if not os.path.isdir(os.path.dirname(real)):
        raise rb.InputError(f"{path}: cannot be written, as its folder does not exist")
    if os.path.exists(real) and not overwrite:
        raise rb.InputError(f"{path} already exists, and was left as it is. --force replaces it.")
