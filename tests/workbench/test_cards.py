"""Cards, in a browser, against the API."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import rangeband as rb
from helpers import house, rules
from rangeband_cards import cards_html
from rangeband_rosters import parse_roster
from workbench.page import choose_file, downloaded, settle

UNITS = {
    "mechwarrior": "weapon = 'rifle'\nskill = 3",
    "fma": "weapon = 'saw'\nquality = 'veteran'",
    "heavy-gear": "weapon = 'mrp-18'",
    "basis": "weapon = 'bow'\nskill = 55",
}


def roster(game):
    return f"ruleset = '{game}'\n[units.Ronnie]\n{UNITS[game]}\n"


def expect_cards(page, text, bases):
    """The sheet holds the same text as the page that the API makes."""
    html = cards_html(parse_roster(text, bases))
    wanted = page.evaluate(
        "html => new DOMParser().parseFromString(html, 'text/html').body.textContent", unstyled(html)
    )
    expect(page.locator("#sheet").locator("body")).to_have_text(wanted)


def unstyled(html):
    return re.sub(r"<style>.*?</style>| style=\"[^\"]*\"", "", html, flags=re.DOTALL)


@pytest.mark.parametrize("game", UNITS)
def test_a_pasted_roster_gives_the_same_cards(page, visit, game):
    visit("cards", game)
    expect(page.locator("#roster-status")).to_have_text(f"2 units, under {game}.")
    page.locator("#roster").fill(roster(game))
    expect_cards(page, roster(game), {game: rules(game)})
    expect(page.locator("#sheet").locator(".card")).to_have_css("border-top-style", "solid")


def test_the_house_rule_reaches_the_cards(page, visit):
    longer = "[weapons.rifle.ranges]\nlong = '41 hex'"
    visit("cards", "mechwarrior", house=f"extends = 'mechwarrior'\n{longer}", roster=roster("mechwarrior"))
    expect(page.locator("#roster-status")).to_have_text("1 unit, under your house rule.")
    metres = house(longer).ranges({"weapon": "rifle"}).limits["long"]
    expect(page.locator("#sheet").locator(".card")).to_contain_text(str(metres))


def test_a_mistake_shows_on_its_line_and_stops_the_printing(page, visit):
    visit("cards", "fma")
    page.locator("#roster").fill(roster("fma").replace("veteran", "vetran"))
    expect(page.locator(".wrong")).to_have_text("quality = 'vetran'")
    expect(page.get_by_role("button", name="Print")).to_be_disabled()


def test_a_roster_is_built_with_the_form_alone(page, visit):
    visit("cards", "fma")
    page.get_by_role("button", name="Trooper").click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.locator("#units button")).to_have_text(["Leader"])
    page.get_by_role("button", name="Add a unit").click()
    expect(page.locator("#unit-name")).to_have_value("Unit 2")
    page.locator("#unit-name").fill("Big Joe")
    page.locator("#unit-form-quality").select_option("veteran")
    page.locator("#unit-form-weapons").select_option("saw")
    page.get_by_role("button", name="Remove assault-rifle").click()
    page.locator("#unit-form-side").press_sequentially("Red team")
    expect(page.locator("#roster")).to_have_value(re.compile("Red team"))
    expect(page.locator("#sheet .card h2")).to_have_text(["Leader", "Big Joe"])
    assert rb.read_toml(downloaded(page))["units"] == {
        "Leader": {"weapon": "assault-rifle"},
        "Big Joe": {"weapons": ["saw"], "quality": "veteran", "side": "Red team"},
    }


def test_the_form_keeps_comments_and_what_it_does_not_show(page, visit):
    slim = (
        "[units.Slim] # The point man.\nweapons = [{ weapon = 'sawed-off', ammo = 2 }, 'pistol']\nQuality = 'vetran'\n"
    )
    visit("cards", "fma", roster=slim)
    expect(page.locator("#unit-form-quality-trouble")).to_contain_text("Did you mean 'veteran'?")
    page.locator("#unit-form-quality").select_option("veteran")
    page.get_by_role("button", name="Remove pistol").click()
    expect(page.locator("#roster")).not_to_have_value(re.compile("pistol"))
    assert "# The point man." in (text := page.locator("#roster").input_value())
    unit = {"weapons": [{"weapon": "sawed-off", "ammo": 2}], "Quality": "veteran"}
    assert rb.parse_toml(text, "roster") == {"units": {"Slim": unit}}


def test_a_name_with_a_space_is_told_to_take_quotes(page, visit):
    visit("cards", "fma", roster="ruleset = 'fma'\n\n[units.Big Joe]\nweapon = 'saw'")
    expect(page.locator("#roster-status")).to_contain_text('[units."Big Joe"]')
    expect(page.locator(".wrong")).to_have_text("[units.Big Joe]")


def pages_of(pdf):
    return [page.extract_text() for page in PdfReader(BytesIO(pdf)).pages]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_browsers_own_print_gives_whole_cards_and_nothing_else(page, visit, tmp_path, paper):
    units = [f"[units.Gunner{number}]\nweapons = ['saw-belt', 'pistol', 'smg']\n" for number in range(3)]
    (tmp_path / "squad.toml").write_text("ruleset = 'fma'\n" + "".join(units), encoding="utf-8-sig", newline="\r\n")
    visit("cards", "mechwarrior")
    choose_file(page, tmp_path / "squad.toml")
    expect(page.locator("#sheet .card")).to_have_count(3)
    settle(page)
    pages = pages_of(page.pdf(format=paper))
    cards = [text for text in pages if "Gunner" in text]
    assert sum(text.count("Gunner") for text in cards) == 3
    for text in cards:
        assert text.count("\nsmg\n") == text.count("Stand-ins") == text.count("Gunner")
    assert "Reference" in pages[len(cards)]
    assert not re.search("units[.]|Undo|Share|Save as", "".join(pages))


def test_the_print_button_prints_the_page(page, visit):
    visit("cards", "fma")
    page.evaluate("() => { window.print = () => { document.documentElement.dataset.printed = 'yes' } }")
    page.get_by_role("button", name="Print").click()
    expect(page.locator("html")).to_have_attribute("data-printed", "yes")
