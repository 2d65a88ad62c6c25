"""Heavy Gear Blitz: the highest die of a pool against the defender's, and weapons that share the pool."""

from collections.abc import Mapping, Sequence

import attrs

import rangeband as rb
from rangeband_heavygear.links import Firing, Pool, Result, fires_indirectly, link, share_out
from rangeband_heavygear.tables import Tables


@attrs.frozen
class Contest:
    """What is added to each side's roll. `scatters` is whether its margin of failure counts."""

    attack: int
    defence: int
    indirect: bool
    scatters: bool


@attrs.frozen
class Warhead:
    multiplier: int
    armour: int


@rb.hookimpl
def declare() -> rb.Declaration:
    return rb.Declaration(
        tables=Tables,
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
            "scatters": rb.Input("flag", "This attack's margin counts for scatter.", default=False),
        },
        concludes_from=["scatter"],
    )


@rb.hookimpl
def plan(rules: rb.Ruleset, shot: rb.Shot) -> rb.Action:
    firings, pool = link(rules, shot)
    uses: list[rb.Keys] = [("weapons", firing.weapon, "rof") for firing in firings if firing.rof]
    if shot.targets > 1:
        _check_spray(rules, shot, firings)
        uses.append(("settings", "spread_per_rof"))
    indirect = [index for index, firing in enumerate(firings) if firing.indirect]
    if indirect:
        uses += [("settings", "scatter_per_margin"), ("settings", "scatter_direction")]
    scatters = indirect[:1] if pool.how == "split" else indirect  # A split link scatters by its highest die.
    values = [
        {
            "weapon": firing.weapon,
            "rof": firing.rof,
            "indirect": firing.indirect,
            "ammo_threshold": firing.threshold,
            "combined": firing.count,
            "scatters": index in scatters,
        }
        for index, firing in enumerate(firings)
    ]
    attack, attacks = rb.SharedRoll("attack", pool), []
    for number in range(1, shot.targets + 1):
        defence = rb.SharedRoll("defence", Pool("the defence", shot.defence_dice))
        target = f"target {number}" if shot.targets > 1 else None
        attacks += [rb.Attack(target, own, ((attack, index), (defence, 0))) for index, own in enumerate(values)]
    how = f"{sum(firing.count for firing in firings)} weapons, in a {shot.link} link, on {pool.dice} attack dice."
    return rb.Action(attacks, notes=[how] if len(firings) > 1 or firings[0].count > 1 else [], uses=uses)


def _check_spray(rules: rb.Ruleset, shot: rb.Shot, firings: Sequence[Firing]) -> None:
    rof, text = min(firing.rof for firing in firings), rules.units.text
    if rof < 1:
        raise rb.Refusal("spray", "Several targets need a ROF of 1 or more.")
    if shot.spread > (reach := rules.tables(Tables).settings.spread_per_rof * (rof - 1)):
        raise rb.Refusal("spread", f"ROF {rof} covers a spread of {text(reach)}, not {text(shot.spread)}.")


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
    multiplier = max(0, totals["multiplier"])
    facts = {
        "modifier": totals["attack"],
        "rof": shot.rof,
        "multiplier": multiplier,
        "ammo_threshold": shot.ammo_threshold,
    }
    summary = (
        f"{'Indirect attack' if shot.indirect else 'Attack'} {totals['attack']:+} against defence "
        f"{totals['defence']:+}. Damage is the margin x {multiplier}, against armour {shot.armour}."
    )
    if shot.ammo_threshold:
        summary += f" ROF {shot.rof}: out of ammo on {shot.ammo_threshold} or less."
    contest = Contest(totals["attack"], totals["defence"], shot.indirect, shot.scatters)
    return rb.Setup(contest, Warhead(multiplier, shot.armour), facts, summary)


@rb.hookimpl
def shared_roll(rules: rb.Ruleset, spec: Pool, dice: rb.Dice) -> rb.Shared:
    tables = rules.tables(Tables)
    results = dice.pool(spec.dice, tables.settings.sides, lambda faces: share_out(spec, faces, tables), spec.label)
    scores, empty = zip(*results, strict=True)
    out = spec.pods * sum(empty)
    note = "a fumble" if scores[0] is None else ", ".join(map(str, scores if spec.how == "split" else scores[:1]))
    return rb.Shared(results, {"out_of_ammo": out}, f"{note}; {out} out of ammo" if out else note)


@rb.hookimpl
def roll(rules: rb.Ruleset, to_hit: Contest, shared: Mapping[str, Result]) -> rb.Outcome:
    attack, defence = _total(shared["attack"], to_hit.attack), _total(shared["defence"], to_hit.defence)
    margin = attack - defence
    scatter = {}
    if to_hit.scatters or (to_hit.indirect and margin > 0):
        # The action takes the smallest, so one hit means no scatter.
        scatter["scatter"] = max(0, -margin) * rules.tables(Tables).settings.scatter_per_margin
    note = f"{attack} against {defence}: {f'hit by {margin}' if margin > 0 else 'miss'}"
    return rb.Outcome(margin > 0, scatter, note + "; out of ammo" * shared["attack"].out_of_ammo, detail=margin)


def _total(result: Result, modifiers: int) -> int:
    return 0 if result.score is None else max(0, result.score + modifiers)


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
