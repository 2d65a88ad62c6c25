"""Times each command as a whole process, at a usual size and at ten times that.

    python tests/benchmarks/commands.py

Each time is also given as a multiple of a process that imports d20 and rolls, measured in the same run.
"""

import compileall
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import tomli_w

import rangeband as rb
from rangeband_encounters import Encounter
from rangeband_rosters import load_roster

PROGRAM = Path(sys.executable).with_name("rangeband")
SRD = Path(__file__).resolve().parents[2] / "docs/examples/rangeband-srd/rangeband_srd"


def save(name, data):
    Path(name).write_text(tomli_w.dumps(data), encoding="utf-8")


def scene(size, rng):
    armours = ["none", "partial", "full", "power"]
    figures = [
        {"name": f"f{n}", "at": [rng.uniform(27, 50), rng.uniform(-9, 9)], "armour": rng.choice(armours)}
        for n in range(size)
    ]
    spray = {"band": 5, "toward": [50, 0], "width": 16}
    save("scene.toml", {"weapon": "auto-shotgun", "mode": "auto", "spray": spray, "figures": figures})
    return "odds -r fma scene.toml"


def weapons(size, rng):
    table = {f"gun-{n}": {"like": "rifle", "ranges": {"long": f"{rng.randint(20, 90)} hex"}} for n in range(size)}
    save("house.toml", {"extends": "mechwarrior", "weapons": table})
    return "check house.toml"


def cards(size, rng):
    rules = rb.load_ruleset("fma")
    choices = {name: rules.inputs[name].choices for name in ("quality", "armour", "posture")}
    units = {
        f"unit {n}": {"weapons": rng.sample(list(rules.weapons), 2), **{k: rng.choice(v) for k, v in choices.items()}}
        for n in range(size)
    }
    save("roster.toml", {"ruleset": "fma", "units": units})
    return "cards roster.toml --force"


def encounter(size, rng):
    save("roster.toml", {"ruleset": "mechwarrior", "units": {f"u{n}": {"weapon": "rifle"} for n in range(20)}})
    game = Encounter.new("game.toml", load_roster("roster.toml"), overwrite=True)
    for _ in range(size):
        game.attack({"shooter": f"u{rng.randrange(10)}", "target": f"u{rng.randrange(10, 20)}", "distance": "20 m"})
    return "attack --encounter game.toml shooter=u0 target=u10 distance=20m"


def third_party(size, rng):
    shutil.copy(SRD / "srd.toml", ".")
    shutil.copy(SRD / "__init__.py", "srd.py")
    save("loose.toml", {"extends": "srd.toml", "plugins": []})
    grid = f"--vary attack_bonus=0..9 --vary armour_class=10..19 --vary distance=1ft..{size}ft:1ft"
    return f"sweep -r loose.toml --plugin srd.py weapon=longbow {grid}"


JOBS = [
    ("`odds`, FMA scene of {:,} figures", 200, scene),
    (
        "`odds`, Heavy Gear, 6 linked on 6 dice, {:,} targets",
        4,
        "odds -r heavy-gear weapon=mrp-18 distance=6in rof=3 linked=6 attack_dice=6 targets={}",
    ),
    ("`odds`, Basis burst of {:,}", 100, "odds -r basis weapon=smg distance=20m skill=70 shots={}"),
    (
        "`odds`, {:,} arrows, with wind, defence and cover",
        100,
        "odds -r basis weapon=bow distance=70m skill=83 wind=-12 defence=37 cover=legs shots={}",
    ),
    ("`odds`, {:,} samples", 10_000, "odds -r fma weapon=saw distance=60m mode=auto --samples {}"),
    ("`check`, {:,} weapons", 1000, weapons),
    (
        "`sweep`, {:,} distances by 100 other cells",
        100,
        "sweep -r mechwarrior weapon=rifle --vary skill=0..24 --vary aim=0..3 --vary distance=1m..{}m:1m",
    ),
    ("The same in the SRD plugin, {:,} distances", 50, third_party),
    ("`cards`, {:,} FMA units with two weapons each", 100, cards),
    ("`attack`, in a game of {:,} actions", 200, encounter),
]


def measure(command):
    """The best of three, in seconds, and its peak memory in MB."""
    runs = []
    for _ in range(3):
        before = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        if status:
            sys.exit(f"{command} failed")
        runs.append((time.perf_counter() - before, usage.ru_maxrss // 1024))
    return min(runs)


if __name__ == "__main__":
    for source in ("core", "plugins", "rulesets"):
        compileall.compile_dir(Path(__file__).parents[2] / source, quiet=1)
    yardstick, _ = measure([sys.executable, "-c", "import d20; d20.roll('2d6')"])
    print(f"| Command | Time | In d20 processes of {yardstick:.2f} s | Memory |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, usual, job in JOBS:
            for size in (usual, 10 * usual):
                arguments = job.format(size) if isinstance(job, str) else job(size, Random(size))
                seconds, memory = measure([PROGRAM, *shlex.split(arguments)])
                print(
                    f"| {name.format(size)} | {seconds:.2f} s | {seconds / yardstick:.1f} | {memory} MB |", flush=True
                )
