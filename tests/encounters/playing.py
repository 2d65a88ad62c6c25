"""Rosters and rules for the encounter tests, and a game played through the command line."""

import shlex
from pathlib import Path

from helpers import run

SQUAD = """
[units.ronnie]
weapon = "saw"
armour = "full"

[units.joe]
weapon = "pistol"
armour = "partial"
"""


# A game as data, in which wounds tell. It hits on 4 or more.
DUEL = """
plugins = ["simple"]
units.m.size = 1
roll = { dice = "d6", hits = "over", number = 4 }
bands.near.modifier = 0
weapons.sling = { ranges.near = "30 m", damage = "d4" }
inputs.aim = { type = "whole", min = 0, max = 2, of = "shooter" }
inputs.dazed = { type = "flag", of = "shooter" }
inputs.reeling = { type = "flag", of = "target" }
inputs.grit = { type = "whole", default = 6, of = "target" }
modifiers.aim.value = "-aim"
modifiers.dazed = { only_if = "dazed", value = 2 }
modifiers.reeling = { only_if = "reeling", value = -1 }
conditions.bruised = { when = "taken.damage >= 3", gives = { dazed = true, reeling = true } }
conditions.felled = { when = "taken.damage >= grit", out = true }
"""
GANGS = """
units.ada = { weapon = "sling", ammo = 4, side = "Hill" }
units.bo = { weapon = "sling", side = "vale" }
units.cy = { weapon = "sling", side = "hill" }
"""


def edit(old, new, path=Path("game.toml")):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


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

    def fact(self, name, text):
        """A fact of an attack that is not made."""
        ran = run(f"odds --encounter game.toml {text} --json")
        assert ran.status == 0, ran.said
        return ran.json["attacks"][0]["facts"][name]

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
