"""Runs the examples of the README and the manual, each page in an empty folder that holds docs/examples.

A block marked `title="FILE"` is written to that file, or added to it if `continued`.
In a `console` block, each `$ rangeband` line is run and
its output compared, with `...` for anything. A `pycon` block is a doctest. Other blocks are only shown.
"""

import doctest
import pkgutil
import re
import shutil
from pathlib import Path

import pytest

import rangeband as rb
from helpers import ROOT, run

PAGES = [ROOT / "README.md", *sorted(set((ROOT / "docs").rglob("*.md")) - set((ROOT / "docs/examples").rglob("*")))]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?( continued)?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ rangeband ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def output_of(command):
    ran = run(command.replace("\\\n", " "))
    return ran.err + ran.out


def save(title, text, continued):
    Path(title).parent.mkdir(parents=True, exist_ok=True)
    with open(title, "a" if continued else "w", encoding="utf-8") as file:
        file.write(text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page):
    shutil.copytree(ROOT / "docs/examples", ".", dirs_exist_ok=True)
    names = {}
    for language, title, continued, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            save(title, text, continued)
        elif language == "console":
            commands = COMMAND.findall(text)
            assert len(commands) == len(re.findall(r"^\$ ", text, re.MULTILINE)), "only rangeband can be run"
            for command, shown in commands:
                printed = output_of(command)
                assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), f"{command}\n{printed}"
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
            names = test.globs


def test_links_lead_somewhere():
    for page in PAGES:
        for link in re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", BLOCK.sub("", page.read_text(encoding="utf-8"))):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_the_page_of_limits_is_true_and_whole():
    rows = re.findall(r"\| ([\d,]+) \| `([\w.]+)` \|", (ROOT / "docs/limits.md").read_text(encoding="utf-8"))
    stated = {name: int(figure.replace(",", "")) for figure, name in rows}
    assert stated == {name: pkgutil.resolve_name(name) for name in stated}
    assert stated.keys() >= {f"rangeband.limits.{name}" for name in vars(rb.limits) if name.isupper()}


def test_the_manual_shows_every_public_name():
    code = " ".join(
        re.findall(r"`[^`]+`", "".join(page.read_text(encoding="utf-8") for page in PAGES).replace("```", "`"))
    )
    assert set(rb.__all__) - set(re.findall(r"\w+", code)) == set()
