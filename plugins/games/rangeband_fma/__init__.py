"""FMA Skirmish: quality and firepower dice against one defence die, which range and cover step up."""

from collections.abc import Mapping, Sequence

import rangeband as rb
from rangeband_fma import ranges, wording
from rangeband_fma.action import Fire, Impact, attacks_made, rounds_fired
from rangeband_fma.scene import lay_out
from rangeband_fma.tables import Figure, Spray, Tables, validate

__all__ = ["Figure", "Spray", "Tables"]

_BARRELS = ("firepower", "barrel 2", "barrel 3", "barrel 4")  # The label of each one's die.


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
        rolls={"roll": ["quality", *_BARRELS, "defence"], "damage": ["impact", "armour"]},
        input_types={
            "figures": tuple[Figure, ...],
            "walls": tuple[tuple[rb.Point, ...], ...],
            "spray": Spray,
        },
        tools={"cards": "rangeband_fma.cards", "encounter": "rangeband_fma.encounter", "map": "rangeband_fma.map"},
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
    weapon, settings = tables.weapons[shot.weapon], tables.settings
    counts_as_band = 1 + sum(line.value for line in modifiers if line.applied and line.id in ("range", "mode"))
    if settings.past_last_band == "refuse" and counts_as_band > len(settings.dice):
        raise rb.Refusal(
            "past-last-band", f"With {shot.mode} fire this counts as band {counts_as_band}, past the last."
        )
    fire = Fire(
        quality=settings.die(settings.step(tables.qualities[shot.quality].die) + totals["quality"]),
        firepower=settings.die(settings.step(tables.modes[shot.mode].firepower) + totals["firepower"]),
        barrels=shot.barrels,
        defence=settings.die(totals["defence"]),
        harmless=weapon.shotgun and shot.armour in tables.loads[rules.need(shot, "load")].stopped_by,
    )
    armour_step = settings.step(tables.armours[rules.need(shot, "armour")].die) + totals["armour"]
    # Steps past the largest die move the impact die down instead.
    past_the_largest = max(0, armour_step - settings.last_step)
    impact = Impact(
        impact=settings.die(settings.step(weapon.impact) + totals["impact"] - past_the_largest),
        armour=settings.die(armour_step),
    )
    steps_stop = not 0 <= totals["defence"] <= settings.last_step
    return wording.explained(shot, fire, impact, steps_stop)


@rb.hookimpl
def roll(rules: rb.Ruleset, to_hit: Fire, dice: rb.Dice) -> rb.Outcome:
    settings = rules.tables(Tables).settings
    barrels = _BARRELS[: to_hit.barrels]
    rolls = {"quality": f"d{to_hit.quality}", **dict.fromkeys(barrels, f"d{to_hit.firepower}")}
    above = dice.judge({**rolls, "defence": _the_targets(to_hit.defence)}, _above_the_defence)
    hit = above >= settings.dice_to_hit
    suppressed = above >= settings.dice_to_suppress and not to_hit.harmless
    result = "hit" if hit else "suppressed" if suppressed else "miss"
    return rb.Outcome(hit, {"suppressions": int(suppressed)}, f"{above} above the defence: {result}")


def _the_targets(sides: int) -> rb.Notation:
    return rb.Notation.parse(f"d{sides}").by("target")


def _above_the_defence(*faces: int) -> int:
    return sum([face > faces[-1] for face in faces])


@rb.hookimpl
def damage(rules: rb.Ruleset, on_hit: Impact | None, dice: rb.Dice) -> rb.Effect:
    if on_hit is None:
        return rb.Effect(note="no effect on that armour")
    times, per = rules.tables(Tables).settings.kill_multiple.as_integer_ratio()

    def compare(impact: int, armour: int) -> str:
        return "kills" if impact * per > armour * times else "wounds" if impact > armour else ""

    result = dice.judge({"impact": f"d{on_hit.impact}", "armour": _the_targets(on_hit.armour)}, compare)
    return rb.Effect({result: 1}, result) if result else rb.Effect(note="the armour holds")
