"""FMA Skirmish: quality and firepower dice against one defence die, which range and cover step up."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import attrs

import rangeband as rb
from rangeband_fma import ranges
from rangeband_fma.action import attacks_made, lay_out, rounds_fired
from rangeband_fma.tables import Figure, Spray, Tables, validate

if TYPE_CHECKING:
    from rangeband_fma.scene import Layout as Layout

__all__ = ["Figure", "Spray", "Tables", "lay_out"]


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


@rb.hookimpl
def declare() -> rb.Declaration:
    return rb.Declaration(
        tables=Tables,
        validate=validate,
        measures={
            "suppressions": rb.Measure("Suppressions"),
            "wounds": rb.Measure("Wounds"),
            "kills": rb.Measure("Kills"),
            "ammo_used": rb.Measure("Ammo used", per_target=False),
        },
        subjects={
            "defence": rb.Subject("Steps of the defence die", low_is_better=True),
            "quality": rb.Subject("Steps of the quality die"),
            "firepower": rb.Subject("Steps of the firepower die"),
            "impact": rb.Subject("Steps of the impact die"),
            "armour": rb.Subject("Steps of the armour die", low_is_better=True),
        },
        input_types={
            "figures": tuple[Figure, ...],
            "walls": tuple[tuple[rb.Point, ...], ...],
            "spray": Spray,
        },
    )


@rb.hookimpl
def plan(rules: rb.Ruleset, shot: rb.Shot) -> rb.Action:
    spent = {"ammo_used": rounds_fired(rules, shot)}
    layout = lay_out(rules, shot)
    if layout is None:
        return rb.Action([rb.Attack(shot.target)] * attacks_made(rules, shot), spent)
    if shot.distance is not None:
        raise rb.Refusal("distance", "distance cannot apply: a scene measures each figure's own.")
    return rb.Action(layout.attacks, spent, layout.notes, uses=[("settings", "base_width")])


@rb.hookimpl
def range_bands(rules: rb.Ruleset, shot: rb.Shot) -> Sequence[rb.Band]:
    return ranges.bands(rules, shot)


@rb.hookimpl
def set_up(rules: rb.Ruleset, shot: rb.Shot, totals: Mapping[str, int], modifiers: Sequence[rb.Modifier]) -> rb.Setup:
    tables = rules.tables(Tables)
    weapon, ladder = tables.weapons[shot.weapon], [die.highest for die in tables.settings.dice]
    top = len(ladder) - 1

    def die(step: int) -> int:
        return ladder[min(max(step, 0), top)]

    def step(start: rb.Notation, subject: str) -> int:
        return ladder.index(start.highest) + totals[subject]

    resolved_as = 1 + sum(line.value for line in modifiers if line.applied and line.id in ("range", "mode"))
    if tables.settings.past_last_band == "refuse" and resolved_as > len(ladder):
        raise rb.Refusal("past-last-band", f"With {shot.mode} fire this counts as band {resolved_as}, past the last.")
    harmless = weapon.shotgun and shot.armour in tables.loads[shot.load].stopped_by
    fire = Fire(
        quality=die(step(tables.qualities[shot.quality].die, "quality")),
        firepower=die(step(tables.modes[shot.mode].firepower, "firepower")),
        barrels=shot.barrels,
        defence=die(totals["defence"]),
        harmless=harmless,
    )
    armour = step(tables.armours[shot.armour].die, "armour")
    # Steps past the largest die move the impact die down instead.
    impact = Impact(die(step(weapon.impact, "impact") - max(0, armour - top)), die(armour))
    facts = {
        "quality_die": fire.quality,
        "firepower_die": fire.firepower,
        "defence_die": fire.defence,
        "impact_die": impact.impact,
        "armour_die": impact.armour,
    }
    summary = (
        f"Quality d{fire.quality} and firepower {fire.barrels if fire.barrels > 1 else ''}d{fire.firepower} "
        f"against defence d{fire.defence}{'' if 0 <= totals['defence'] <= top else ', where the steps stop'}. "
    )
    if harmless:
        summary += f"{shot.load.capitalize()} cannot harm or suppress {shot.armour} armour."
    else:
        summary += f"On a hit, impact d{impact.impact} against armour d{impact.armour}."
    uses = [("weapons", shot.weapon, "impact"), ("armours", shot.armour), ("modes", shot.mode)]
    return rb.Setup(fire, None if harmless else impact, facts, summary, uses)


@rb.hookimpl
def roll(rules: rb.Ruleset, to_hit: Fire, dice: rb.Dice) -> rb.Outcome:
    settings = rules.tables(Tables).settings
    barrels = ["firepower", *(f"barrel {number}" for number in range(2, to_hit.barrels + 1))]
    rolls = {"quality": to_hit.quality, **dict.fromkeys(barrels, to_hit.firepower), "defence": to_hit.defence}
    above = dice.judge({label: f"d{sides}" for label, sides in rolls.items()}, _above_the_defence)
    hit = above >= settings.dice_to_hit
    suppressed = above >= settings.dice_to_suppress and not to_hit.harmless
    result = "hit" if hit else "suppressed" if suppressed else "miss"
    return rb.Outcome(hit, {"suppressions": int(suppressed)}, f"{above} above the defence: {result}")


def _above_the_defence(*faces: int) -> int:
    return sum([face > faces[-1] for face in faces])


@rb.hookimpl
def damage(rules: rb.Ruleset, on_hit: Impact | None, dice: rb.Dice) -> rb.Effect:
    if on_hit is None:
        return rb.Effect(note="no effect on that armour")
    times, per = rules.tables(Tables).settings.kill_multiple.as_integer_ratio()

    def compare(impact: int, armour: int) -> str:
        return "kills" if impact * per > armour * times else "wounds" if impact > armour else ""

    result = dice.judge({"impact": f"d{on_hit.impact}", "armour": f"d{on_hit.armour}"}, compare)
    return rb.Effect({result: 1}, result) if result else rb.Effect(note="the armour holds")
