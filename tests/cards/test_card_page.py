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
        assert [float(cell) for cell in cells if cell != "–"] == [
            float(limit) for limit in game.ranges({"weapon": weapon}).limits.values()
        ]
    assert all(
        len(row) == len(head) + 1 for part in (*cards, sheet) for head, *rows in part.tables.values() for row in rows
    )


def test_house_rules_show_on_the_card_and_the_sheet(printed):
    card, sheet = printed(house(RAIN), "[units.a]\nweapon = 'rifle'\nrain = true")
    assert card.tables["Band"][3] == ["No aim", "–", "12 3%", "14 0%", "18 0%", "22 0%"]
    assert ["rain=yes", "Target number +2 (medium, long, extreme, maximum)"] in sheet.tables["Modifier"]
    assert sheet.tables["House rule"][1:] == [
        ["<i>Rain</i>", "+2 when rain and band != 'short'"],
        ["close", "no shot when band == 'short' and weapon == 'rifle'"],
    ]
    assert ["9", "28%"] in sheet.tables["Needs, on 2d6"]


def test_stand_ins_are_marked_until_they_are_replaced(printed):
    unit = "[units.a]\nweapon = 'rifle'"
    card, _ = printed(rules("mechwarrior"), unit)
    assert card.marked["Band"][1] == ["Up to (m)", "30*", "75*", "150*", "750", "1125"]
    assert card.marked["Band"][-1] == ["Damage", *["3d6*"] * 5]
    assert "weapons.rifle (ranges.short, ranges.medium, damage)" in card.text
    own = "[weapons.rifle]\nranges = { short = '6 hex', medium = '15 hex' }\ndamage = '3d6'"
    assert "*" not in printed(house(own), unit)[0].text


def test_a_house_rule_may_remove_an_input_or_change_a_burst(printed):
    game = house("remove = ['inputs.aim', 'modifiers.aim']\nsettings.damage_rolls_in_a_burst = 2")
    rows = printed(game, "[units.a]\nweapon = 'smg'")[0].tables["Band"]
    assert [row[:2] for row in rows[3:]] == [
        ["No aim", "8 42%"],
        ["Full auto, no aim", "6 72%"],
        ["Damage", "3d6"],
        ["In a burst", "3d6+3d6"],
    ]


def test_a_band_that_only_some_postures_reach_has_its_column(printed):
    game = house("""bands.close = { limit = "'2 in'", before = "1" }""", "fma")
    tables = printed(game, "[units.a]\nweapon = 'sawed-off'")[0].tables
    assert [row[:3] for row in tables["Band, up to (in)"][1:4:2]] == [
        ["standing", "2", "–"],
        ["prone, braced", "2", "3"],
    ]
    assert tables["Defence die"][1][:3] == ["semi, open", "d4 49%", "d4 49%"]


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
    assert (card.boxes, "1,000,000 rounds" in card.text) == ([0], True)


def test_the_command_overwrites_nothing_unasked():
    Path("squad.toml").write_text("ruleset = 'fma'\n[units.a]\nweapon = 'saw'")
    Path("cards.html").write_text("mine")
    assert "--force" in run("cards squad.toml").said
    assert run("cards squad.toml -o squad.toml --force").status == 2
    assert Path("cards.html").read_text() == "mine"
    assert run("cards squad.toml --force").status == 0
    assert "saw" in Path("cards.html").read_text(encoding="utf-8")


def test_a_missing_input_names_the_unit():
    Path("squad.toml").write_text("ruleset = 'basis'\n[units.robin]\nweapon = 'bow'")
    ran = run("cards squad.toml")
    assert (ran.status, "squad.toml: units.robin: skill: is missing" in ran.said) == (2, True)


OVERFLOWING = """() => [...document.querySelectorAll('table, h2, .boxes')].filter(each => {
    const holder = each.closest('.table, header, section')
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
