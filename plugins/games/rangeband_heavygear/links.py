"""Linked weapons: which fire, at what ROF, and how they share the attack dice."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import repeat
from math import floor
from typing import Literal

import attrs

import rangeband as rb
from rangeband_heavygear.contest import Result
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

    @property
    def values(self) -> dict[str, object]:
        """What it gives its attack."""
        fired = {"weapon": self.weapon, "rof": self.rof, "indirect": self.indirect}
        return {**fired, "ammo_threshold": self.threshold, "combined": self.count}


@attrs.frozen(cache_hash=True)
class Pool:
    """Dice that count `whole` for everyone, or are `split`. Each share has an ammo threshold, and `pods` weapons."""

    label: str
    dice: int
    how: Literal["whole", "split"] = "whole"
    thresholds: tuple[int, ...] = (0,)
    pods: int = 1
    indirect: tuple[bool, ...] = (False,)
    by: Literal["shooter", "target"] = "shooter"


def link(rules: rb.Ruleset, shot: rb.Shot, own: Sequence[rb.Shot] = ()) -> tuple[list[Firing], Pool]:
    """The weapons as fired, and their attack dice. `own` is each weapon's shot, where their inputs differ."""
    settings = rules.tables(Tables).settings
    firings = [
        _alone(rules, each, name) for name, each in zip(_weapons(rules, shot), own or repeat(shot), strict=False)
    ]
    kind = shot.link if len(firings) > 1 else None  # One weapon alone rolls as in the base game.
    if kind and kind not in settings.links:
        raise rb.Refusal("link", f"These rules have no {kind} link, only {' or '.join(settings.links)}.")
    if kind == "combined":
        firings = [_combined(firings, rules.tables(Tables).link_rules)]
    if shot.targets > 1:
        _check_spray(rules, shot, firings)
    thresholds = tuple(firing.threshold for firing in firings)
    indirect = tuple(firing.indirect for firing in firings)
    how: Literal["whole", "split"] = "split" if kind == "split" else "whole"
    return firings, Pool("the attack", shot.attack_dice, how, thresholds, firings[0].count, indirect)


def whole(pool: Pool, faces: Sequence[int], tables: Tables) -> tuple[Result, ...]:
    """Each weapon's result where the roll counts for them all. The faces come highest first."""
    highest, settings = faces[0], tables.settings
    extra_sixes = max(0, faces.count(settings.sides) - 1)
    return _for_each(highest, highest + settings.extra_six * extra_sixes, pool.thresholds)


@cache
def _for_each(highest: int, score: int, thresholds: tuple[int, ...]) -> tuple[Result, ...]:
    return tuple(Result(None if highest == 1 else score, highest <= threshold) for threshold in thresholds)


def hands(pool: Pool, tables: Tables) -> Sequence[tuple[Callable[[int, int], Result], tuple[int, int]]]:
    """In a split link, each weapon reads the highest die and its own, or else the lowest."""
    dealt = []
    for rank, (threshold, indirect) in enumerate(zip(pool.thresholds, pool.indirect, strict=True)):
        below = 0 if rank < pool.dice else tables.link_rules.below_lowest_die
        dealt.append((partial(_own_die, below, threshold, indirect), (0, min(rank, pool.dice - 1))))
    return dealt


@cache
def _own_die(below: int, threshold: int, indirect: bool, highest: int, die: int) -> Result:
    face = die - below  # Ruling: extra sixes add nothing.
    out_of_ammo = threshold > 0 and face <= threshold
    if highest == 1:  # Ruling: in a split link too, it is a fumble only if every die is a 1.
        return Result(None, out_of_ammo)
    return Result(face, out_of_ammo, below_highest=highest - face if indirect else 0)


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


def _check_spray(rules: rb.Ruleset, shot: rb.Shot, firings: Sequence[Firing]) -> None:
    rof, text = min(firing.rof for firing in firings), rules.units.text
    if rof < 1:
        raise rb.Refusal("spray", "Several targets need a ROF of 1 or more.")
    if shot.spread > (reach := rules.tables(Tables).settings.spread_per_rof * (rof - 1)):
        raise rb.Refusal("spread", f"ROF {rof} covers a spread of {text(reach)}, not {text(shot.spread)}.")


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
