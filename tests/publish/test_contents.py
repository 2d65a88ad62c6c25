"""What a site holds, and what it must not."""

import json
import re
import sys
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import rangeband as rb
from helpers import ROOT, run, shot
from publish.club import CLUB, SLINGS, WIND, contents, install_darts, installed, publish_with_packages, python_of, write
from rangeband_publish import PYODIDE, publish

COSTED = """
extends = "simple"
columns.weapons.cost = { type = "number", default = 0 }
sheets.weapons.file = "slings.csv"
sheets.weapons.unit = "m"
"""


def unpacked(site, name, *plugins):
    """A ruleset, loaded from the site's own copies."""
    for file, content in python_of(site).items():
        if file.startswith("rules/"):
            write({f"unpacked/{file}": content.decode()})
    return rb.load_ruleset(f"unpacked/rules/{name}", [f"unpacked/rules/{plugin}" for plugin in plugins])


def assert_nothing_private(site):
    paths = [str(path).encode() for path in (Path.cwd(), ROOT, sys.prefix, sys.base_prefix)]
    for name, content in contents(site).items():
        assert not re.search(r"\.(pyc|pth|so|pyd)$|RECORD|INSTALLER|direct_url", name)
        assert not [private for private in (*paths, b"SECRET") if private in content], name


def test_with_no_names_it_holds_every_ruleset_and_says_which_will_not_load():
    write({"rangeband.toml": "ruleset = 'club.toml'", "club.toml": "extends = 'nothing'"})
    ran = run("publish site")
    assert ran.status == 0
    assert "warning: club.toml is left out" in ran.err
    listed = json.loads(python_of("site")["rulesets.json"])["answer"]
    assert [each["name"] for each in listed["rulesets"]] == rb.installed("rangeband.rulesets")
    assert listed["broken"] == []
    assert_nothing_private("site")


def test_named_rulesets_bring_their_bases_and_no_other_game():
    assert publish("site", ["mechwarrior"]).rulesets == ("mechwarrior",)
    files = python_of("site")
    rulesets = {Path(name).name for name in files if name.startswith("rangeband_rulesets") and name.endswith(".toml")}
    assert rulesets == {layer.file for layer in rb.load_ruleset("mechwarrior").layers}
    packages = {name.split("/")[0] for name in files}
    assert {"rangeband_mechwarrior", "rangeband_steps", "pluggy"} <= packages
    assert not packages & {"rangeband_fma", "rangeband_basis", "rangeband_publish", "flask", "gmpy2", "pytest"}
    assert any(name.startswith("pluggy-") and name.endswith("/LICENSE") for name in files)


def test_own_files_lose_their_paths_and_comments_and_keep_their_rules(tmp_path):
    base = tmp_path / "SECRET/club.toml"
    sheet = rb.toml_value(str(tmp_path / "SECRET/data/slings.csv"))
    write(
        {
            base: f"# SECRET\nextends = 'simple'\nsheets.weapons = {{ File = {sheet}, unit = 'm' }}",
            "SECRET/data/slings.csv": SLINGS,
            "SECRET/beside.csv": "SECRET",
            "tuesday/club.toml": f"extends = {rb.toml_value(str(base))}\n[modifiers.fog]\nlabel = '霧'\nvalue = 1",
            "SECRET/wind.py": WIND,
        }
    )
    site = publish("site", [tmp_path / "tuesday/club.toml"], [tmp_path / "SECRET/wind.py"])
    assert site.rulesets == ("club.toml",)
    own = sorted(name for name in python_of("site") if name.startswith("rules/"))
    assert own == ["rules/club-2.toml", "rules/club.toml", "rules/slings.csv", "rules/wind.py"]
    assert_nothing_private("site")
    # simple needs 7 or more on 2d6 at short range, so fog and wind make it 9.
    assert (
        str(unpacked("site", "club.toml", "wind.py").odds(shot("weapon=sling distance=5m")).probability(rb.ANY_HIT))
        == "5/18"
    )


@pytest.mark.parametrize(
    ("sheet", "cost"),
    [
        ("SECRET\n\nPlayer,Weapon,Notes (mine),Long,Cost\nSECRET,Sling,SECRET,60,1.5\nSECRET,,SECRET,,\n", "3/2"),
        ('Weapon;Notes;Long;Cost\nSling;"SECRET\nSECRET";60;1,5\n', "3/2"),
        ("sep=;\nWeapon;Long;Player;Cost\nSling;60;SECRET;1.250,5\n", "2501/2"),
    ],
)
def test_a_sheet_loses_its_skipped_columns_and_title_rows_and_reads_the_same(sheet, cost):
    club = f"{COSTED}\nweapons.sling.damage = 'd4'\nsheets.weapons.skip = ['Player', 'Notes']"
    write({"club.toml": club, "slings.csv": sheet})
    publish("site", ["club.toml"])
    assert_nothing_private("site")
    published = unpacked("site", "club.toml")
    assert published.data == rb.load_ruleset("club.toml").data
    assert Fraction(published.data["weapons"]["Sling"]["cost"]) == Fraction(cost)


def test_a_column_goes_only_if_a_published_ruleset_reads_it():
    players = "extends = 'referee.toml'\nsheets.weapons.skip = ['Cost']"
    sheet = "Weapon,Damage,Long,Cost\nSling,d4,60,4321\n"
    write({"referee.toml": COSTED, "players.toml": players, "slings.csv": sheet})
    publish("site", ["players.toml"])
    assert b"4321" not in python_of("site")["rules/slings.csv"]
    publish("site", ["referee.toml", "players.toml"])
    assert unpacked("site", "referee.toml").data["weapons"]["Sling"]["cost"] == 4321


