"""A fight's odds against seeded encounters played to the end, through the commands that a referee would give."""

from contextlib import suppress
from math import sqrt
from random import Random
from statistics import mean, stdev

import pytest

import rangeband as rb
from helpers import ROOT
from rangeband_encounters import Game
from rangeband_fights import fight, story
from rangeband_rosters import load_roster

GALLERY = ROOT / "rulesets/rangeband_rulesets/gallery"
PLAYED = 200
FIGHTS = {
    "mechwarrior": (
        "100 m",
        {
            "ann": {"weapon": "rifle", "skill": 3, "ammo": 2, "routine": "aim, fire, aim, fire, reload"},
            "bob": {"weapon": "laser-rifle", "skill": 3, "hit_points": 10},
        },
    ),
    "fma": (
        "40 m",
        {
            "ann": {"weapon": "assault-rifle", "routine": "aim, fire", "armour": "partial", "hit_points": 3},
            "bob": {"weapon": "saw", "side": "gang", "ammo": 3},
            "cat": {"weapon": "pistol", "side": "gang"},
        },
    ),
    "heavy-gear": (
        "6 in",
        {
            "ann": {"weapon": "mrp-18", "linked": 2, "rof": 3},
            "bob": {"weapon": "light-autocannon", "rof": 1, "attack_dice": 3},
        },
    ),
    "basis": (
        "60 m",
        {
            "ann": {"weapon": "rifle", "skill": 35, "ammo": 6, "defence": 20, "hit_points": 6},
            "bob": {"weapon": "bow", "skill": 85, "ammo": 3, "hit_points": 14, "routine": "aim, fire"},
        },
    ),
}


def played(game, distance, rng):
    """The units that are out at the end, and the last tick in which a unit fell."""
    table, turns, last_fall = game.table, dict.fromkeys(game.table.names, 0), 0

    def standing():
        return [name for name in table.names if not table.unit(game.state, name).out]

    for tick in range(1, 60):
        before = standing()
        for name in table.names:
            unit = table.mustered(name)
            enemies = [other for other in standing() if table.mustered(other).side != unit.side]
            if (
                name not in standing()
                or not enemies
                or table.status(table.unit(game.state, name), game.state.time).wait
            ):
                continue
            routine = (unit.routine or "fire").split(", ")
            verb, turns[name] = routine[turns[name] % len(routine)], turns[name] + 1
            with suppress(rb.Refusal):
                if verb == "fire":
                    shot = {"shooter": name, "target": enemies[0], "distance": distance}
                    game = game.attack(shot, seed=rng.getrandbits(30))
                else:
                    game = game.aim(name, enemies[0]) if verb == "aim" else game.reload(name)
        game = game.advance()
        last_fall = last_fall if standing() == before else tick
        in_the_air = any(unit.volleys for unit in game.state.units.values())
        if len({table.mustered(name).side for name in standing()}) < 2 and not in_the_air:
            break
    return set(table.names) - set(standing()), last_fall


def near(seen, chance, count):
    return abs(seen - chance) <= 3.5 * sqrt(chance * (1 - chance) / count)


@pytest.mark.parametrize("ruleset", FIGHTS)
def test_exact_odds_agree_with_encounters(roster, ruleset):
    distance, units = FIGHTS[ruleset]
    start, rng = Game.start(load_roster(roster(units, ruleset))), Random(1)
    games = [played(start, distance, rng) for _ in range(PLAYED)]
    exact = fight(start, {"distance": distance})
    assert 0.15 < exact.out["ann"] < 0.85
    for name, chance in exact.out.items():
        assert near(mean(name in out for out, _ in games), chance, PLAYED), name
    if not exact.undecided:
        lengths = [length for _, length in games]
        assert abs(mean(lengths) - exact.mean_rounds) < 3.5 * stdev(lengths) / sqrt(PLAYED)


@pytest.mark.parametrize("simultaneous", [False, True])
@pytest.mark.parametrize("ruleset", FIGHTS)
def test_samples_and_stories_agree_with_exact_odds(roster, ruleset, simultaneous):
    distance, units = FIGHTS[ruleset]
    asked = load_roster(roster(units, ruleset)), {"distance": distance}
    exact = fight(*asked, simultaneous=simultaneous)
    sampled = fight(*asked, simultaneous=simultaneous, samples=4000, seed=1)
    stories = [story(*asked, simultaneous=simultaneous, seed=seed) for seed in range(60)]
    for name, chance in exact.out.items():
        assert near(sampled.out[name], chance, 4000)
        assert near(mean(name in each.out for each in stories), chance, 60)
    low, high = sampled.rounds_interval
    assert abs(sampled.mean_rounds - exact.mean_rounds) < high - low
    lengths = [each.rounds for each in stories]
    assert abs(mean(lengths) - exact.mean_rounds) < 3.5 * stdev(lengths) / sqrt(60)


def test_a_basis_bow_is_slower_than_a_rifle(roster):
    """Three sure hits, each of which leaves at the weapon's rate. An arrow flies 50 m in 2 jiffies."""
    path = roster({"ann": {"weapon": "rifle", "skill": 200}, "post": {}}, "basis")
    rules = rb.load_ruleset("basis").with_values({"conditions.down.when": "taken.hits >= 3"})
    start = load_roster(path).under(rules)
    assert fight(start, {"distance": "50 m"}).mean_rounds == 2 * 2 + 1
    assert fight(start, {"distance": "50 m", "weapon": "bow"}).mean_rounds == 2 * 6 + 2
    assert fight(start, {"distance": "50 m", "shots": 3}).mean_rounds == 2 * 2


