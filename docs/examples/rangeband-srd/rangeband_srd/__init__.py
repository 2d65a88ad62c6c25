"""Ranged attacks from the System Reference Document 5.1, by Wizards of the Coast (CC-BY-4.0; see the README)."""

from collections.abc import Mapping

import attrs

import rangeband as rb


@attrs.frozen(kw_only=True)
class Weapon(rb.Weapon):
    """`damage` is the dice, which a critical hit rolls again, and `flat_damage` is what it does not."""

    damage: rb.Notation | None = None
    flat_damage: int = 0


@attrs.frozen
class Cover:
    armour_class: int = 0


@attrs.frozen
class Settings:
    normal: rb.Notation
    advantage: rb.Notation
    disadvantage: rb.Notation
    always_misses: int
    critical_from: int
    critical_rolls: int


@attrs.frozen
class Tables:
    settings: Settings
    weapons: dict[str, Weapon]
    covers: dict[str, Cover]


@attrs.frozen
class AttackRoll:
    dice: rb.Notation
    needs: int


@attrs.frozen
class DamageRoll:
    dice: rb.Notation | None
    bonus: int


@rb.hookimpl
def declare() -> rb.Declaration:
    return rb.Declaration(
        tables=Tables,
        measures={"damage": rb.Measure("Damage"), "criticals": rb.Measure("Critical hits")},
        subjects={
            "attack": rb.Subject("Added to the attack roll"),
            "armour_class": rb.Subject("Armour class", low_is_better=True),
            "advantage": rb.Subject("Sources of advantage"),
            "disadvantage": rb.Subject("Sources of disadvantage", low_is_better=True),
            "damage": rb.Subject("Added to damage"),
        },
    )


@rb.hookimpl
def set_up(rules: rb.Ruleset, shot: rb.Shot, totals: Mapping[str, int]) -> rb.Setup:
    tables = rules.tables(Tables)
    settings, weapon = tables.settings, tables.weapons[shot.weapon]
    # Any advantage cancels any disadvantage, however many there are of each.
    edge = (totals["advantage"] > 0) - (totals["disadvantage"] > 0)
    dice = {1: settings.advantage, 0: settings.normal, -1: settings.disadvantage}[edge]
    needs = totals["armour_class"] - totals["attack"]
    return rb.Setup(
        to_hit=AttackRoll(dice, needs),
        on_hit=DamageRoll(weapon.damage, weapon.flat_damage + totals["damage"]),
        facts={"armour_class": totals["armour_class"], "needs": needs, "dice": str(dice)},
        summary=f"Needs {needs} or more on {dice}.",
    )


@rb.hookimpl
def roll(rules: rb.Ruleset, to_hit: AttackRoll, dice: rb.Dice) -> rb.Outcome:
    settings = rules.tables(Tables).settings

    def result(natural: int) -> str:
        if natural >= settings.critical_from:
            return "critical hit"
        return "hit" if natural > settings.always_misses and natural >= to_hit.needs else "miss"

    found = dice.read(to_hit.dice, result, "the attack")
    critical = found == "critical hit"
    return rb.Outcome(found != "miss", {"criticals": int(critical)}, found, detail=critical)


@rb.hookimpl
def damage(rules: rb.Ruleset, on_hit: DamageRoll, detail: bool, dice: rb.Dice) -> rb.Effect:
    rolls = rules.tables(Tables).settings.critical_rolls if detail else 1
    rolled = dice.sum(on_hit.dice, rolls, "damage") if on_hit.dice else 0
    points = max(0, rolled + on_hit.bonus)
    return rb.Effect({"damage": points}, f"{points} damage")
