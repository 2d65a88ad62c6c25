from fractions import Fraction
from math import cos, sin

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import rules

LINE = {"near": (20, 0.55), "mid": (26, -0.7), "far": (31, 0), "wide": (24, 3), "beyond": (40, 0)}
SPRAY = {"band": 3, "toward": [32, 0], "width": 2}


def scene(places, extras=None, **inputs):
    figures = [{"name": name, "at": at, **(extras or {}).get(name, {})} for name, at in places.items()]
    return rules("fma").prepare({"weapon": "assault-rifle", "figures": figures, **inputs})


def attacked(*args, **inputs):
    return [attack.target for attack in scene(*args, **inputs).attacks]


def test_a_burst_takes_the_nearest_and_says_why_not_the_rest():
    prepared = scene(LINE, mode="burst", spray=SPRAY)
    assert list(prepared.targets) == ["near", "mid"]
    assert prepared.notes == [
        "Not attacked (outside the cone): wide, beyond.",
        "Not attacked (no attack is left for them): far.",
    ]


def test_auto_goes_round():
    assert attacked(LINE, mode="auto", rounds=17, spray=SPRAY) == ["near", "mid", "far", "near", "mid"]


@pytest.mark.parametrize(
    ("screen", "expected"),
    [({}, ["screen"]), ({"posture": "prone"}, ["near", "mid"]), ({"dug_in": True}, ["near", "mid"])],
)
def test_a_nearer_figure_blocks(screen, expected):
    assert attacked(LINE | {"screen": (10, 0)}, {"screen": screen}, mode="burst", spray=SPRAY) == expected


def test_a_blocker_outside_the_cone_takes_the_fire():
    assert attacked({"edge": (30, 1.4), "other": (28, 1.7)}, mode="burst", spray=SPRAY) == ["other"]


def test_walls():
    walls = [[(22, -2), (22, -0.3)]]
    assert attacked(LINE, mode="burst", spray=SPRAY, walls=walls) == ["near", "far"]
    with pytest.raises(rb.Refusal, match="wall"):
        scene(LINE, target="mid", walls=walls)


@pytest.mark.parametrize(("aside", "struck"), [(0.5, "b"), (0.5004, "b"), (0.5006, "a")])
def test_touching_blocks_an_aimed_shot(aside, struck):
    assert attacked({"a": (20, 0), "b": (5, aside)}, target="a") == [struck]


def test_offset_moves_the_cone_to_the_left():
    places = {"left": (31, 2), "right": (31, -2)}
    assert attacked(places, mode="burst", spray=SPRAY | {"offset": 1}) == ["left"]
    assert attacked(places, mode="burst", spray=SPRAY | {"offset": -1}) == ["right"]


def test_an_empty_cone_spends_the_rounds():
    assert scene({}, mode="auto", spray=SPRAY).odds().means == dict.fromkeys(rules("fma").measures, 0) | {
        "ammo_used": 30
    }


@pytest.mark.parametrize(
    "inputs",
    [
        {"mode": "burst", "spray": SPRAY | {"width": 2.001}},
        {"mode": "auto", "spray": SPRAY | {"band": 5, "width": 16.5}},
        {"mode": "burst", "spray": SPRAY | {"offset": 1.1}},
        {"spray": SPRAY},
        {"target": "near", "distance": "3 in"},
    ],
)
def test_refusals(inputs):
    with pytest.raises(rb.Refusal):
        scene(LINE, **inputs)


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"target": "neer"}, "Did you mean 'near'"),
        ({}, "needs target"),
        ({"mode": "burst", "spray": SPRAY | {"toward": [0, 0]}}, "no direction"),
        ({"mode": "burst", "spray": SPRAY | {"widht": 1}}, "spray.widht: unknown key"),
        ({"target": "near", "walls": [[(1, 1)]]}, "two points"),
        ({"target": "a", "figures": [{"name": "a", "at": [1, 1]}] * 2}, "its own name"),
        ({"target": "a", "figures": [{"name": "a", "at": [1, 1], "armor": "ful"}]}, "figures.1.armor: .*'full'"),
    ],
)
def test_mistakes(inputs, words):
    with pytest.raises(rb.InputError, match=words):
        scene(LINE, **inputs)


def test_slims_danger_space_is_an_inch_at_his_targets_band():
    places = {"joe": (3, 0), "pal": (3, 2), "clear": (3, -2.001)}
    prepared = scene(places, {"pal": {"armour": "partial"}}, weapon="sawed-off", barrels=2, target="joe")
    assert [(each.target, each.band.name, each.facts["armour_die"]) for each in prepared.attacks] == [
        ("joe", "2", 4),
        ("pal", "2", 10),
    ]
    assert prepared.odds().targets["pal"].means["hits"] == Fraction(295, 512)


def test_danger_space_follows_every_allotted_attack():
    places = {"a": (20, 0), "b": (20, 2), "walled": (20, -2)}
    inputs = {"weapon": "auto-shotgun", "mode": "auto", "target": "a", "walls": [[(10, -0.5), (10, -3)]]}
    assert attacked(places, **inputs) == ["a", "a", "b", "b"]


halves = st.integers(-8, 8).map(lambda half: half / 2)
spots = st.tuples(st.sampled_from([1, 3, 4.5, 6, 6.5, 9, 13, 13.5]), halves | st.just(0))


@given(
    places=st.lists(spots, min_size=1, max_size=12),
    walls=st.lists(st.lists(spots, min_size=2, max_size=3), max_size=2),
    band=st.integers(0, 4),
    turn=st.floats(0, 6.3),
    move=st.tuples(st.floats(-500, 500), st.floats(-500, 500)),
)
def test_moving_or_turning_a_scene_changes_nothing(places, walls, band, turn, move):
    """The spots lie on band edges and touch lines of fire exactly."""

    def result(turn, move):
        def put(spot):
            x, y = spot
            return round(x * cos(turn) - y * sin(turn) + move[0], 12), round(
                x * sin(turn) + y * cos(turn) + move[1], 12
            )

        aim = {"spray": {"band": band, "toward": put((9, 0)), "width": 1, "offset": 0.5}} if band else {"target": "0"}
        inputs = {"weapon": "auto-shotgun", "mode": "auto", "at": put((0, 0)), **aim}
        try:
            prepared = scene(dict(enumerate(map(put, places))), walls=[list(map(put, w)) for w in walls], **inputs)
        except rb.Refusal as refusal:
            return refusal.rule
        return [(each.target, each.band.name, each.distance, each.facts) for each in prepared.attacks], prepared.notes

    assert result(turn, move) == result(0, (0, 0))
