"""What a fire mode spends, and how many attacks it makes."""

from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING

import rangeband as rb
from rangeband_fma.tables import Tables

if TYPE_CHECKING:
    from rangeband_fma.scene import Layout


def rounds_fired(rules: rb.Ruleset, shot: rb.Shot) -> int:
    weapon = rules.tables(Tables).weapons[rules.need(shot, "weapon")]
    most = {"semi": shot.barrels, "burst": weapon.burst, "auto": weapon.auto}[shot.mode]
    if not most:
        raise rb.Refusal("mode", f"The {shot.weapon} has no {shot.mode} mode.")
    if shot.barrels > weapon.barrels:
        raise rb.Refusal("barrels", f"The {shot.weapon} does not have {shot.barrels} barrels.")
    if shot.barrels > 1 and shot.mode != "semi":
        raise rb.Refusal("barrels", f"Several barrels fire together only in semi mode, not {shot.mode}.")
    rounds: int = shot.rounds if shot.mode == "auto" and shot.rounds else most
    if rounds > most:
        raise rb.Refusal("rounds", f"The {shot.weapon} fires {most} rounds at most, not {rounds}.")
    return rounds


def attacks_made(rules: rb.Ruleset, shot: rb.Shot) -> int:
    if shot.mode != "auto" and shot.spray is None:
        return 1
    return ceil(Fraction(rounds_fired(rules, shot), rules.tables(Tables).modes[shot.mode].rounds_per_attack))


def lay_out(rules: rb.Ruleset, shot: rb.Shot) -> "Layout | None":
    """The shot's scene worked out, or `None` if it has no scene. A map passes `prepared.shot`."""
    if shot.figures is None and shot.spray is None:
        return None
    from rangeband_fma.scene import Scene  # Only a scene needs shapely, which is slow to import.

    return Scene(rules, shot).lay_out(attacks_made(rules, shot))
