"""A MechWarrior attack in words and facts, with the ruleset's values that it rests on."""

import rangeband as rb
from rangeband_mechwarrior.tables import Hit, Tables


def explained(tables: Tables, shot: rb.Shot, band: rb.Band, target_number: int, hit: Hit) -> rb.Setup:
    weapon, dice = tables.weapons[shot.weapon], tables.settings.to_hit
    summary = f"Needs {target_number} or more on {dice}"
    summary += ": a legal shot, but it cannot hit." if target_number > dice.highest else "."
    damage = ("damage_at", band.name) if band.name in weapon.damage_at else ("damage",)
    save = ("save_at", band.name) if band.name in weapon.save_at else ("save",)
    uses: list[rb.Keys] = [("weapons", shot.weapon, *damage), ("weapons", shot.weapon, *save)]
    if shot.burst > 1:
        uses.append(("settings", "damage_rolls_in_a_burst"))
    return rb.Setup(target_number, hit, {"target_number": target_number}, summary, uses)
