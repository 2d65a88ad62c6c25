from fractions import Fraction
from pathlib import Path

import pytest

from helpers import run

# With 1 grit any hit wins. Ann hits half the time and Bob a third, so she wins 3 in 4, in 1.5 rounds.
DUEL = {
    "ann": {"side": "Hill", "weapon": "sling", "grit": 1},
    "bob": {"side": "Dale", "weapon": "sling", "grit": 1, "eye": -1},
}


@pytest.fixture
def duel(roster):
    return f"fight {roster(DUEL)} distance=5m"


def wins(rows):
    return [row["wins"]["Hill"] for row in rows]


def test_the_answer_in_words_and_as_json(duel):
    assert "Hill wins: 75.0% Dale wins: 25.0% Length: 1.5 turns on average" in run(duel).said
    found = run(f"{duel} --json").json
    assert (found["wins"], found["out"]) == ({"Hill": "3/4", "Dale": "1/4"}, {"ann": "1/4", "bob": "3/4"})
    assert (found["draw"], found["undecided"], found["mean_rounds"]) == ("0", "0", "3/2")
    assert run(f"{duel} --simultaneous --json").json["draw"] == "1/4"
    assert run(f"{duel} --rounds 2 --json").json["undecided"] == "1/9"


@pytest.mark.parametrize(
    ("more", "hill"),
    [
        ("eye=0", "2/3"),
        ("BOB.eye=0", "2/3"),
        ("eye=-9 hill.eye=0", "1"),
        ("bob.ammo=0", "1"),
        ("bob.damage=1", "1"),
        ("ann.routine=wait", "0"),
        ("'ann.routine=aim, then fire'", "12/23"),
        ("ann.routine=aim then fire", "12/23"),
        ("--set roll.number=6", "1"),
    ],
)
def test_inputs_for_all_for_a_side_and_for_a_unit(duel, more, hill):
    assert run(f"{duel} {more} --json").json["wins"]["Hill"] == hill


def test_a_unit_that_cannot_fire_says_why(roster):
    ran = run(f"fight {roster(DUEL)} distance=20m bob.weapon=rock")
    assert "Hill wins: 100%" in ran.said
    assert "20 m is past the rock's reach" in ran.said


def test_varying(duel):
    rows = run(f"{duel} --vary 'ann.routine=fire; aim, then fire' --vary bob.eye=-1..0 --json").json["rows"]
    assert wins(rows) == ["3/4", "2/3", "12/23", "4/11"]
    assert rows[1]["inputs"] == {"ann.routine": "fire", "bob.eye": 0}
    assert wins(run(f"{duel} --vary roll.number=4,6 --json").json["rows"]) == ["3/4", "1"]
    assert wins(run(f"{duel} --vary bob.ammo=0,1 --json").json["rows"]) == ["1", "5/6"]
    assert wins(run(f"{duel} --vary distance=5 m,1000 m --json").json["rows"]) == ["3/4", "0"]
    assert "-1 75.0% 25.0% 1.50 0 66.7% 33.3% 1.33" in run(f"{duel} --vary bob.eye=-1,0").said


def test_a_second_ruleset(duel):
    Path("fog.toml").write_text("extends = 'slings.toml'\ninputs.fog.type = 'whole'\nmodifiers.fog.value = 'fog'")
    command = f"{duel} -r slings.toml -r fog.toml fog=2"
    rows = run(f"{command} --json").json["rows"]
    assert ([row["ruleset"] for row in rows], wins(rows)) == (["slings.toml", "fog.toml"], ["3/4", "1"])
    assert "slings.toml has no fog" in run(command).said


def test_an_estimate_repeats_from_its_seed(duel):
    found = run(f"{duel} --samples 2000 --json").json
    assert found == run(f"{duel} --samples 2000 --seed {found['seed']} --json").json
    found = run(f"{duel} --samples 2000 --seed 1 --json").json
    low, high = found["intervals"]["wins"]["Hill"]
    assert low < Fraction(3, 4) < high < low + 0.05
    assert "An estimate from 2,000 fights (--seed 1)" in run(f"{duel} --samples 2000 --seed 1").said


def test_a_seed_alone_tells_a_story_that_an_encounter_repeats(roster):
    path = roster({name: unit | {"grit": 6} for name, unit in DUEL.items()})
    told = run(f"fight {path} distance=5m --seed 4 --json").json
    assert (
        f"Result: {told['winner']} wins, after {told['rounds']} turns."
        in run(f"fight {path} distance=5m --seed 4").said
    )
    run(f"encounter new game.toml --roster {path}")
    for index, action in enumerate(told["story"]):
        shooter, target = ("bob", "ann") if index % 2 else ("ann", "bob")
        ran = run(f"attack --encounter game.toml shooter={shooter} target={target} distance=5m --dice {action['dice']}")
        assert ran.status == 0
    assert run("fight --encounter game.toml --json").json["wins"][told["winner"]] == "1"


@pytest.mark.parametrize("more", ["", "--vary 'ann.routine=fire;aim, fire' --simultaneous"])
def test_a_chart(duel, more):
    assert run(f"{duel} {more} --plot fight.svg").status == 0
    chart = Path("fight.svg").read_text()
    assert "Hill wins" in chart
    assert ("50.0%" if more else "75.0%") in chart
    assert run(f"{duel} {more} --plot fight.svg").status == 2


@pytest.mark.parametrize(
    ("more", "says"),
    [
        ("ann.routine=dance", "ann's routine: unknown action 'dance'"),
        ("ann.routine=aim", "never fires"),
        ("'ann.routine=fire the bow'", "unknown weapon 'bow'"),
        ("'ann.routine=fire until he drops'", "cannot read"),
        ("'ann.routine=reload until empty'", "only fire"),
        ("'ann.routine=fire 0 times'", "from 1 up"),
        ("'ann.routine=wait 2000 turns'", "limit of 1,000"),
        ("'ann.routine=fire eie=1'", "eye"),
        ("anne.eye=1", "unknown unit or side 'anne'"),
        ("ann.eie=1", "eye"),
        ("shooter=ann", "every unit acts"),
        ("bob.side=hill", "two sides"),
        ("--set conditions.down.out=false", "no condition puts a unit out"),
        ("--rounds 0", "1 or more"),
        ("--samples 1", "2 or more"),
        ("--samples 2000000", "limit"),
        ("--seed 1 --vary eye=0,1", "tells one fight"),
        ("--vary distance=bands", "list the distances"),
        ("--vary ann.routine", "needs its values"),
        ("--vary eye=1..40 --vary grit=1..40", "limit of 1,000"),
    ],
)
def test_mistakes_are_named(duel, more, says):
    ran = run(f"{duel} {more}")
    assert ran.status == 2
    assert says in ran.said


def test_what_is_missing_is_asked_for(roster):
    assert "expected a roster" in run("fight distance=5m").said
    assert "distance: is missing" in run(f"fight {roster(DUEL)}").said
