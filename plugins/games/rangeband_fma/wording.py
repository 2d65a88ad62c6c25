"""An FMA attack in words and facts, with the ruleset's values that it rests on."""

import rangeband as rb
from rangeband_fma.action import Fire, Impact


def explained(shot: rb.Shot, fire: Fire, impact: Impact, steps_stop: bool) -> rb.Setup:
    facts = {
        "quality_die": fire.quality,
        "firepower_die": fire.firepower,
        "defence_die": fire.defence,
        "impact_die": impact.impact,
        "armour_die": impact.armour,
    }
    firepower = f"{fire.barrels}d{fire.firepower}" if fire.barrels > 1 else f"d{fire.firepower}"
    summary = f"Quality d{fire.quality} and firepower {firepower} against defence d{fire.defence}"
    summary += ", where the steps stop. " if steps_stop else ". "
    uses: list[rb.Keys] = [("armours", shot.armour), ("modes", shot.mode)]
    if fire.harmless:
        summary += f"{shot.load.capitalize()} cannot harm or suppress {shot.armour} armour."
        return rb.Setup(fire, None, facts, summary, uses)
    summary += f"On a hit, impact d{impact.impact} against armour d{impact.armour}."
    return rb.Setup(fire, impact, facts, summary, [("weapons", shot.weapon, "impact"), *uses])
