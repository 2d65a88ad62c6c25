"""Reading and writing a game file. A write replaces it whole, so a reader needs no lock."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import rangeband as rb
from rangeband_encounters.entries import MOST_BYTES
from rangeband_encounters.journal import Journal
from rangeband_encounters.reading import read_journal

LOCK_SECONDS = 30


def read(path: str) -> Journal:
    return read_journal(path, rb.read_text(_existing(path), MOST_BYTES))


def write(journal: Journal) -> None:
    rb.write_file(journal.name, journal.text, update=True)


def path_from(game: str, file: str) -> str:
    """How a game file names another file: from its own folder, so that the two can move together."""
    return rb.relative_path(os.path.realpath(file), os.path.dirname(os.path.realpath(game)))


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Keep other commands from changing the game. The system lets go if this process dies."""
    import filelock

    file = Path(os.path.realpath(_existing(path)))
    with ExitStack() as held:
        try:
            held.enter_context(filelock.FileLock(file.with_name(f".{file.name}.lock"), timeout=LOCK_SECONDS))
        except filelock.Timeout:
            raise rb.InputError(
                f"{path}: another command has held it for {LOCK_SECONDS} s. Nothing was done."
            ) from None
        except OSError as error:
            raise rb.InputError(f"{path}: cannot be locked: {error.strerror}") from None
        yield


def _existing(path: str) -> Path:
    if not os.path.isfile(path):
        cause = "not a file" if os.path.exists(path) else "no such file. `encounter new` starts a game."
        raise rb.InputError(f"{path}: {cause}")
    return Path(path)
