"""Games that are all data get encounters for nothing."""

from pathlib import Path

VOLLEYS = """
measures.damage.label = "Damage"
columns.weapons = { shots = { type = "dice" }, power = { type = "whole" }, ammo = { type = "whole", optional = true } }
weapons.repeater = { shots = 3, power = 1, ammo = 7 }
weapons.cannon = { shots = 1, power = 5, ammo = 2 }
weapons.scatter = { shots = "d3", power = 1, ammo = 9 }
inputs.knack = { type = "whole", of = "shooter" }
inputs.aim = { type = "flag", of = "shooter" }
steps.plan.attacks.roll = "{weapon.shots}"
steps.roll.die.roll = "d6"
steps.roll.hit = "die + knack + (1 if aim else 0) >= 5"
steps.damage.damage = "weapon.power"
conditions.wrecked = { when = "taken.damage >= 7", out = true }
"""
CREW = """
units.tank = { weapons = ["repeater", { weapon = "cannon", knack = 2 }, "scatter"], knack = 1 }
units.wall = {}
"""
BOTH = "shooter=tank target=wall weapons=repeater,cannon"


def test_several_weapons_in_one_action_each_keep_their_inputs_and_spend_their_rounds(start):
    Path("volleys.toml").write_text(VOLLEYS)
    game = start("volleys.toml", CREW)
    game.fire(f"{BOTH} --dice 3,4,6,3")
    assert (game.unit("wall")["damage"], game.unit("wall")["out"]) == (7, True)
    assert game.unit("tank")["ammo"] == {"repeater": 4, "cannon": 1, "scatter": 9}
    game.fire(f"{BOTH} --dice 1,1,1,1")
    assert "repeater has 1 round left, and this shot needs 3" in game.refuses(BOTH)
    assert game.do("replay").status == 0


def test_a_rolled_number_of_attacks_spends_what_was_rolled(start):
    Path("volleys.toml").write_text(VOLLEYS)
    game = start("volleys.toml", CREW)
    game.do("aim tank wall")
    game.fire("shooter=tank target=wall weapons=cannon,scatter --dice 1,2,3,2")
    assert (game.unit("wall")["damage"], game.unit("tank")["ammo"]) == (1, {"repeater": 7, "cannon": 1, "scatter": 7})


def test_dice_that_are_asked_for_may_roll_the_number_of_attacks(start):
    Path("volleys.toml").write_text(VOLLEYS)
    game = start("volleys.toml", CREW)
    assert game.attack("shooter=tank target=wall weapon=scatter --ask", "2\n6\n1\n").status == 0
    assert (game.unit("wall")["damage"], game.unit("tank")["ammo"]["scatter"]) == (1, 7)


def test_a_game_with_no_weapons_or_distances(start):
    Path("brawl.toml").write_text("steps.roll.die.roll = 'd6'\nsteps.roll.hit = 'die >= 4'")
    game = start("brawl.toml", "units.a = {}\nunits.b = {}")
    game.fire("shooter=a target=b --dice 4")
    assert (game.unit("b")["hits"], game.status["yet_to_act"], game.do("replay").status) == (1, ["b"], 0)
    assert "a fires at b: hits 1." in game.do("log").said


def test_a_measure_that_is_not_the_targets_falls_on_the_shooter_if_a_condition_reads_it(start):
    Path("brawl.toml").write_text(
        "measures.sprains = { label = 'Sprains', per_target = false }\n"
        "steps.roll = { die.roll = 'd6', hit = 'die >= 4', sprains = '1 if die == 1 else 0' }\n"
        "conditions.down = { when = 'taken.hits + taken.sprains >= 2', out = true }"
    )
    game = start("brawl.toml", "units.a = {}\nunits.b = {}")
    game.fire("shooter=b target=a --dice 4")
    assert "a is now down" in game.attack("shooter=a target=b --dice 1").said
    assert (game.unit("a")["sprains"], game.unit("b")["sprains"], game.do("replay").status) == (1, 0, 0)
