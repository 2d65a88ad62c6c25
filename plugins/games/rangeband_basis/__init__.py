"""Basis missile combat: each missile is its own d100 attack, which a slow one lets the target dodge."""

from collections.abc import Mapping
from fractions import Fraction

import attrs

import rangeband as rb
from rangeband_basis.series import missiles
from rangeband_basis.tables import Tables, validate


@attrs.frozen
class Missile:
    """`defence` is `None` where the target cannot or will not defend."""

    chance: int
    defence: int | None
    cover: frozenset[str]
    soft_cover: int


@attrs.frozen
class Wound:
    dice: rb.Notation
    bonus: int


@rb.hookimpl
def declare() -> rb.Declaration:
    return rb.Declaration(
        tables=Tables,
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
            "first": rb.Input("flag", "It is the very first missile.", default=True),
            "first_of_round": rb.Input("flag", "It is the first missile of its round.", default=True),
            "sustained": rb.Input("whole", "Its penalty for the missiles before it.", default=0),
            "relative_speed": rb.Input("whole", "Full metres a jiffy between the two.", default=0),
        },
        facts=["fired_at"],
    )


@rb.hookimpl
def plan(rules: rb.Ruleset, shot: rb.Shot) -> rb.Action:
    attacks = missiles(rules, shot)
    notes, uses = [], list[rb.Keys]()
    first, last = (attacks[end].values["fired_at"] for end in (0, -1))
    if shot.shots > 1:
        notes.append(f"{shot.shots:,} missiles leave in jiffies {first:,} to {last:,}.")
    elif first:
        notes.append(f"The missile leaves in jiffy {first:,}.")
    if shot.shots > 1 or shot.fired:
        uses += [("weapons", shot.weapon, "rate"), ("weapons", shot.weapon, "sustained")]
    if shot.wind and (shot.shots > 1 or shot.wind_shots):
        uses.append(("settings", "wind_eases"))
    if shot.targets > shot.shots:
        notes.append(f"Only {shot.shots} of the {shot.targets} targets can be fired at, for want of shots.")
    return rb.Action(attacks, {"ammo_used": shot.shots}, notes, uses)


@rb.hookimpl
def set_up(rules: rb.Ruleset, shot: rb.Shot, totals: Mapping[str, int]) -> rb.Setup:
    tables = rules.tables(Tables)
    weapon, chance = tables.weapons[shot.weapon], min(max(totals["chance"], 0), 100)
    # Ruling: a flight of exactly one jiffy leaves time to react.
    allowed = weapon.speed is not None and shot.distance >= weapon.speed * tables.settings.jiffies_to_react
    missile = Missile(chance, shot.defence if allowed else None, frozenset(shot.cover), shot.soft_cover)
    summary = (
        f"Needs {chance} or less on d100{'' if chance == totals['chance'] else ', the chance being held to 0..100'}."
    )
    uses: list[rb.Keys] = [("weapons", shot.weapon, "damage")]
    if shot.defence is not None:
        flight = rb.decimal_text(Fraction(shot.distance, weapon.speed or 1), 2)
        flies = (
            f"The flight takes {flight} {'jiffy' if flight == '1' else 'jiffies'}"
            if weapon.speed
            else "It arrives at once"
        )
        summary += f" {flies}, so the target {f'defends on {shot.defence} or less' if allowed else 'has no defence'}."
        uses += [("weapons", shot.weapon, "speed"), *[("settings", "dodges_into_it_on")] * allowed]
    if shot.cover:
        summary += f" Cover blocks a hit to the {' or '.join(dict.fromkeys(shot.cover))}."
        uses.append(("locations",))
    if shot.soft_cover:
        summary += f" Soft cover blocks on {shot.soft_cover} or less."
    facts = {"chance": chance, "defence_allowed": allowed}
    return rb.Setup(missile, Wound(weapon.damage, totals["damage"]), facts, summary, uses)


@rb.hookimpl
def roll(rules: rb.Ruleset, to_hit: Missile, dice: rb.Dice) -> rb.Outcome:
    tables, defence = rules.tables(Tables), to_hit.defence
    on_target, how = dice.at_most("d100", to_hit.chance, "the attack"), "hit"
    if defence is not None:
        # The target defends against every missile, misses too.
        blunder = tables.settings.dodges_into_it_on
        dodges, blunders = dice.read("d100", lambda face: (face <= defence, face >= blunder), "the defence")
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
