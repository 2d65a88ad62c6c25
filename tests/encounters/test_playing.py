"""Several turns of each game, with physical dice whose results are worked by hand from the rules."""

import shlex
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import rules, run


def facts(result, name):
    return [attack["facts"][name] for attack in result["attacks"]]


def some(unit, *keys):
    return [unit[key] for key in keys]


def test_fma(start):
    game = start()
    # A wound, and then a suppression.
    game.fire("shooter=ronnie target=joe distance=60m mode=auto rounds=8 --dice 8,12,1,4,3,1,12,5")
    assert some(game.unit("joe"), "hits", "suppressions", "wounds", "kills") == [1, 2, 1, 0]
    assert "has 22 rounds left, and this shot needs 23" in game.refuses(
        "shooter=ronnie distance=6m mode=auto rounds=23"
    )
    assert "Still suppressed: joe" in game.do("advance").said
    back = game.attack("shooter=joe target=ronnie distance=2m --dice 8,8,1,6,2")
    assert "Note: joe is suppressed" in back.said
    assert "armour d8" in back.said
    assert game.unit("ronnie")["out"]
    assert "ronnie is out" in game.refuses("shooter=ronnie target=joe distance=2m")
    game.do("set ronnie kills=0 suppressions=0")
    game.do("set joe suppressions=0 cover=hard")
    assert "suppressed" not in game.do("advance").said
    assert facts(game.fire("shooter=Ronnie target=JOE distance=2m --seed 1"), "defence_die") == [8]
    assert facts(game.fire("shooter=ronnie target=joe distance=2m cover=none armor=power"), "armour_die") == [12]
    assert game.unit("ronnie")["ammo"] == {"saw": 20}
    game.do("reload ronnie")
    assert (game.unit("ronnie")["ammo"], game.unit("joe")["ammo"]) == ({"saw": 30}, {"pistol": 14})
    assert (game.status["clock"], game.do("replay").status) == ("turn 3", 0)


@pytest.mark.parametrize(("left", "fired"), [(30, 30), (22, 22), (4, 4), (45, 30)])
def test_auto_fire_with_no_count_fires_what_is_left(start, left, fired):
    game = start()
    game.do(f"set ronnie ammo={left}")
    assert game.fire("shooter=ronnie distance=60m mode=auto")["measures"]["ammo_used"] == fired
    game.do("set ronnie ammo=3")
    assert "has 3 rounds left, and this shot needs 4" in game.refuses("shooter=ronnie distance=60m mode=auto")


SCENE = """
figures = [
  { name = "Ronnie", at = [5, 5] },
  { name = "sam", at = [10, 5] },
  { name = "Joe", at = [15, 5] },
  { name = "passer-by", at = [15, 6.2] },
  { name = "ann", at = [15, 3.8], armour = "none" },
]
"""


def test_a_scene_gives_each_figure_its_own_units_values_and_results(start):
    units = "[units.ronnie]\nweapon = 'shotgun'\nload = 'flechette'\narmour = 'power'\n[units.joe]\narmour = 'full'\n"
    game = start("fma", units + "[units.sam]\nposture = 'prone'\n[units.ann]\narmour = 'power'")
    Path("scene.toml").write_text(SCENE)
    result = game.fire("scene.toml shooter=ronnie target=joe --dice 1,1,8,8,8,1,8,1,1,1,8")
    assert [(each["target"], each["facts"]["armour_die"]) for each in result["attacks"]] == [
        ("joe", 10),
        ("passer-by", 4),
        ("ann", 4),
    ]
    assert result["attacks"][0]["distance"] == 10
    assert [unit["kills"] for unit in game.status["units"].values()] == [0, 0, 0, 0]
    game.fire("scene.toml shooter=ronnie target=joe --dice 1,1,8,1,1,8,8,8,1,8,1")
    assert (game.unit("ann")["kills"], game.unit("joe")["kills"], game.do("replay").status) == (1, 0, 0)


