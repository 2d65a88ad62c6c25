"""A duel to the end, in which wounds tell: as a `fight` command, and as icepool's absorbing chain."""

from fractions import Fraction
from pathlib import Path

import icepool

RULES = """
extends = "simple"
inputs.health = { type = "whole", default = 10, of = "target" }
inputs.shaken = { type = "flag", of = "shooter" }
modifiers.shaken = { only_if = "shaken", value = 2 }
conditions.wounded = { when = "2 * taken.damage >= health", gives = { shaken = true } }
conditions.down = { when = "taken.damage >= health", out = true }
"""
ROSTER = """
ruleset = "duel-rules.toml"
units.rifle = {{ weapon = "rifle", health = {health} }}
units.pistol = {{ weapon = "pistol", skill = 2, health = {health} }}
"""


def command(health):
    """Writes the files into the current folder."""
    Path("duel-rules.toml").write_text(RULES, encoding="utf-8")
    Path("duel.toml").write_text(ROSTER.format(health=health), encoding="utf-8")
    return "fight duel.toml distance=15m --json"


def rifle_wins(health):
    two = 2 @ icepool.d6

    def shots(needs, damage):
        return [(two >= needs + shaken).if_else(damage, 0).simplify() for shaken in (0, 2)]

    rifle, pistol = shots(7, two), shots(6, icepool.d6)

    def one_round(on_rifle, on_pistol):
        if health in (on_rifle, on_pistol):
            return on_rifle, on_pistol

        def reply(hurt):
            if hurt == health:
                return 0, health
            return pistol[2 * hurt >= health].map(lambda points: (min(health, on_rifle + points), hurt))

        return (rifle[2 * on_rifle >= health] + on_pistol).clip(None, health).map(reply).simplify()

    end = icepool.map(one_round, (0, 0), repeat="inf", star=True)
    return Fraction(end.quantity((0, health)), end.denominator())
