"""A series of missiles: when each leaves, at whom, and what has changed by then."""

from math import floor, isqrt

import rangeband as rb
from rangeband_basis.tables import Tables, Weapon


def fired_at(weapon: Weapon, earlier: int) -> int:
    """The jiffy in which a missile leaves, counted from the first. Ruling: that is after readying and aiming."""
    return earlier * weapon.rate.jiffies // weapon.rate.missiles


def missiles(rules: rb.Ruleset, shot: rb.Shot) -> list[rb.Attack]:
    tables = rules.tables(Tables)
    weapon, settings = tables.weapons[rules.need(shot, "weapon")], tables.settings
    shots, targets, wind = shot.shots, shot.targets, shot.wind
    together = min(targets, shots, -(-weapon.rate.missiles // weapon.rate.jiffies))
    if together > weapon.targets_a_jiffy:
        most = f"{weapon.targets_a_jiffy} at most"
        raise rb.Refusal("targets", f"That is {together} targets in one jiffy, and the {shot.weapon} allows {most}.")
    (x, y), (target_x, target_y) = shot.shooter_velocity, shot.target_velocity
    speed = isqrt(floor((x - target_x) ** 2 + (y - target_y) ** 2))
    names = [f"target {number + 1}" for number in range(targets)] if targets > 1 else [None]
    attacks, last_round = [], None
    for earlier in range(shots):
        jiffy = fired_at(weapon, earlier)
        this_round = jiffy // settings.jiffies_a_round
        values = {
            "missile": earlier + 1,
            "fired_at": jiffy,
            "first": not earlier,
            "first_of_round": this_round != last_round,
            "sustained": max(weapon.sustained * earlier, weapon.sustained_most),
            "wind": min(0, wind + settings.wind_eases * earlier),
            "relative_speed": speed,
        }
        attacks.append(rb.Attack(names[earlier % targets], values))
        last_round = this_round
    return attacks
