import contextlib
import io
import json
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

import rangeband as rb
from helpers import rules, run, shot
from rangeband.cli import main

Table = rb.blocks.Table


def columns_taken(line):
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in line)


def lines(*blocks):
    return str(rb.Report(blocks)).split("\n")


def test_wide_scripts_line_up_and_wrap():
    table = lines(Table(["Weapon", "Damage"], [["突撃銃", "12"], ["rifle", "3"]]))
    assert table == ["  Weapon  Damage", "  突撃銃      12", "  rifle        3"]
    long = lines(rb.blocks.Text("雨" * 100), Table(["Weapon", "Note"], [["銃" * 50, "雨" * 50]], "<<"))
    assert max(map(columns_taken, long)) <= 80
    assert ("".join(long).count("雨"), "".join(long).count("銃")) == (150, 50)


def test_numbers_that_do_not_fit_go_on_below_and_a_short_row_spans():
    head = ["Weapon", *(f"Mean of {n}" for n in range(12))]
    rows = [["rifle", *(f"{n}.000001" for n in range(12))], ["bow", "Refused: " + "too far " * 15]]
    table = lines(Table(head, rows))
    assert max(map(len, table)) <= 80
    numbers = [word for line in table if line.startswith("  rifle") for word in line.split()[1:]]
    assert numbers == rows[0][1:]
    assert " ".join(table).count("far") == 15


def test_the_page_and_the_terminal_get_the_same_words():
    odds = rules("mechwarrior").odds(shot("weapon=rifle distance=150m skill=3"))
    blocks = [block for section in json.loads(json.dumps(rb.as_json(rb.report(odds))))["sections"] for block in section]
    working, chance, bars = (next(b for b in blocks if b["kind"] == kind) for kind in ("Sum", "Chance", "Bars"))
    assert (working["totals"][0]["value"], chance["percent"], bars["title"]) == ("9", "27.8%", "Damage: mean 2.92")
    assert all(words in str(odds) for words in (working["heading"], "27.8% (5/18)", bars["title"]))


def test_a_long_burst_has_no_run_of_invisible_bars():
    report = rb.chances_report(rules("basis").odds(shot("weapon=smg distance=10m skill=70 shots=30")))
    for block in (block for section in report.sections for block in section if isinstance(block, rb.blocks.Bars)):
        assert all(bar.value >= 0.001 for bar in block.bars[1:-1])
        assert sum(bar.value for bar in block.bars) == pytest.approx(1)


def test_main_prints_to_a_string():
    with contextlib.redirect_stdout(io.StringIO()) as printed, pytest.raises(SystemExit) as stopped:
        main(["odds", "-r", "simple", "weapon=rifle", "distance=1m"])
    assert (stopped.value.code, "Chance to hit: 58.3%" in printed.getvalue()) == (0, True)


def test_ctrl_c_during_start_up_is_quiet():
    Path("pluggy.py").write_text("raise KeyboardInterrupt")
    code = "import rangeband_start; rangeband_start.main()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "Stopped.\n")


@pytest.mark.parametrize("twice", ["--seed 1 --seed 2", "-r fma", "--dice=1,1 --dice 2,2"])
def test_an_option_given_twice_is_not_dropped(twice):
    ran = run(f"attack -r simple weapon=rifle distance=1m {twice}")
    assert (ran.status, "is given twice" in ran.err) == (2, True)


@pytest.mark.parametrize("command", ["odds", "odds --json", "sweep --vary skill=1,2"])
def test_a_stand_in_that_only_an_event_reads_is_named(command):
    asked = f"{command} -r mechwarrior weapon=rifle distance=150m --event 'damage >= hit_points'"
    assert "inputs.hit_points.default" in run(asked).said
    assert "inputs.hit_points.default" not in run(f"{asked} hit_points=12").said
