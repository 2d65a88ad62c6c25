import csv
import os
import pty
import signal
import subprocess
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import pytest

from helpers import PROGRAM, house, rules, run, shot
from rangeband_balance import compare, sweep

RIFLE = "sweep -r mechwarrior weapon=rifle skill=3"
NAMES = ["=SUM(A1)", "+1", "@x", "3/4", "007", "<b>&\x1b[2J", 'é, "quoted"', "9mm"]
ODD = house("[inputs.tag]\ntype = 'text'")


def odd_sweep():
    return sweep(ODD, shot("weapon=rifle distance=150m skill=3"), {"tag": NAMES, "modifier": [-1]})


def table_of(ran):
    return [line.split() for line in ran.out.split("\n\n")[1].splitlines()]


def test_equal_rows_fold_along_an_outer_axis_too():
    table = table_of(run(f"{RIFLE} --vary distance=10m..70m:10m --vary aim=0,3..9 --measure hit_chance"))
    assert table[1:] == [
        ["10", "to", "30", "m", "by", "10", "0", "short", "83.3%"],
        ["3", "to", "9", "short", "100%"],
        ["40", "to", "70", "m", "by", "10", "0", "medium", "58.3%"],
        ["3", "to", "9", "medium", "91.7%"],
    ]


def test_a_fold_claims_no_value_that_was_not_tried():
    assert "3, 5 or 9 100%" in run(f"{RIFLE} distance=5m --vary aim=3,5,9").said
    assert "200 to 700 m by 100 0%" in run(f"{RIFLE} --vary distance=200m..700m:100m").said


def test_refusals_fold_and_keep_their_reason():
    said = run(f"{RIFLE} --vary distance=2km..9km").said
    assert said.count("Refused") == 1
    assert "2 to 9 km by 1 Refused: 2 km is past" in said


def test_a_long_table_is_cut_unless_all_is_asked_for():
    command = "sweep -r basis weapon=rifle distance=10m --vary skill=1..100"
    assert "50 further rows" in run(command).said
    assert len(table_of(run(f"{command} --all"))) == 101


@pytest.mark.parametrize(
    "command",
    [
        "compare -r heavy-gear-basic -r heavy-gear linked=2 indirect=yes --vary rof=0,1",
        "compare -r fma -r mechwarrior -r basis --all --event 'hits >= 1 and hits >= 1 and ammo_used >= 1'",
        "sweep -r fma distance=9in --vary weapon --vary mode --vary cover --vary aim --vary posture --samples 3",
    ],
)
def test_it_fits_80_columns(command):
    ran = run(command)
    assert ran.status == 0
    assert max(map(len, ran.out.splitlines())) <= 80


def test_json_rows_can_be_asked_again():
    data = run(f"{RIFLE} stationary=y --vary distance=150m,150.5m,2km --event 'damage > 9' --json").json
    assert data["rows"][1]["inputs"] == {"weapon": "rifle", "skill": 3, "stationary": True, "distance": "150.5 m"}
    for row in data["rows"][:2]:
        odds = rules("mechwarrior").odds(row["inputs"])
        assert Fraction(row["events"][0]["probability"]) == odds.probability("damage > 9")
    assert data["rows"][2]["refused"]["rule"] == "out-of-range"
    assert "weapons.rifle.damage" in data["stand_ins"]


def test_a_fixed_input_of_dice_is_text_in_the_json():
    game = house("inputs.extra = { type = 'dice', default = 'd4' }")
    (row,) = sweep(game, {"weapon": "rifle", "extra": "2D6 + 1"}, {"distance": ["5 m"]}).as_json()["rows"]
    assert row["inputs"]["extra"] == "2d6+1"


def test_findings_are_in_the_json():
    (found,) = run("compare -r heavy-gear-basic -r heavy-gear weapon=mrp-18 linked=2 rof=3 indirect=y --json").json[
        "findings"
    ]
    move = next(move for move in found["moves"] if move["quantity"] == "mean_out_of_ammo")
    assert (move["before"], move["after"], move["change"]) == ("1/2", "1", "1/2")
    assert found["newly_illegal"][0]["inputs"] == {"distance": ["1.5 in"]}


def test_csv_keeps_numbers_as_numbers_and_text_as_text():
    odd_sweep().write_csv("out.csv")
    assert Path("out.csv").read_bytes().startswith(b"\xef\xbb\xbfruleset,tag,")
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["tag"] for row in rows] == [*(f"'{name}" for name in NAMES[:5]), *NAMES[5:]]
    assert rows[0]["modifier"] == "-1"
    assert float(rows[0]["hit_chance"]) == 15 / 36
    assert "weapons.rifle.damage" in rows[0]["stand_ins"]


def test_a_refused_row_has_no_numbers():
    run(f"{RIFLE} --vary distance=2km --csv out.csv")
    (row,) = csv.DictReader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["distance"], row["distance_unit"], row["mean_hits"]) == ("2", "km", "")
    assert "past the rifle's reach" in row["refused"]


def test_a_users_text_stays_text_in_a_terminal_and_a_notebook():
    result = sweep(ODD, shot("weapon=rifle distance=5m"), {"tag": NAMES[5:6]})
    assert "\x1b" not in str(result)
    assert "&lt;b&gt;&amp;" in result._repr_html_()
    assert "<b>" not in result._repr_html_()


def test_a_notebook_shows_the_findings_and_the_table():
    page = compare(["mechwarrior-basic", "mechwarrior"], shot("weapon=rifle skill=3"))._repr_html_()
    assert page.index("Newly legal") < page.index("<td>27.8%</td>")


def test_a_file_is_replaced_only_by_force():
    Path("out.csv").write_text("mine")
    command = f"{RIFLE} --vary distance=5m --csv out.csv"
    assert "--force" in run(f"{command} --plot out.svg").err
    assert (os.listdir(), Path("out.csv").read_text()) == (["out.csv"], "mine")
    assert run(f"{command} --force").status == 0
    assert Path("out.csv").read_text(encoding="utf-8-sig").startswith("ruleset,")


def test_a_terminal_gets_a_bar_and_ctrl_c_leaves_no_file():
    ours, theirs = pty.openpty()
    command = f"{RIFLE} --vary distance=1m..400m --samples 100000 --csv out.csv --plot out.svg"
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(
        [*PROGRAM, *command.split()], stdout=subprocess.PIPE, stderr=theirs, env=environment
    ) as process:
        os.close(theirs)
        shown = b""
        while b"400 cells" not in shown:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):
            while more := os.read(ours, 4096):
                shown += more
        assert (process.wait(), process.stdout.read()) == (130, b"")
    os.close(ours)
    assert b"Stopped." in shown
    assert b"Traceback" not in shown
    assert os.listdir() == []


def test_a_pipe_gets_no_bar():
    assert run(f"{RIFLE} --vary distance=1m..400m").err == ""
