"""Basis missile combat: each missile is its own d100 attack, which a slow one lets the target dodge."""

from collections.abc import Mapping

import rangeband as rb
from rangeband_basis import wording
from rangeband_basis.series import Missile, Wound, missiles
from rangeband_basis.tables import Tables, validate

_DEFENCE = rb.Notation.parse("d100").by("target")


@rb.hookimpl
def declare() -> rb.Declaration:
    return rb.Declaration(
        tables=Tables,
        tools={"cards": "rangeband_basis.cards", "encounter": "rangeband_basis.encounter"},
        validate=validate,
        measures={
            "damage": rb.Measure("Damage"),
            "dodged": rb.Measure("Dodged"),
            "blocked": rb.Measure("Blocked"),
            "ammo_used": rb.Measure("Ammo used", per_target=False),
        },
        subjects={"chance": rb.Subject("Chance"), "damage": rb.Subject("Added to damage")},
        values={
            "missile": rb.Input("whole", "Which missile this is, from 1.", default=1),
            "fired_at": rb.Input("whole", "The jiffy in which it leaves.", default=0),
            "lands_at": rb.Input("whole", "In an encounter, the jiffy in which it arrives.", default=0),
            "first": rb.Input("flag", "It is the very first missile.", default=True),
            "first_of_round": rb.Input("flag", "It is the first missile of its round.", default=True),
            "sustained": rb.Input("whole", "Its penalty for the missiles before it.", default=0),
            "windy": rb.Input("flag", "There is a wind, even if it has eased to nothing.", default=False),
            "relative_speed": rb.Input("whole", "Full metres a jiffy between the two.", default=0),
        },
        rolls={"roll": ["the attack", "the defence", "location", "soft cover"], "damage": ["damage"]},
        facts=["fired_at"],
    )


@rb.hookimpl
def plan(rules: rb.Ruleset, shot: rb.Shot) -> rb.Action:
    return wording.explained_series(shot, rb.Action(missiles(rules, shot), {"ammo_used": shot.shots}))


@rb.hookimpl
def set_up(rules: rb.Ruleset, shot: rb.Shot, totals: Mapping[str, int]) -> rb.Setup:
    tables = rules.tables(Tables)
    weapon = tables.weapons[shot.weapon]
    # Ruling: a flight of exactly one jiffy leaves time to react.
    time_to_react = weapon.speed is not None and shot.distance >= weapon.speed * tables.settings.jiffies_to_react
    missile = Missile(
        chance=min(max(totals["chance"], 0), 100),
        defence=shot.defence if time_to_react else None,
        cover=frozenset(rules.need(shot, "cover")),
        soft_cover=shot.soft_cover,
    )
    wound = Wound(weapon.damage, totals["damage"])
    return wording.explained(shot, weapon, missile, wound, totals["chance"], time_to_react)


@rb.hookimpl
def roll(rules: rb.Ruleset, to_hit: Missile, dice: rb.Dice) -> rb.Outcome:
    tables, defence = rules.tables(Tables), to_hit.defence
    on_target, how = dice.at_most("d100", to_hit.chance, "the attack"), "hit"
    if defence is not None:
        # The target defends against every missile, misses too.
        blunder = tables.settings.dodges_into_it_on
        dodges, blunders = dice.read(_DEFENCE, lambda face: (face <= defence, face >= blunder), "the defence")
        if dodges and on_target:
            return rb.Outcome(False, {"dodged": 1}, "dodged")
        if blunders and not dodges and not on_target:
            on_target, how = True, "dodged into its path"
    if not on_target:
        return rb.Outcome(False)

    def struck(face: int) -> str:
        return next(name for name, faces in tables.locations.items() if face in faces)

    location = dice.read(tables.settings.location_die, struck, "location")
    if location in to_hit.cover:
        return rb.Outcome(False, {"blocked": 1}, f"blocked by the cover over the {location}")
    if to_hit.soft_cover and dice.at_most("d100", to_hit.soft_cover, "soft cover"):
        return rb.Outcome(False, {"blocked": 1}, "blocked by soft cover")
    return rb.Outcome(True, note=f"{how}: {location}")


@rb.hookimpl
def damage(on_hit: Wound, dice: rb.Dice) -> rb.Effect:
    points = max(0, dice.total(on_hit.dice, "damage") + on_hit.bonus)
    return rb.Effect({"damage": points}, f"{points} damage")
