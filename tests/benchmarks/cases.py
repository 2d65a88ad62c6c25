"""Each benchmark: a question, rangeband's way to answer it, and a peer's."""

import json
from collections.abc import Callable
from typing import NamedTuple
from unittest import mock

import rangeband as rb
from benchmarks import peers
from helpers import run, shot
from rangeband_balance import sweep

VOLLEY = "extends = 'simple'\n[weapons.rifle]\nattacks = 12\ndamage = '8d10kh4'\n"
DISTANCES, SKILLS, AIMS = range(25, 1126, 25), range(5), range(4)


class Case(NamedTuple):
    """`load` makes fresh rules, outside the timing. `plain` makes an answer comparable, also outside it."""

    name: str
    load: Callable
    ours: Callable
    theirs: Callable
    plain: Callable = lambda answer: [peers.chances(getattr(each, "weights", each)) for each in answer]
    group: str = ""  # Cases in one group share a geometric mean.


def distributions(rules, inputs, measures):
    odds = rules.odds(inputs)
    return [odds.distribution(measure) for measure in measures.split()]


def exact(name, ruleset, inputs, measures, theirs, group=""):
    def load():
        return (
            rb.parse_ruleset(ruleset, {"simple": rb.load_ruleset("simple")})
            if "\n" in ruleset
            else rb.load_ruleset(ruleset)
        )

    typed = shot(inputs)
    return Case(name, load, lambda rules: distributions(rules, typed, measures), theirs, group=group)


def burst(shots):
    inputs = f"weapon=smg distance=20m skill=70 shots={shots}"
    return exact(f"Basis burst of {shots}", "basis", inputs, "hits damage", lambda peer: peers.basis_burst(peer, shots))


def burst_as_json(shots):
    """The whole command but for start-up and loading. The peer writes only two distributions."""

    def ours(rules):
        with mock.patch("rangeband.load_ruleset", return_value=rules):
            return run(f"odds weapon=smg distance=20m skill=70 shots={shots} --json").out

    def theirs(peer):
        hits, damage = ({k: str(v) for k, v in peers.chances(each).items()} for each in peers.basis_burst(peer, shots))
        return json.dumps({"measures": {"hits": hits, "damage": damage}})

    def plain(text):
        return [json.loads(text)["measures"][name] for name in ("hits", "damage")]

    return Case(f"Basis burst of {shots}, odds --json", lambda: rb.load_ruleset("basis"), ours, theirs, plain)


def link(weapons, dice, targets):
    return exact(
        f"Heavy Gear: {weapons} linked, {dice} dice, {targets} targets",
        "heavy-gear",
        f"weapon=mrp-18 distance=6in rof=3 linked={weapons} attack_dice={dice} targets={targets}",
        "hits damage",
        lambda peer: peers.heavy_gear_split(peer, weapons, dice, targets),
        "Heavy Gear links",
    )


def _sweep(rules):
    vary = {"distance": [f"{metres} m" for metres in DISTANCES], "skill": SKILLS, "aim": AIMS}
    return [(cell.means["hits"], cell.means["damage"]) for cell in sweep(rules, {"weapon": "rifle"}, vary).cells]


GAMES = [
    exact(
        "MechWarrior: the sniper",
        "mechwarrior",
        "weapon=rifle distance=1000m skill=3 aim=3 sight=sniperscope stationary=yes",
        "hits damage",
        peers.mechwarrior_shot,
    ),
    burst(30),
    burst(100),
    burst(300),
    burst_as_json(100),
    burst_as_json(300),
    exact(
        "Basis: 77 laser shots, with a sight",
        "basis",
        "weapon=laser distance=100m skill=43 shots=77 sight=telescopic",
        "hits damage",
        lambda peer: peers.basis_burst(peer, 77, 43, (3, 6), 0, 20, 10),
    ),
    exact(
        "FMA: 50 rounds of auto fire",
        "fma",
        "weapon=saw-belt distance=60m mode=auto",
        "hits suppressions wounds kills",
        lambda peer: peers.fma_auto(peer, 13),
    ),
    link(2, 2, 1),
    link(4, 4, 3),
    link(6, 6, 4),
    link(5, 8, 6),
    link(7, 7, 1),
    link(3, 9, 2),
    link(8, 8, 3),
    exact(
        "A data-only game: 12 attacks of 8d10kh4",
        VOLLEY,
        "weapon=rifle distance=10m",
        "damage",
        lambda peer: peers.volley_of_kept_dice(peer, 12),
    ),
    Case(
        "MechWarrior sweep of 900 cells",
        lambda: rb.load_ruleset("mechwarrior"),
        _sweep,
        lambda peer: peers.mechwarrior_sweep(peer, DISTANCES, SKILLS, AIMS),
        list,
    ),
]