def test_copies_run_down_apart(start):
    game = start("fma", "[units.a]\nweapons = ['saw', 'saw', 'shotgun']\nload = 'birdshot'")
    assert "carries: saw#1, saw#2, shotgun" in game.refuses("shooter=a distance=6m", 2)
    for rounds in (20, 25, 4):
        game.fire(f"shooter=a weapon=saw distance=6m mode=auto rounds={rounds}")
    game.fire("shooter=a weapon=saw#2 distance=6m")
    assert game.unit("a")["ammo"] == {"saw#1": 6, "saw#2": 4, "shotgun": 5}
    said = game.refuses("shooter=a weapon=saw distance=6m mode=auto rounds=7")
    assert "saw#1 has 6 rounds left" in said
    assert "saw#2 has 4 rounds left" in said
    game.do("reload a saw#2")
    game.do("set a ammo.shotgun=2")
    assert game.unit("a")["ammo"] == {"saw#1": 6, "saw#2": 30, "shotgun": 2}


def test_mechwarrior(start):
    torch = "[units.torch]\nweapons = [{ weapon = 'flamer', ammo = 2, skill = 3 }, 'tranq-gun']\n"
    game = start("mechwarrior", torch + "[units.guard]\nsave = 5\nstationary = true")
    flame = "shooter=torch weapon=flamer distance=10m"
    assert facts(game.fire(f"{flame} target=guard --dice 2,2,3,4"), "target_number") == [4]
    game.do("advance")
    game.fire(f"{flame} --dice 6,6,1,1")
    assert "0 rounds left" in game.refuses(flame)
    game.fire("shooter=torch weapon=tranq-gun target=guard distance=5m --dice 6,6,2,2")
    assert some(game.unit("guard"), "damage", "stunned") == [7, 1]
    assert game.status["notes"][0] == "Fire in the hex where guard stood, to the end of round 4: 1d6 to pass through."
    burning = []
    for _ in range(5):
        burning.append([fire["last_round"] for fire in game.unit("torch")["fires_lit"]])
        game.do("advance")
    assert burning == [[4, 5], [4, 5], [4, 5], [5], []]
    assert game.do("replay").status == 0


GEARS = """
units.grizzly = { weapons = ["mrp-18", "mrp-18", "heavy-autocannon"] }
units.hunter = { weapon = "mrp-9", linked = 2, armour = 10, defence_dice = 1 }
units.jager = { armour = 40, defence_dice = 3, defence_modifier = 1 }
"""


def test_heavy_gear(start):
    game = start("heavy-gear", GEARS)
    pods = "shooter=grizzly weapon=mrp-18 linked=2 rof=3 distance=6in"
    game.fire(f"{pods} target=hunter,jager --dice 5,3,2,2,1,1")
    assert some(game.unit("hunter"), "damage", "overkill") == [36, 1]
    assert some(game.unit("jager"), "damage", "light") == [18, 0]
    assert game.unit("grizzly")["out_of_ammo"] == ["mrp-18#2"]
    assert "mrp-18#2 is out of ammo" in game.refuses(pods)
    assert "more mrp-18 than grizzly has" in game.refuses("shooter=grizzly weapons=mrp-18#1,mrp-18#1 distance=6in")
    game.do("advance")
    game.fire("shooter=grizzly weapons=heavy-autocannon,mrp-18 rof=1 distance=6in --dice 4,1,6,6")
    assert game.unit("grizzly")["out_of_ammo"] == ["mrp-18#2", "mrp-18#1"]
    game.do("reload grizzly mrp-18")
    game.fire(f"{pods} link=combined --dice 5,3,6,6")
    assert game.unit("grizzly")["out_of_ammo"] == ["mrp-18#1", "mrp-18#2"]
    game.do("set hunter overkill=0 damage=0")
    # A standing link goes on with what is left.
    assert len(game.fire("shooter=hunter rof=1 distance=6in --dice 4,1,6,6")["attacks"]) == 2
    assert len(game.fire("shooter=hunter rof=1 distance=6in --dice 4,1,6,6")["attacks"]) == 1
    assert "target names 1" in game.refuses("shooter=hunter rof=1 distance=6in target=jager targets=2", 2)
    assert game.do("replay").status == 0


