"""Exact fights, against icepool and against a plain reading of the test game that knows nothing of the engine."""

from collections import Counter
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

import icepool
import pytest
from icepool import d3, d6

import rangeband as rb
from rangeband_encounters import Fired, Game, Marked
from rangeband_fights import fight
from rangeband_rosters import load_roster

NEAR = {"distance": "5 m"}
SIDES = {"sling": 3, "rock": 4}


def recursion(units, simultaneous=False, rounds=None):
    """The chance of each set of units being out, and the mean rounds. A state is each one's (damage, ammo)."""
    names = list(units)

    def is_out(state, index):
        return state[index][0] >= units[names[index]].get("grit", 4)

    def is_hurt(state, index):
        return 2 * state[index][0] >= units[names[index]].get("grit", 4)

    def action(seen, state, index):
        unit = units[names[index]]
        enemies = [i for i, name in enumerate(names) if units[name]["side"] != unit["side"] and not is_out(seen, i)]
        if is_out(seen, index) or not enemies or seen[index][1] == 0:
            return {state: 1}
        target, sides = enemies[0], SIDES[unit["weapon"]]
        needs = 4 - unit.get("eye", 0) + is_hurt(seen, index) + is_hurt(seen, target)
        hit, after = Fraction(min(6, max(0, 7 - needs)), 6), Counter()
        for damage, chance in [(0, 1 - hit), *((face, hit / sides) for face in range(1, sides + 1))]:
            each = [list(own) for own in state]
            each[target][0] += damage
            each[index][1] = each[index][1] and each[index][1] - 1
            after[tuple(map(tuple, each))] += chance
        return +after

    @cache
    def ahead(start, left):
        out = frozenset(name for index, name in enumerate(names) if is_out(start, index))
        states = {start: Fraction(1)}
        for index in range(len(names)):
            before, states = states, Counter()
            for state, chance in before.items():
                for after, more in action(start if simultaneous else state, state, index).items():
                    states[after] += chance * more
        if left == 0 or list(states) == [start]:
            return {out: 1}, 0
        again = states.pop(start, 0) if left is None else 0
        endings, mean = Counter(), 1 / (1 - Fraction(again))
        for state, chance in states.items():
            later, length = ahead(state, left and left - 1)
            endings.update({ending: each * chance / (1 - again) for ending, each in later.items()})
            mean += length * chance / (1 - again)
        return endings, mean

    return ahead(tuple((0, unit.get("ammo")) for unit in units.values()), rounds)


def test_random_fights_equal_a_plain_recursion(roster):
    rng, kinds = Random(3), Counter()
    for _ in range(40):
        units = {}
        for index in range(rng.choice([2, 2, 3, 4])):
            unit = {"side": "xy"[index] if index < 2 else rng.choice("xyz"), "weapon": rng.choice(list(SIDES))}
            unit |= {"grit": rng.randint(1, 4), "eye": rng.randint(0, 2)}
            units[f"u{index}"] = unit | ({"ammo": rng.randint(0, 3)} if rng.random() < 0.5 else {})
        manner = {"simultaneous": rng.random() < 0.5, "rounds": rng.choice([None, None, 1, 3])}
        endings, mean = recursion(units, **manner)
        left = {ending: {units[name]["side"] for name in units if name not in ending} for ending in endings}
        found = fight(roster(units), NEAR, **manner)
        assert found.wins == {
            unit["side"]: sum(endings[each] for each in endings if left[each] == {unit["side"]})
            for unit in units.values()
        }
        assert found.draw == sum(endings[each] for each in endings if not left[each])
        assert found.undecided == sum(endings[each] for each in endings if len(left[each]) > 1)
        assert found.out == {name: sum(endings[each] for each in endings if name in each) for name in units}
        assert found.mean_rounds == mean
        kinds.update(draw=bool(found.draw), undecided=bool(found.undecided))
    assert min(kinds.values()) > 3


def shot(needs, die):
    return (d6 >= needs).if_else(die, 0)


def test_a_duel_equals_icepools(roster):
    def turn(ann, bob):
        if max(ann, bob) >= 8:
            return ann, bob

        def reply(bob):
            if bob >= 8:
                return ann, 8
            return shot(3 + (bob >= 4) + (ann >= 4), d3).map(lambda damage: (min(8, ann + damage), bob))

        return (shot(4 + (ann >= 4) + (bob >= 4), d3) + bob).map(reply)

    ends = icepool.Die([(0, 0)]).map(turn, star=True, repeat="inf")
    found = fight(roster({"ann": {"weapon": "sling"}, "bob": {"weapon": "sling", "eye": 1}}), NEAR | {"grit": 8})
    assert found.wins["ann"] == ends.marginals[1].probability(8)


