"""Basis in an encounter: the jiffy clock, so that fire goes on from one command to the next as within one."""

from collections.abc import Generator
from fractions import Fraction
from math import ceil
from typing import Any

import attrs

import rangeband as rb
from rangeband_basis.encounter_marks import Marks, Series, Wind, last_fired, round_of, settled, wind_of
from rangeband_basis.series import check_targets, fired_at, relative_speed
from rangeband_basis.tables import Tables
from rangeband_encounters import Advanced, Fired, Marked, Order, Status, Tracking, UnitInPlay


@rb.hookimpl
def encounter_declare(rules: rb.Ruleset) -> Tracking:
    jiffies = rules.tables(Tables).settings.jiffies_a_round
    flight = ("fired_at", "lands_at")
    return Tracking(tick="jiffy", ticks_a_round=jiffies, aims_by_the_clock=True, flight=flight, marks=Marks)


@rb.hookimpl
def encounter_inputs(rules: rb.Ruleset, order: Order, time: int) -> dict[str, Any]:
    shooter, weapon = order.shooter, order.mounts[0].name
    if len(order.mounts) > 1:
        raise rb.Refusal("weapons", "Each weapon keeps its own time, so fire them one by one.", about="weapons")
    last, wind = last_fired(shooter, weapon), wind_of(shooter)
    if (wait := last.ready_at - time) > 0:
        ready = f"{shooter.name}'s {weapon} is not ready until jiffy {last.ready_at:,}"
        raise rb.Refusal("not-ready", f"{ready}: advance the clock by {wait:,}.")
    for name in ("jiffy", "fired"):
        if name in order.inputs:
            raise rb.InputError(f"{name}: in an encounter the clock gives this, so leave it out", about=name)
    # Format 1 kept a wind that was typed among the marks, and not as a standing input.
    kept = {"wind": wind.penalty} if "wind" in shooter.marks and "wind" not in shooter.overruled else {}
    order = attrs.evolve(order, defaults={**order.defaults, **kept})
    # Ruling: aiming begins once the weapon is ready, and breaks a series as any pause does.
    aim = order.read(rules, "aim")
    jiffy = time + max(0, aim - order.aim)
    fired = last.fired if jiffy == last.ready_at and not aim else 0
    if order.whole_tick and "shots" not in order.defaults:
        kept["shots"] = _within_a_jiffy(rules, order, fired)
    return kept | {
        "jiffy": jiffy,
        "fired": fired,
        "sight_used": round_of(rules, last.last_at) == round_of(rules, jiffy),
        "wind_shots": wind.shots if order.read(rules, "wind") == wind.penalty else 0,
    }


@rb.hookimpl(wrapper=True)
def encounter_recast(rules: rb.Ruleset, order: Order) -> Generator[None, rb.Action, rb.Action]:
    """Each target moves at its own speed, and counts with those already fired at in the same jiffy."""
    action = yield
    (mount,), own = order.mounts, order.read(rules, "shooter_velocity")
    weapon, last = rules.tables(Tables).weapons[mount.weapon], last_fired(order.shooter, mount.name)
    if together := _targets_at(action, last.last_at):
        check_targets(mount.weapon, weapon, len({*last.last_targets, *together}))
    # A missile arrives after the whole jiffies of its flight.
    flight = (order.read(rules, "distance") or 0) // weapon.speed if weapon.speed else 0

    def flying(attack: rb.Attack) -> rb.Attack:
        values = {**attack.values, "lands_at": attack.values["fired_at"] + flight}
        if "target_velocity" in values:
            values["relative_speed"] = relative_speed(own, values["target_velocity"])
        return attrs.evolve(attack, values=values)

    return attrs.evolve(action, attacks=list(map(flying, action.attacks)))


@rb.hookimpl
def encounter_after(rules: rb.Ruleset, unit: UnitInPlay, event: object, time: int, back: int | None) -> Marked | None:
    if isinstance(event, Fired):
        return _fired(rules, event.order, event.prepared)
    if back is not None:
        return Marked(settled(rules, unit, time, back))
    # Format 1 marked fire as `in_flight`, with its damage already taken.
    volleys = unit.marks.get("in_flight", ())
    landed = [f"{unit.name}'s fire reached {each['target']}." for each in volleys if each["last"] <= time]
    if isinstance(event, Advanced) and landed:
        return Marked({"in_flight": [each for each in volleys if each["last"] > time]}, landed)
    return None


@rb.hookimpl
def encounter_status(rules: rb.Ruleset, unit: UnitInPlay, time: int) -> Status:
    words, series = [], {mount.name: last_fired(unit, mount.name) for mount in unit.mounts}
    for weapon, last in series.items():
        if last.ready_at > time:
            words.append(f"{weapon} ready at jiffy {last.ready_at:,}")
        if round_of(rules, last.last_at) == round_of(rules, time):
            words.append(f"{weapon} has fired this round")
    if (wind := wind_of(unit)).penalty:
        words.append(f"shots into a wind of {wind.penalty}: {wind.shots:,}")
    volleys = unit.marks.get("in_flight", ())
    notes = [f"{unit.name}'s fire reaches {each['target']} at jiffy {each['last']:,}." for each in volleys]
    ready_at = min((last.ready_at for last in series.values()), default=0)
    return Status(words, notes, wait=max(0, ready_at - time))


def _fired(rules: rb.Ruleset, order: Order, prepared: rb.Prepared) -> Marked:
    shooter, mount, shot = order.shooter, order.mounts[0], prepared.shot
    weapon, last = rules.tables(Tables).weapons[mount.weapon], last_fired(shooter, mount.name)
    fired, last_at = shot.fired + shot.shots, prepared.attacks[-1].shot.fired_at
    ready_at = shot.jiffy + fired_at(weapon, fired) - fired_at(weapon, shot.fired)
    earlier = last.last_targets if last.last_at == last_at else []
    series = Series(ready_at, fired, last_at, sorted({*earlier, *_targets_at(prepared.action, last_at)}))
    marks = {
        "series": {**shooter.marks.get("series", {}), mount.name: attrs.asdict(series)},
        "eased": attrs.asdict(Wind(shot.wind, shot.wind_shots + shot.shots)) if shot.wind else None,
        "wind": None,
    }
    wind_stays = {"wind": shot.wind} if "wind" in order.inputs or "wind" in shooter.marks else {}
    return Marked(marks, [f"{shooter.name}'s {mount.name} is next ready at jiffy {ready_at:,}."], wind_stays)


def _within_a_jiffy(rules: rb.Ruleset, order: Order, fired: int) -> int:
    """The missiles that can leave together, as far as the rounds go."""
    (mount,) = order.mounts
    weapon = rules.tables(Tables).weapons[mount.weapon]
    by_the_next = ceil(Fraction((fired_at(weapon, fired) + 1) * weapon.rate.missiles, weapon.rate.jiffies))
    return max(1, min(by_the_next - fired, order.shooter.ammo.get(mount.name, by_the_next)))


def _targets_at(action: rb.Action, jiffy: int) -> set[str]:
    return {attack.target or "" for attack in action.attacks if attack.values["fired_at"] == jiffy}
