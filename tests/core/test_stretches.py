"""Stretches and `ranges`, against the shot itself at distances that the engine did not choose."""

import math
from fractions import Fraction
from types import SimpleNamespace

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rangeband as rb
from helpers import house, rules, run, shot, turning_rules

RIFLE = shot("weapon=rifle skill=9")


def ends(stretches):
    return [(each.start, each.includes_start, each.end, each.includes_end) for each in stretches]


def with_hook(wrapper=True, **hooks):
    marked = {name: rb.hookimpl(function, wrapper=wrapper) for name, function in hooks.items()}
    return rb.load_ruleset("mechwarrior", [SimpleNamespace(__name__="mine", **marked)])


def answer(found):
    """All that a shot's numbers are, or the rule that refuses it."""
    if isinstance(found, rb.Refusal):
        return found.rule
    return [(each.band.name, dict(each.totals)) for each in found.attacks], found.odds().measures


def shot_at(ruleset, inputs, distance):
    try:
        return ruleset.prepare(inputs | {"distance": f"{distance} {ruleset.units.default}"})
    except rb.Refusal as refusal:
        return refusal


def check(ruleset, inputs, distances):
    stretches = ruleset.stretches(inputs)
    edges = {edge for each in stretches for edge in (each.start, each.end or 0)}
    near = {edge + step for edge in edges for step in (Fraction(-1, 1000), 0, Fraction(1, 1000))}
    for distance in (each for each in {*distances, *near} if each >= 0):
        holding = [each for each in stretches if each.holds(distance)]
        assert len(holding) == 1 or not all(each.followed for each in stretches)
        for stretch in holding:
            assert answer(stretch.shot) == answer(shot_at(ruleset, inputs, distance)), distance
    return stretches


def test_the_articles_rifle_has_a_stretch_for_each_band():
    stretches = rules("mechwarrior").stretches(RIFLE)
    assert [each.text(rules("mechwarrior").units) for each in stretches] == [
        "0 to 30 m",
        "over 30 to 75 m",
        "over 75 to 150 m",
        "over 150 to 750 m",
        "over 750 to 1125 m",
        "over 1125 m",
    ]
    assert stretches[-1].shot.rule == "out-of-range"


def test_a_rule_that_holds_for_a_millimetre_or_at_one_distance():
    ruleset = house(
        "modifiers.gap = { value = -4, when = \"'401 m' <= distance < '401.001 m' or distance == '500 m'\" }"
    )
    assert ends(check(ruleset, RIFLE, []))[3:8] == [
        (150, False, 401, False),
        (401, True, Fraction(401001, 1000), False),
        (Fraction(401001, 1000), True, 500, False),
        (500, True, 500, True),
        (500, False, 750, True),
    ]


def test_turns_that_change_nothing_are_joined():
    ruleset = house("modifiers.far.value = \"min(2, distance // '10 m')\"")
    assert [each.end for each in check(ruleset, RIFLE, [])] == [10, 20, 30, 75, 150, 750, 1125, None]


@given(turning_rules(), st.lists(st.fractions(0, 320, max_denominator=8), max_size=5))
def test_any_house_rule(text, distances):
    ruleset, inputs = house(text, "simple"), {"weapon": "rifle"}
    assert all(each.followed for each in check(ruleset, inputs, distances))


@given(turning_rules(), st.lists(st.fractions(0, 320, max_denominator=8), min_size=8, max_size=8))
def test_ranges_gives_the_band_and_the_modifier_of_every_shot(text, distances):
    ruleset, inputs = house(text, "simple"), {"weapon": "rifle"}
    reaches = ruleset.ranges(inputs).reaches
    for distance in distances:
        if isinstance(found := shot_at(ruleset, inputs, distance), rb.Prepared):
            band = next(band for band, to in reaches if distance < band.limit or to.holds(distance))
            line = next(line for line in found.attacks[0].modifiers if line.id == "range")
            assert (band.name, band.modifier) == (found.attacks[0].band.name, line.value)


def doubled_if(holds):
    def damage(shot):
        effect = yield
        return rb.Effect({"damage": 2 * effect.measures["damage"]}) if holds(shot.distance) else effect

    return with_hook(damage=damage)


@pytest.mark.parametrize(
    ("holds", "edges"),
    [
        (lambda distance: distance <= 10, {10}),
        (lambda distance: 12.5 > distance, {Fraction(25, 2)}),  # noqa: SIM300
        (lambda distance: abs(distance - 100) < 3, {97, 103}),
        (lambda distance: int(distance / 200) == 1, {200, 400}),
        (lambda distance: math.ceil(distance / 300) == 2, {300, 600}),
        (lambda distance: round(distance / 400) == 2, {600, 1000}),
        (lambda distance: distance % 500 < 7, {7, 500, 507, 1000, 1007}),
        (lambda distance: 1000 / (distance + 1) > 20, {49}),
        (lambda distance: not distance, {0}),
    ],
)
def test_a_dice_hook_that_reads_the_distance(holds, edges):
    stretches = check(doubled_if(holds), RIFLE, [])
    assert all(each.followed for each in stretches)
    assert {each.end for each in stretches} >= edges


@pytest.mark.parametrize(
    "holds",
    [
        lambda distance: math.sqrt(distance) < 7,
        lambda distance: distance * distance < 50,
        lambda distance: distance in {5, 10},
        lambda distance: "7" in f"{distance}",
        lambda distance: "7" in repr(distance),
        lambda distance: Fraction(distance, 5) < 3,
    ],
)
def test_what_cannot_be_followed_gives_points(holds):
    allowed = [each for each in check(doubled_if(holds), RIFLE, [5, 7, 10]) if isinstance(each.shot, rb.Prepared)]
    assert all(each.start == each.end and not each.followed for each in allowed)
    assert {each.at for each in allowed} >= {30, 75, 150, 750, 1125}