@pytest.mark.parametrize(
    ("routine", "ammo", "needs"),
    [
        ("aim twice, then fire", None, [None, None, 2]),
        ("aim, fire, fire", None, [None, 3, 4]),
        ("fire until empty, then reload", 2, [4, 4, None]),
        ("Fire 3 times and reload.", 2, [4, 4, None, None]),
        ("wait for 2 turns then shoot eye=1", None, [None, None, 3]),
    ],
)
def test_a_routine_goes_round_and_round(roster, routine, ammo, needs):
    """Any hit wins, and the other unit hits on a 6, so the chance is a geometric series over the routine."""
    both_stand, won, rounds = Fraction(1), 0, 0
    for number in needs:
        hit = Fraction(7 - (number or 7), 6)
        won, rounds = won + both_stand * hit, rounds + both_stand
        both_stand *= (1 - hit) * Fraction(5, 6)
    ann = {"weapon": "sling", "routine": routine} | ({"ammo": ammo} if ammo else {})
    found = fight(roster({"ann": ann, "bob": {"weapon": "sling", "eye": -2}}), NEAR | {"grit": 1})
    assert (found.wins["ann"], found.mean_rounds) == (won / (1 - both_stand), rounds / (1 - both_stand))


def test_a_unit_takes_the_first_weapon_that_can_make_the_shot(roster):
    # Every shot hits. The rock does d4 but is thrown once, and the sling does d3.
    units = {"ann": {"weapons": [{"weapon": "rock", "ammo": 1}, "sling"], "eye": 9}, "post": {"grit": 7}}
    assert fight(roster(units), NEAR, rounds=2).wins["ann"] == Fraction(1, 12)
    assert fight(roster(units), {"distance": "20 m"}, rounds=2).wins["ann"] == 0
    assert fight(roster(units), {"distance": "20 m", "post.grit": 6}, rounds=2).wins["ann"] == Fraction(1, 9)


@pytest.mark.parametrize(
    "ann", [{"weapon": "rock"}, {"weapon": "rock", "routine": "aim, fire"}, {"weapon": "sling", "eye": -9, "ammo": 50}]
)
@pytest.mark.parametrize("manner", [{}, {"rounds": 5}, {"samples": 20}])
def test_a_fight_in_which_nobody_can_be_hurt_is_over_at_once(roster, ann, manner):
    found = fight(roster({"ann": ann, "bob": {}}), {"distance": "20 m"}, **manner)
    assert (found.undecided, found.mean_rounds) == (1, 0)


def test_a_tally_that_puts_nobody_out_cannot_grow_for_ever(roster):
    # Two hits in three do nothing, and any hit rattles.
    units = {"ann": {"weapon": "sling", "grit": 1}, "bob": {"weapon": "sling", "grit": 1}}
    path = roster(units, "soft.toml")
    Path("soft.toml").write_text(
        "extends = 'slings.toml'\nweapons.sling.damage = 'd3-2'\n"
        "conditions.hurt = { when = 'taken.hits >= 1', gives = { wall = false } }"
    )

    def turn(ann, bob):
        def reply(bob):
            hits = shot(4 + (bob == 1), (d3 == 3).if_else(2, 1))
            return (ann, 2) if bob == 2 else hits.map(lambda each: (max(ann, each), bob))

        if 2 in (ann, bob):
            return ann, bob
        return shot(4 + (ann == 1), (d3 == 3).if_else(2, 1)).map(lambda each: max(bob, each)).map(reply)

    ends = icepool.Die([(0, 0)]).map(turn, star=True, repeat="inf")
    assert fight(path, NEAR).wins["ann"] == ends.marginals[1].probability(2)


class Mending:
    """A hit does 1 or, a third of the time, heals 1."""

    @rb.hookimpl
    def damage(self, dice):
        return rb.Effect({"damage": 1 if dice.at_least("d3", 2, "the wound") else -1})


def test_a_tally_that_can_fall_is_not_held_at_a_ceiling(roster):
    path = roster({"ann": {"weapon": "sling", "eye": 9}, "post": {}}, "walk.toml")
    Path("walk.toml").write_text("extends = 'slings.toml'\nconditions.down.when = 'abs(taken.damage) >= 2'")
    # Two steps go the same way five times in nine.
    assert fight(load_roster(path, plugins=[Mending()]), NEAR).mean_rounds == Fraction(18, 5)


