import shlex
from pathlib import Path

import pytest

from helpers import run

SQUAD = """
[units.ronnie]
weapon = "saw"
armour = "full"

[units.joe]
weapon = "pistol"
armour = "partial"
"""


class Played:
    """game.toml, played through the command line."""

    path = Path("game.toml")

    def attack(self, text, typed=""):
        return run(f"attack --encounter game.toml {text}", typed)

    def fire(self, text):
        """The JSON of an attack that must be allowed."""
        ran = self.attack(f"{text} --json")
        assert ran.status == 0, ran.said
        return ran.json

    def do(self, text):
        command, *rest = shlex.split(text)
        return run(f"encounter {command} game.toml {shlex.join(rest)}")

    @property
    def status(self):
        return self.do("status --json").json

    def unit(self, name):
        return self.status["units"][name]

    def refuses(self, text, status=1):
        """What is said of an attack that must fail, and leave the file as it was."""
        before = self.path.read_bytes()
        ran = self.attack(text)
        assert (ran.status, self.path.read_bytes()) == (status, before), ran.said
        return ran.said


@pytest.fixture
def start():
    def begin(ruleset="fma", units=SQUAD):
        Path("roster.toml").write_text(f"ruleset = '{ruleset}'\n{units}", encoding="utf-8")
        ran = run("encounter new game.toml --roster roster.toml --force")
        assert ran.status == 0, ran.said
        return Played()

    return begin
