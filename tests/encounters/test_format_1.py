"""Games that the first release wrote open whole, and play on."""

import re
from pathlib import Path

import pytest

from encounters.playing import Played, edit
from rangeband_encounters import Encounter, format_1

SAMPLES = Path(__file__).parent / "format-1"
GAMES = ["fma", "mechwarrior", "heavy-gear", "basis"]


def old(name):
    Path("game.toml").write_bytes((SAMPLES / f"{name}.toml").read_bytes())
    return Played()


def sign_as_the_first_release_did():
    body, now = Path("game.toml").read_text(encoding="utf-8").split("\n[now]\n")
    summary = now.partition("\n")[2]
    text = f'{body}\n[now]\nchecksum = "{format_1.checksum(body.encode(), summary)}"\n{summary}'
    Path("game.toml").write_text(text, encoding="utf-8")


@pytest.mark.parametrize("edited", [False, True])
def test_it_reads_replays_and_plays_on(edited):
    old("fma")
    if edited:
        edit("format = 1", "# Edited.\nformat = 1")
    game = Encounter("game.toml")
    status = game.status()
    assert status["clock"] == "turn 2"
    assert status["units"]["ronnie"]["ammo"] == {"saw": 22, "pistol#1": 15, "pistol#2": 15}
    assert [status["units"]["joe"][key] for key in ("wounds", "suppressions", "inputs")] == [1, 0, {"cover": "hard"}]
    assert [record.command for record in game.log()] == ["attack", "attack", "advance", "set", "reload"]
    assert game.replay() == []
    assert game.attack({"shooter": "ronnie", "weapon": "saw", "distance": "6m"}, seed=1).number == 6
    assert "\nformat = 2\n" in Path("game.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("spaced", [False, True])
def test_each_game_goes_back_to_its_start_and_forward_again(name, spaced):
    game = old(name)
    if spaced:  # The first release kept a user's layout, and signed it.
        game.path.write_text(re.sub(r"(\nchanges\S+) =", r"\1   =", game.path.read_text("utf-8")), "utf-8")
        sign_as_the_first_release_did()
    before, whole = game.path.read_bytes(), game.status
    assert (game.do("replay").status, game.path.read_bytes()) == (0, before)
    assert [game.do("undo").status for _ in range(whole["actions"])] == [0] * whole["actions"]
    text = before.decode()
    Path("start.toml").write_text(text[: text.index("[[actions]]")] + "[now]\n", encoding="utf-8")
    assert game.status == Encounter("start.toml").status() | {"can_redo": True}
    for _ in range(whole["actions"]):
        game.do("redo")
    edit("format = 2", "# Edited, so that all is added up again.\nformat = 2")
    assert (game.status, game.do("replay").status) == (whole, 0)


def test_who_had_acted_is_found_from_the_log():
    game = old("mechwarrior")
    assert [unit["acted"] for unit in game.status["units"].values()] == [False, True]
    game.do("undo")
    game.do("undo")
    assert [unit["acted"] for unit in game.status["units"].values()] == [True, False]


def test_an_arrow_that_was_in_the_air_wounds_once_and_the_referees_wind_is_used():
    game = old("basis")
    assert game.status["notes"] == ["hunter's fire reaches guard at jiffy 3."]
    assert "reached guard" in game.do("advance 4").said
    assert (game.unit("guard")["damage"], game.status["notes"]) == (5, [])
    assert game.fact("chance", "shooter=guard distance=100m") == 55 - 35


def test_totals_that_hold_a_deleted_action_are_refused():
    game = old("mechwarrior")
    head, *actions = game.path.read_text(encoding="utf-8").split("\n[[actions]]")
    del actions[1]  # It gave the damage that the last action adds to.
    text = "\n[[actions]]".join([head, *actions])
    game.path.write_text(text[: text.index("checksum")], encoding="utf-8")
    ran = game.do("status")
    assert (ran.status, "An action before it has been deleted" in ran.said) == (2, True)


def test_marks_that_look_like_tallies_are_kept_and_misspelt_ones_are_named():
    game = old("basis")
    edit("changes.units.hunter.taken.hits", "changes.marks.hunter.taken.hits = 'b'\nchanges.units.hunter.taken.hits")
    text = game.path.read_text(encoding="utf-8")
    game.path.write_text(text[: text.index("checksum")], encoding="utf-8")
    assert (game.unit("guard")["wait"], game.status["hunter"]) == (1, {"taken": {"hits": "b"}})
    edit("rifle.ready_at", "rifle.Ready-At")
    assert "units.guard.marks: Ready-At: expected in lower case" in game.do("status").said
