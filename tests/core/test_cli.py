import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rangeband as rb
from helpers import PROGRAM, RULESETS, rules, run, shot

SNIPER = "-r mechwarrior weapon=rifle distance=1000m skill=3 aim=3 sight=sniperscope stationary=yes"
LONG = "very-" * 20 + "long"


def test_json_of_the_snipers_odds():
    found = run(f"odds {SNIPER} --event 'damage >= 10' --json").json
    assert (found["exact"], found["measures"]["hits"]) == (True, {"0": "13/18", "1": "5/18"})
    assert found["events"] == [{"event": "damage >= 10", "probability": "25/144"}]
    assert (found["means"]["damage"], found["measures"]["fires"]) == ("35/12", {"0": "1"})


def test_a_refusal_is_exit_1():
    text, data = (run(f"attack -r mechwarrior weapon=rifle distance=2km {flag}") for flag in ("", "--json"))
    assert (text.status, data.status, data.json["refused"]["rule"]) == (1, 1, "out-of-range")
    assert text.out == f"Refused: {data.json['refused']['reason']}\n"


def test_the_printed_seed_repeats_the_roll():
    first = run(f"attack {SNIPER}").out
    assert run(f"attack {SNIPER} {re.search('--seed [0-9]+', first)[0]}").out == first


def test_ask_prompts_roll_by_roll_and_asks_again_after_a_typo():
    ran = run(f"attack {SNIPER} --ask --json", typed="4\n4 7\n4 5\n6,2,3\n")
    assert ran.json["measures"]["damage"] == 11
    assert (ran.err.count("Roll 2d6"), ran.err.count("Roll 3d6 for damage")) == (3, 1)
    assert run(f"attack {SNIPER} --ask", typed="6 6\n").status == 2


def test_trace_names_each_plugin_and_hook():
    traced = run(f"attack {SNIPER} --dice 4,5,6,2,3 --trace").err
    assert re.findall(r"^(\w+) +mechwarrior:", traced, re.MULTILINE) == ["plan", "set_up", "roll", "damage"]


@pytest.mark.parametrize("name", RULESETS)
def test_help_lists_every_input_and_choice(name):
    words = set(re.findall(r"[\w-]+", run(f"attack --help -r {name}").out))
    assert words >= {*rules(name).inputs, *(choice for spec in rules(name).inputs.values() for choice in spec.choices)}


def test_ranges_says_what_it_did_not_use():
    assert "These do not change the bands: load." in run("ranges -r fma weapon=saw aim=yes load=birdshot").out


@pytest.mark.parametrize(
    "command",
    [
        "attack -r house.toml weapon={long} distance=9in mode=auto cover=soft",
        'odds -r house.toml weapon=saw figures=\'[{{name="{long}",at=[9,0]}},{{name="b",at=[9,1]}}]\' mode=auto '
        "spray='{{band=2,toward=[9,0.5],width=2}}'",
        "odds -r heavy-gear weapons=mrp-18,hrp-24 distance=6in rof=full targets=3 indirect=yes",
        "attack -r heavy-gear weapons=mrp-18,hrp-24 distance=6in rof=full targets=3 indirect=yes",
        "odds -r house.toml --help",
        "show house.toml",
        "rulesets",
        "plugins",
    ],
)
def test_output_fits_80_columns_and_a_users_text_stays_text(command):
    label = f"\\u001b[2J\\r\\u009b {LONG}\\nResult"
    Path("house.toml").write_text(
        f'extends = "fma"\nweapons.{LONG}.like = "saw"\nmodifiers.x = {{ value = 1, label = "{label}" }}\n'
        f'inputs.y = {{ type = "flag", help = "{label}" }}'
    )
    ran = run(command.format(long=LONG))
    assert ran.status == 0
    assert max(map(len, ran.out.split("\n"))) <= 80
    assert ran.out.replace("\n", "").isprintable()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("command", ["odds weapon=rifle distance=9m", "odds --help", "odds 銃=1", "show"])
def test_a_narrow_console_in_a_folder_with_spaces_and_accents(encoding, command):
    folder = Path("Jeux de société")
    folder.mkdir()
    (folder / "rangeband.toml").write_text("ruleset = 'règles maison.toml'", encoding="utf-8")
    text = "extends = 'simple'\nmodifiers.x = { label = '雨 é', value = 1 }\ninputs.skill.help = '技'"
    (folder / "règles maison.toml").write_text(text, encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = subprocess.run([*PROGRAM, *command.split()], cwd=folder, env=environment, capture_output=True)
    assert done.returncode == (2 if "銃" in command else 0), done.stderr
    assert b"Traceback" not in done.stderr
    assert (b"####" in done.stdout) == ("rifle" in command)


@pytest.mark.parametrize("command", ["show fma", "odds -r basis weapon=smg distance=9m skill=70 shots=50 --json", "-h"])
def test_a_closed_pipe_is_quiet(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, *command.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_an_attack_imports_nothing_heavy():
    code = "import sys, atexit; atexit.register(lambda: print(*sys.modules)); from rangeband.cli import main; main()"
    arguments = ["attack", "-r", "fma", "weapon=saw", "distance=9in", "mode=auto"]
    modules = set(
        subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True).stdout.split()
    )
    assert "rangeband_fma" in modules
    assert not modules & {"shapely", "numpy", "gmpy2", "rich", "jinja2", "rangeband_basis", "rangeband_encounters"}


def test_a_notebook_gets_escaped_tables():
    ruleset = rb.parse_ruleset("extends = 'simple'\nweapons.'<b>'.like = 'rifle'", {"simple": rules("simple")})
    assert "&lt;b&gt;" in ruleset.ranges({"weapon": "<b>"})._repr_html_()
    page = ruleset.odds(shot("weapon=rifle distance=1m"), ["hits < 1"])._repr_html_()
    assert "<p>hits &lt; 1: 41.7% (5/12)</p>" in page


def test_a_file_is_written_whole_and_never_over_another_unasked():
    rb.write_file("a.txt", "one")
    with pytest.raises(rb.InputError, match="already exists"):
        rb.write_file("a.txt", "two")
    assert [(each.name, each.read_text()) for each in Path().iterdir()] == [("a.txt", "one")]
    rb.write_file("a.txt", "two", overwrite=True)
    assert Path("a.txt").read_text() == "two"