class Elated:
    """A shooter that has hit takes the next turn off. No condition need read `hits`."""

    @rb.hookimpl
    def encounter_after(self, unit, event):
        if isinstance(event, Fired):
            return Marked({"resting": 2}) if event.outcome.measures.get("hits") else None
        return Marked({"resting": unit.marks["resting"] - 1 or None}) if "resting" in unit.marks else None

    @rb.hookimpl
    def encounter_inputs(self, order):
        if "resting" in order.shooter.marks:
            raise rb.Refusal("not-ready", "Resting.")


def test_a_plugins_encounter_hooks_count_in_a_fight(roster):
    path = roster({"ann": {"weapon": "sling"}, "post": {}}, "two.toml")
    Path("two.toml").write_text(
        "extends = 'slings.toml'\nconditions.hurt.enabled = false\nconditions.down.when = 'taken.hits >= 2'"
    )
    assert fight(path, NEAR).mean_rounds == 4
    assert fight(load_roster(path, plugins=[Elated()]), NEAR).mean_rounds == 5


def test_a_large_fight_is_refused_and_samples_serve(roster):
    path = roster({f"u{index}": {"side": "xy"[index % 2], "weapon": "sling", "grit": 40} for index in range(12)})
    with pytest.raises(rb.LimitError, match="--samples"):
        fight(path, NEAR)
    assert sum(fight(path, NEAR, samples=20).wins.values()) == 1


def test_a_condition_lowers_a_weapons_own_input(roster):
    ann = {"weapons": [{"weapon": "sling", "eye": 3}]}
    path = roster({"ann": ann, "post": {"grit": 1}}, "tired.toml")
    Path("tired.toml").write_text("extends = 'slings.toml'\nconditions.hurt.gives.eye = 'eye - 1'")
    # She needs 4, less an eye of 2, and 1 more for being rattled.
    assert fight(path, NEAR | {"ann.damage": 2}, rounds=1).wins["ann"] == Fraction(4, 6)


def test_a_shooter_can_fall_to_its_own_action(roster):
    path = roster({"ann": {}, "bob": {}}, "brawl.toml")
    Path("brawl.toml").write_text(
        "measures.sprains = { label = 'Sprains', per_target = false }\n"
        "steps.roll = { die.roll = 'd6', hit = 'die >= 4', sprains = '1 if die == 1 else 0' }\n"
        "conditions.down = { when = 'taken.hits + taken.sprains >= 1', out = true }"
    )
    # Whoever acts wins on 4 to 6, and is in the other's place on 2 or 3: p = 1/2 + (1 - p) / 3.
    assert fight(path).wins["ann"] == Fraction(5, 8)


class Counting:
    """It reads every measure at once, and a shooter that has hit never fires again."""

    @rb.hookimpl
    def encounter_after(self, event):
        return Marked({"last": dict(event.outcome.measures)}) if isinstance(event, Fired) else None

    @rb.hookimpl
    def encounter_inputs(self, order):
        if order.shooter.marks.get("last", {}).get("hits"):
            raise rb.Refusal("content", "Once is enough.")


def test_a_plugin_sees_every_measure_however_it_asks(roster):
    path = roster({"ann": {"weapon": "sling"}, "post": {"grit": 3}})
    assert fight(load_roster(path, plugins=[Counting()]), NEAR).wins["ann"] == Fraction(1, 3)


def test_a_side_in_two_spellings_is_one_side_in_a_game_too(roster):
    units = {"ann": {"side": "Hill"}, "bob": {"side": "hill", "weapon": "sling"}, "post": {"grit": 1}}
    assert fight(Game.start(load_roster(roster(units))), NEAR).out == {"ann": 0, "bob": 0, "post": 1}


def test_an_estimate_with_little_work_is_the_one_of_fewer_samples(roster):
    path = roster({name: {"weapon": "sling", "grit": 9} for name in ("ann", "bob")})
    short = fight(path, NEAR, samples=10_000, seed=1, work=50_000)
    assert 2 < short.samples < 10_000
    assert short.wins == fight(path, NEAR, samples=short.samples, seed=1).wins


def test_a_default_distance_is_for_units_that_have_none_between_them(roster):
    units = {"ann": {"weapon": "rock", "side": "x"}, "near": {"side": "y"}, "far": {"side": "y"}}
    game = Game.start(load_roster(roster(units))).set("ann", {"distance.far": "20 m"})
    assert fight(game, defaults=NEAR).out == {"ann": 0, "near": 1, "far": 0}
