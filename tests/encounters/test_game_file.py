import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import filelock
import pytest

from encounters.playing import edit
from helpers import PROGRAM, run
from rangeband_encounters import store

SHOT = "shooter=ronnie target=joe distance=60m"
WOUND = f"{SHOT} --dice 8,8,1,4,3"


def test_undo_takes_back_every_kind_of_action_and_redo_restores_it_to_the_byte(start):
    game, before = start(), []
    steps = ["aim ronnie joe", WOUND, "advance 3", "set joe wounds=0 posture=prone ammo=2", "set joe posture="]
    for step in (*steps, "ground cover=soft", "reload ronnie", "reload ronnie"):
        before.append(game.status)
        assert (game.attack(step) if step is WOUND else game.do(step)).status == 0
    played = game.path.read_bytes()
    for status in reversed(before):
        assert (game.do("undo").status, game.status) == (0, status | {"can_redo": True})
    assert [game.do("redo").status for _ in range(len(before) + 1)] == [0] * len(before) + [2]
    assert game.path.read_bytes() == played


def test_a_new_action_ends_what_can_be_redone(start):
    game = start()
    game.attack(WOUND)
    game.do("undo")
    game.do("advance")
    assert "nothing to redo" in game.do("redo").said
    assert game.unit("joe")["wounds"] == 0


def test_comments_outlive_actions_and_undo(start):
    game = start()
    game.attack(WOUND)
    edit("[units.joe]", "[units.joe] # one")
    edit('command = "attack"', "# two, 'quoted\ncommand = 'attack' # three")
    edit("actions = 1", "actions = 1 # four")
    game.path.write_bytes(b"\xef\xbb\xbf" + game.path.read_bytes().replace(b"\n", b"\r\n") + b"# five")
    assert [game.do(step).status for step in ("advance", "replay", "undo", "undo", "advance")] == [0] * 5
    text = game.path.read_text(encoding="utf-8")
    assert [text.count(f"# {word}") for word in ("one", "two", "three", "four", "five")] == [1] * 5
    assert game.unit("joe")["wounds"] == 0


