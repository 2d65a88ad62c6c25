"""A mistake in steps is named at its place, and a program past a limit is refused before it is run."""

import re
from contextlib import suppress

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import rangeband as rb
from helpers import mutated
from steps.games import game
from steps.programs import Writer

DECLARED = "inputs.skill.type = 'whole'\ndice.red = ['hit', 'blank']\n[steps.roll]\nhit = true\n"


@pytest.mark.parametrize(
    ("steps", "keys", "message"),
    [
        ("damage = 'die'\ndie.roll = 'd6'", "damage.value", "unknown name 'die'"),
        ("damage = 'stress'\nstress = 1", "damage.value", "unknown name 'stress'"),
        ("damge = 1", "damge", "nothing reads this step.*Did you mean 'damage'"),
        ("skill = { value = 1, label = 'Skill' }", "skill", "the name of an input"),
        ("face = { value = 1, label = 'Face' }", "face", "formulas use for something else"),
        ("damage = { roll = 'red', score = \"face == 'hti'\" }", "damage.score", "Did you mean 'hit'"),
        ("x = { roll = 'red', times = 2 }", "x", "say what each is worth"),
        ("damage = { roll = 'red' }", "damage", "gives a name, where the name holds a whole number"),
        ("damage = { roll = 'rad' }", "damage.roll", "Did you mean 'red'"),
        ("damage = { roll = 'skill' }", "damage.roll", r"goes in braces: \{skill\}"),
        ("damage = { roll = '3d6>4' }", "damage.roll", "3d6>=5"),
        ("damage = '7 / 2'", "damage.value", "may not be whole"),
        ("damage = { value = 1, roll = 'd6' }", "damage", "has both value and roll"),
        ("damage = { value = 1, times = 2 }", "damage.times", "does not go with value"),
        ("damage = { label = 'Damage' }", "damage", "needs one of value, roll"),
        ("damage = { value = 1, before = 'hti' }", "damage.before", "Did you mean 'hit'"),
        ("x = { sets = 'dmg', value = 1 }", "x.sets", "unknown earlier name or measure 'dmg'"),
        ("x = { repeat = 2 }", "x", "needs the steps to run"),
        ("x = { repeat = 2, steps.y.rol = 'd6' }", "x.steps.y.rol", "Did you mean 'roll'"),
        ("x = { repeat = 2, steps.y.roll = 'd6' }\ndamage = 'y'", "damage.value", "unknown name 'y'"),
        ("x = { pools.a = '2d6', steps.y.roll = 'd6' }", "x.steps.y", "can only be a formula"),
        ("x = { roll = 'd6', score.a = 'face' }\ndamage = { value = 1, when = 'x' }", "damage.when", "a whole table"),
        ("x = { roll = 'd6', score.a = 'face' }\ndamage = 'x.b'", "damage.value", "unknown key 'b'"),
        ("".join(f"a{n}.again = 'hit'\n" for n in range(5)), "a4", "limit of 4"),
        (
            "".join(f"x{'.steps.x' * n}.repeat = 2\n" for n in range(6)) + f"x{'.steps.x' * 5}.steps.damage = 1",
            "",
            "deep",
        ),
    ],
)
def test_a_mistake_is_named_at_its_place(steps, keys, message):
    with pytest.raises(rb.RulesetError) as raised:
        game(DECLARED + steps)
    (problem,) = raised.value.problems
    assert ".".join(problem.keys).startswith(f"steps.roll.{keys}")
    assert re.search(message, problem.message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("steps.roll.damage = 1", "needs a step named hit or hits"),
        ("steps.rol.hit = true", "Did you mean 'roll'"),
        ("steps.roll.hit = true\nsteps.damage.hit = false", "too late to set hit"),
        ("steps.roll.hit = true\ndice.red = ['hit', 2]", "all whole numbers or all names"),
        ("steps.roll.hit = \"rolled('x') > 1\"", "unknown earlier roll 'x'"),
        ("steps.roll.hit = \"rolled('x') > 1\"\nsteps.damage.x.roll = 'd6'", r"roll\.hit\.value: unknown earlier roll"),
        ("steps.roll.hit = true\n" + "".join(f"steps.damage.s{n}.roll = 'd6'\n" for n in range(500)), "limit of 500"),
    ],
)
def test_a_mistake_in_the_whole(text, message):
    with pytest.raises(rb.RulesetError, match=message):
        game(text)


