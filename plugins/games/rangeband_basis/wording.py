"""A Basis attack in words and facts, with the ruleset's values that it rests on."""

from fractions import Fraction

import attrs

import rangeband as rb
from rangeband_basis.series import Missile, Wound
from rangeband_basis.tables import Weapon


def explained_series(shot: rb.Shot, action: rb.Action) -> rb.Action:
    notes: list[str] = []
    uses: list[rb.Keys] = []
    first, last = (action.attacks[end].values["fired_at"] for end in (0, -1))
    if shot.shots > 1:
        notes.append(f"{shot.shots:,} missiles leave in jiffies {first:,} to {last:,}.")
    elif first:
        notes.append(f"The missile leaves in jiffy {first:,}.")
    if shot.targets > shot.shots:
        notes.append(f"Only {shot.shots} of the {shot.targets} targets can be fired at, for want of shots.")
    if shot.shots > 1 or shot.fired:
        uses += [("weapons", shot.weapon, "rate"), ("weapons", shot.weapon, "sustained")]
    if shot.wind and (shot.shots > 1 or shot.wind_shots):
        uses.append(("settings", "wind_eases"))
    return attrs.evolve(action, notes=notes, uses=uses)


def explained(
    shot: rb.Shot, weapon: Weapon, missile: Missile, wound: Wound, total: int, time_to_react: bool
) -> rb.Setup:
    summary = f"Needs {missile.chance} or less on d100"
    summary += "." if missile.chance == total else ", the chance being held to 0..100."
    uses: list[rb.Keys] = [("weapons", shot.weapon, "damage")]
    if shot.defence is not None:
        defence = f"defends on {shot.defence} or less" if time_to_react else "has no defence"
        summary += f" {_flight(weapon, shot.distance)}, so the target {defence}."
        uses.append(("weapons", shot.weapon, "speed"))
        if time_to_react:
            uses.append(("settings", "dodges_into_it_on"))
    if shot.cover:
        summary += f" Cover blocks a hit to the {' or '.join(dict.fromkeys(shot.cover))}."
        uses.append(("locations",))
    if shot.soft_cover:
        summary += f" Soft cover blocks on {shot.soft_cover} or less."
    return rb.Setup(missile, wound, {"chance": missile.chance, "defence_allowed": time_to_react}, summary, uses)


def _flight(weapon: Weapon, distance: rb.Number) -> str:
    if weapon.speed is None:
        return "It arrives at once"
    jiffies = rb.decimal_text(distance / Fraction(weapon.speed), 2)
    return f"The flight takes {jiffies} {'jiffy' if jiffies == '1' else 'jiffies'}"
