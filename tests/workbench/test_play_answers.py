"""The Play view's questions, with no browser."""

from pathlib import Path

import pytest

import rangeband as rb
from helpers import run
from rangeband_workbench import limits
from rangeband_workbench.question import NotAQuestion

DUEL = "units.a = { weapon = 'rifle', skill = 3 }\nunits.b.weapon = 'pistol'"
SHOT = {"shooter": "a", "target": "b", "distance": "10 m"}


class Page:
    """Keeps a game's text and its key, as the page does."""

    def __init__(self, ask, ruleset, roster, **options):
        self._ask, self.ruleset = ask, ruleset
        self.open(ask("start-game", ruleset=ruleset, text=roster, **options)["text"])

    def open(self, text):
        self.text, self.key = text, self._ask("open-game", ruleset=self.ruleset, text=text)["key"]

    def ask(self, name, **question):
        return self._ask(name, ruleset=self.ruleset, key=self.key, **question)

    def act(self, command, **given):
        reply = self.ask("act", command=command, given=given)
        assert "key" in reply, reply
        units = self.text.encode("utf-16-le")
        self.text = units[: len(units) - 2 * reply["cut"]].decode("utf-16-le") + reply["ending"]
        self.key = reply["key"]
        return reply

    def unit(self, name):
        return next(unit for unit in self.ask("board")["units"] if unit["name"] == name)

    def saved(self):
        Path("game.toml").write_text(self.text, encoding="utf-8")
        return "game.toml"


@pytest.mark.parametrize("ruleset", rb.installed("rangeband.rulesets"))
def test_every_ruleset_plays_from_its_sample_roster(ask, ruleset):
    form = ask("form", ruleset=ruleset)
    page = Page(ask, ruleset, form["roster"])
    inputs = {"shooter": "Leader", "target": "Trooper", "distance": form["first_shot"]["distance"]}
    assert "report" in page.ask("order-odds", inputs=inputs)
    dice = []
    while wanted := page.ask("order", inputs=inputs, dice=",".join(dice)).get("wanted"):
        dice.append(str(wanted["faces"][len(wanted["faces"]) // 2]))
    page.act("attack", inputs=inputs, dice=",".join(dice))
    assert page.unit("Leader")["acted"]
    assert page.ask("log", last=5)["log"][0]["dice"] == ", ".join(dice)
    assert page.ask("overrule", unit="Trooper")["fields"]
    assert "wins" in str(page.ask("winning")["report"])
    assert run(f"encounter replay {page.saved()}").said == "No differences."


def test_an_action_in_a_long_game_brings_back_only_the_end_of_its_text(ask):
    page = Page(ask, "simple", DUEL)
    for _ in range(100):
        reply = page.act("advance", by=1)
    assert [action["number"] for action in page.ask("log", last=40)["log"]] == list(range(100, 60, -1))
    assert len(reply["ending"]) < len(page.text) / 2
    page.open(f"# 𝔄 comment\r\n{page.text}")
    page.act("undo")
    assert page.text.startswith("# 𝔄 comment\n")
    assert run(f"encounter status {page.saved()} --json").json["time"] == 99


def test_a_key_that_is_forgotten_changes_nothing(ask):
    page = Page(ask, "simple", DUEL)
    for _ in range(limits.GAMES_REMEMBERED):
        Page(ask, "simple", DUEL)
    assert page.ask("act", command="advance", given={}) == {"forgotten": True}


def test_a_game_past_the_limit_is_refused_before_it_could_not_be_opened_again(ask, monkeypatch):
    page = Page(ask, "simple", DUEL)
    monkeypatch.setattr(limits, "GAME_BYTES", len(page.text) + 10)
    assert "The command line allows more" in page.ask("act", command="advance", given={})["error"]


def test_a_repeated_shot_keeps_what_was_typed_until_the_referee_says_otherwise(ask):
    page = Page(ask, "mechwarrior", DUEL)
    page.act("attack", inputs=SHOT | {"skill": "5", "aim": "1", "stationary": "yes", "darkness": "2"})
    last = {"targets": ["b"], "own": {"skill": "5"}, "same": {"stationary": "yes", "darkness": "2"}, "spray": None}
    last["distance"] = None
    assert page.unit("a")["last"] == last
    page.act("undo")
    assert page.unit("a")["last"] == last | {"distance": "10 m"}
    page.act("redo")
    page.act("set", unit="b", values={"stationary": "no"})
    page.act("ground", values={"darkness": "1"})
    assert page.unit("a")["last"] == last | {"same": {}}
    page.open(page.text)
    assert page.unit("a")["last"] == last | {"same": {}}


def test_a_forms_defaults_are_the_units_own(ask):
    page = Page(ask, "mechwarrior", DUEL)
    page.act("aim", unit="a", target="b")
    defaults = {field["name"]: field["default"] for field in page.ask("order", inputs=SHOT)["fields"]}
    assert (defaults["skill"], defaults["aim"]) == ("3", "1")


def test_who_is_winning_is_the_fight_from_the_present_state(ask):
    page = Page(ask, "simple", DUEL)
    page.act("set", unit="b", values={"distance.a": "10 m", "damage": "3"})
    wins = run(f"fight --encounter {page.saved()}").said
    blocks = [block for section in page.ask("winning", distance="1 m")["report"]["sections"] for block in section]
    percent = next(block["percent"] for block in blocks if block["kind"] == "Chance")
    assert percent in wins


def test_sides_are_stood_apart_and_a_rosters_own_places_are_kept(ask):
    units = "".join(f"units.u{each} = {{ weapon = 'saw', side = 's{each % 3}' }}\n" for each in range(9))
    page = Page(ask, "fma", f"{units}units.post.at = [1, 2]", on_map=True)
    places = {figure["name"]: complex(*figure["at"]) for figure in page.ask("board")["map"]["figures"]}
    assert places["post"] == 1 + 2j
    assert min(abs(one - other) for one in places.values() for other in places.values() if one is not other) > 3


@pytest.mark.parametrize(
    ("command", "given"),
    [("parse", {}), ("advance", {"by": "1"}), ("aim", {}), ("attack", {"inputs": SHOT, "dice": 7})],
)
def test_only_the_pages_own_actions_are_taken(ask, command, given):
    with pytest.raises(NotAQuestion):
        Page(ask, "simple", DUEL).ask("act", command=command, given=given)
