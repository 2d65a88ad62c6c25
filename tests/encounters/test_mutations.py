"""Any change to a roster or a game file gives a result or one of our errors, and an error loses nothing."""

import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rangeband as rb
from helpers import ODD_VALUES, mutated, rules, run
from rangeband_cards import cards_html
from rangeband_encounters import Encounter
from rangeband_rosters import parse_roster

# Each game's shooter, its target, and a shot.
GAMES = {
    "fma": ("weapons = [{ weapon = 'shotgun', load = 'birdshot', ammo = 3 }]", "armour = 'full'", "distance=3in"),
    "mechwarrior": ("weapon = 'flamer', skill = 9, ammo = 5", "stationary = true", "distance=5m"),
    "heavy-gear": ("weapons = ['mrp-9', 'mrp-9'], attack_dice = 3", "armour = 9", "distance=3in linked=2 rof=1"),
    "basis": (
        "weapon = 'bow', skill = 90, sight = 'telescopic'",
        "defence = 9, cover = ['legs']",
        "distance=99m wind=-9",
    ),
}


def roster(game):
    return "ruleset = '{}'\nunits.a = {{ {} }}\nunits.b = {{ {} }}\n".format(game, *GAMES[game])


def attack(game):
    return f"attack --encounter game.toml shooter=a target=b {GAMES[game][2]} --seed 2"


def status_of(command):
    """A mistake in a file is the user's, and is named. A plugin that raises, or any other surprise, is ours."""
    ran = run(command)
    assert not re.search(r"plugin '.*', hook |unexpected \w+", ran.said), ran.said
    return ran.status


@cache
def played(game):
    Encounter.new("game.toml", parse_roster(roster(game), {game: rules(game)}), overwrite=True)
    steps = ("advance", ""), ("set", "b hits=2"), ("set", "b hits=+1"), ("undo", "")
    for command in (attack(game), *(f"encounter {step} game.toml {more}" for step, more in steps)):
        assert run(command).status == 0
    return Path("game.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=30)
@given(data=st.data())
def test_a_mutated_roster(game, data):
    try:
        found = parse_roster(data.draw(mutated(roster(game))), {game: rules(game)})
        page = cards_html(found)
    except rb.PluginError:
        raise
    except rb.RangebandError:
        return
    assert page.count('class="card') >= len(found.units)
    Encounter.new("game.toml", found, overwrite=True)
    status_of(attack(game))


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=40)
@given(data=st.data())
def test_a_mutated_game(game, data):
    lines = played(game).splitlines()
    if data.draw(st.booleans()):  # Without its summary, a file is believed whatever its actions say.
        lines = lines[: lines.index("[now]") + 1]
    place = data.draw(st.integers(0, len(lines) - 1))
    values = re.finditer(r'(?<== )("[^"]*"|[\w.-]+)', lines[place])
    whole = re.finditer(r"(?<== ).+", lines[place])
    start, end = data.draw(st.sampled_from([(0, len(lines[place])), *(spot.span() for spot in (*values, *whole))]))
    value = rb.toml_value(data.draw(st.sampled_from(ODD_VALUES))) if start else ""
    lines[place] = lines[place][:start] + value + lines[place][end:]
    text = "\n".join(lines) + "\n"
    upkeep = ("status", ""), ("log", ""), ("replay", ""), ("advance", "9"), ("reload", "a"), ("undo", "")
    upkeep += ("redo", ""), ("aim", "a b")
    for command in (attack(game), *(f"encounter {name} game.toml {more}" for name, more in upkeep)):
        Path("game.toml").write_text(text, encoding="utf-8")
        if status_of(command):
            assert Path("game.toml").read_text(encoding="utf-8") == text