def test_a_distance_handed_to_the_dice():
    def set_up(shot):
        setup = yield
        return attrs.evolve(setup, to_hit=shot.distance / 100)

    assert {each.end for each in check(with_hook(set_up=set_up), RIFLE, [])} >= {200, 300, 1100}


def test_a_plan_that_reads_the_distance():
    def plan(shot):
        action = yield
        return attrs.evolve(action, attacks=[*action.attacks] * 2) if shot.distance <= 10 else action

    assert [len(each.shot.attacks) for each in check(with_hook(plan=plan), RIFLE, [])[:3]] == [2, 1, 1]


@pytest.mark.parametrize(
    ("name", "inputs"),
    [
        ("basis", "weapon=bow skill=60 defence=30 shots=2"),
        ("fma", "weapon=saw mode=burst"),
        ("heavy-gear", "weapons=light-autocannon,light-mortar"),
    ],
)
def test_the_bundled_games_can_be_followed(name, inputs):
    assert all(each.followed for each in check(rules(name), shot(inputs), []))


def test_a_band_with_no_limit_whose_rule_never_stops_turning():
    ruleset = house("bands.beyond.modifier = 9\nmodifiers.far.value = \"distance // '100 m'\"", "simple")
    stretches = check(ruleset, {"weapon": "rifle"}, [1150])
    assert [each.followed for each in (stretches[0], stretches[-1])] == [True, False]


def test_too_many_turns_are_refused():
    with pytest.raises(rb.LimitError, match="5,000"):
        house("modifiers.far.value = \"distance // '0.01 m' % 2\"").stretches(RIFLE)


def test_ranges_splits_a_band_and_ends_where_shots_are_refused():
    ruleset = house(
        "modifiers.range.value = \"3 if distance >= '100 m' else 1\"\n"
        "refusals.fog = { when = \"distance > '200 m'\", reason = 'Fog.' }"
    )
    ranges = ruleset.ranges({"weapon": "rifle"})
    found = [(band.name, band.limit, band.modifier) for band in ranges.bands]
    assert found == [("short", 30, 1), ("medium", 75, 1), ("long", 100, 1), ("long", 150, 3), ("extreme", 200, 3)]
    assert "under 100 m" in str(ranges)
    assert ranges.notes == ("Refused over 200 to 1125 m: Fog.",)


def test_ranges_knows_which_inputs_move_the_modifier():
    ruleset = house("modifiers.range.value = 'darkness'")
    ranges = ruleset.ranges(shot("weapon=rifle darkness=2 aim=1"))
    assert ({band.modifier for band in ranges.bands}, ranges.unused) == ({2}, ("aim",))
    with pytest.raises(rb.InputError, match="skill: is missing"):
        house("modifiers.range.value = 'skill // 10'", "basis").ranges({"weapon": "bow"})


def test_ranges_says_when_the_shot_as_given_is_refused():
    assert "refused: The pistol has no auto mode." in run("ranges -r fma weapon=pistol mode=auto").said


class Hidden:
    """Keeps the distance in a closure, and misses from beyond 12 m."""

    @rb.hookimpl(wrapper=True)
    def set_up(self, shot):
        distance = shot.distance
        setup = yield
        return attrs.evolve(setup, kept={**setup.kept, "far": lambda: distance > 12})

    @rb.hookimpl(wrapper=True)
    def roll(self, kept):
        outcome = yield
        return rb.Outcome(False) if kept["far"]() else outcome


def test_a_distance_that_reaches_the_dice_in_a_closure_is_followed():
    near, far, *_ = rb.load_ruleset("simple", [Hidden()]).stretches({"weapon": "rifle"})
    assert (near.end, far.end, far.shot.odds().means["hits"]) == (12, 50, 0)
    assert near.shot.odds().means["hits"] > 0


def test_a_stretch_s_shot_has_a_plain_distance():
    first, *_ = rb.load_ruleset("basis").stretches({"weapon": "bow", "skill": 50})
    assert {type(first.shot.attacks[0].distance), type(first.shot.inputs["distance"])} <= {int, Fraction}


class Glare:
    """Bands that are a step harder within 17 m."""

    @rb.hookimpl
    def range_bands(self, rules, shot):
        return [attrs.evolve(each, modifier=each.modifier + (shot.distance < 17)) for each in rules.range_table(shot)]


def test_a_plugin_s_bands_may_read_the_distance():
    bands = rb.load_ruleset("simple", [Glare()]).ranges({"weapon": "rifle"}).bands
    assert [(band.limit, band.modifier) for band in bands[:2]] == [(17, 1), (50, 0)]


def test_a_plugin_may_wrap_the_set_up_of_a_game_of_steps():
    near, far, *_ = rb.load_ruleset("margin", [Hidden()]).stretches({"weapon": "longarm"})[1:]
    assert (near.end, near.shot.odds().means["hits"], far.shot.odds().means["hits"]) == (12, Fraction(21, 36), 0)


def test_ranges_of_a_shot_that_never_makes_an_attack():
    with pytest.raises(rb.Refusal, match="no attack at any distance"):
        with_hook(wrapper=False, plan=lambda: rb.Action([])).ranges({"weapon": "rifle"})
