"""Cards, in a browser, against the API."""

import re

import pytest
from playwright.sync_api import expect

from helpers import house, rules
from rangeband_cards import cards_html
from rangeband_rosters import parse_roster

UNITS = {
    "mechwarrior": "weapon = 'rifle'\nskill = 3",
    "fma": "weapon = 'saw'\nquality = 'veteran'",
    "heavy-gear": "weapon = 'mrp-18'",
    "basis": "weapon = 'bow'\nskill = 55",
}


def roster(game):
    return f"ruleset = '{game}'\n[units.Ronnie]\n{UNITS[game]}\n"


def expect_cards(page, text, bases):
    """The frame holds the same text as the page that the API makes."""
    html = cards_html(parse_roster(text, bases))
    wanted = page.evaluate(
        "html => new DOMParser().parseFromString(html, 'text/html').body.textContent", unstyled(html)
    )
    expect(page.frame_locator("#sheet").locator("body")).to_have_text(wanted)


def unstyled(html):
    return re.sub(r"<style>.*?</style>| style=\"[^\"]*\"", "", html, flags=re.DOTALL)


@pytest.mark.parametrize("game", UNITS)
def test_a_pasted_roster_gives_the_same_cards(page, visit, game):
    visit("cards", game)
    expect(page.locator("#roster-status")).to_have_text(f"2 units, under {game}.")
    page.locator("#roster").fill(roster(game))
    expect_cards(page, roster(game), {game: rules(game)})
    expect(page.frame_locator("#sheet").locator(".card")).to_have_css("border-top-style", "solid")


def test_an_opened_roster_is_printed_alone(page, visit, tmp_path):
    (tmp_path / "squad.toml").write_text(roster("fma"), encoding="utf-8-sig", newline="\r\n")
    visit("cards", "mechwarrior")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open").click()
    chooser.value.set_files(tmp_path / "squad.toml")
    expect_cards(page, roster("fma"), {"fma": rules("fma")})
    page.locator("#sheet").evaluate("frame => { frame.contentWindow.print = () => frame.dataset.printed = 'yes' }")
    page.get_by_role("button", name="Print").click()
    expect(page.locator("#sheet")).to_have_attribute("data-printed", "yes")


def test_the_house_rule_reaches_the_cards(page, visit):
    longer = "[weapons.rifle.ranges]\nlong = '41 hex'"
    visit("cards", "mechwarrior", house=f"extends = 'mechwarrior'\n{longer}", roster=roster("mechwarrior"))
    expect(page.locator("#roster-status")).to_have_text("1 unit, under your house rule.")
    metres = house(longer).ranges({"weapon": "rifle"}).limits["long"]
    expect(page.frame_locator("#sheet").locator(".card")).to_contain_text(str(metres))


def test_a_mistake_shows_on_its_line_and_stops_the_printing(page, visit):
    visit("cards", "fma")
    page.locator("#roster").fill(roster("fma").replace("veteran", "vetran"))
    expect(page.locator(".wrong")).to_have_text("quality = 'vetran'")
    expect(page.get_by_role("button", name="Print")).to_be_disabled()