def test_each_linked_weapon_keeps_its_own_inputs(start):
    weapons = "{ weapon = 'mrp-18', rof = 3, modifier = 2 }, 'light-autocannon'"
    game = start("heavy-gear", f"units.a = {{ weapons = [{weapons}], rof = 1, modifier = -1 }}\nunits.b.armour = 99")
    link = "shooter=a target=b distance=6in weapons=light-autocannon,mrp-18"
    alone = [
        rules("heavy-gear").prepare({"weapon": weapon, "distance": "6in", "modifier": modifier}).attacks[0]
        for weapon, modifier in (("light-autocannon", -1), ("mrp-18", 2))
    ]
    fired = game.fire(f"{link} --dice 5,3,1,2")
    assert facts(fired, "rof") == [1, 3]
    assert facts(fired, "modifier") == [attack.facts["modifier"] for attack in alone]
    assert game.unit("a")["out_of_ammo"] == ["mrp-18"]  # Its 3 is not above its ROF.
    game.do("reload a")
    assert facts(game.fire(f"{link} rof=0"), "rof") == [0, 0]


SHOOTERS = """
units.sniper = { weapon = "rifle", skill = 60, sight = "telescopic", ammo = 5 }
units.gunner = { weapon = "smg", skill = 80 }
units.runner = { defence = 40, target_velocity = [3, 4], cover = ["legs"] }
"""


