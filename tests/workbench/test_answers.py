"""The server's answers, with no browser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import RULESETS, rules, shot
from rangeband_workbench.answers import ANSWERS

RIFLE = shot("weapon=rifle distance=100m")


@pytest.mark.parametrize("name", RULESETS)
def test_every_ruleset_starts_with_something_to_see(ask, name):
    form = ask("form", ruleset=name)
    first = {"ruleset": name, "inputs": form["first_shot"]}
    assert [field["name"] for field in form["fields"]] == list(rules(name).inputs)
    assert ask("odds", **first)["hit"]["value"] == float(rules(name).odds(first["inputs"]).probability("hits >= 1"))
    assert ask("cards", ruleset=name, text=form["roster"])["units"] == 2
    for field in filter(lambda field: field["varies"], form["fields"]):
        chart = ask("tinker", **first, house=form["template"], vary=field["name"])
        assert {column["change"] for column in chart["columns"]} <= {"no change", ""}, field["name"]


SLINGS = """
plugins = ["simple"]
units.m.size = 1
roll = { dice = "2d6", hits = "over", number = 7 }
bands.near = {}
weapons.sling = { ranges.near = "9 m", damage = "1d4" }
"""


def test_a_game_with_no_examples_starts_within_its_first_band(client_for):
    client = client_for(rb.parse_ruleset(SLINGS, {"simple": rules("simple")}, "slings"))
    assert client.post("/api/form", json={"ruleset": "slings"}).json["first_shot"] == shot(
        "weapon=sling 'distance=9 m'"
    )


def test_a_whole_game_can_be_tinkered_with(ask):
    found = ask("tinker", ruleset="fma", house=SLINGS, inputs=shot("weapon=sling distance=9m"))
    assert found["shot"]["after"]["value"] == 21 / 36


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
    found = ask("tinker", ruleset="mechwarrior", house=f"extends = 'mechwarrior'\n{text}", inputs=RIFLE)
    assert [mistake["line"] for mistake in found["mistakes"]] == [line]


def test_the_chart_breaks_where_either_ruleset_ends_a_band(ask):
    longer = "extends = 'simple'\nweapons.rifle.ranges.long = '350 m'"
    columns = ask("tinker", ruleset="simple", house=longer, inputs=RIFLE)["columns"]
    assert [column["tick"] for column in columns if column["tick"]] == ["50 m", "150 m", "300 m", "350 m"]
    assert (columns[-1]["before"]["text"], columns[-1]["after"]["text"]) == ("refused", "16.7%")


def test_the_chart_is_empty_up_to_a_minimum_range(ask):
    inputs = shot("weapon=light-mortar distance=9in")
    columns = ask("tinker", ruleset="heavy-gear", house="extends = 'heavy-gear'", inputs=inputs)["columns"]
    assert columns[4]["tick"] == "6 in"
    assert [column["after"]["value"] is None for column in columns[:6]] == [True] * 5 + [False]


def test_the_chart_asks_for_a_missing_weapon(ask):
    assert ask("tinker", ruleset="fma", house="extends = 'fma'", inputs={"distance": "9in"})["about"] == "weapon"


def test_a_long_burst_is_a_short_answer(client):
    inputs = shot("weapon=smg distance=50m skill=60 shots=500")
    answer = client.post("/api/odds", json={"ruleset": "basis", "inputs": inputs})
    assert len(answer.data) < 20_000
    assert answer.json["samples"] is None
    for measure in answer.json["measures"]:
        assert sum(bar["value"] for bar in measure["bars"]) == pytest.approx(1)


def test_any_typing_gets_an_answer(client):
    words = st.sampled_from(["", "saw", "9 in", "0", "-1", "auto", "yes", "[]", "{}", "1e9", "hits"]) | st.text(
        max_size=8
    )
    plain = st.none() | st.booleans() | st.integers() | st.floats() | words
    pieces = st.recursive(plain, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(words, inner, max_size=2))
    names = st.sampled_from(list(rules("fma").inputs))
    texts = st.dictionaries(st.sampled_from(["text", "event", "dice", "seed", "measure", "vary"]), words)

    @given(st.dictionaries(names, words, max_size=2), st.dictionaries(names, pieces, max_size=2), texts)
    def check(inputs, scene, more):
        question = {"ruleset": "fma", "house": "extends = 'fma'", "scene": scene, **more}
        question["inputs"] = shot("weapon=saw distance=9in") | inputs
        for name in ANSWERS:
            assert client.post(f"/api/{name}", json=question).status_code == 200, name

    check()
