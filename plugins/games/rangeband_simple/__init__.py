"""A whole game as data: one roll, over or under a number, and then damage."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

import attrs

import rangeband as rb


@attrs.frozen(kw_only=True)
class Weapon(rb.Weapon):
    """`dice` replaces the game's roll for this weapon, and each of its `attacks` rolls apart."""

    damage: rb.Notation
    dice: rb.Notation | None = None
    attacks: Annotated[int, rb.Between(1, 1000)] = 1
    ammo: Annotated[int, rb.Between(1)] | None = None


@attrs.frozen
class Roll:
    """`over` hits at or above the number and `under` at or below it. The two lists are natural totals."""

    dice: rb.Notation
    hits: Literal["over", "under"]
    number: int = 0
    always_hits: tuple[int, ...] = ()
    always_misses: tuple[int, ...] = ()


@attrs.frozen
class Tables:
    roll: Roll
    weapons: dict[str, Weapon]


@attrs.frozen
class Test:
    dice: rb.Notation
    number: int


@attrs.frozen
class Wound:
    dice: rb.Notation
    bonus: int


def _rolls_over(rules: rb.Ruleset) -> bool:
    return rules.tables(Tables).roll.hits == "over"


def _validate(rules: rb.Ruleset) -> Iterator[tuple[rb.Keys, str]]:
    rule = rules.tables(Tables).roll
    for total in sorted(set(rule.always_hits) & set(rule.always_misses)):
        yield ("roll", "always_hits"), f"{total} is also in always_misses"
    every = {rule.dice, *(weapon.dice for weapon in rules.tables(Tables).weapons.values() if weapon.dice)}
    for key, naturals in (("always_hits", rule.always_hits), ("always_misses", rule.always_misses)):
        if naturals and not any(dice.highest >= max(naturals) for dice in every):
            yield ("roll", key), f"the dice never come to {max(naturals)}"


@rb.hookimpl
def declare() -> rb.Declaration:
    return rb.Declaration(
        tables=Tables,
        validate=_validate,
        measures={"damage": rb.Measure("Damage"), "ammo_used": rb.Measure("Ammo used", per_target=False)},
        subjects={
            "target_number": rb.Subject("Target number", low_is_better=_rolls_over),
            "roll": rb.Subject("Added to the roll", low_is_better=lambda rules: not _rolls_over(rules)),
            "damage": rb.Subject("Added to damage"),
        },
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
    summary = f"Needs {test.number} or {'more' if _rolls_over(rules) else 'less'} on {test.dice}."
    for naturals, result in ((rule.always_hits, "hits"), (rule.always_misses, "misses")):
        if naturals:
            summary += f" A roll of {' or '.join(map(str, naturals))} always {result}."
    facts = {"target_number": totals["target_number"], "needs": test.number}
    uses = [("roll",), ("weapons", shot.weapon, "dice"), ("weapons", shot.weapon, "damage")]
    return rb.Setup(test, Wound(weapon.damage, totals["damage"]), facts, summary, uses)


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
