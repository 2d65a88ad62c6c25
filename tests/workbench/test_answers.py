"""The answers, with no browser. The `ask` fixture fails if a plugin raises."""

import inspect
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import house, rules, shot, turning_rules
from rangeband_workbench.answers import QUESTIONS, play

RIFLE = shot("weapon=rifle distance=100m")
INSTALLED = rb.installed("rangeband.rulesets")


def blocks(reply, kind):
    return [block for section in reply["report"]["sections"] for block in section if block["kind"] == kind]


@pytest.mark.parametrize("name", INSTALLED)
def test_every_ruleset_starts_with_something_to_see(ask, name):
    form = ask("form", ruleset=name)
    first = {"ruleset": name, "inputs": form["first_shot"]}
    assert [field["name"] for field in form["fields"]] == list(rules(name).inputs)
    assert blocks(ask("shot", **first), "Sum")
    hit = rules(name).odds(first["inputs"]).probability("hits >= 1")
    assert blocks(ask("odds", **first), "Chance")[0]["value"] == float(hit)
    assert blocks(ask("roll", **first, seed="1"), "Rolls")
    assert ask("roll", **first)["wanted"]["faces"]
    assert ask("cards", ruleset=name, text=form["roster"])["html"].count("<article") == 2
    review = ask("house", ruleset=name, house=form["template"])
    assert (review["mistakes"], review["changes"]) == ([], [])
    one_of_each_type = {field["type"]: field for field in reversed(form["fields"]) if field["varies"]}
    for field in one_of_each_type.values():
        chart = ask("chart", **first, house=form["template"], vary=field["name"])
        assert {column["change"] for column in chart["columns"]} <= {"no change", ""}, chart


@pytest.mark.parametrize("name", INSTALLED)
def test_every_ready_made_rule_fits_every_ruleset_twice(ask, name):
    form = ask("form", ruleset=name)
    question = {"ruleset": name, "inputs": form["first_shot"], "house": form["template"]}
    for recipe in sorted(form["recipes"] * 2, key=form["recipes"].index):
        question["house"] = ask("recipe", **question, recipe=recipe)["text"]
        assert ask("house", ruleset=name, house=question["house"])["mistakes"] == [], recipe
    assert ask("examples", house=question["house"]) == {"count": 2, "failures": []}
    assert ask("chart", **question, measure="jams2")["shot"]["after"]["value"] > 0


@pytest.mark.parametrize("name", INSTALLED)
def test_a_click_on_any_value_changes_nothing_until_it_is_typed_over(ask, name):
    text = f"extends = '{name}'"
    for table in ask("house", ruleset=name, house=text)["stock"]["tables"]:
        for value in ask("house", ruleset=name, house=text, table=table)["stock"]["entries"][-1]["values"][-3:]:
            clicked = {key: value[key] for key in ("keys", "typed", "kind")}
            text = ask("set-value", ruleset=name, house=text, **clicked)["text"]
    review = ask("house", ruleset=name, house=text)
    assert review["mistakes"] == []
    assert [each for each in review["changes"] if not each["message"].endswith(".enabled to true.")] == []


def test_a_roll_under_game_has_its_critical_at_the_bottom(ask):
    under = "extends = 'simple'\nroll = { dice = 'd20', hits = 'under', number = 10 }"
    assert "== 1" in ask("recipe", ruleset="simple", house=under, inputs=RIFLE, recipe="A critical hit")["text"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("[weapons.rifle]\n\ndamage = 'lots'", 4),
        ("[weapons]\nrifle.damage = 'lots'", 3),
        ("[ weapons . 'Laser Rifle' ]\ndamge = '1d6'", 3),
        ("[weapons.rifle]\nranges = { short = '2' }", 3),
        ("\n[inputs.rain]\nhelp = 'It has no type.'", 3),
        ("[[examples]]\nname = 'a'\ninputs = {}\nexpect = {}\n[[examples]]\nname = []\ninputs = {}\nexpect = {}", 7),
        ("\ntitle = rain\n\n", 3),
        ("\ntitle = [\n\n", 3),
        ("[modifiers.x]\nlabel = 'x'\nvalue = '1 // skill'", 4),
    ],
)
def test_a_mistake_is_placed_on_its_line(ask, text, line):
    question = {"ruleset": "mechwarrior", "house": f"extends = 'mechwarrior'\n{text}"}
    found = ask("house", **question)["mistakes"] or ask("chart", **question, inputs=RIFLE)["mistakes"]
    assert [mistake["line"] for mistake in found] == [line]


