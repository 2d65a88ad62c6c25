"""Heavy Gear Blitz: the highest die of a pool against the defender's, and weapons that share the pool."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

import attrs

import rangeband as rb
from rangeband_heavygear import wording
from rangeband_heavygear.contest import Contest, Result, Warhead
from rangeband_heavygear.links import Pool, fires_indirectly, hands, link, whole
from rangeband_heavygear.tables import Tables


@rb.hookimpl
def declare() -> rb.Declaration:
    return rb.Declaration(
        tables=Tables,
        tools={"cards": "rangeband_heavygear.cards", "encounter": "rangeband_heavygear.encounter"},
        measures={
            "damage": rb.Measure("Damage"),
            "light": rb.Measure("Light"),
            "heavy": rb.Measure("Heavy"),
            "overkill": rb.Measure("Overkill"),
            "out_of_ammo": rb.Measure("Out of ammo", per_target=False),
            "scatter": rb.Measure("Scatter (in)", combine="min", per_target=False),
        },
        subjects={
            "attack": rb.Subject("Added to the attack"),
            "defence": rb.Subject("Added to the defence", low_is_better=True),
            "multiplier": rb.Subject("Damage multiplier"),
        },
        values={
            "ammo_threshold": rb.Input("whole", "The highest face that runs out of ammo, or 0.", default=0),
            "combined": rb.Input("whole", "How many weapons fire as this one attack.", default=1),
        },
        rolls={"roll": ["the attack", "the defence"]},
        concludes_from=["scatter"],
    )


@rb.hookimpl
def plan(rules: rb.Ruleset, shot: rb.Shot) -> rb.Action:
    firings, pool = link(rules, shot)
    values = [firing.values for firing in firings]
    attack, attacks = rb.SharedRoll("attack", pool), []
    for number in range(1, shot.targets + 1):
        defence = rb.SharedRoll("defence", Pool("the defence", shot.defence_dice, by="target"))
        target = f"target {number}" if shot.targets > 1 else None
        attacks += [rb.Attack(target, own, ((attack, index), (defence, 0))) for index, own in enumerate(values)]
    return wording.explained_link(shot, firings, attacks)


@rb.hookimpl
def range_bands(rules: rb.Ruleset, shot: rb.Shot) -> Sequence[rb.Band]:
    tables, bands = rules.tables(Tables), rules.range_table(shot)
    weapon, settings = tables.weapons[shot.weapon], tables.settings
    indirect = fires_indirectly(shot.weapon, weapon, shot.indirect)
    if not bands or not (weapon.minimum_range or (indirect and settings.minimum_range_for == "indirect")):
        return bands
    short = next((band for band in bands if band.name == "short"), bands[0])
    # Ruling: exactly half the short range is allowed.
    return [attrs.evolve(bands[0], minimum=short.limit * settings.minimum_range), *bands[1:]]


@rb.hookimpl
def set_up(shot: rb.Shot, totals: Mapping[str, int]) -> rb.Setup:
    contest = Contest(totals["attack"], totals["defence"], shot.indirect, scatters=shot.indirect)
    warhead = Warhead(max(0, totals["multiplier"]), shot.armour)
    return wording.explained(shot, contest, warhead)


@rb.hookimpl
def shared_roll(rules: rb.Ruleset, spec: Pool, dice: rb.Dice) -> rb.Shared | rb.Deal:
    tables = rules.tables(Tables)
    sides = tables.settings.sides
    if spec.how == "split":
        counts = {"out_of_ammo": attrgetter("out_of_ammo")}
        return rb.Deal(dice, spec.dice, sides, spec.label, hands(spec, tables), counts, wording.split_note)
    results = dice.pool(spec.dice, sides, lambda faces: whole(spec, faces, tables), spec.label, spec.by)
    out = spec.pods * sum([result.out_of_ammo for result in results])
    return rb.Shared(results, {"out_of_ammo": out}, wording.pool_note(results[:1], out))


@rb.hookimpl
def roll(rules: rb.Ruleset, to_hit: Contest, shared: Mapping[str, Result]) -> rb.Outcome:
    share = shared["attack"]
    attack, defence = share.total(to_hit.attack), shared["defence"].total(to_hit.defence)
    margin = attack - defence
    scatter = {}
    if to_hit.scatters:
        # Ruling: the highest die decides, whichever weapon took it. The action keeps the smallest scatter.
        failure = max(0, defence - share.total(to_hit.attack + share.below_highest))
        scatter["scatter"] = failure * rules.tables(Tables).settings.scatter_per_margin
    return rb.Outcome(margin > 0, scatter, wording.contest_note(attack, defence, share), detail=margin)


@rb.hookimpl
def damage(rules: rb.Ruleset, on_hit: Warhead, detail: int) -> rb.Effect:
    points, multiples = detail * on_hit.multiplier, rules.tables(Tables).damage
    for result in ("overkill", "heavy", "light"):
        if points >= on_hit.armour * getattr(multiples, result):
            return rb.Effect({"damage": points, result: 1}, f"{points} damage, {result}")
    return rb.Effect({"damage": points}, f"{points} damage, under the armour")


@rb.hookimpl
def conclude(rules: rb.Ruleset, totals: Mapping[str, int], dice: rb.Dice) -> rb.Effect | None:
    if not totals["scatter"]:
        return None
    direction = dice.total(rules.tables(Tables).settings.scatter_direction, "the scatter's direction")
    return rb.Effect(note=f"scatters {totals['scatter']} in, in direction {direction}")
