"""Publishing: gather the rules and the Python that they need, try them, and write them beside the page."""

import io
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

import rangeband as rb
from rangeband_publish.folder import write_folder
from rangeband_publish.packages import Packages
from rangeband_publish.page import page_files
from rangeband_publish.pyodide import copy_of
from rangeband_publish.rules import RuleFiles
from rangeband_sheets import sheets_as_read
from rangeband_workbench import load_shelf

FilePath = str | os.PathLike[str]

_TRY_OUT = "import sys; sys.path.insert(0, sys.argv[1]); import rangeband_site; rangeband_site.try_out()"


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
    python["rulesets.json"] = json.dumps(_tried(python, own.offered)).encode()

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


def _tried(files: Mapping[str, bytes], offered: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """Runs the site's Python with nothing else installed, so that what it lacks is found now and not by a player.

    Gives what lets the site list its rulesets without loading them. `offered` has each one's loose plugins.
    """
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        command = [sys.executable, "-I", "-S", "-B", "-X", "utf8", "-c", _TRY_OUT, folder]
        ran = subprocess.run(command, input=json.dumps(offered), capture_output=True, encoding="utf-8")
        if ran.returncode:
            said = ran.stderr.replace(folder + os.sep, "").strip().splitlines()
            raise rb.PluginError(
                f"the site would not work, so nothing was written: {said[-1] if said else ran.returncode}\n"
                "A site holds rulesets, their sheets, plugins, and the pure Python packages that those import."
            )
    return {"plugins": offered, "answer": json.loads(ran.stdout)}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates in it, so that the same rules always make the same site."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return content.getvalue()
