import os
import sys
from pathlib import Path

import pytest

import rangeband as rb
from helpers import house, run
from rangeband import files

READ = {
    "roster.toml": "ruleset = 'house.toml'\nunits.a.weapon = 'bow'",
    "house.toml": "extends = 'club.toml'",
    "club.toml": "extends = 'simple'\nsheets.weapons.file = 'guns.csv'",
    "guns.csv": "name,damage,short\nbow,d6,9 m",
    "loose.py": "import rangeband as rb\n@rb.hookimpl\ndef modifiers(): return []",
    "shot.toml": "weapon = 'bow'",
    "rangeband.toml": "ruleset = 'house.toml'",
}
SWEEP = "sweep shot.toml --plugin loose.py distance=1m --vary skill=1,2 --force --csv"


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("file", READ)
def test_no_command_writes_over_a_file_that_it_read(file, link):
    for name, text in READ.items():
        Path(name).write_text(text)
    command, output = ("cards roster.toml --force -o", "out.html") if file == "roster.toml" else (SWEEP, "out.csv")
    link(file, output)
    for target in (output, file):
        assert run(f"{command} {target}").status == 2
    assert "reads that file" in run(f"{command} {output}").said
    assert Path(file).read_text() == Path(output).read_text() == READ[file]
    os.unlink(output)
    assert [run(f"{command} {output}").status for _ in range(2)] == [0, 0]


def test_a_program_may_write_what_it_read_and_a_command_may_update_it():
    Path("house.toml").write_text("extends = 'simple'")
    assert run("check house.toml").status == 0
    rb.write_file("house.toml", rb.read_text("house.toml") + "\n# one", overwrite=True)
    with files.keeping_what_is_read():
        rb.write_file("house.toml", rb.read_text("house.toml") + " two", update=True)
    assert Path("house.toml").read_text().endswith("# one two")


def test_a_write_waits_for_a_reader_as_windows_makes_it(monkeypatch):
    Path("game.toml").write_text("old")
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, os.replace

    def held(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(files.time, "sleep", lambda _: None)
    rb.write_file("game.toml", "new", overwrite=True)
    refusals += [PermissionError(13, "Access is denied")] * 100
    with pytest.raises(rb.InputError, match="cannot be written: Access is denied"):
        rb.write_file("game.toml", "newer", overwrite=True)
    assert (Path("game.toml").read_text(), os.listdir()) == ("new", ["game.toml"])


def test_a_path_on_another_drive_is_given_whole(monkeypatch):
    assert rb.relative_path("a/b.toml", "c") == "../a/b.toml"

    def across_drives(*_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    with monkeypatch.context() as windows:
        windows.setattr(os.path, "relpath", across_drives)
        whole = rb.relative_path("a/b.toml", "c")
    assert whole == Path("a/b.toml").absolute().as_posix()


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('label = "Rain\nb = "x"', 1, "the closing quote is missing"),
        ("label = 'Rain\nb = 2\nc = 3", 1, "the closing quote is missing"),
        ("label = 'Rain\r\nb = 2\r\nc = 'x'", 1, "the closing quote is missing"),
        ('x = { a = "Rain, b = "y" }', 1, "the closing quote is missing"),
        ('label = "Rain”\nb = 1', 1, "the closing quote is curly"),
        ("label = 'Rain’\nb = 1", 1, "the closing quote is curly"),
        ('label = “Rain"', 1, "the opening quote is curly"),
        ("label = “Rain”", 1, "the quotes are curly"),
        ("help = 'The target's cover'", 1, "an apostrophe"),
        ("enabled = no", 1, "write false for no"),
        ("\nx = { value = 2, enabled = True }", 2, "write true for True"),
        ("x = { short = 10 m }", 1, "distances need quotes"),
        ("[units.Big Joe]", 1, "a name with spaces"),
        ('tags = ["a", "b"\n\nx = 1', 1, "has no closing ]"),
        ('tags = [\n"a"\n"b"]', 3, "a comma is missing"),
        pytest.param(
            "x = { a = 1,\nb = 2 }",
            1,
            "on the same line",
            marks=pytest.mark.skipif(sys.version_info >= (3, 15), reason="TOML 1.1 allows it"),
        ),
        ('file = "C:\\guns.csv"', 1, "needs single quotes"),
        ("size = 1,5", 1, "write a number as"),
        ("a = 1\na = 2", 2, "given twice"),
    ],
)
def test_a_slip_in_toml_is_named_on_its_line(text, line, words):
    before = "# It's \"fine\nnote = '''\nso ' is \" this'''\n"
    with pytest.raises(rb.InputError) as error:
        rb.parse_toml(before + text, "house.toml")
    (problem,) = error.value.problems
    assert (problem.file, problem.line) == ("house.toml", 3 + line)
    assert words in problem.message


def test_each_problem_has_its_line():
    text = "credit = '''\n[bands.long]\n'''\n[weapons.Rifle]\n\ndamge = 1\n[bands]\nlong = { modifier = 'x' }"
    with pytest.raises(rb.RulesetError) as error:
        house(f"{text}\n[[examples]]\nname = 'a'\ninputs = {{}}\nexpect = {{}}\n[[examples]]\nname = 2\ninputs.a = 1")
    assert {problem.keys: problem.line for problem in error.value.problems} == {
        ("weapons", "rifle", "damge"): 7,
        ("bands", "long", "modifier"): 9,
        ("examples", "2", "name"): 15,
        ("examples", "2", "expect"): 14,
    }


def test_a_situation_names_its_ruleset_from_its_own_folder():
    Path("scenes").mkdir()
    Path("scenes/a.toml").write_text("ruleset = '../house.toml'\naim = 1")
    situation = rb.Situation("scenes/a.toml").copy()
    assert (situation.ruleset, situation) == ("house.toml", {"aim": 1})