def test_an_error_in_a_branch_that_is_never_taken_does_not_count():
    rules = game("""
        inputs.n = { type = "whole", optional = true }
        [steps.roll]
        a = { roll = "d2-1" }
        b = { roll = "d6" }
        c = { roll = "d2" }
        damage = "(6 // a if a else 0) + (n if given(n) and c > 1 else 0) + b - b"
        hit = true
    """)
    assert rules.odds({}).means["damage"] == 3


@pytest.mark.parametrize(
    ("step", "error", "message"),
    [
        ("damage = { roll = 'd6', score = '6 // (face - 3)' }", rb.RulesetError, r"damage\.score.*divides by zero"),
        ("damage = { roll = '{skill + 101}d6' }", rb.RulesetError, r"damage\.roll.*limit of 100 dice"),
        ("damage = { roll = 'd6', times = 10001 }", rb.LimitError, r"steps\.roll\.damage.*limit of 10,000"),
    ],
)
def test_what_shows_only_in_a_shot_names_its_step(step, error, message):
    with pytest.raises(error, match=message):
        _ = game(DECLARED + step).odds({}).measures


@pytest.mark.parametrize("how", [lambda rules: rules.resolve({}), lambda rules: rules.odds({}).measures])
def test_repeats_within_repeats_are_refused(how):
    inner = "x.steps.y.steps.z"
    loops = f"x.repeat = 999\nx.steps.y.repeat = 999\n{inner}.repeat = 999\n{inner}.steps.d.roll = 'd6'\n"
    with pytest.raises(rb.LimitError, match="limit of 500,000 steps"):
        how(game(f"{DECLARED}{loops}{inner}.steps.damage = 'min(9, damage + d)'"))


def test_too_many_states_name_the_step_and_what_to_do():
    rolls = "".join(f"{name}.roll = 'd999'\n" for name in "abc")
    with pytest.raises(rb.LimitError, match=r"100,000 states, in steps\.roll\.b.*Carry fewer values"):
        game(f"{DECLARED}{rolls}damage = '(a * c + b * c + a * b) % 7'").odds({}).distribution("damage")


def test_a_rolled_number_of_attacks_has_the_same_limit():
    with pytest.raises(rb.LimitError, match="limit of 10,000"):
        game("steps = { plan.attacks.roll = 'd2x10000+1', roll.hit = true }").resolve({})


@st.composite
def programs(draw):
    steps = Writer(draw(st.randoms(use_true_random=True))).game(over_python=False)
    declared = {
        "inputs": {"level": {"type": "whole"}},
        "dice": {"odd": [0, 5], "sky": ["sun", "moon"]},
        "measures": {"pain": {}, "worst": {"combine": "max"}, "least": {"combine": "min"}},
        "columns": {"weapons": {"power": {"type": "whole", "default": 2}}},
        "weapons": {"sling": {}, "mortar": {}},
    }
    return draw(mutated(tomli_w.dumps(declared | {"steps": steps})))


@settings(max_examples=150)
@given(programs(), st.sampled_from([{"weapon": "sling"}, {"weapons": "sling,mortar"}]))
def test_any_change_to_a_game_gives_an_answer_or_a_clear_error(text, inputs):
    with suppress(rb.RulesetError, rb.InputError, rb.LimitError, rb.Refusal):
        prepared = rb.parse_ruleset(text, {}).prepare(inputs)
        rolled = prepared.resolve(seed=1)
        assert "Result" in str(rolled)
        assert all(rolled.measures[name] in found for name, found in prepared.odds(work=3_000_000).measures.items())
