"""The same questions put to icepool and dyce as an expert would: equal shots grouped, and in lowest terms.

Each function returns a list of distributions. The rules are written out again here, from the games' pages.
"""

import warnings
from collections import Counter
from fractions import Fraction
from functools import cache, reduce
from operator import add

import dyce
import icepool


class Icepool:
    name = "icepool"

    @staticmethod
    def of(weights):
        return icepool.Die(weights).simplify()

    @staticmethod
    def mix(weights, function):
        return icepool.Die(weights).map(function, star=False).simplify()

    @staticmethod
    def pool(count, die):
        return dict(die.pool(count).expand().items())

    @staticmethod
    def highest(count, die, keep):
        return die.highest(count, keep)

    @staticmethod
    def explode(die, depth):
        return die.explode(depth=depth)

    @staticmethod
    def each(die, function):
        return die.map(function, star=False).simplify()

    @staticmethod
    def walk(step, start, die, times):
        return icepool.map(step, start, die, repeat=times, star=False)


class Dyce:
    name = "dyce"

    @staticmethod
    def of(weights):
        return dyce.H(weights).lowest_terms()

    @staticmethod
    def mix(weights, function):
        return dyce.expand(lambda each: function(each.outcome), dyce.H(weights), min_path_probability=Fraction(0))

    @staticmethod
    def pool(count, die):
        return Counter(dict((count @ dyce.P(die)).rolls_with_counts()))

    @staticmethod
    def highest(count, die, keep):
        return (count @ dyce.P(die)).at(slice(-keep, None))

    @staticmethod
    def explode(die, depth):
        with warnings.catch_warnings(action="ignore"):  # It says that it is experimental.
            return dyce.explode_n(die, n=depth)

    @staticmethod
    def each(die, function):
        return die.apply(function).lowest_terms()

    @staticmethod
    def walk(step, start, die, times):
        state = dyce.H([start])
        for _ in range(times):
            state = state.apply(step, die)
        return state


PEERS = (Icepool, Dyce)


def chances(die):
    total = sum(die.values()) if isinstance(die, dict) else sum(die[outcome] for outcome in die)
    return {outcome: Fraction(die[outcome], total) for outcome in die if die[outcome]}


def d(peer, sides):
    """A new die each time, since icepool keeps sums on its shared ones."""
    return peer.of(dict.fromkeys(range(1, sides + 1), 1))


def mechwarrior_shot(peer, target_number=9):
    to_hit, damage = 2 @ d(peer, 6), 3 @ d(peer, 6)
    hit = sum(weight for total, weight in to_hit.items() if total >= target_number)
    hits = {0: 36 - hit, 1: hit}
    return [peer.of(hits), peer.mix(hits, lambda hits: damage if hits else 0)]


def mechwarrior_sweep(peer, distances, skills, aims):
    """The mean hits and damage of a rifle in each cell, with equal target numbers worked out once."""
    bands = ((30, 0), (75, 2), (150, 4), (750, 8), (1125, 12))

    @cache
    def means(target_number):
        return tuple(
            sum(value * chance for value, chance in chances(die).items())
            for die in mechwarrior_shot(peer, target_number)
        )

    return [
        means(8 - skill - aim + next(modifier for limit, modifier in bands if distance <= limit))
        for distance in distances
        for skill in skills
        for aim in aims
    ]


def basis_burst(peer, shots, skill=70, dice=(2, 6), sustained=5, sight=0, every=1):
    """Hits and damage. The sight counts on each `every`th missile."""
    groups = Counter(skill - min(20, sustained * shot) + (sight if shot % every == 0 else 0) for shot in range(shots))
    damage = dice[0] @ d(peer, dice[1])
    found = []
    for on_hit in (1, damage):
        each = {
            chance: peer.mix({0: 100 - chance, 1: chance}, lambda hit, v=on_hit: v if hit else 0) for chance in groups
        }
        found.append(reduce(add, (count @ each[chance] for chance, count in groups.items())))
    return found


def fma_auto(peer, attacks):
    """A regular's belt-fed SAW against d12 and no armour: hits, suppressions, wounds, kills."""
    quality, firepower = d(peer, 8), d(peer, 12)

    def above(die, number):
        beats = sum(weight for face, weight in die.items() if face > number)
        return peer.of({0: len(die) - beats, 1: beats})

    beaten = dict(
        peer.mix(dict(d(peer, 12).items()), lambda face: above(quality, face) + above(firepower, face)).items()
    )
    harm = Counter(
        2 if impact > 2 * armour else int(impact > armour) for impact in range(1, 11) for armour in range(1, 5)
    )
    wound, kill = (peer.of({0: 40 - harm[result], 1: harm[result]}) for result in (1, 2))
    one = [
        peer.mix(beaten, lambda count: int(count >= 2)),
        peer.mix(beaten, lambda count: int(count >= 1)),
        peer.mix(beaten, lambda count: wound if count >= 2 else 0),
        peer.mix(beaten, lambda count: kill if count >= 2 else 0),
    ]
    return [attacks @ each for each in one]


def heavy_gear_split(peer, weapons, dice, targets):
    """Hits and damage of linked mrp-18s at short range and ROF 3, split."""
    multiplier = 18 if targets > 1 else 21
    defences = Counter()
    for faces, weight in peer.pool(2, d(peer, 6)).items():
        defences[0 if max(faces) == 1 else max(faces) + max(0, faces.count(6) - 1)] += weight
    totals = Counter()
    for faces, weight in peer.pool(dice, d(peer, 6)).items():
        dealt = (sorted(faces, reverse=True) + [min(faces) - 1] * weapons)[:weapons]
        totals[tuple(max(0, face - 1) for face in dealt)] += weight

    def against_all(worth):
        def given(attacks):
            one = Counter()
            for defence, weight in defences.items():
                one[sum(worth(total - defence) for total in attacks if total > defence)] += weight
            return targets @ peer.of(one)

        return peer.mix(totals, given)

    return [against_all(lambda margin: 1), against_all(lambda margin: margin * multiplier)]


def volley_of_kept_dice(peer, attacks):
    """A game written as data: 2d6 against 7, for the best 4 of 8d10."""
    damage = peer.highest(8, d(peer, 10), 4)
    return [attacks @ peer.mix({0: 5, 1: 7}, lambda hit: damage if hit else 0)]