def test_a_sheet_that_the_rules_have_dropped_leaves_neither_rows_nor_path():
    base = "extends = 'simple'\nsheets.weapons = { file = 'SECRET/slings.csv', unit = 'm' }"
    club = "extends = 'base.toml'\nremove = ['sheets.weapons']"
    write({"base.toml": base, "club.toml": club, "SECRET/slings.csv": SLINGS.replace("Sling", "SECRET")})
    publish("site", ["club.toml"])
    assert_nothing_private("site")


def test_a_working_folder_gives_only_the_files_that_its_code_names():
    tables = "from pathlib import Path\nFILES = [*Path(__file__).parent.glob('*.json')]\nassert FILES"
    files = {"__init__.py": tables, "wind.json": "1", "prices.xlsx": "SECRET", "notes.md": "SECRET"}
    write({f"checkout/tables/{name}": text for name, text in files.items()} | {"wind.py": f"import tables{WIND}"})
    installed("tables")
    write({"packages/tables-1.dist-info/top_level.txt": "tables"})
    assert publish_with_packages("site", "simple", "--plugin", "wind.py").returncode == 0
    assert "tables/wind.json" in python_of("site")
    assert_nothing_private("site")


@pytest.mark.parametrize("game", ["hit-wound-save", "fma"])
def test_a_whole_game_keeps_every_value_in_its_order(game):
    text = run(f"show {game} --toml").out
    write({"mine.toml": text})
    publish("site", ["mine.toml"])
    assert repr(tomllib.loads(python_of("site")["rules/mine.toml"].decode())) == repr(tomllib.loads(text))


def test_another_package_brings_what_it_needs_and_leaves_the_rest():
    install_darts()
    ran = publish_with_packages("site", "darts")
    assert (ran.returncode, ran.stderr) == (0, "")
    files = python_of("site")
    own = sorted(name for name in files if name.startswith("darts/"))
    assert own == ["darts/__init__.py", "darts/darts.toml", "darts/label.txt", "darts/sheets/darts.csv"]
    assert {"oche.py", "chalk/__init__.py"} <= files.keys()
    assert b"unreleased" not in files["darts-1.dist-info/entry_points.txt"]
    assert_nothing_private("site")


def test_a_package_that_nobody_asked_for_stays_behind():
    install_darts()
    assert publish_with_packages("site", "simple").returncode == 0
    assert not [name for name, content in contents("site").items() if b"darts" in content or "darts" in name]


@pytest.mark.parametrize(
    ("start", "told"),
    [
        ("import gmpy2", "No module named 'gmpy2'"),
        ("import pathlib; pathlib.Path(__file__).with_name('slings.csv').read_text()", "slings.csv"),
        ("import rangeband as rb\n@rb.hookimpl\ndef plan():\n    import absent", "No module named 'absent'"),
        ("NOTES = r'HERE/notes.txt'", "holds a path of this computer"),
    ],
)
def test_a_plugin_that_could_not_work_in_a_site_is_refused(tmp_path, start, told):
    if "gmpy2" in start:
        pytest.importorskip("gmpy2")
    write({"wind.py": start.replace("HERE", str(tmp_path)) + WIND, "slings.csv": SLINGS})
    ran = run("publish site simple --plugin wind.py")
    assert ran.status == 2
    assert "wind.py" in ran.said
    assert told in ran.said
    assert not Path("site").exists()


def test_a_compiled_package_that_may_not_be_needed_gets_a_warning():
    write({"wind.py": f"{WIND}\ndef plot():\n    import numpy\n"})
    [warning] = publish("site", ["simple"], ["wind.py"]).warnings
    assert warning == "numpy is left out, as it is not pure Python. wind.py imports it."


def test_a_plugin_that_uses_a_tool_does_not_bring_the_tools_extras():
    write({"wind.py": f"import rangeband_fights\n{WIND}"})
    assert publish("site", ["simple"], ["wind.py"]).warnings == ()


def test_a_missing_library_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "tomlkit", None)
    ran = run("publish site simple")
    assert (ran.status, 'pip install ".[workbench]"' in ran.said) == (2, True)


def test_the_same_rules_make_the_same_site_anywhere():
    write({"club.toml": CLUB, "slings.csv": SLINGS, "b/club.toml": CLUB, "b/slings.csv": SLINGS})
    publish("one", ["club.toml"])
    publish("b/two", [Path("b/club.toml").absolute()])
    assert contents("one") == contents("b/two")


def test_help_names_the_version():
    assert re.search(r"pyodide@\d+\.\d+\.\d+", run("publish --help").out)[0] == PYODIDE


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("club.toml", "the site's folder first"),
        ("site nothing", "unknown ruleset"),
        ("site bad.toml", "bad.toml"),
        ("site simple --plugin missing.py", "expected a Python file"),
        ("site simple --pyodide nowhere", f"npm install {PYODIDE}"),
        ("site simple --pyodide old", "another version"),
    ],
)
def test_a_mistake_is_explained_and_writes_nothing(arguments, told):
    old = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
    write({"bad.toml": "extends = 'simple'\nweapons = 3", **{f"old/{name}": '"0.29.0"' for name in old}})
    ran = run(f"publish {arguments}")
    assert (ran.status, told in ran.said) == (2, True), ran.said
    assert not Path(arguments.split()[0]).exists()


def test_from_python_a_plugin_must_be_a_file():
    with pytest.raises(rb.InputError, match="plugins: expected a list of names or paths"):
        publish("site", ["simple"], [object()])
