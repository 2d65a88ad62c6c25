import inspect
import os
import subprocess
from fractions import Fraction
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import attrs
import pytest

import rangeband as rb
from helpers import PROGRAM, ROOT, every_roll, rules, run, shot
from rangeband import hookspecs

SHOT = shot("weapon=pistol distance=5m")
CALLS = count()
HOOKS = [name for name, value in vars(hookspecs).items() if inspect.isfunction(value)]


def with_hooks(base="simple", wrapper=False, **hooks):
    marked = {name: rb.hookimpl(function, wrapper=wrapper) for name, function in hooks.items()}
    return rb.load_ruleset(base, [SimpleNamespace(__name__="mine", **marked)])


@pytest.mark.parametrize("hook", HOOKS)
def test_every_hook_has_docs(hook):
    function, page = getattr(hookspecs, hook), (ROOT / "docs/hooks.md").read_text(encoding="utf-8")
    assert function.__doc__
    assert f"### `{hook}({', '.join(inspect.signature(function).parameters)})`" in page


def test_the_order_of_hooks():
    calls = []
    ruleset = with_hooks("heavy-gear", modifiers=lambda: [], classify_range=lambda bands: bands[0])
    ruleset.traced(calls.append).resolve(shot("weapon=light-mortar distance=12in"), dice="1,1,2,2,3")
    ruleset.traced(calls.append).resolve(shot("weapon=light-mortar distance=12in"), dice="6,6,2,2")
    order = [hook for hook in dict.fromkeys(call.hook for call in calls) if hook != "damage"]
    assert order == [hook for hook in HOOKS if hook not in ("volleys", "opening_roll", "damage")]
    assert [call.hook for call in calls[-2:]] == ["roll", "damage"]


def test_the_last_plugin_answers_first_and_modifiers_come_in_order():
    def plugin(name, points):
        hooks = {"damage": lambda: rb.Effect({"damage": points}), "modifiers": lambda: [rb.Modifier(name, name, -9)]}
        return SimpleNamespace(__name__=name, **{key: rb.hookimpl(hook) for key, hook in hooks.items()})

    odds = rb.load_ruleset("simple", [plugin("a", 1), plugin("b", 2)]).odds(SHOT)
    assert odds.distribution("damage") == {2: 1}
    assert [line.source for line in odds.prepared.attacks[0].modifiers][-2:] == ["plugin a", "plugin b"]


def test_a_ruleset_changes_a_plugins_modifier():
    Path("house.toml").write_text("extends = 'simple'\nmodifiers.mine.cap = 1")
    hooks = {
        "declare": lambda: rb.Declaration(modifiers=["mine"]),
        "modifiers": lambda: [rb.Modifier("mine", "Mine", 3)],
    }
    line = with_hooks("house.toml", **hooks).prepare(SHOT).attacks[0].modifiers[-1]
    assert (line.label, line.value, line.note) == ("Mine", 1, "capped from +3")


def test_a_wrapper_that_reads_the_shot_gets_exact_odds():
    def roll(shot, dice):
        outcome = yield
        saved = outcome.hit and shot.cover and dice.at_least("d4", 4, "the cover save")
        return attrs.evolve(outcome, hit=outcome.hit and not saved)

    ruleset = with_hooks(wrapper=True, roll=roll)
    means = [ruleset.odds(SHOT | more).means["hits"] for more in ({}, {"cover": True, "skill": 2})]
    assert means == [Fraction(7, 12), Fraction(7, 16)]


def test_a_last_step_that_adds_measures_matches_a_count_of_every_roll():
    def declare():
        measures = {"pinned": rb.Measure("Pinned"), "best": rb.Measure("Best", "max"), "debt": rb.Measure("Debt")}
        return rb.Declaration(measures=measures, concludes_from=["hits", "best"])

    def damage(dice):
        points = dice.total("d3", "damage")
        return rb.Effect({"best": points, "debt": 2 - points * points})

    def conclude(shot, totals, dice):
        pinned = totals["hits"] >= shot.skill and dice.at_most("d3", totals["best"], "nerve")
        return rb.Effect({"pinned": int(pinned), "hits": int(pinned)})

    hooks = {
        "plan": lambda: rb.Action([rb.Attack()] * 3),
        "roll": lambda dice: rb.Outcome(dice.at_least("d2", 2, "it")),
    }
    ruleset = with_hooks(declare=declare, damage=damage, conclude=conclude, **hooks)
    for skill in (1, 2):
        prepared = ruleset.prepare(SHOT | {"skill": skill})
        counted, odds = every_roll(prepared), prepared.odds()
        for values, chance in counted.items():
            assert odds.probability(" and ".join(map("{} == {}".format, odds.names, values))) == chance
        assert list(odds.means.values()) == [sum(v[i] * chance for v, chance in counted.items()) for i in range(6)]


def test_shared_rolls_with_dice_under_them_match_a_count_of_every_roll():
    def plan():
        wind, left, right = (rb.SharedRoll(name, name) for name in ("wind", "luck", "luck"))
        shares = [((wind, 0), (left, 0)), ((wind, 1),), ((wind, 0), (right, 0)), ((wind, 1), (left, 1)), ()]
        return rb.Action([rb.Attack(f"t{index % 2}", shares=each) for index, each in enumerate(shares)])

    def shared_roll(spec, dice):
        face = dice.total("d2", spec)
        return rb.Shared((face, 3 - face), {"ammo_used": face})

    def roll(shared, dice):
        return rb.Outcome(sum(shared.values()) == 3 or dice.at_least("d2", 2, "it"), detail=sum(shared.values()))

    ruleset = with_hooks(
        plan=plan, shared_roll=shared_roll, roll=roll, damage=lambda detail: rb.Effect({"damage": detail})
    )
    counted, odds = every_roll(ruleset.prepare(SHOT)), ruleset.odds(SHOT)
    for values, chance in counted.items():
        assert odds.probability(" and ".join(map("{} == {}".format, odds.names, values))) == chance
    assert list(odds.means.values()) == [sum(v[i] * chance for v, chance in counted.items()) for i in range(3)]
    assert sum(each.means["damage"] for each in odds.targets.values()) == odds.means["damage"]


