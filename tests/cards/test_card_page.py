import re
from pathlib import Path

import pytest

from helpers import RULESETS, house, rules, run
from rangeband_cards import cards_html
from rangeband_rosters import parse_roster

RAIN = """
inputs.rain = { type = "flag" }
modifiers.rain = { label = "<i>Rain</i>", when = "rain and band != 'short'", value = 2 }
refusals.close = { when = "band == 'short' and weapon == 'rifle'", reason = "Too close." }
"""


def everyone(name):
    """A unit for each weapon, and one with several."""
    weapons, skill = list(rules(name).weapons), "skill = 100\n" * (name == "basis")
    units = "".join(f"[units.{weapon}]\nweapon = '{weapon}'\n{skill}" for weapon in weapons)
    return f"{units}[units.{'W' * 200}]\nweapons = {weapons[:2] * 2}\n{skill}"


@pytest.mark.parametrize("name", RULESETS)
def test_every_weapon_has_a_card_and_a_line_of_the_sheet(printed, name):
    game = rules(name)
    *cards, sheet = printed(game, everyone(name))
    assert len(cards) == len(game.weapons) + 1
    for weapon, *cells in sheet.tables[f"Up to ({game.units.default})"][1:]:
        assert [float(cell.split()[0].split("–")[-1]) for cell in cells if cell != "–"] == [
            float(limit) for limit in game.ranges({"weapon": weapon}).limits.values()
        ]
    tables = [table for part in (*cards, sheet) for table in part.tables.values()]
    assert all(len(row) in (2, len(head) + 1) for head, *rows in tables for row in rows)


def test_house_rules_show_on_the_card_and_the_sheet(printed):
    card, sheet = printed(house(RAIN), "[units.a]\nweapon = 'rifle'\nrain = true")
    assert card.rows["No aim"] == ["12 3%", "14 0%", "18 0%", "22 0%"]
    assert "House rules: house.toml." in card.text
    assert sheet.tables["House rule"][1:] == [
        ["<i>Rain</i>", "Target number: +2 when rain and band is not short"],
        ["Close", "No shot when band is short and weapon is rifle"],
    ]
    modifiers = dict(sheet.tables["Modifier"][1:])
    assert modifiers["Rain"] == "Target number: +2 (over 10 to 120 m)"
    assert modifiers["Aim Rounds spent aiming."] == "Target number: 1 gives -1; 2 gives -2; 3 or beyond gives -3"
    assert ["9", "28%"] in sheet.tables["Number needed"]


@pytest.mark.parametrize("name", RULESETS)
def test_the_sheet_is_in_words(printed, name):
    sheet = printed(rules(name), "[units.a]")[-1]
    assert not re.search(r"\w_\w|\w\.[a-z]|[=<>]", " ".join(sheet.element.itertext()))
    assert "House rules" not in sheet.text
    assert "Plugins" not in sheet.text


def test_the_sheet_explains_the_links_that_the_rules_have(printed):
    def links(game):
        return dict(printed(game, "[units.a]")[-1].tables["Linked weapons"][1:])

    assert list(links(rules("heavy-gear-basic"))) == ["Shared link"]
    changed = links(house("link_rules.most_threshold = 4", "heavy-gear"))
    assert "one die, highest first" in changed["Split link"]
    assert "never above 4" in changed["Combined link"]


def test_conditions_give_the_boxes_and_are_explained(printed):
    text = """
inputs.health = { type = "whole", default = 10, of = "target" }
inputs.shaken = { type = "flag", of = "shooter" }
modifiers.shaken = { only_if = "shaken", value = 2 }
conditions.wounded = { when = "2 * taken.damage >= health", gives = { shaken = true } }
conditions.down.when = "taken.damage >= health"
"""
    card, sheet = printed(house(text, "simple"), "[units.a]\nweapon = 'rifle'\nhealth = 7")
    assert card.boxes["Damage wounded at 4; down at 7"] == 7
    assert card.rows["Shaken"][0].startswith("28%")
    assert dict(sheet.tables["Condition"][1:]) == {
        "Down": "When damage taken is at least health. It is out, and cannot attack.",
        "Wounded": "When 2 × damage taken is at least health. Meanwhile: shaken.",
    }


def test_a_house_rule_may_remove_an_input_or_change_a_burst(printed):
    game = house("remove = ['inputs.aim', 'modifiers.aim']\nsettings.damage_rolls_in_a_burst = 2")
    rows = printed(game, "[units.a]\nweapon = 'smg'")[0].tables["Band"]
    assert [row[:2] for row in rows[3:]] == [
        ["No aim", "8 42%"],
        ["Full auto, no aim", "6 72%"],
        ["Roll", "2d6"],
        ["Damage a hit", "3d6 avg 10.5"],
        ["In a burst", "3d6+3d6 avg 21"],
    ]


