"""A whole game as data: one roll, over or under a number, and then damage."""

from collections.abc import Mapping

import rangeband as rb
from rangeband_simple import wording
from rangeband_simple.tables import Tables, Test, Wound, rolls_over, validate

__all__ = ["Tables"]


@rb.hookimpl
def declare() -> rb.Declaration:
    return rb.Declaration(
        tables=Tables,
        validate=validate,
        measures={"damage": rb.Measure("Damage"), "ammo_used": rb.Measure("Ammo used", per_target=False)},
        subjects={
            "target_number": rb.Subject("Target number", low_is_better=rolls_over),
            "roll": rb.Subject("Added to the roll", low_is_better=lambda rules: not rolls_over(rules)),
            "damage": rb.Subject("Added to damage"),
        },
        rolls={"roll": ["the attack"], "damage": ["damage"]},
        defaults={"modifiers": {"number": {"label": "Base number", "phase": "base", "value": "roll.number"}}},
    )


@rb.hookimpl
def plan(rules: rb.Ruleset, shot: rb.Shot) -> rb.Action:
    attacks = rules.tables(Tables).weapons[rules.need(shot, "weapon")].attacks
    return rb.Action([rb.Attack()] * attacks, {"ammo_used": attacks}, uses=[("weapons", shot.weapon, "attacks")])


@rb.hookimpl
def set_up(rules: rb.Ruleset, shot: rb.Shot, totals: Mapping[str, int]) -> rb.Setup:
    tables = rules.tables(Tables)
    weapon, rule = tables.weapons[shot.weapon], tables.roll
    test = Test(weapon.dice or rule.dice, totals["target_number"] - totals["roll"])
    wound = Wound(weapon.damage, totals["damage"])
    return wording.explained(shot, rule, totals["target_number"], test, wound)


@rb.hookimpl
def roll(rules: rb.Ruleset, to_hit: Test, dice: rb.Dice) -> rb.Outcome:
    rule = rules.tables(Tables).roll

    def hits(total: int) -> bool:
        reaches = total >= to_hit.number if rule.hits == "over" else total <= to_hit.number
        return total in rule.always_hits or (reaches and total not in rule.always_misses)

    return rb.Outcome(dice.read(to_hit.dice, hits, "the attack"))


@rb.hookimpl
def damage(on_hit: Wound, dice: rb.Dice) -> rb.Effect:
    points = max(0, dice.total(on_hit.dice, "damage") + on_hit.bonus)
    return rb.Effect({"damage": points}, f"{points} damage")
