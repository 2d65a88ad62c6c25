"""The gallery's games at several sizes: as data, and as the Python plugins of gallery_plugins.py."""

from functools import partial

import rangeband as rb
from benchmarks import gallery_peers as peers
from benchmarks import gallery_plugins as plugins
from benchmarks.cases import Case, distributions
from helpers import shot


def both(name, ruleset, inputs, measures, plugin, theirs):
    """`plugin` is given the numbers that `inputs` come to."""
    return [
        Case(
            f"Data: {name}",
            partial(rb.load_ruleset, ruleset),
            partial(distributions, inputs=shot(inputs), measures=measures),
            theirs,
            group="Games as data",
        ),
        Case(
            f"Plugin: {name}",
            partial(plugins.load, plugin),
            partial(distributions, inputs={}, measures=measures),
            theirs,
            group="Games as Python plugins",
        ),
    ]


def wasted_damage(attacks, models):
    return both(
        f"{attacks} attacks with wasted damage on {models} models",
        "hit-wound-save",
        f"weapon=thumper distance=9in drilled=yes health=3 firing={attacks // 3} models={models}",
        "hits wounds unsaved slain",
        plugins.WastedDamage(attacks, models),
        partial(peers.wasted_damage, attacks=attacks, models=models),
    )


def racks(count):
    return both(
        f"{count} racks of 20",
        "cluster-tables",
        f"weapon=swarm-20 distance=4hex racks={count}",
        "hits damage engine cockpit",
        plugins.Racks(count),
        partial(peers.racks, count=count),
    )


def exploding_shots(shots):
    return both(
        f"{shots} exploding shots",
        "wild-die",
        f"weapon=coilgun distance=10paces shots={shots}",
        "hits raises wounds",
        plugins.ExplodingShots(shots),
        partial(peers.exploding_shots, shots=shots),
    )


def opposed_pools(pool, dodge, armour):
    return both(
        f"a pool of {pool} against {dodge} and {armour}",
        "opposed-pools",
        f"weapon=breacher distance=10m skill={pool + 1} dodge={dodge} armour={armour}",
        "damage",
        plugins.OpposedPools(pool, dodge, armour),
        partial(peers.opposed_pools, pool=pool, dodge=dodge, armour=armour),
    )


def criticals(shots):
    return both(
        f"{shots} d20 attacks with criticals",
        "advantage",
        f"weapon=bolt-thrower distance=30ft advantage=yes shots={shots}",
        "hits damage",
        plugins.Criticals(shots),
        partial(peers.criticals, shots=shots),
    )


def face_to_face(number, reflex):
    return both(
        f"six d20 against six, under {number} and {reflex}",
        "face-to-face",
        f"weapon=storm-gun distance=15in reply=6 skill={number} reflex={reflex}",
        "hits hits_back",
        plugins.FaceToFace(6, 6, number, reflex),
        partial(peers.face_to_face, burst=6, reply=6, number=number, reflex=reflex),
    )


GALLERY = [
    *wasted_damage(60, 20),
    *wasted_damage(78, 30),
    *wasted_damage(300, 100),
    *racks(12),
    *racks(17),
    *racks(60),
    *exploding_shots(6),
    *exploding_shots(60),
    *opposed_pools(15, 9, 12),
    *opposed_pools(80, 50, 60),
    *criticals(20),
    *criticals(100),
    *face_to_face(14, 12),
]