def test_a_band_that_only_some_postures_reach_has_its_column(printed):
    game = house("""bands.close = { limit = "'2 in'", before = "1" }""", "fma")
    tables = printed(game, "[units.a]\nweapon = 'sawed-off'")[0].tables
    assert [row[:3] for row in tables["Stance, up to (in)"][1:4:2]] == [
        ["standing", "2", "–"],
        ["prone, braced", "2", "3"],
    ]


def test_sniping_shows_maximum_range(printed):
    card, _ = printed(house("settings.maximum_range = 'sniping'"), "[units.a]\nweapon = 'rifle'")
    assert card.tables["Band"][1][-1] == "1125"
    assert "for sniping only" in card.text


def test_the_page_stands_alone_and_names_stay_text(printed):
    text = "title = '</title><script>'\n[units.'<img src=x> {{ 7 }}']\nweapon = 'saw'\nammo = 1000000"
    html = cards_html(parse_roster(f"ruleset = 'fma'\n{text}", {"fma": rules("fma")}))
    assert not re.search(r"<script|<img|<link|\bstyle=|url\(|@import", html)
    assert html.count("<style>") == 1
    card, _ = printed(rules("fma"), text)
    assert card.text.startswith("<img src=x> {{ 7 }}")
    assert card.boxes["1,000,000 rounds"] == 0


def test_the_command_overwrites_nothing_unasked():
    Path("squad.toml").write_text("ruleset = 'fma'\n[units.a]\nweapon = 'saw'")
    Path("cards.html").write_text("mine")
    assert "--force" in run("cards squad.toml").said
    assert run("cards squad.toml -o squad.toml --force").status == 2
    assert Path("cards.html").read_text() == "mine"
    assert run("cards squad.toml --force").status == 0
    assert "saw" in Path("cards.html").read_text(encoding="utf-8")


def test_the_command_takes_changed_values():
    Path("squad.toml").write_text("ruleset = 'simple'\n[units.a]\nweapon = 'rifle'")
    assert run("cards squad.toml --set weapons.rifle.damage=5d4").status == 0
    page = Path("cards.html").read_text(encoding="utf-8")
    assert "5d4" in page
    assert "Changed: weapons rifle damage is 5d4." in page


def test_a_missing_input_names_the_unit():
    Path("squad.toml").write_text("ruleset = 'basis'\n[units.robin]\nweapon = 'bow'")
    ran = run("cards squad.toml")
    assert (ran.status, "squad.toml: units.robin: skill: is missing" in ran.said) == (2, True)


OVERFLOWING = """() => [...document.querySelectorAll('table, h2, .boxes')].filter(each => {
    const holder = each.closest('.table, header, section, .unit')
    return each.getBoundingClientRect().right > holder.getBoundingClientRect().right + 1
        || each.scrollWidth > each.clientWidth + 1
}).map(each => each.innerText)"""
TALLEST = "() => Math.max(...[...document.querySelectorAll('.card')].map(card => card.offsetHeight))"


def test_cards_fit_a4_and_letter_in_chromium(browser):
    pixels = 96 / 25.4
    page = browser.new_page(viewport={"width": int((210 - 22) * pixels), "height": 1000})  # A4 is the narrower.
    page.emulate_media(media="print")
    for name in ("basis", "fma", "heavy-gear", "mechwarrior", "simple"):
        page.set_content(cards_html(parse_roster(f"ruleset = '{name}'\n{everyone(name)}", {name: rules(name)})))
        assert page.evaluate(OVERFLOWING) == []
        assert page.evaluate(TALLEST) < (279 - 22) * pixels  # Letter is the shorter.


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    ("ruleset", "units"),
    [
        ("fma", ["weapons = ['saw-belt', 'pistol', 'smg']"]),
        ("fma", ["weapons = ['saw-belt', 'smg', 'auto-shotgun']"]),
        ("fma", ["weapon = 'assault-rifle'"] * 4),
        ("mechwarrior", ["weapon = 'rifle'"] * 6),
    ],
)
def test_these_print_on_one_page_before_the_sheet(browser, paper, ruleset, units):
    text = "".join(f"[units.u{number}]\n{unit}\n" for number, unit in enumerate(units))
    page = browser.new_page()
    page.set_content(cards_html(parse_roster(f"ruleset = '{ruleset}'\n{text}", {ruleset: rules(ruleset)})))
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 2
