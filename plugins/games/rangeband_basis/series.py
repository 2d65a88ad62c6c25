"""A series of missiles: when each leaves, at whom, and what has changed by then."""

from math import floor, isqrt

import attrs

import rangeband as rb
from rangeband_basis.tables import Tables, Weapon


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


def fired_at(weapon: Weapon, earlier: int) -> int:
    """The jiffy in which a missile leaves, counted from the first. Ruling: that is after readying and aiming."""
    return earlier * weapon.rate.jiffies // weapon.rate.missiles


def relative_speed(shooter: rb.Point, target: rb.Point) -> int:
    """The full metres a jiffy between two velocities."""
    return isqrt(floor((shooter[0] - target[0]) ** 2 + (shooter[1] - target[1]) ** 2))


def check_targets(name: str, weapon: Weapon, together: int) -> None:
    """Refuse more targets within one jiffy than the weapon allows."""
    if together > weapon.targets_a_jiffy:
        most = f"{weapon.targets_a_jiffy} at most"
        raise rb.Refusal("targets", f"That is {together} targets in one jiffy, and the {name} allows {most}.")


def missiles(rules: rb.Ruleset, shot: rb.Shot) -> list[rb.Attack]:
    tables = rules.tables(Tables)
    weapon, settings = tables.weapons[rules.need(shot, "weapon")], tables.settings
    shots, targets, fired = shot.shots, shot.targets, shot.fired
    check_targets(shot.weapon, weapon, min(targets, shots, -(-weapon.rate.missiles // weapon.rate.jiffies)))
    speed = relative_speed(shot.shooter_velocity, shot.target_velocity)
    began, wind = shot.jiffy - fired_at(weapon, fired), shot.wind + settings.wind_eases * shot.wind_shots
    names = [f"target {number + 1}" for number in range(targets)] if targets > 1 else [None]
    attacks, last_round = [], shot.jiffy // settings.jiffies_a_round if shot.sight_used else None
    for index, earlier in enumerate(range(fired, fired + shots)):
        jiffy = began + fired_at(weapon, earlier)
        this_round = jiffy // settings.jiffies_a_round
        values = {
            "missile": earlier + 1,
            "fired_at": jiffy,
            "first": not earlier,
            "first_of_round": this_round != last_round,
            "sustained": max(weapon.sustained * earlier, weapon.sustained_most),
            "wind": min(0, wind + settings.wind_eases * index),
            "windy": shot.wind < 0,
            "relative_speed": speed,
        }
        attacks.append(rb.Attack(names[index % targets], values))
        last_round = this_round
    return attacks