def test_a_unit_can_be_added_by_hand(start):
    game = start()
    game.attack(WOUND)
    edit("[start]", "[units.late]\nweapon = 'smg'\n[start]")
    game.fire("shooter=late distance=6m")
    assert (game.unit("late")["ammo"], game.do("replay").status) == ({"smg": 29}, 0)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("format = 2", "format = 3", "format 3, which is newer"),
        ("format = 2", "", "not a game file"),
        ("[[actions]]", "[[actions]", "not valid TOML"),
        ('command = "attack"', 'command = "dance"', "action 1: command"),
        ('command = "attack"', "", "action 1: command: is missing"),
        ('command = "attack"', 'command = "attack"\nextra = 1', "action 1: extra: unknown key"),
        ("result = { hits = 1", "result = { hits = true", "result.hits: expected a number"),
        ("changes.units.ronnie.ammo.saw = 29", "changes.units.ronnie.ammo.saw = 'x'", "ammo.saw: expected a number"),
        ("changes.units.ronnie.ammo.saw = 29", "changes.units.ronnie = 3", "units.ronnie"),
        ("\nunits.ronnie.ammo.saw = 29", "\nunits.ronnie.ammo.saw = 30", "gives 30 for units.ronnie.ammo.saw, but"),
        ('changes.distances.ronnie.joe = "60m"', "changes.distances.ronnie.joe = nan", "action 1: changes: nan"),
        ("changes.units.ronnie.ammo", "changes.units.ronnie.Ammo", "changes: Ammo: expected in lower case"),
        ("dice = ", "Dice = ", "action 1: Dice: expected in lower case"),
        ("[now]", "[units.late]\n[now]", "must come before the first action"),
        ("\n[now]", "\n[then]", "its end may be lost"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_untouched(start, old, new, says):
    game = start()
    game.attack(WOUND)
    edit(old, new)
    before = game.path.read_bytes()
    assert says in game.refuses(SHOT, 2)
    for command in ("status", "log", "undo", "replay", "advance", "reload joe"):
        assert (game.do(command).status, game.path.read_bytes()) == (2, before)


def test_a_file_cut_short_never_passes_for_a_shorter_game(start):
    game = start()
    game.attack(WOUND)
    game.do("advance")
    whole, text = game.status, game.path.read_text(encoding="utf-8")
    for end in (index for index, letter in enumerate(text) if letter == "\n"):
        game.path.write_text(text[:end], encoding="utf-8")
        ran = game.do("status --json")
        assert ran.status == 2 or ran.json == whole


def test_an_emptied_summary_is_worked_out_again(start):
    game = start()
    game.attack(WOUND)
    text = game.path.read_text(encoding="utf-8")
    game.path.write_text(text[: text.index("checksum")], encoding="utf-8")
    assert game.unit("joe")["wounds"] == 1


def test_replay_finds_an_altered_die(start):
    game = start()
    game.attack(WOUND)
    game.attack(WOUND)
    edit("8,8,1,4,3", "8,8,1,9,3")
    ran = game.do("replay --json")
    assert (ran.status, [each["action"] for each in ran.json["differences"]]) == (1, [1])
    assert "kills: was 0, now 1" in ran.json["differences"][0]["details"]


def test_an_edited_ruleset_never_rewrites_the_past(start):
    Path("house.toml").write_text("extends = 'fma'\nweapons.gun = { like = 'pistol' }")
    game = start("house.toml", "units.ronnie.weapon = 'saw'\nunits.joe = { weapon = 'gun', armour = 'partial' }")
    game.attack(WOUND)
    game.fire("shooter=joe distance=2m")
    Path("house.toml").write_text("extends = 'fma'\nsettings.kill_multiple = 1\nweapons.saw.ammo = 50")
    assert (game.unit("ronnie")["ammo"], game.unit("joe")["ammo"]) == ({"saw": 29}, {"gun": 14})
    assert (game.unit("joe")["wounds"], game.unit("joe")["kills"]) == (1, 0)
    before, ran = game.path.read_bytes(), game.do("replay")
    assert (ran.status, game.path.read_bytes()) == (1, before)
    assert "units.ronnie.ammo.saw: was 30, now 50" in ran.said
    assert "cannot be played again" in ran.said
    game.fire("shooter=ronnie distance=6m")
    assert game.unit("ronnie")["ammo"] == {"saw": 28}


def test_a_game_moves_with_its_folder_and_says_when_it_has_left_its_ruleset(start):
    Path("house.toml").write_text("extends = 'fma'")
    start("house.toml").attack(WOUND)
    Path("club/games").mkdir(parents=True)
    Path("roster.toml").unlink()
    shutil.move("game.toml", "club/games")
    lost = run("encounter status club/games/game.toml")
    assert (lost.status, "no such file: club/games/house.toml" in lost.said.replace(os.sep, "/")) == (2, True)
    assert run("encounter log club/games/game.toml").status == 0
    shutil.move("house.toml", "club/games")
    assert run("encounter replay club/games/game.toml").status == 0


def test_the_ruleset_is_named_from_the_game_files_own_folder(start):
    Path("house.toml").write_text("extends = 'fma'")
    start("house.toml")
    Path("games").mkdir()
    run("encounter new games/one.toml --roster roster.toml")
    assert tomllib.loads(Path("games/one.toml").read_text(encoding="utf-8"))["ruleset"] == "../house.toml"


def test_commands_at_the_same_time_all_count(start):
    game = start()
    commands = [f"attack --encounter game.toml {SHOT} mode=auto rounds=4"] * 9 + ["encounter advance game.toml"] * 2
    running = [subprocess.Popen([*PROGRAM, *each.split()], stdout=subprocess.DEVNULL) for each in commands]
    assert sorted(each.wait() for each in running) == [0] * 9 + [1] * 2  # Thirty rounds allow seven.
    assert (game.unit("ronnie")["ammo"], game.status["time"], game.do("replay").status) == ({"saw": 2}, 2, 0)


DIES_AT = """
import os, sys
from rangeband.cli import main
real = getattr(os, sys.argv[1])
def die(*arguments, **keywords):
    if sys.argv[2] == "after":
        real(*arguments, **keywords)
    os._exit(9)
setattr(os, sys.argv[1], die)
main(sys.argv[3:])
"""


@pytest.mark.parametrize(("moment", "left"), [("fsync before", 30), ("replace before", 30), ("replace after", 29)])
def test_a_killed_command_leaves_the_game_whole_and_unlocked(start, moment, left):
    game = start()
    command = [sys.executable, "-c", DIES_AT, *f"{moment} attack --encounter game.toml {SHOT}".split()]
    assert subprocess.run(command, check=False).returncode == 9
    assert game.unit("ronnie")["ammo"] == {"saw": left}
    assert (game.attack(SHOT).status, game.do("replay").status) == (0, 0)


def test_a_lock_that_is_never_let_go_is_reported(start, monkeypatch):
    game = start()
    monkeypatch.setattr(store, "LOCK_SECONDS", 0.05)
    with filelock.FileLock(".game.toml.lock"):
        assert "another command has held it" in game.refuses(SHOT, 2)
        assert game.do("status").status == 0


@pytest.mark.parametrize(
    ("meanwhile", "status", "says", "left"),
    [
        ("advance", 0, "Recorded as action 2", 29),
        ("set ronnie ammo=0", 1, "0 rounds left", 0),
        ("set joe cover=hard", 2, "--dice 1,1,4", 30),
    ],
)
def test_asking_for_dice_holds_nobody_up(start, meanwhile, status, says, left):
    game = start()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, *f"attack --encounter game.toml {SHOT} --ask".split()], **pipes) as asking:
        assert asking.stderr.read(1)
        assert game.do(meanwhile).status == 0
        said = b" ".join(b" ".join(asking.communicate(b"1\n1\n4\n")).split()).decode()
    assert (asking.returncode, says in said, game.unit("ronnie")["ammo"]) == (status, True, {"saw": left})


def test_a_ruleset_on_another_drive_is_named_in_full(start, monkeypatch):
    def across_drives(*_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    Path("house.toml").write_text("extends = 'fma'")
    monkeypatch.setattr(os.path, "relpath", across_drives)
    game = start("house.toml")
    assert Path(tomllib.loads(game.path.read_text(encoding="utf-8"))["ruleset"]) == Path("house.toml").resolve()
    assert game.attack(WOUND).status == 0


@pytest.mark.parametrize("file", ["roster.toml", "house.toml"])
def test_a_new_game_never_replaces_a_file_that_it_read(start, file):
    Path("house.toml").write_text("extends = 'fma'")
    start("house.toml")
    before = Path(file).read_bytes()
    assert (run(f"encounter new {file} --roster roster.toml --force").status, Path(file).read_bytes()) == (2, before)


def test_a_game_in_a_linked_folder_finds_its_ruleset(start):
    Path("house.toml").write_text("extends = 'fma'")
    start("house.toml")
    Path("club/games").mkdir(parents=True)
    Path("tonight").symlink_to("club/games", target_is_directory=True)
    assert run("encounter new tonight/one.toml --roster roster.toml").status == 0
    assert [run(f"encounter status {folder}/one.toml").status for folder in ("tonight", "club/games")] == [0, 0]
