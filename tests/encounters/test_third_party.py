"""A new plugin gets cards and encounters as it is, and its own by following the manual."""

import os
import re
import subprocess
import tomllib
from pathlib import Path

from helpers import PROGRAM, ROOT, run

MODULE = re.compile(r'```toml\n(\[project\.entry-points.*?)```.*?```python title="(.*?)"\n(.*?)```', re.DOTALL)
SHOT = "attack --encounter game.toml shooter=a target=b distance=40m --dice 12,5"


def install(project):
    """Do for the folder darts what pip would."""
    Path("darts/darts-1.dist-info").mkdir(exist_ok=True)
    Path("darts/darts-1.dist-info/METADATA").write_text("Name: darts\nVersion: 1\n")
    groups = tomllib.loads(project)["project"]["entry-points"]
    text = "".join(f"[{group}]\ndarts = {entries['darts']}\n" for group, entries in groups.items())
    Path("darts/darts-1.dist-info/entry_points.txt").write_text(text)


def said(command, status=0):
    ran = subprocess.run(
        [*PROGRAM, *command.split()], env=os.environ | {"PYTHONPATH": "darts"}, capture_output=True, text=True
    )
    assert ran.returncode == status, ran.stderr
    return ran.stdout


def test_a_new_game():
    run("new plugin darts")
    install(project := Path("darts/pyproject.toml").read_text())
    Path("roster.toml").write_text("ruleset = 'darts'\nunits.a = { weapon = 'bow', skill = 3, ammo = 4 }\nunits.b = {}")
    said("cards roster.toml -o plain.html")
    assert "45%" in Path("plain.html").read_text(encoding="utf-8")
    said("encounter new game.toml --roster roster.toml")
    assert "a's bow has 3 rounds left.\nb has now taken hits 1, damage 5." in said(SHOT)

    for page in ("cards.md", "encounters.md"):
        entry_point, file, code = MODULE.search((ROOT / "docs" / page).read_text(encoding="utf-8")).groups()
        Path("darts", file).write_text(code)
        install(project := f"{project}\n{entry_point}")
    said("cards roster.toml -o own.html")
    assert "In other hands" in Path("own.html").read_text(encoding="utf-8")
    said(SHOT)
    assert "already shot in this leg" in said(SHOT, 1)
    assert said("encounter advance game.toml").startswith("Leg 2")
    assert "1 round left" in said(SHOT)
