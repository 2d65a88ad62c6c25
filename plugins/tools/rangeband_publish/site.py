"""Publishing: gather the rules and the Python that they need, try them, and write them beside the page."""

import io
import json
import os
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import attrs

import rangeband as rb
from rangeband_publish.folder import write_folder
from rangeband_publish.packages import Packages
from rangeband_publish.page import page_files
from rangeband_publish.pyodide import copy_of
from rangeband_publish.rules import RuleFiles
from rangeband_publish.trial import tried
from rangeband_sheets import sheets_as_read
from rangeband_workbench import load_shelf

FilePath = str | os.PathLike[str]


@attrs.frozen
class Site:
    """What was written. `files` are named from the site's folder, and `size` is their bytes."""

    rulesets: tuple[str, ...]
    files: tuple[str, ...]
    size: int
    warnings: tuple[str, ...]


def publish(
    folder: FilePath,
    rulesets: Sequence[FilePath] = (),
    plugins: Sequence[FilePath] = (),
    pyodide: FilePath | None = None,
) -> Site:
    """Write a site that holds `rulesets`, or else all that `rangeband serve` would offer.

    `plugins` are Python files, which join the rulesets named or else the configured one. `pyodide` is a folder to copy
    Pyodide from. Only files that an earlier call wrote, and that nobody has changed since, are replaced or removed.
    """
    if os.fspath(folder).lower().endswith(".toml") or not os.fspath(folder):
        raise rb.InputError(f"expected the site's folder first, got {os.fspath(folder)!r}. Rulesets go after it.")
    runtime = {} if pyodide is None else copy_of(Path(pyodide))
    chosen, warnings = _chosen(_paths("rulesets", rulesets), _paths("plugins", plugins))

    sheets = sheets_as_read(chosen)
    own = RuleFiles(chosen, sheets)
    packages = Packages(chosen, sheets, own.plugins)
    python = packages.files | own.files
    python["rulesets.json"] = json.dumps(tried(python, own.offered)).encode()

    title = chosen[0].title if rulesets and chosen[0].title != chosen[0].name else "rangeband"
    files = runtime | page_files(title, _zipped(python), copied=bool(runtime))
    write_folder(Path(folder), files)
    size = sum(map(len, files.values()))
    return Site(tuple(own.offered), tuple(files), size, (*warnings, *packages.warnings))


def _paths(what: str, given: Sequence[FilePath]) -> list[str]:
    if isinstance(given, str | os.PathLike) or not all(isinstance(each, str | os.PathLike) for each in given):
        raise rb.InputError(f"{what}: expected a list of names or paths, since a site is made from files")
    return [os.fspath(each) for each in given]


def _chosen(names: Sequence[str], plugins: Sequence[str]) -> tuple[list[rb.Ruleset], list[str]]:
    """The rulesets to publish, and why each of the others is left out."""
    if names:
        return [rb.load_ruleset(name, plugins) for name in names], []
    shelf = load_shelf((), plugins)
    return list(shelf.rulesets.values()), [f"{name} is left out: {reason}" for name, reason in shelf.broken.items()]


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates in it, so that the same rules always make the same site."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return content.getvalue()
