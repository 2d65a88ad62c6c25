"""Past each limit the refusal is clear, in a process whose memory and processor time are capped."""

import subprocess
from pathlib import Path

import pytest

from helpers import PROGRAM

resource = pytest.importorskip("resource")

BRANCHING = """
import rangeband as rb
@rb.hookimpl
def damage(dice):
    return rb.Effect({"damage": sum(dice.total("d20", "damage") for _ in range(30))})
"""
FOR_EVER = """
import rangeband as rb
@rb.hookimpl
def roll(dice):
    while dice.total("d6", "again") != 1:
        pass
    return rb.Outcome(True)
"""
BASIS = "odds -r basis weapon=bow distance=50m skill=70 defence=30 cover=legs"
SIMPLE = "odds -r a.toml weapon=rifle distance=1m"
BASE = "extends = 'simple'\n"
LIKES = "weapons.a.tags = [" + "'x'," * 2000 + "]\n" + "".join(f"weapons.w{n}.like = 'a'\n" for n in range(2000))
CASES = {
    "file size": (SIMPLE, {"a.toml": "#" * 2_000_001}, "2,000,000 bytes"),
    "dotted keys": (SIMPLE, {"a.toml": "a." * 900_000 + "a = 1"}, "nested deeper"),
    "nested lists": (SIMPLE, {"a.toml": "a = " + "[" * 100_000}, "nested deeper"),
    "long number": (SIMPLE, {"a.toml": "a = " + "9" * 100_000}, "too large"),
    "exponent": (SIMPLE, {"a.toml": BASE + "units.x.size = 1e999999999"}, "places"),
    "copies by like": (SIMPLE, {"a.toml": BASE + LIKES}, "500,000 values"),
    "extends": (SIMPLE, {f"{'a' * n}.toml": f"extends = '{'a' * (n + 1)}.toml'" for n in range(1, 30)}, "20 files"),
    "bands": (SIMPLE, {"a.toml": BASE + "".join(f"bands.b{n}.modifier = 1\n" for n in range(5000))}, "100 bands"),
    "mistakes": (
        SIMPLE,
        {"a.toml": BASE + "".join(f"weapons.w{n}.like = 'x{n}'\n" for n in range(19_000))},
        "2,000 mistakes",
    ),
    "modifiers": (
        SIMPLE,
        {"a.toml": BASE + "".join(f"modifiers.m{n}.value = 1\n" for n in range(1001))},
        "1,000 modifiers",
    ),
    "text": (SIMPLE, {"a.toml": BASE + f"modifiers.skill.label = '{'{skill}' * 1000}'"}, "5,000 characters"),
    "rules by attacks": (
        "attack -r a.toml weapon=smg distance=1m skill=1 shots=10000",
        {"a.toml": "extends = 'basis'\n" + "".join(f"modifiers.m{n}.value = 'missile'\n" for n in range(900))},
        "for these rules",
    ),
    "kept dice": (SIMPLE, {"a.toml": BASE + "weapons.rifle.damage = '100d1000!20kh50'"}, "--samples"),
    "shots": (f"{BASIS} shots=1000000", {}, "1 to 10000"),
    "long burst": (f"{BASIS} shots=10000", {}, "--samples"),
    "joint": (f"{BASIS} shots=100 --event hits+damage+dodged+blocked>99", {}, "--samples"),
    "samples": (f"{BASIS} shots=100 --samples 1000000", {}, "200,000 for this action"),
    "link": ("odds -r heavy-gear weapon=mrp-9 distance=6in linked=999999999", {}, "24 in a link"),
    "figures": (
        "odds -r fma a.toml",
        {"a.toml": "weapon = 'saw'\n" + "[[figures]]\nname = 1\nat = [1, 1]\n" * 2001},
        "2,000",
    ),
    "branching hook": ("odds -r simple weapon=rifle distance=1m --plugin p.py", {"p.py": BRANCHING}, "--samples"),
    "endless hook": ("odds -r simple weapon=rifle distance=1m --plugin p.py", {"p.py": FOR_EVER}, "200 times"),
}


@pytest.fixture(autouse=True)
def _one_thread(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # numpy reserves memory for each core, which the cap would count.


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit(case):
    command, files, words = CASES[case]
    for name, text in files.items():
        Path(name).write_text(text)
    done = subprocess.run([*PROGRAM, *command.split()], capture_output=True, text=True, preexec_fn=capped)
    assert done.returncode == 2
    assert words in " ".join(done.stderr.split())


def test_a_thousand_missiles_fit_in_a_gigabyte():
    done = subprocess.run([*PROGRAM, *f"{BASIS} shots=1000".split()], capture_output=True, text=True, preexec_fn=capped)
    # 55% on target and 70% undodged, or 45% off and 5% dodged into; then 70% clear of the cover.
    assert f"Hits: mean {1000 * (0.55 * 0.7 + 0.45 * 0.05) * 0.7:.2f}" in done.stdout
