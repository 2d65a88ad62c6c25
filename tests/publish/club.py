"""A club's files, and other people's packages, for the tests to publish."""

import json
import os
import subprocess
import zipfile
from pathlib import Path

from helpers import PROGRAM

SLINGS = "Weapon,Damage,Short,Medium,Long\nSling,d4,10,30,60\n"
CLUB = """
extends = "simple"
title = "The Tuesday club"
sheets.weapons = { file = "slings.csv", unit = "m" }
"""
WIND = """
import rangeband as rb

@rb.hookimpl
def modifiers():
    yield rb.Modifier("wind", "Crosswind", 1)
"""


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def contents(folder):
    """Every file of a site, and those inside its archive, by name."""
    files = {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()
    }
    return files | python_of(folder)


def python_of(folder):
    [file] = Path(folder).glob("app-*/python.zip")
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def installed(name, entry_points="", requires=(), files=()):
    """The record that pip leaves in the folder `packages`. With no `files` it is that of an editable install."""
    metadata = f"Name: {name}\nVersion: 1\n" + "".join(f"Requires-Dist: {each}\n" for each in requires)
    record = {
        "METADATA": metadata,
        "entry_points.txt": entry_points,
        "direct_url.json": json.dumps({"url": Path("checkout").absolute().as_uri()}),
        "RECORD": "".join(f"{file},,\n" for file in files),
    }
    write({f"packages/{name}-1.dist-info/{file}": text for file, text in record.items()})


def install_darts():
    """An editable package of two rulesets and a plugin, which reads a file of its own and needs a library."""
    plugin = (
        "from importlib import resources\nimport rangeband as rb\nimport oche\n"
        "@rb.hookimpl\ndef modifiers():\n"
        "    yield rb.Modifier('oche', resources.files(__name__).joinpath('label.txt').read_text(), oche.STEP)\n"
    )
    sheet = "sheets.weapons = { file = '%s', unit = 'm', skip = ['Notes'] }"
    rules = f"extends = 'simple'\nplugins = ['simple', 'darts']\n{sheet}"
    write(
        {
            "checkout/darts/__init__.py": plugin,
            "checkout/darts/label.txt": "Behind the oche",
            "checkout/darts/darts.toml": rules % "sheets/darts.csv",
            "checkout/darts/sheets/darts.csv": "Weapon,Damage,Short,Medium,Long,Notes\nDart,d4,10,30,60,SECRET\n",
            "checkout/darts/sheets/players.csv": "SECRET",
            "checkout/darts/todo.txt": "SECRET",
            "checkout/darts/unreleased.toml": rules % "unreleased.csv",
            "checkout/darts/unreleased.csv": SLINGS.replace("Sling", "SECRET"),
            "checkout/darts/.env": "SECRET",
            "checkout/darts/darts.toml~": "SECRET",
            "checkout/darts/tests/test_darts.py": "import pytest  # SECRET",
            "checkout/notes.txt": "SECRET",
            "packages/oche.py": "from importlib import import_module\nSTEP = import_module('chalk').STEP",
            "packages/chalk/__init__.py": "STEP = 2",
            "packages/spare.py": "# SECRET",
        }
    )
    installed("darts", "[rangeband.plugins]\ndarts = darts\n[rangeband.rulesets]\ndarts = darts\nunreleased = darts\n")
    installed("oche", requires=["chalk>=1", "spare; extra == 'more'", "absent; os_name == 'java'"], files=["oche.py"])
    installed("chalk", files=["chalk/__init__.py"])
    installed("spare", files=["spare.py"])


def publish_with_packages(*arguments):
    """Runs the command where the folders `packages` and `checkout` can be imported from."""
    path = os.pathsep.join(map(os.path.abspath, ("packages", "checkout")))
    environment = os.environ | {"PYTHONPATH": path, "RANGEBAND_TRACEBACK": ""}
    return subprocess.run([*PROGRAM, "publish", *arguments], env=environment, capture_output=True, text=True)
