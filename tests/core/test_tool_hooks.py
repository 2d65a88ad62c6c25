"""A stranger's tool, with hooks of its own."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import rangeband as rb
from helpers import run
from rangeband import discovery

SPECS = """
import rangeband as rb

@rb.hookspec
def banner_lines(rules): ...

@rb.hookspec(firstresult=True)
def banner_title(rules): ...

def checked(hook, result):
    if hook == "banner_title" and not isinstance(result, str):
        raise TypeError("a title is text")
    return result
"""
LATER = "import rangeband as rb\n@rb.hookimpl\ndef banner_lines():\n    yield 'later'\n"
ANNOTATED = """
from typing import TYPE_CHECKING
import rangeband as rb
if TYPE_CHECKING:
    from rangeband import Dice

@rb.hookimpl
def roll(dice: {}):
    return rb.Outcome(dice.at_least("d4", 4, "it"))
"""


@pytest.fixture(autouse=True)
def _banner_tool(monkeypatch):
    Path("banner-1.0.dist-info").mkdir()
    Path("banner-1.0.dist-info/METADATA").write_text("Name: banner\nVersion: 1.0\n")
    Path("banner-1.0.dist-info/entry_points.txt").write_text("[rangeband.hooks]\nbanner = banner_specs\n")
    Path("banner_specs.py").write_text(SPECS)
    Path("banner_later.py").write_text(LATER)
    monkeypatch.syspath_prepend(Path.cwd())
    discovery._entry_points.cache_clear()
    yield
    discovery._entry_points.cache_clear()
    sys.modules.pop("banner_later", None)


def plugin(name, wrapper=False, **hooks):
    return SimpleNamespace(__name__=name, **{key: rb.hookimpl(hook, wrapper=wrapper) for key, hook in hooks.items()})


def test_every_plugin_has_a_say_and_may_wrap_the_tools_own_answer():
    def shouted():
        return (yield).upper()

    plugins = [plugin("a", banner_lines=lambda: ["a"]), plugin("b", banner_lines=lambda: ["b"])]
    rules = rb.load_ruleset("simple", [*plugins, plugin("loud", wrapper=True, banner_title=shouted)])
    hooks = rules.hooks("banner", plugin("own", banner_title=lambda: "hello"))
    assert (hooks.banner_lines(rules=rules), hooks.banner_title(rules=rules)) == ([["b"], ["a"]], "HELLO")


def test_a_declared_module_is_imported_only_for_its_tool():
    rules = rb.load_ruleset("simple", [plugin("a", declare=lambda: rb.Declaration(tools={"banner": "banner_later"}))])
    assert "banner_later" not in sys.modules
    assert rules.hooks("banner").banner_lines(rules=rules) == [("later",)]


@pytest.mark.parametrize(
    ("hooks", "words"),
    [
        ({"banner_title": lambda: 3}, "'mine', hook banner_title: TypeError: a title is text"),
        ({"banner_title": lambda: (1 // 0 for _ in "x")}, "'mine', hook banner_title: ZeroDivisionError"),
        ({"banner_titel": lambda: ""}, "'mine': unknown hook 'banner_titel'. Did you mean 'banner_title'"),
        ({"banner_title": lambda rule: ""}, "unknown argument 'rule'. Did you mean 'rules'"),
        ({"declare": lambda: rb.Declaration(tools={"banner": "gone"})}, "'mine', hook declare: ModuleNotFound"),
    ],
)
def test_a_fault_names_its_plugin_and_hook(hooks, words):
    rules = rb.load_ruleset("simple", [plugin("mine", **hooks)])
    with pytest.raises(rb.PluginError, match=words):
        rules.hooks("banner").banner_title(rules=rules)


def test_an_annotation_is_never_evaluated():
    Path("mine.py").write_text(ANNOTATED.format("Dice" if sys.version_info >= (3, 14) else "'Dice'"))
    assert run("odds -r simple --plugin mine.py weapon=rifle distance=1m --json").json["means"]["hits"] == "1/4"