def holds(label, metres):
    """Whether a column such as `over 30 to under 75 m` covers a distance."""
    start, *rest = map(Fraction, re.findall(r"[\d.]+", label))
    if label.startswith("at "):
        return metres == start
    begun = metres > start if label.startswith("over") else metres >= start
    return begun and (metres < rest[0] if "under" in label else metres <= rest[0])


def test_the_chart_agrees_with_the_odds_at_any_distance(ask):
    @given(turning_rules(), st.data())
    def check(text, data):
        question = {"ruleset": "simple", "house": f"extends = 'simple'\n{text}", "inputs": RIFLE, "vary": "distance"}
        columns = ask("chart", **question, measure="damage")["columns"]
        edges = [Fraction(number) for number in re.findall(r"([\d.]+) m", text) if Fraction(number) <= 300]
        anywhere = Fraction(data.draw(st.integers(0, 300 * 8)), 8)
        for metres in (anywhere, *edges):
            try:
                wanted = float(house(text, "simple").odds(RIFLE | {"distance": f"{metres} m"}).means["damage"])
            except rb.Refusal:
                wanted = None
            assert [each["after"]["value"] for each in columns if holds(each["label"], metres)] == [wanted]

    check()


def test_the_chart_is_empty_up_to_a_minimum_range(ask):
    inputs = shot("weapon=light-mortar distance=9in")
    chart = ask("chart", ruleset="heavy-gear", house="extends = 'heavy-gear'", inputs=inputs, vary="distance")
    refused = [column["label"] for column in chart["columns"] if column["after"]["value"] is None]
    assert refused == ["0 to under 6 in"]


def test_the_chart_asks_for_a_missing_weapon(ask):
    assert ask("chart", ruleset="fma", house="extends = 'fma'", inputs={"distance": "9in"})["about"] == "weapon"


def test_a_long_burst_is_a_short_answer(ask):
    reply = ask("odds", ruleset="basis", inputs=shot("weapon=smg distance=50m skill=60 shots=500"))
    assert len(str(reply)) < 20_000
    assert reply["samples"] is None
    assert [sum(bar["value"] for bar in chart["bars"]) for chart in blocks(reply, "Bars")][:2] == pytest.approx([1, 1])


def test_any_typing_gets_an_answer(ask):
    known = ["", "saw", "9 in", "0", "-1", "auto", "yes", "[]", "{}", "1e9", "hits", "weapons", "add", "A jam", "Joe"]
    words = st.sampled_from(known) | st.text(max_size=8)
    plain = st.none() | st.booleans() | st.integers() | st.floats() | words
    pieces = st.recursive(plain, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2))
    names = st.sampled_from(list(rules("fma").inputs))
    fields = {
        "ruleset": st.just("fma"),
        "house": st.just("extends = 'fma'"),
        "inputs": st.dictionaries(names, words, max_size=2).map(shot("weapon=saw distance=9in").__or__),
        "scene": st.dictionaries(names, pieces, max_size=2),
        "estimate": st.booleans(),
        "keys": st.lists(words, min_size=1, max_size=3),
        "text": words | st.just("[units.Joe]\nweapon = 'saw'"),
    }

    @given(st.data())
    def check(data):
        for name, function in QUESTIONS.items():
            if name not in play.QUESTIONS:
                keys = ["ruleset", "house", "inputs", "scene", *list(inspect.signature(function).parameters)[1:]]
                assert ask(name, **{key: data.draw(fields.get(key, words)) for key in keys})

    check()


def test_a_roster_that_names_no_rules_has_its_mistake_on_the_right_line(ask):
    [mistake] = ask("cards", ruleset="simple", text="[units.a]\nskill = 'x'\nweapon = 'rifle'")["mistakes"]
    assert mistake["line"] == 2


def test_half_of_an_emoji_is_no_crash(ask):
    game = ask("start-game", ruleset="simple", text="units.a.weapon = 'rifle'")["text"]
    key = ask("open-game", ruleset="simple", text=game)["key"]
    assert '"wet?"' in ask("act", ruleset="simple", key=key, command="naming", given={"ruleset": "wet\ud83c"})["ending"]


def test_the_answers_need_no_server_and_no_thread_clock():
    program = """
import sys, time
del time.thread_time
sys.modules["flask"] = sys.modules["waitress"] = None
from rangeband_workbench import load_shelf
from rangeband_workbench.answers import answer
print(answer(load_shelf(), "examples", {"house": load_shelf().find("simple").layers[-1].text}))
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout.strip() == "{'count': 1, 'failures': []}", ran.stderr
