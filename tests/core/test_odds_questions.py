"""The questions that keep a hook's loops cheap, and what the engine refuses of a hook."""

import random
import re
import subprocess
import sys
import threading
import types
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import icepool
import pytest
from icepool import d, d6

import rangeband as rb
from helpers import chances, every_roll, house, rules, shot

SHOT = shot("weapon=pistol distance=5m")


def plugin(attacks=1, concludes_from=(), **hooks):
    """Over `simple`: so many attacks, which always hit."""
    hooks = {
        "declare": lambda: rb.Declaration(measures={"slain": rb.Measure("Slain")}, concludes_from=concludes_from),
        "plan": lambda: rb.Action([rb.Attack()] * attacks),
        "roll": lambda: rb.Outcome(True),
        "damage": lambda: rb.Effect(),
        **hooks,
    }
    marked = {name: rb.hookimpl(function) for name, function in hooks.items()}
    return rb.load_ruleset("simple", [SimpleNamespace(__name__="mine", **marked)])


def dealing(question):
    return plugin(damage=lambda dice: rb.Effect({"damage": question(dice)})).prepare(SHOT)


def wound(taken, dice):
    """Models have 3 health, and what is left of a wound is lost."""
    return min(taken + dice.total("d3", "damage"), taken // 3 * 3 + 3)


def after_wounds(count):
    return icepool.Die([0]).map(lambda taken: (taken + d(3)).clip(None, taken // 3 * 3 + 3), repeat=count)


def test_a_repeat_costs_its_states_and_not_its_paths():
    runs = []

    def counted(taken, dice):
        runs.append(taken)
        return wound(taken, dice)

    assert dealing(lambda dice: dice.repeat(counted, 0, 40)).odds().distribution("damage") == chances(after_wounds(40))
    assert len(runs) <= 4 * 120  # Once to ask, and once for each face.


@pytest.mark.parametrize(
    "question",
    [
        lambda dice: dice.repeat(wound, 1, 3),
        lambda dice: dice.repeat((wound, lambda state, dice: rb.Repeat(wound, 0, state, then=state.__add__)), 0),
        lambda dice: dice.sum("d3", 3, "x", score=lambda face: face * face, reroll=lambda face: face == 1),
        lambda dice: max(dice.sum("d4-2", 3, "x", score=lambda total: (total, total < 0))),
        lambda dice: sum(dice.sum("d6", 0, "x", score=lambda face: (face, 1))),
        lambda dice: dice.by_face({"a": (2, "d3"), "b": (2, "d4")}, lambda best, face, a, b: best or face * (a - b), 0),
    ],
)
def test_each_question_equals_a_count_of_every_physical_roll(question):
    prepared = dealing(question)
    counted = {values[1]: chance for values, chance in every_roll(prepared).items()}
    assert prepared.odds().distribution("damage") == counted


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (lambda dice: dice.at_least("2d6", 7, "x"), 2 @ d6),
        (lambda dice: dice.pool(2, 6, max, "x"), 2 @ d6),
        (lambda dice: dice.sum("d6", 2, "x", score=lambda face: face > 3), 2 @ d6),
        (lambda dice: dice.by_face({"x": (2, "d6")}, lambda state, face, count: state, 0), 2 @ d6),
        (lambda dice: dice.repeat(lambda state, dice: dice.at_least("d6", 4, "x"), False, 2), 2 @ d6),
        (lambda dice: dice.total("d6", "another"), icepool.Die([0])),
    ],
)
def test_watching_gives_the_total_however_the_dice_were_read(question, expected):
    def watched(dice):
        with dice.watching(["x"]) as rolled:
            question(dice)
        return rolled.get("x", 0)

    assert dealing(watched).odds().distribution("damage") == chances(expected)


def test_equal_functions_that_hold_different_values_are_told_apart():
    def question(dice):
        needs = dice.total("d3", "first")
        return dice.read("d6", lambda face: face > needs, "second")

    assert dealing(question).odds().means["damage"] == Fraction(5 + 4 + 3, 18)


@pytest.mark.parametrize("concludes_from", [["hits"], lambda rules: {"slain": ["hits"]}])
@pytest.mark.parametrize(
    "conclude",
    [
        lambda totals, dice: slain(dice.repeat(wound, 0, totals["hits"])),
        lambda totals: rb.Effect(then=rb.Repeat(wound, 0, totals["hits"], then=slain)),
    ],
)
def test_a_conclusion_may_end_in_a_repeat(conclude, concludes_from):
    ruleset = plugin(12, concludes_from, roll=lambda dice: rb.Outcome(dice.at_least("d2", 2, "x")), conclude=conclude)
    expected = (12 @ (d(2) - 1)).map(after_wounds) // 3
    assert ruleset.odds(SHOT).distribution("slain") == chances(expected)
    assert ruleset.odds(SHOT).means["hits"] == 6
    assert ruleset.resolve(SHOT, dice=[2, 2, 2, *[1] * 9, 2, 2, 3]).measures["slain"] == 2


def slain(taken):
    return rb.Effect({"slain": taken // 3})


def test_a_step_must_use_its_own_dice():
    prepared = dealing(lambda outer: outer.repeat(lambda state, dice: outer.total("d6", "x"), 0, 2))
    with pytest.raises(rb.PluginError, match=r"'mine'.*the dice that it is given"):
        prepared.odds()


def test_too_many_paths_are_refused_early_with_the_hook_and_the_cure():
    runs = []

    def question(dice):
        runs.append(1)
        return sum(dice.total("d3", "x") for _ in range(20))

    with pytest.raises(rb.LimitError, match=r"'mine', hook damage.*dice\.sum.*dice\.repeat"):
        dealing(question).odds()
    assert len(runs) < 10_000


def test_the_samples_that_a_refusal_advises_are_allowed():
    prepared = rules("basis").prepare(shot("weapon=smg distance=20m skill=70 shots=10000"))
    with pytest.raises(rb.LimitError) as refused:
        prepared.odds().distribution("damage")
    advised = int(re.search(r"--samples (\d+)", str(refused.value))[1])
    assert prepared.odds(samples=advised).samples == advised


@pytest.mark.parametrize(
    "source",
    [
        "import random\ndef face(): return random.randint(1, 6)",
        "from random import Random\ndef face(): return Random().randint(1, 6)",
        "from secrets import randbelow\ndef face(): return randbelow(6)",
        "def face():\n    import random\n    return random.SystemRandom().randint(1, 6)",
    ],
)
@pytest.mark.parametrize("use", [rb.Ruleset.odds, rb.Ruleset.resolve])
def test_a_hook_that_rolls_its_own_dice_is_refused(source, use):
    Path("own.py").write_text(
        f"import rangeband as rb\n{source}\n@rb.hookimpl\ndef roll(): return rb.Outcome(face() > 3)"
    )
    with pytest.raises(rb.PluginError, match=r"own\.py.*Take `dice`"):
        use(rb.load_ruleset("simple", ["own.py"]), SHOT)


@pytest.mark.parametrize("command", ["odds", "attack"])
def test_dice_from_a_library_are_refused_beside_a_progress_bar_too(command):
    Path("library.py").write_text("import random\ndef face(): return random.randint(1, 6)")
    Path("own.py").write_text(
        "import library, rangeband as rb\n@rb.hookimpl\ndef roll(): return rb.Outcome(library.face() > 3)"
    )
    at_a_terminal = "import sys; from rangeband import cli; sys.stderr.isatty = lambda: True; cli.main()"
    arguments = f"{command} -r simple --plugin own.py weapon=rifle distance=1m".split()
    done = subprocess.run([sys.executable, "-c", at_a_terminal, *arguments], capture_output=True, text=True)
    assert (done.returncode, "random numbers of its own" in " ".join(done.stderr.split())) == (2, True)


def test_a_caller_may_roll_with_the_shared_generator():
    prepared = rb.load_ruleset("simple").prepare(SHOT)
    assert {prepared.roll(random).measures["hits"] for _ in range(200)} == {0, 1}


def test_an_event_reads_the_inputs_and_the_tables():
    ruleset = house("inputs.health.type = 'whole'\nlookups.spare = { short = 1, medium = 2, long = 3 }", "simple")
    inputs = SHOT | {"health": 4}
    odds = ruleset.odds(inputs, ["damage >= health + spare[band]"])
    assert odds.events["damage >= health + spare[band]"] == odds.probability("damage >= 5") > 0
    assert not odds.prepared.notes
    assert ruleset.odds(inputs | {"health": 1}).probability("damage >= health") == odds.probability("hits > 0")


def test_a_minimum_of_nothing_is_none_in_the_joint_odds():
    odds = rules("heavy-gear").odds(shot("weapon=mrp-18 distance=6in"))
    assert {scatter for _, scatter in odds.joint(["hits", "scatter"])} == {None}
    assert odds.distribution("scatter") == {0: 1}


@pytest.fixture
def lucky(monkeypatch):
    """Rules whose hook gets a die from a library, after an honest roll."""
    library = types.ModuleType("library")
    library.face = lambda: random.randint(1, 6)
    monkeypatch.setitem(sys.modules, "library", library)
    monkeypatch.setattr(threading, "enumerate", lambda: [threading.main_thread()])  # Other tests may leave some.
    Path("own.py").write_text(
        "import library, rangeband as rb\n@rb.hookimpl\n"
        "def roll(dice): return rb.Outcome(dice.total('d2', 'the shot') + library.face() > 4)"
    )
    return rb.load_ruleset("simple", ["own.py"])


def odds_in_a_batch(ruleset, inputs):
    with rb.batch():
        rules("simple").odds(inputs)
        ruleset.odds(inputs)
        rules("mechwarrior").odds(inputs)


@pytest.mark.parametrize("use", [rb.Ruleset.odds, rb.Ruleset.resolve, odds_in_a_batch])
def test_dice_from_a_library_are_refused_after_an_honest_roll_and_when_asked_again(use, lucky):
    for _ in range(2):
        with pytest.raises(rb.PluginError, match=r"own\.py.*random numbers of its own"):
            use(lucky, SHOT)


def test_a_batch_that_ends_in_another_error_keeps_no_luck(lucky):
    def ask():
        with rb.batch():
            lucky.odds(SHOT)
            lucky.odds({"weapon": "no such thing"})

    with pytest.raises(rb.InputError, match="no such thing"):
        ask()
    with pytest.raises(rb.PluginError, match="random numbers of its own"):
        lucky.odds(SHOT)
