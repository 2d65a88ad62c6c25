"""Times each command as a whole process, at a usual size and at ten times that.

    python tests/benchmarks/commands.py [WORD ...]    only the commands whose names hold a WORD

Each time is also given as a multiple of a process that imports d20 and rolls, measured in the same run.
"""

import compileall
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import tomli_w

import rangeband as rb
from rangeband_encounters import Game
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
    game = Game.start(load_roster("roster.toml"))
    for _ in range(size):
        shooter, target = f"u{rng.randrange(10)}", f"u{rng.randrange(10, 20)}"
        game = game.attack({"shooter": shooter, "target": target, "distance": "20 m"})
    Path("game.toml").write_text(game.text, encoding="utf-8")
    return "attack --encounter game.toml shooter=u0 target=u10 distance=20m"


def third_party(size, rng):
    shutil.copy(SRD / "srd.toml", ".")
    shutil.copy(SRD / "__init__.py", "srd.py")
    save("loose.toml", {"extends": "srd.toml", "plugins": []})
    grid = f"--vary attack_bonus=0..9 --vary armour_class=10..19 --vary distance=1ft..{size}ft:1ft"
    return f"sweep -r loose.toml --plugin srd.py weapon=longbow {grid}"


def spreadsheet(size, rng):
    rows = [f"gun {n},{rng.randint(3, 9)},{rng.randint(10, 40)},{rng.randint(50, 300)},2d6,6" for n in range(size)]
    Path("guns.csv").write_text("\n".join(["name,close,medium,long,damage,ammo", *rows]), encoding="utf-8")
    save("sheet.toml", {"extends": "margin", "sheets": {"weapons": {"file": "guns.csv", "unit": "m"}}})
    return "attack -r sheet.toml weapon=gun-7 distance=9m"


def duel(size, rng):
    units = {name: {"weapon": "needler", "health": size, "skill": rng.randint(5, 8)} for name in ("one", "other")}
    save("duel.toml", {"ruleset": "opposed-pools", "units": units})
    return "fight duel.toml distance=15m"


def skirmish(size, rng):
    units = {f"u{n}": {"weapon": "thornbow", "side": "ab"[n % 2], "skill": rng.randint(2, 6)} for n in range(size)}
    save("skirmish.toml", {"ruleset": "advantage", "units": units})
    return "fight skirmish.toml distance=50ft --samples 1000 --seed 1"


def gallery_cards(size, rng):
    weapons = ["spitter", "thumper", "hailgun"]
    units = {f"u{n}": {"weapon": rng.choice(weapons), "skill": rng.randint(2, 5)} for n in range(size)}
    save("squads.toml", {"ruleset": "hit-wound-save", "units": units})
    return "cards squads.toml --force"


def last_actions(size, rng):
    encounter(size, rng)
    return "encounter log game.toml --last 3"


JOBS = [
    (
        "`odds`, {:,} models firing, with wasted damage",
        20,
        "odds -r hit-wound-save weapon=thumper distance=20in health=4 models=40 firing={}",
    ),
    ("`odds`, {:,} racks of 20", 12, "odds -r cluster-tables weapon=swarm-20 distance=9hex racks={}"),
    ("`odds`, {:,} exploding shots", 6, "odds -r wild-die weapon=pepperbox distance=9paces die=10 shots={}"),
    (
        "`odds`, opposed pools of {:,}",
        9,
        "odds -r opposed-pools weapon=needler distance=9m skill={0} dodge={0} armour={0}",
    ),
    ("`attack`, {:,} models firing", 20, "attack -r hit-wound-save weapon=hailgun distance=5in firing={}"),
    ("`attack`, with {:,} weapons in a spreadsheet", 200, spreadsheet),
    ("`odds --until` damage reaches {:,}", 30, "odds -r margin weapon=longarm distance=90m --until 'damage >= {}'"),
    ("`fight`, a duel with {:,} health a side", 6, duel),
    ("`fight`, 1,000 samples of {:,} units", 6, skirmish),
    (
        "`sweep`, a game of steps by bands and {:,} armours",
        8,
        "sweep -r opposed-pools weapon=needler --vary distance=bands --vary armour=1..{}",
    ),
    (
        "`sweep`, Basis by bands and {:,} skills",
        3,
        "sweep -r basis weapon=rifle --vary distance=bands --vary skill=1..{}",
    ),
    ("`cards`, {:,} units in a game of steps", 20, gallery_cards),
    ("`encounter log --last 3`, in a game of {:,} actions", 200, last_actions),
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
    """The best of three, in seconds of processor time, and its peak memory in MB. A slow command is run only once."""
    runs = []
    while len(runs) < 3 and not any(seconds > 2 for seconds, _ in runs):
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        if status:
            sys.exit(f"{command} failed")
        runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024))
    return min(runs)


if __name__ == "__main__":
    for source in ("core", "plugins", "rulesets"):
        compileall.compile_dir(Path(__file__).parents[2] / source, quiet=1)
    yardstick, _ = measure([sys.executable, "-c", "import d20; d20.roll('2d6')"])
    print(f"| Command | Time | In d20 processes of {yardstick:.2f} s | Memory |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, usual, job in JOBS:
            if sys.argv[1:] and not any(word.lower() in name.lower() for word in sys.argv[1:]):
                continue
            for size in (usual, 10 * usual):
                arguments = job.format(size) if isinstance(job, str) else job(size, Random(size))
                seconds, memory = measure([PROGRAM, *shlex.split(arguments)])
                print(
                    f"| {name.format(size)} | {seconds:.2f} s | {seconds / yardstick:.1f} | {memory} MB |", flush=True
                )
