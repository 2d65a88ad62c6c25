"""What many tests share."""

import contextlib
import io
import json
import shlex
import sys
import tomllib
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import tomli_w
from hypothesis import strategies as st

import rangeband as rb
from rangeband.cli import main

ROOT = Path(__file__).parents[1]
PROGRAM = [sys.executable, "-m", "rangeband"]
RULESETS = ["basis", "fma", "heavy-gear", "heavy-gear-basic", "mechwarrior", "mechwarrior-basic", "simple"]

rules = cache(rb.load_ruleset)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def said(self):
        """All that was printed, without its line breaks."""
        return " ".join((self.out + self.err).split())


def run(command, typed=""):
    """Run `rangeband COMMAND` in this process."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="", write_through=True) for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err), mock.patch("sys.stdin", io.StringIO(typed)):
        try:
            main(shlex.split(command))
        except SystemExit as stopped:
            status = stopped.code
    return Ran(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def shot(text):
    """Inputs from `key=value key=value`."""
    return dict(pair.split("=", 1) for pair in shlex.split(text))


def house(text, base="mechwarrior"):
    """A house rule over an installed ruleset."""
    return rb.parse_ruleset(f"extends = '{base}'\n{text}", {base: rules(base)})


def every_roll(prepared):
    """The chance of each set of measures, by handing the action every possible run of physical dice."""
    chances, runs = Counter(), [((), Fraction(1))]
    while runs:
        faces, chance = runs.pop()
        try:
            chances[tuple(prepared.resolve(dice=faces).measures.values())] += chance
        except rb.DiceWanted as wanted:
            each = chance / wanted.sides**wanted.count
            runs += [(faces + more, each) for more in product(range(1, wanted.sides + 1), repeat=wanted.count)]
    return chances


def chances(die):
    """An icepool die as exact chances."""
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


ODD_VALUES = [
    0,
    -1,
    7,
    10**9,
    10**30,
    0.5,
    float("inf"),
    True,
    "",
    "x",
    "3d6",
    "5 m",
    "rifle",
    [],
    [1],
    ["x"],
    {},
    {"x": 1},
]


@st.composite
def mutated(draw, toml):
    """TOML text with one value replaced, removed or renamed."""
    data = tomllib.loads(toml)

    def places(holder):
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            yield holder, key
            if isinstance(holder[key], dict | list):
                yield from places(holder[key])

    every = list(places(data))
    holder, key = every[draw(st.integers(0, len(every) - 1))]
    change = draw(st.sampled_from(["remove", "rename", *ODD_VALUES]))
    if change not in ("remove", "rename"):
        holder[key] = change
    elif (value := holder.pop(key)) is not None and change == "rename" and isinstance(holder, dict):
        holder[f"{key}x"] = value
    return tomli_w.dumps(data)


@st.composite
def turning_rules(draw):
    """A house rule for `simple` whose numbers turn at odd distances."""

    def length():
        return f"'{draw(st.integers(1, 1200)) / 4} m'"

    def condition():
        near = f"distance {draw(st.sampled_from(['<', '<=', '>', '>=', '==']))} {length()}"
        return draw(st.sampled_from([near, f"{near} or {length()} < distance <= {length()}", f"not {near}"]))

    def number():
        step = f"'{draw(st.integers(20, 150))} m'"
        forms = [
            f"distance // {step}",
            f"ceil(distance / {step}) % 2",
            f"min(2, abs(distance - {length()}) // {step})",
            f"{length()} // (distance + {step})",
            f"1 if {condition()} else -1",
        ]
        return draw(st.sampled_from(forms))

    lines = [
        f'modifiers.haze = {{ value = 1, when = "{condition()}" }}',
        f'modifiers.range.value = "{number()}"',
        f'modifiers.drop = {{ subject = "damage", value = "{number()}" }}',
        f'refusals.wall = {{ when = "{length()} < distance < {length()} and distance > \'9 m\'", reason = "A wall." }}',
    ]
    return "\n".join(draw(st.lists(st.sampled_from(lines), min_size=1, unique=True)))
