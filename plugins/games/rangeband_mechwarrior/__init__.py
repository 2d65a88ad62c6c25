"""MechWarrior: 2d6 against a target number. Its bands and modifiers are all data, in the rulesets."""

from collections.abc import Mapping

import rangeband as rb
from rangeband_mechwarrior import wording
from rangeband_mechwarrior.tables import Hit, Tables

__all__ = ["Tables"]


@rb.hookimpl
def declare() -> rb.Declaration:
    return rb.Declaration(
        tables=Tables,
        tools={"cards": "rangeband_mechwarrior.cards", "encounter": "rangeband_mechwarrior.encounter"},
        measures={
            "damage": rb.Measure("Damage"),
            "stunned": rb.Measure("Stunned"),
            "fires": rb.Measure("Fires"),
            "ammo_used": rb.Measure("Ammo used", per_target=False),
        },
        subjects={
            "target_number": rb.Subject("Target number", low_is_better=True),
            "damage": rb.Subject("Added to damage"),
        },
        rolls={"roll": ["the attack"], "damage": ["damage", "the target's save"]},
        values={"full_auto": rb.Input("flag", "The burst is full auto.", default=False)},
    )


@rb.hookimpl
def plan(rules: rb.Ruleset, shot: rb.Shot) -> rb.Action:
    tables = rules.tables(Tables)
    short, full = tables.settings.longest_short_burst, tables.settings.full_auto_burst
    if shot.burst > 1 and not tables.weapons[rules.need(shot, "weapon")].automatic:
        raise rb.Refusal("burst", f"The {shot.weapon} is not automatic, so it cannot fire a burst.")
    full_auto = shot.burst > 1 and shot.burst % full == 0
    if shot.burst > max(short, 1) and not full_auto:
        raise rb.Refusal("burst", f"A burst is 2 to {short} rounds or a multiple of {full}, not {shot.burst}.")
    return rb.Action([rb.Attack(values={"full_auto": full_auto})], measures={"ammo_used": shot.burst})


@rb.hookimpl
def set_up(rules: rb.Ruleset, shot: rb.Shot, band: rb.Band, totals: Mapping[str, int]) -> rb.Setup:
    tables = rules.tables(Tables)
    settings, weapon = tables.settings, tables.weapons[shot.weapon]
    hit = Hit(
        damage=weapon.damage_at.get(band.name, weapon.damage),
        rolls=settings.damage_rolls_in_a_burst if shot.burst > 1 else 1,
        bonus=totals["damage"],
        save=weapon.save_at.get(band.name, weapon.save),
        saves_on=shot.save if weapon.save else 0,
        ignites=weapon.ignites,
    )
    return wording.explained(tables, shot, band, totals["target_number"], hit)


@rb.hookimpl
def roll(rules: rb.Ruleset, to_hit: int, dice: rb.Dice) -> rb.Outcome:
    return rb.Outcome(dice.at_least(rules.tables(Tables).settings.to_hit, to_hit, "the attack"))


@rb.hookimpl
def damage(rules: rb.Ruleset, on_hit: Hit, dice: rb.Dice) -> rb.Effect:
    settings, measures, notes = rules.tables(Tables).settings, {}, []
    if on_hit.damage:
        points = dice.total(" + ".join([str(on_hit.damage)] * on_hit.rolls), "damage")
        measures["damage"] = max(0, points + on_hit.bonus)
        notes.append(f"{measures['damage']} damage")
    if on_hit.save:
        saved = dice.at_least(on_hit.save.by("target"), on_hit.saves_on, "the target's save")
        measures["stunned"] = int(not saved)
        notes.append(f"{'saved' if saved else 'stunned'} (saves on {on_hit.saves_on})")
    if on_hit.ignites:
        measures["fires"] = 1
        notes.append(f"the hex burns for {settings.fire_rounds} more rounds ({settings.fire_damage} to pass through)")
    return rb.Effect(measures, "; ".join(notes))
