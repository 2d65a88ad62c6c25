"""A Heavy Gear attack in words and facts, with the ruleset's values that it rests on."""

from collections.abc import Sequence

import rangeband as rb
from rangeband_heavygear.contest import Contest, Result, Warhead
from rangeband_heavygear.links import Firing


def explained_link(shot: rb.Shot, firings: Sequence[Firing], attacks: Sequence[rb.Attack]) -> rb.Action:
    uses: list[rb.Keys] = [("weapons", firing.weapon, "rof") for firing in firings if firing.rof]
    if shot.targets > 1:
        uses.append(("settings", "spread_per_rof"))
    if any(firing.indirect for firing in firings):
        uses += [("settings", "scatter_per_margin"), ("settings", "scatter_direction")]
    notes = []
    if (weapons := sum(firing.count for firing in firings)) > 1:
        notes.append(f"{weapons} weapons, in a {shot.link} link, on {shot.attack_dice} attack dice.")
    return rb.Action(attacks, notes=notes, uses=uses)


def explained(shot: rb.Shot, contest: Contest, warhead: Warhead) -> rb.Setup:
    facts = {
        "modifier": contest.attack,
        "rof": shot.rof,
        "multiplier": warhead.multiplier,
        "ammo_threshold": shot.ammo_threshold,
    }
    summary = (
        f"{'Indirect attack' if contest.indirect else 'Attack'} {contest.attack:+} against defence "
        f"{contest.defence:+}. Damage is the margin x {warhead.multiplier}, against armour {warhead.armour}."
    )
    if shot.ammo_threshold:
        summary += f" ROF {shot.rof}: out of ammo on {shot.ammo_threshold} or less."
    return rb.Setup(contest, warhead, facts, summary)


def split_note(results: Sequence[Result]) -> str:
    return pool_note(results, sum([result.out_of_ammo for result in results]))


def pool_note(results: Sequence[Result], out_of_ammo: int) -> str:
    note = "a fumble" if results[0].score is None else ", ".join([str(result.score) for result in results])
    return f"{note}; {out_of_ammo} out of ammo" if out_of_ammo else note


def contest_note(attack: int, defence: int, share: Result) -> str:
    note = f"{attack} against {defence}: {f'hit by {attack - defence}' if attack > defence else 'miss'}"
    return f"{note}; out of ammo" if share.out_of_ammo else note
