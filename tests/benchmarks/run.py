"""Times rangeband beside icepool, dyce and d20, checks that the answers are equal, and prints the ratios.

python tests/benchmarks/run.py [WORD ...]    only the benchmarks whose names hold a WORD
"""

import compileall
import gc
import subprocess
import sys
import time
import warnings
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

import d20

import rangeband as rb
from benchmarks.cases import CASES
from benchmarks.peers import PEERS
from helpers import ROOT, shot
from rangeband.dice import notation

SNIPER = "weapon=rifle distance=1000m skill=3 aim=3 sight=sniperscope stationary=yes"
ROLLS = 20_000


def best(work, prepare=lambda: None, seconds=1.0):
    """The shortest of several cold runs, and the answer."""
    times, started = [], time.perf_counter()
    while len(times) < 3 or (len(times) < 30 and time.perf_counter() - started < seconds):
        notation._parse.cache_clear()
        given = prepare()
        gc.collect()
        before = time.perf_counter()
        answer = work(given)
        times.append(time.perf_counter() - before)
    return min(times), answer


def report(name, ours, theirs, peer, unit="ms", scale=1e3):
    print(
        f"| {name} | {ours * scale:.3g} {unit} | {theirs * scale:.4g} {unit}, {peer} | {theirs / ours:.2f}x |",
        flush=True,
    )


def exact_odds(case):
    ours, answer = best(case.ours, case.load)
    timed = {}
    for peer in PEERS:
        timed[peer.name], theirs = best(case.theirs, lambda peer=peer: peer)
        if case.plain(theirs) != case.plain(answer):
            sys.exit(f"{case.name}: the answer differs from {peer.name}'s")
    fastest = min(timed, key=timed.get)
    report(case.name, ours, timed[fastest], fastest)


def prepared_attack(name, ruleset, inputs):
    """d20 is handed the very dice that rangeband rolled, and both sides read their totals."""
    rng, prepared = Random(1), rb.load_ruleset(ruleset).prepare(shot(inputs))
    dice = [roll.dice for _ in range(ROLLS) for roll in prepared.roll(rng).rolls]
    ours, _ = best(
        lambda fresh: [fresh.roll(rng).measures["hits"] for _ in range(ROLLS)],
        lambda: rb.load_ruleset(ruleset).prepare(shot(inputs)),
    )
    theirs, _ = best(lambda _: [d20.roll(each).total for each in dice])
    report(name, ours / ROLLS, theirs / ROLLS, "d20", "µs", 1e6)


def whole_command(name):
    for folder in ("core", "plugins", "rulesets"):
        compileall.compile_dir(ROOT / folder, quiet=1)
    program = Path(sys.executable).with_name("rangeband")
    commands = (
        [program, "attack", "-r", "mechwarrior", *SNIPER.split()],
        [sys.executable, "-c", "import d20; d20.roll('2d6')"],
    )
    ours, theirs = (
        best(lambda _, c=c: subprocess.run(c, check=True, capture_output=True), seconds=3)[0] for c in commands
    )
    report(name, ours, theirs, "d20")


BENCHMARKS = {
    **{case.name: lambda _, case=case: exact_odds(case) for case in CASES},
    "Prepared attack: MechWarrior": lambda name: prepared_attack(name, "mechwarrior", SNIPER),
    "Prepared attack: FMA": lambda name: prepared_attack(name, "fma", "weapon=saw distance=60m mode=auto rounds=20"),
    "Prepared attack: Heavy Gear": lambda name: prepared_attack(
        name, "heavy-gear", "weapon=mrp-18 distance=6in linked=2 rof=3"
    ),
    "Prepared attack: Basis": lambda name: prepared_attack(
        name, "basis", "weapon=bow distance=30m skill=60 defence=30"
    ),
    "A whole attack command": whole_command,
}

if __name__ == "__main__":
    warnings.filterwarnings("ignore", "`expand` is experimental")
    print("| Work | rangeband | The faster peer | Ratio |\n|---|---|---|---|")
    for name, benchmark in BENCHMARKS.items():
        if not sys.argv[1:] or any(word.lower() in name.lower() for word in sys.argv[1:]):
            benchmark(name)