def test_basis(start):
    game = start("basis", SHOOTERS)
    shot = "shooter=sniper target=gunner distance=900m"
    assert facts(game.fire(f"{shot} wind=-20 --dice 30,1,4,4"), "chance") == [60 - 30 - 20 + 20]
    assert game.status["notes"] == ["sniper's fire reaches gunner at jiffy 2."]
    assert "not ready until jiffy 2" in game.refuses(shot)
    assert "reached gunner at jiffy 2" in game.do("advance 2").said
    assert facts(game.fire(f"{shot} wind=-20 --dice 99"), "chance") == [60 - 30 - 15]
    game.do("advance 4")
    aimed = game.fire(f"{shot} aim=4 --dice 99")
    assert (facts(aimed, "fired_at"), facts(aimed, "chance")) == ([10], [(60 - 30 - 10 + 20) * 120 // 100])
    game.do("advance 6")
    assert facts(game.fire(f"{shot} wind=-30 --dice 99"), "chance") == [0]
    assert (game.unit("gunner")["damage"], game.unit("sniper")["ammo"]) == (10, {"rifle": 1})
    assert game.do("replay").status == 0


def test_basis_targets_keep_their_own_speed_and_cover_and_count_across_commands(start):
    game = start("basis", SHOOTERS + "units.third = {}")
    result = game.fire("shooter=gunner target=runner,sniper shots=2 distance=20m --dice 1,9,1,9,3,3")
    assert facts(result, "chance") == [80 - 5, 80 - 5]
    assert (game.unit("runner")["blocked"], game.unit("sniper")["damage"]) == (1, 6)
    assert "3 targets in one jiffy" in game.refuses("shooter=gunner target=third distance=20m")
    assert facts(game.fire("shooter=gunner target=sniper distance=20m"), "chance") == [80 - 10]
    game.do("advance 2")
    assert facts(game.fire("shooter=gunner target=third distance=20m"), "chance") == [80]


@given(st.sampled_from(["smg", "rifle", "bow", "laser"]), st.lists(st.integers(1, 7), min_size=2, max_size=3))
def test_a_series_split_among_commands_is_the_same_series(start, weapon, parts):
    unit = {"weapon": weapon, "skill": 70, "sight": "telescopic"}
    game = start("basis", "[units.a]\n" + "".join(f"{key} = {value!r}\n" for key, value in unit.items()))
    split = []
    for shots in parts:
        split += [each["facts"] for each in game.fire(f"shooter=a distance=20m wind=-40 shots={shots}")["attacks"]]
        status = game.status
        if wait := status["units"]["a"]["series"][weapon]["ready_at"] - status["time"]:
            game.do(f"advance {wait}")
    whole = rules("basis").prepare(unit | {"distance": "20m", "wind": -40, "shots": sum(parts)})
    assert split == [attack.facts for attack in whole.attacks]


def test_a_game_with_no_hooks(start):
    game = start("simple", "units.a = { weapon = 'rifle', ammo = 1, skill = 2 }\nunits.b = { cover = true }")
    assert facts(game.fire("shooter=a target=b distance=100m --dice 4,4,2,3"), "target_number") == [8]
    assert game.unit("b")["damage"] == 5
    assert "0 rounds left" in game.refuses("shooter=a distance=100m")


def test_odds_use_the_units_and_change_nothing(start):
    game = start()
    before = game.path.read_bytes()
    odds = run("odds --encounter game.toml shooter=ronnie target=joe distance=60m mode=burst --json").json
    plain = run("odds -r fma weapon=saw armour=partial distance=60m mode=burst --json").json
    assert (odds["measures"], game.path.read_bytes()) == (plain["measures"], before)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("shooter=ronny target=joe", "Did you mean 'ronnie'?"),
        ("shooter=ronnie target=jo", "Did you mean 'joe'?"),
        ("target=joe", "shooter: is missing"),
        ("shoter=ronnie", "Did you mean 'shooter'?"),
        ("shooter=ronnie target=ronnie", "not the shooter"),
        ("shooter=ronnie weapon=pistol", "ronnie: unknown weapon 'pistol'"),
        ("shooter=ronnie mode=fast", "mode: unknown choice"),
        ("shooter=ronnie --dice 9,1,1", "no face"),
        ("shooter=ronnie --dice 1,1,1,1", "too many"),
        ("shooter=ronnie --ask", "the input ended"),
        ("shooter=ronnie -r basis", "is played under fma"),
    ],
)
def test_a_mistyped_attack_changes_nothing(start, text, says):
    assert says in start().refuses(f"distance=6m {text}", 2)


@pytest.mark.parametrize(
    "text",
    ["reload nobody", "reload joe saw", "advance 0", "set joe wounds=-1", "set joe cover=x", "set joe x=1", "undo"],
)
def test_mistyped_upkeep_changes_nothing(start, text):
    game = start()
    before = game.path.read_bytes()
    assert (game.do(text).status, game.path.read_bytes()) == (2, before)


@pytest.mark.parametrize("name", ['a "b" \\ # c', "x\n[[actions]]\n[now]", "\x1b[31m\u202e", "Smith, J.", "é.ß=1"])
def test_a_name_stays_text(start, name):
    key = "".join(f"\\u{ord(letter):04x}" for letter in name)
    game = start("fma", f'[units."{key}"]\nweapon = "saw"\n[units.b]\nweapon = "saw"')
    said = game.attack(f"shooter=b {shlex.quote(f'target={name}')} distance=2m --dice 8,8,1,1,4").out
    game.fire(f"{shlex.quote(f'shooter={name}')} distance=2m")
    said += game.do("status").out + game.do("log").out + game.path.read_text(encoding="utf-8")
    assert not set(said) & {"\x1b", "\u202e"}
    assert (game.unit(name)["hits"], game.unit(name)["ammo"]) == (1, {"saw": 29})
    assert (game.do("undo").status, game.do("replay").status, game.unit(name)["ammo"]) == (0, 0, {"saw": 30})
