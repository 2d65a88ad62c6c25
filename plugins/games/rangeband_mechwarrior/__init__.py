"""MechWarrior: 2d6 against a target number. Its bands and modifiers are all data, in the rulesets."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal

import attrs

import rangeband as rb

BandName = Annotated[str, rb.NameIn("bands")]
Count = Annotated[int, rb.Between(0)]


@attrs.frozen(kw_only=True)
class Weapon(rb.Weapon):
    """A personal weapon. One with a `save` stuns, and the target rolls those dice against it."""

    multiplier: Annotated[Fraction, rb.Between(1)] = Fraction(1)
    damage: rb.Notation | None = None
    damage_at: dict[BandName, rb.Notation] = attrs.Factory(dict)
    save: rb.Notation | None = None
    save_at: dict[BandName, rb.Notation] = attrs.Factory(dict)
    automatic: bool = False
    ignites: bool = False
    ammo: Count | None = None

    def __attrs_post_init__(self) -> None:
        if self.damage is None and self.save is None:
            raise ValueError("damage is missing: a weapon needs damage, or a save")


@attrs.frozen
class Sight:
    """`darkness` is the share of the darkness penalty that it removes."""

    modifier: int = 0
    darkness: Annotated[Fraction, rb.Between(0, 1)] = Fraction(0)


@attrs.frozen
class Settings:
    to_hit: rb.Notation
    longest_short_burst: Count
    full_auto_burst: Annotated[int, rb.Between(1)]
    damage_rolls_in_a_burst: Annotated[int, rb.Between(1, 10)]
    fire_rounds: Count
    fire_damage: rb.Notation
    maximum_range: Literal["always", "sniping", "never"] = "never"


@attrs.frozen
class Tables:
    settings: Settings
    weapons: dict[str, Weapon]
    sights: dict[str, Sight]


@attrs.frozen
class Hit:
    """What a hit does, at this range."""

    damage: rb.Notation | None
    rolls: int
    bonus: int
    save: rb.Notation | None
    saves_on: int
    ignites: bool


@rb.hookimpl
def declare() -> rb.Declaration:
    return rb.Declaration(
        tables=Tables,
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
    settings, weapon, target_number = tables.settings, tables.weapons[shot.weapon], totals["target_number"]
    hit = Hit(
        damage=weapon.damage_at.get(band.name, weapon.damage),
        rolls=settings.damage_rolls_in_a_burst if shot.burst > 1 else 1,
        bonus=totals["damage"],
        save=weapon.save_at.get(band.name, weapon.save),
        saves_on=shot.save if weapon.save else 0,
        ignites=weapon.ignites,
    )
    uses: list[rb.Keys] = [
        ("weapons", shot.weapon, f"{key}_at", band.name) if band.name in by_band else ("weapons", shot.weapon, key)
        for key, by_band in (("damage", weapon.damage_at), ("save", weapon.save_at))
    ]
    if shot.burst > 1:
        uses.append(("settings", "damage_rolls_in_a_burst"))
    summary = f"Needs {target_number} or more on {settings.to_hit}"
    summary += ": a legal shot, but it cannot hit." if target_number > settings.to_hit.highest else "."
    return rb.Setup(target_number, hit, {"target_number": target_number}, summary, uses)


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
        saved = dice.at_least(on_hit.save, on_hit.saves_on, "the target's save")
        measures["stunned"] = int(not saved)
        notes.append(f"{'saved' if saved else 'stunned'} (saves on {on_hit.saves_on})")
    if on_hit.ignites:
        measures["fires"] = 1
        notes.append(f"the hex burns for {settings.fire_rounds} rounds ({settings.fire_damage} to pass through)")
    return rb.Effect(measures, "; ".join(notes))
