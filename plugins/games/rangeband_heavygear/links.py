"""Linked weapons: which fire, at what ROF, and how they share the attack dice."""

from collections.abc import Sequence
from functools import cache
from math import floor
from typing import Literal, NamedTuple

import attrs

import rangeband as rb
from rangeband_heavygear.tables import LinkRules, Tables, Weapon

MOST_LINKED = 24


@attrs.frozen
class Firing:
    """One weapon as fired, or `count` of them combined. A `threshold` of 0 means no ammo check."""

    weapon: str
    rof: int
    threshold: int
    indirect: bool
    count: int = 1


@attrs.frozen
class Pool:
    """Dice that count `whole` for everyone, or are `split`. Each share has an ammo threshold, and `pods` weapons."""

    label: str
    dice: int
    how: Literal["whole", "split"] = "whole"
    thresholds: tuple[int, ...] = (0,)
    pods: int = 1


class Result(NamedTuple):
    """One weapon's, or one defender's, share of a pool. The `score` of a fumble is `None`."""

    score: int | None
    out_of_ammo: bool


@cache
def _result(score: int | None, face: int, threshold: int) -> Result:
    return Result(score, out_of_ammo=threshold > 0 and face <= threshold)


def link(rules: rb.Ruleset, shot: rb.Shot) -> tuple[list[Firing], Pool]:
    """The weapons as fired, and their attack dice."""
    settings = rules.tables(Tables).settings
    firings = [_alone(rules, shot, name) for name in _weapons(rules, shot)]
    kind = shot.link if len(firings) > 1 else None  # One weapon alone rolls as in the base game.
    if kind and kind not in settings.links:
        raise rb.Refusal("link", f"These rules have no {kind} link, only {' or '.join(settings.links)}.")
    if kind == "combined":
        firings = [_combined(firings, rules.tables(Tables).link_rules)]
    thresholds = tuple(firing.threshold for firing in firings)
    return firings, Pool(
        "the attack", shot.attack_dice, "split" if kind == "split" else "whole", thresholds, firings[0].count
    )


def share_out(pool: Pool, faces: Sequence[int], tables: Tables) -> tuple[Result, ...]:
    """Each weapon's result, from the faces, highest first."""
    settings, weapons = tables.settings, len(pool.thresholds)
    if pool.how == "whole":
        dealt = [faces[0]] * weapons
        scores = [faces[0] + settings.extra_six * max(0, faces.count(settings.sides) - 1)] * weapons
    else:
        # Ruling: extra sixes add nothing, and it is a fumble only if every die is a 1.
        scores = dealt = [*faces, *[faces[-1] - tables.link_rules.below_lowest_die] * weapons]
    return tuple(map(_result, [None] * weapons if faces[0] == 1 else scores, dealt, pool.thresholds))


def _weapons(rules: rb.Ruleset, shot: rb.Shot) -> Sequence[str]:
    if not shot.weapons:
        names = [rules.need(shot, "weapon")] * min(shot.linked, MOST_LINKED + 1)
    elif shot.weapon or shot.linked not in (1, len(shot.weapons)):
        raise rb.InputError("weapons: lists the whole link, so leave out weapon and linked")
    else:
        names = shot.weapons
    if len(names) > MOST_LINKED:
        raise rb.LimitError(f"{'weapons' if shot.weapons else 'linked'}: past the limit of {MOST_LINKED} in a link")
    return names


def _alone(rules: rb.Ruleset, shot: rb.Shot, name: str) -> Firing:
    weapon = rules.tables(Tables).weapons[name]
    rof = weapon.rof if shot.rof == "full" else shot.rof
    if rof > weapon.rof:
        raise rb.Refusal("rof", f"The {name} has ROF {weapon.rof}, so it cannot use {rof}.")
    return Firing(name, rof, threshold=rof, indirect=fires_indirectly(name, weapon, shot.indirect))


def fires_indirectly(name: str, weapon: Weapon, asked: bool | None) -> bool:
    if weapon.minimum_range and asked is False:
        raise rb.Refusal("indirect", f"The {name} has a minimum range, so it always fires indirectly.")
    if asked and not (weapon.indirect or weapon.minimum_range):
        raise rb.Refusal("indirect", f"The {name} cannot fire indirectly.")
    return bool(asked or weapon.minimum_range)


def _combined(firings: Sequence[Firing], numbers: LinkRules) -> Firing:
    first, further = firings[0], len(firings) - 1
    if len(set(firings)) > 1:
        raise rb.Refusal("link", "A combined link takes identical weapons only.")
    if not first.rof:
        return attrs.evolve(first, count=len(firings))
    # Rulings: each further weapon adds at least 1, and a six never runs out.
    rof = first.rof + further * max(numbers.least_rof, floor(first.rof * numbers.rof_share))
    threshold = min(rof + further * numbers.ammo_penalty, numbers.most_threshold)
    return Firing(first.weapon, rof, threshold, first.indirect, len(firings))
