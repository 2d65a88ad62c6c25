from pathlib import Path
from types import SimpleNamespace

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import rules

LOCALS = {"face": "whole", "a": "whole", "side": ("hit", "blank"), "pool": {"ones": "whole", "sixes": "whole"}}
VALUES = {"face": 4, "a": 2, "side": "hit", "pool.ones": 1, "pool.sixes": 3, "rolled.the attack": 11}


def names():
    return rules("simple").formulas.with_locals(LOCALS).with_function("rolled")


def shot(distance="100 m", skill=2):
    return rules("simple").prepare({"weapon": "rifle", "distance": distance, "skill": skill}).attacks[0].shot


def test_a_formula_says_what_it_reads():
    formula = names().parse("face + pool.ones * skill + rolled('the attack') + (band == 'medium')", "whole")
    assert (formula.names, formula.locals) == (("skill", "band"), ("face", "pool.ones", "rolled.the attack"))
    assert formula(shot(), VALUES) == formula.bind(shot())(VALUES) == 4 + 1 * 2 + 11 + 1


@pytest.mark.parametrize(
    ("text", "gives", "expected"),
    [
        ("side == 'Hit'", "flag", True),
        ("'head' if face > 3 else side", ("head", "hit", "blank"), "head"),
        ("weapon.damage if a > 2 else 'd4'", "dice", rb.Notation.parse("d4")),
        ("'1 m' if a > 2 else '3 m'", "distance", 3),
        ("face / 8", "number", 0.5),
    ],
)
def test_a_value_of_any_kind(text, gives, expected):
    formula = names().parse(text, "value")
    assert (formula.gives, formula(shot(), VALUES)) == (gives, expected)


def test_shots_that_agree_on_the_fixed_parts_bind_alike():
    formula = names().parse("face >= (5 if distance > '60 m' else 3)", "condition")
    near, far, farther = (formula.bind(shot(f"{metres} m")) for metres in (10, 70, 200))
    assert len({near, far, farther}) == 2
    assert (near(VALUES), far(VALUES)) == (True, False)


def test_a_fixed_part_that_fails_matters_only_when_it_is_read():
    bound = names().parse("6 // skill if face else 0", "whole").bind(shot(skill=0))
    assert bound({"face": 0}) == 0
    with pytest.raises(rb.InputError, match="divides by zero"):
        bound({"face": 1})


def test_splitting_keeps_what_is_known_apart_from_what_comes_later():
    parts, rest = names().parse("a + pool.ones + max(face, a) + 2 * pool.sixes", "whole").split(["face"])
    assert [part.text for part in parts] == ["a + pool.ones", "2 * pool.sixes"]
    assert rest.locals == ("a + pool.ones", "face", "a", "2 * pool.sixes")


def grown(inner):
    operators = st.sampled_from(["+", "-", "*", "//", "<", "==", "and", "or"])
    return (
        st.builds("({} {} {})".format, inner, operators, inner)
        | st.builds("max({}, {})".format, inner, inner)
        | st.builds("({} in [{}, 2])".format, inner, inner)
        | st.builds("({} if {} else {})".format, inner, inner, inner)
    )


def outcome(run, *arguments):
    try:
        return run(*arguments)
    except rb.InputError as error:
        return error


@given(st.recursive(st.sampled_from(["face", "a", "pool.ones", "skill", "cover", "3"]), grown, max_leaves=9))
def test_binding_and_splitting_change_no_value(text):
    formula = names().parse(text, "whole")
    parts, rest = formula.split(["face"])
    known = VALUES | {part.text: outcome(part.bind(shot()), VALUES) for part in parts}
    ways = [outcome(formula, shot(), VALUES), outcome(formula.bind(shot()), VALUES), outcome(rest.bind(shot()), known)]
    assert len({"fails" if isinstance(each, rb.InputError) else each for each in ways}) == 1


def test_templates_and_labels():
    template = names().template("{a + cover}x {weapon.damage}", ("title",))
    label = names().label("{face} at {distance}, {so to speak}", ("title",))
    assert template(shot(), VALUES) == template.bind(shot())(VALUES) == "2x 2d6"
    assert label(shot(), VALUES) == "4 at 100 m, {so to speak}"


def test_a_plugin_declares_from_the_data_and_its_mistakes_join_the_rulesets():
    @attrs.frozen
    class Tables:
        counts: dict[str, rb.FormulaText]

    def compiled(ruleset):
        counts = ruleset.tables(Tables).counts
        return {name: ruleset.formulas.compile(text, "whole", ("counts", name)) for name, text in counts.items()}

    def validate(ruleset):
        ruleset.built(compiled)
        return []

    @rb.hookimpl
    def declare(data):
        return rb.Declaration(Tables, {name: rb.Measure(name) for name in data["counts"]}, validate=validate)

    @rb.hookimpl
    def conclude(rules, shot):
        return rb.Effect({name: formula(shot) for name, formula in rules.built(compiled).items()})

    def load(counts):
        Path("house.toml").write_text(f"extends = 'simple'\n[counts]\n{counts}")
        return rb.load_ruleset("house.toml", [SimpleNamespace(declare=declare, conclude=conclude)])

    assert load("noise = 'skill * 3'").odds({"weapon": "rifle", "distance": "1 m", "skill": 2}).means["noise"] == 6
    with pytest.raises(rb.RulesetError) as error:
        load("noise = 'skil'\nsmoke = '1 / 2'")
    assert [(each.keys, each.line) for each in error.value.problems] == [
        (("counts", "noise"), 3),
        (("counts", "smoke"), 4),
    ]