def for_ever(dice):
    while True:
        dice.total("d6", "again")


def forgetful():
    yield


@pytest.mark.parametrize(
    ("hooks", "words"),
    [
        ({"roll": lambda: 1 // 0}, "'mine', hook roll: ZeroDivisionError"),
        ({"roll": lambda: True}, "'mine', hook roll: TypeError: expected Outcome, got true"),
        ({"roll": lambda dice: dice.total("2x6", "it")}, "'mine', hook roll: ValueError: expected dice"),
        ({"roll": lambda dice: dice.read("d6", lambda face: [face], "it")}, "'mine', hook roll: the function"),
        (
            {"roll": lambda dice: rb.Outcome(dice.at_least("d9", next(CALLS), "it"))},
            "'mine', hook roll: .* pure",
        ),
        ({"roll": for_ever}, "'mine', hook roll: .* limit of 200"),
        ({"roll": forgetful, "wrapper": True}, "'mine', hook roll: .* must return the result"),
        ({"damage": lambda: rb.Effect({"damge": 1})}, "'mine', hook damage: .* Did you mean 'damage'"),
        ({"damage": lambda: rb.Effect({"damage": 1.5})}, "'mine', hook damage: .* whole number"),
        ({"damage": lambda: rb.Effect(None)}, "'mine', hook damage: "),
        ({"modifiers": lambda: 0}, "'mine', hook modifiers: .* list of Modifier"),
        ({"modifiers": lambda shot: [shot.skil]}, "'mine', hook modifiers: .* Did you mean 'skill'"),
        ({"set_up": lambda: rb.Setup([])}, "'mine', hook set_up: .* unhashable"),
        ({"plan": lambda: rb.Action([rb.Attack(values={"x": 1})])}, "'mine', hook plan: unknown value 'x'"),
        ({"conclude": lambda totals: totals["hits"]}, "'mine', hook conclude: .* concludes_from"),
        ({"rol": lambda: None}, "'mine': unknown hook 'rol'. Did you mean 'roll'"),
        ({"roll": lambda die: None}, "'mine', hook roll: unknown argument 'die'. Did you mean 'dice'"),
        ({"roll": lambda: rb.Outcome(-1)}, "'mine', hook roll: .* True or False"),
        ({"roll": forgetful}, "'mine', hook roll: .* needs @hookimpl"),
        ({"conclude": lambda totals: totals.get("hits", 0)}, "'mine', hook conclude: .* concludes_from"),
    ],
)
@pytest.mark.parametrize(
    "use", [lambda r: r.odds(SHOT).means, lambda r: r.resolve(SHOT | {"skill": 9})], ids=["odds", "roll"]
)
def test_a_faulty_plugin_is_named_with_its_hook(hooks, words, use):
    with pytest.raises(rb.PluginError, match=words):
        use(with_hooks(**hooks))


@pytest.mark.parametrize(
    ("code", "words"),
    [("def roll(): ...", "lacks @rangeband.hookimpl"), ("x = 1", "has no hooks"), ("def (", "SyntaxError")],
)
def test_a_faulty_loose_file(code, words):
    Path("mine.py").write_text(code)
    ran = run("odds -r simple --plugin mine.py weapon=rifle distance=1m")
    assert ran.status == 2
    assert "mine.py" in ran.said
    assert words in ran.said


def test_a_plan_that_fails_for_want_of_a_weapon_asks_for_one():
    with pytest.raises(rb.InputError, match="weapon: is missing"):
        with_hooks(plan=lambda rules, shot: rules.weapons[shot.weapon]).odds({"distance": "1 m"})


def test_installed_is_not_active():
    assert "fma" in rb.installed("rangeband.plugins")
    assert list(rules("mechwarrior").plugins) == ["mechwarrior", "conditions"]  # It has a [conditions] table.


def test_a_broken_entry_point_stops_only_what_needs_it():
    Path("bad-1.0.dist-info").mkdir()
    Path("bad-1.0.dist-info/METADATA").write_text("Name: bad\nVersion: 1.0\n")
    groups = {"plugins": "bad", "rulesets": "bad", "commands": "bad", "options": "odds.bad"}
    Path("bad-1.0.dist-info/entry_points.txt").write_text(
        "".join(f"[rangeband.{g}]\n{n} = gone\n" for g, n in groups.items())
    )
    Path("house.toml").write_text("extends = 'simple'\nplugins = ['simple', 'bad']")

    def status(command):
        environment = os.environ | {"PYTHONPATH": ".", "RANGEBAND_TRACEBACK": ""}
        done = subprocess.run([*PROGRAM, *command.split()], env=environment, capture_output=True, text=True)
        return done.returncode, "from bad 1.0" in " ".join((done.stdout + done.stderr).split())

    assert [status(each) for each in ("odds -r simple weapon=rifle distance=1m", "--help", "odds -h")] == [
        (0, False)
    ] * 3
    assert [status(each) for each in ("plugins", "rulesets")] == [(0, True)] * 2
    assert [status(each) for each in ("bad", "show bad", "show house.toml", "odds --bad")] == [(2, True)] * 4
