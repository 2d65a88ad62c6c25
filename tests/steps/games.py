"""Small games for the tests of steps."""

import rangeband as rb
from helpers import shot

VOLLEYS = """
measures = { unsaved = {}, slain = {}, routed = {} }
columns.weapons = { shots.type = "dice", damage.type = "dice", ammo = { type = "whole", optional = true } }
weapons = { sling = { shots = 2, damage = 1, ammo = 8 }, mortar = { shots = "d2", damage = "d3" } }
inputs.health = { type = "whole", default = 3, of = "target" }
steps.plan.attacks = { roll = "{weapon.shots}" }
steps.roll.hit = { roll = "d3", score = "face >= 2" }
steps.damage.unsaved = 1

[steps.conclude]
slain = 0
hurt = 0
deal.repeat = "unsaved"
deal.steps.points = { roll = "{weapon.damage}" }
deal.steps.falls = "hurt + points >= health"
deal.steps.slain = "slain + falls"
deal.steps.hurt = "0 if falls else hurt + points"
routed = "slain >= 1 and unsaved >= 3"
"""


def game(text):
    """A whole game, with two measures to hand."""
    return rb.parse_ruleset(f"measures = {{ damage = {{}}, stress = {{}} }}\n{text}", {})


def mean(rules, measure, inputs=""):
    return rules.odds(shot(inputs)).means[measure]
