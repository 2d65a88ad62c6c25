"""Times rangeband beside icepool, dyce and d20, checks that the answers are equal, and prints the ratios.

python tests/benchmarks/run.py [WORD ...]    only the benchmarks whose names hold a WORD
"""

import compileall
import contextlib
import gc
import json
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import geometric_mean

sys.path.insert(0, str(Path(__file__).parents[1]))

import d20

import rangeband as rb
from benchmarks import duel
from benchmarks.cases import GAMES
from benchmarks.gallery_cases import GALLERY
from benchmarks.peers import PEERS
from helpers import ROOT, shot

PROGRAM = Path(sys.executable).with_name("rangeband")
SNIPER = "weapon=rifle distance=1000m skill=3 aim=3 sight=sniperscope stationary=yes"
ROLLS = 20_000
SLOW = 0.015  # Seconds that a peer must take for its ratio to count in a group's mean.

ratios_by_group = {}


def forget():
    """Empty every cache in rangeband's modules but those of what is installed."""
    for name, module in list(sys.modules.items()):
        if name.startswith("rangeband") and name != "rangeband.discovery":
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.__module__ == name:
                    value.cache_clear()


def processor_time():
    """This process's and its children's. Other work on the machine disturbs it less than it does the clock."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best(work, prepare=lambda: None, seconds=0.7):
    """The shortest of several cold runs, and the answer. A run that alone takes seconds is not repeated."""
    times = []
    while True:
        forget()
        given = prepare()
        gc.collect()
        before = processor_time()
        answer = work(given)
        times.append(processor_time() - before)
        enough = len(times) >= 3 and sum(times) > seconds
        if enough or len(times) == 30 or times[-1] > 2:
            return min(times), answer


def report(name, ours, theirs, peer, unit="ms", scale=1e3):
    print(
        f"| {name} | {ours * scale:.4g} {unit} | {theirs * scale:.5g} {unit}, {peer} | {theirs / ours:.2f}x |",
        flush=True,
    )


@cache
def timed_peers(theirs):
    """A game as data and as a plugin share their peers' runs."""
    return {peer.name: best(theirs, lambda peer=peer: peer) for peer in PEERS}


def exact_odds(case, name):
    ours, answer = best(case.ours, case.load)
    peers = timed_peers(case.theirs)
    for peer, (_, theirs) in peers.items():
        if case.plain(theirs) != case.plain(answer):
            sys.exit(f"{name}: the answer differs from {peer}'s")
    seconds, fastest = min((seconds, peer) for peer, (seconds, _) in peers.items())
    report(name, ours, seconds, fastest)
    if case.group and seconds >= SLOW:
        ratios_by_group.setdefault(case.group, []).append(seconds / ours)


def prepared_attack(ruleset, inputs, name):
    """d20 is handed the very dice that rangeband rolled, and both sides read their totals."""
    rng, prepared = Random(1), rb.load_ruleset(ruleset).prepare(shot(inputs))
    dice = [roll.dice for _ in range(ROLLS) for roll in prepared.roll(rng).rolls]
    ours, _ = best(
        lambda fresh: [fresh.roll(rng).measures["hits"] for _ in range(ROLLS)],
        lambda: rb.load_ruleset(ruleset).prepare(shot(inputs)),
    )
    theirs, _ = best(lambda _: [d20.roll(each).total for each in dice])
    report(name, ours / ROLLS, theirs / ROLLS, "d20", "µs", 1e6)


def process(*command):
    """The best time of a whole process, and what it printed."""
    for folder in ("core", "plugins", "rulesets"):
        compileall.compile_dir(ROOT / folder, quiet=1)
    return best(lambda _: subprocess.run(command, check=True, capture_output=True).stdout, seconds=3)


def whole_attack(ruleset, inputs, name):
    ours, _ = process(PROGRAM, "attack", "-r", ruleset, *inputs.split())
    theirs, _ = process(sys.executable, "-c", "import d20; d20.roll('2d6')")
    report(name, ours, theirs, "d20")


def whole_duel(health, name):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        ours, printed = process(PROGRAM, *duel.command(health).split())
    theirs, wins = best(lambda _: duel.rifle_wins(health))
    if Fraction(json.loads(printed)["wins"]["rifle"]) != wins:
        sys.exit(f"{name}: the answer differs from icepool's")
    report(name, ours, theirs, "icepool")


BENCHMARKS = {
    **{case.name: partial(exact_odds, case) for case in (*GALLERY, *GAMES)},
    "A duel with 22 health a side, as a whole command": partial(whole_duel, 22),
    "Prepared attack: MechWarrior": partial(prepared_attack, "mechwarrior", SNIPER),
    "Prepared attack: FMA": partial(prepared_attack, "fma", "weapon=saw distance=60m mode=auto rounds=20"),
    "Prepared attack: Heavy Gear": partial(prepared_attack, "heavy-gear", "weapon=mrp-18 distance=6in linked=2 rof=3"),
    "Prepared attack: Basis": partial(prepared_attack, "basis", "weapon=bow distance=30m skill=60 defence=30"),
    "Prepared attack: a game of steps": partial(prepared_attack, "margin", "weapon=longarm distance=60m"),
    "A whole attack command": partial(whole_attack, "mechwarrior", SNIPER),
    "A whole attack command, in a game of steps": partial(
        whole_attack, "hit-wound-save", "weapon=thumper distance=9in"
    ),
}

if __name__ == "__main__":
    warnings.filterwarnings("ignore", "`expand` is experimental")
    print("| Work | rangeband | The faster peer | Ratio |\n|---|---|---|---|")
    for name, benchmark in BENCHMARKS.items():
        if not sys.argv[1:] or any(word.lower() in name.lower() for word in sys.argv[1:]):
            benchmark(name)
    print(f"\n| Where the peer takes {SLOW * 1000:.0f} ms or more | Rows | Geometric mean | Least |\n|---|---|---|---|")
    for group, ratios in ratios_by_group.items():
        print(f"| {group} | {len(ratios)} | {geometric_mean(ratios):.2f}x | {min(ratios):.2f}x |")