def test_a_basis_smg_fires_five_a_jiffy(roster):
    path = roster({"ann": {"weapon": "smg", "skill": 200, "ammo": 12}, "post": {}}, "basis")
    start = load_roster(path).under(rb.load_ruleset("basis").with_values({"conditions.down.when": "taken.hits >= 12"}))
    found = fight(start, {"distance": "10 m"})
    assert (found.wins["ann"], found.mean_rounds) == (1, 3)
    assert fight(start, {"distance": "10 m", "shots": 1}).mean_rounds == 12


def test_an_arrow_in_the_air_still_lands(roster):
    units = {"ann": {"weapon": "bow", "skill": 200}, "bob": {"weapon": "rifle", "skill": 200}}
    assert fight(roster(units, "basis"), {"distance": "50 m", "hit_points": 1}).draw == 1
    assert fight(roster(units, "basis"), {"distance": "50 m", "hit_points": 1, "ann.aim": 1}).wins["bob"] == 1


def test_a_fight_goes_on_from_how_a_game_stands(roster):
    # Ann has acted and has left Bob one point, so he is rattled. He hits on 5, and she on 5 as he is behind a wall.
    game = Game.start(load_roster(roster({"ann": {"weapon": "sling", "grit": 1}, "bob": {"weapon": "sling"}})))
    game = game.attack({"shooter": "ann", "target": "bob", "distance": "5 m"}, dice=[6, 3])
    found = fight(game)
    assert (found.wins["bob"] * 5, found.mean_rounds * 5) == (3, 11)
    assert fight(game, rounds=1).wins["bob"] * 3 == 1
    assert story(game, seed=1).log[0].says.startswith("Turn 1: bob fires")
    assert fight(game.set("bob", {"damage": 4})).wins["ann"] == 1


@pytest.mark.parametrize("ruleset", [path.stem for path in sorted(GALLERY.glob("*.toml"))])
def test_every_gallery_game_fights(roster, ruleset):
    rules = rb.load_ruleset(ruleset)
    inputs = dict(rules.examples[0].inputs)
    if "structure" in rules.inputs:
        inputs["structure"] = 12
    unit = {"weapon": inputs.pop("weapon")} if "weapon" in inputs else {}
    path = roster({"ann": unit, "bob": unit}, ruleset)
    exact, sampled = fight(path, inputs), fight(path, inputs, samples=1000, seed=1)
    assert exact.wins["ann"] > exact.wins["bob"] > 0
    assert near(sampled.wins["ann"], exact.wins["ann"], 1000)
    assert near(mean(story(path, inputs, seed=seed).winner == "ann" for seed in range(25)), exact.wins["ann"], 25)


def test_a_spray_on_a_map_catches_several(roster):
    units = {
        "ann": {"weapon": "auto-shotgun", "at": [0, 0], "hit_points": 1},
        "bob": {"side": "gang", "at": [9, 0], "hit_points": 1},
        "cat": {"side": "gang", "at": [9, 0.5], "hit_points": 1},
    }
    start = load_roster(roster(units, "fma"))
    inputs = {"mode": "auto", "spray": {"band": 3, "toward": [12, 0], "width": 3}}
    shot = Game.start(start).prepare({"shooter": "ann", **inputs}).prepared.odds()
    expected = {name: shot.targets[name].probability("wounds + kills >= 1") for name in ("bob", "cat")}
    assert expected["cat"] > 0
    assert fight(start, {**inputs, "routine": "fire target=none"}, rounds=1).out == {"ann": 0, **expected}


def test_a_burst_too_large_to_list_is_rolled(roster):
    path = roster({name: {"weapon": "rifle", "skill": 50, "shots": 12} for name in ("ann", "bob")}, "basis")
    with pytest.raises(rb.LimitError, match="--samples"):
        fight(path, {"distance": "50 m"})
    assert 0.3 < fight(path, {"distance": "50 m"}, samples=100, seed=1).wins["ann"] < 0.7


def test_a_unit_is_in_the_way_only_while_it_stands(roster):
    """Gus fires at Bob, who is between Ann and Cat. Then Ann fires at Cat, whom she can hit only if Bob has fallen."""
    units = {
        "cat": {"side": "gang", "at": [10, 0]},
        "gus": {"weapon": "saw", "side": "gang", "at": [5, 4]},
        "bob": {"side": "army", "at": [5, 0]},
        "ann": {"weapon": "saw", "side": "army", "at": [0, 0]},
    }
    start = load_roster(roster({name: unit | {"hit_points": 1} for name, unit in units.items()}, "fma"))
    game, falls = Game.start(start), "wounds + kills >= 1"
    first = game.prepare({"shooter": "gus", "target": "bob"}).prepared.odds().probability(falls)
    second = game.set("bob", {"kills": 1}).prepare({"shooter": "ann", "target": "cat"}).prepared.odds()
    assert fight(start, rounds=1).out["cat"] == first * second.probability(falls)
    sampled = [fight(start, rounds=1, samples=1500, seed=seed).out["cat"] for seed in range(6)]
    assert all(near(each, first * second.probability(falls), 1500) for each in sampled)
