"""What a fire mode spends, how many attacks it makes, and the dice of each."""

from fractions import Fraction
from math import ceil

import attrs

import rangeband as rb
from rangeband_fma.tables import Tables


@attrs.frozen
class Fire:
    """The dice of one attack, as their sides. A `harmless` load cannot even suppress."""

    quality: int
    firepower: int
    barrels: int
    defence: int
    harmless: bool


@attrs.frozen
class Impact:
    impact: int
    armour: int


def rounds_fired(rules: rb.Ruleset, shot: rb.Shot) -> int:
    tables = rules.tables(Tables)
    weapon = tables.weapons[rules.need(shot, "weapon")]
    most = {"semi": shot.barrels, "burst": weapon.burst, "auto": weapon.auto}[rules.need(shot, "mode")]
    if not most:
        raise rb.Refusal("mode", f"The {shot.weapon} has no {shot.mode} mode.")
    if shot.barrels > weapon.barrels:
        raise rb.Refusal("barrels", f"The {shot.weapon} does not have {shot.barrels} barrels.")
    if shot.barrels > 1 and shot.mode != "semi":
        raise rb.Refusal("barrels", f"Several barrels fire together only in semi mode, not {shot.mode}.")
    rounds: int = shot.rounds if shot.mode == "auto" and shot.rounds else most
    if rounds > most:
        raise rb.Refusal("rounds", f"The {shot.weapon} fires {most} rounds at most, not {rounds}.")
    # Ruling: auto fire needs one attack's worth of rounds.
    if shot.mode == "auto" and rounds < (least := min(tables.modes["auto"].rounds_per_attack, most)):
        raise rb.Refusal("rounds", f"Auto fire needs {least} rounds at least, not {rounds}.")
    return rounds


def attacks_made(rules: rb.Ruleset, shot: rb.Shot) -> int:
    if shot.mode != "auto" and shot.spray is None:
        return 1
    return ceil(Fraction(rounds_fired(rules, shot), rules.tables(Tables).modes[shot.mode].rounds_per_attack))
