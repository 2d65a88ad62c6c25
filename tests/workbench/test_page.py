"""The page as a whole: its address, its looks, and users' text."""

import re

import pytest
import tomli_w
from playwright.sync_api import expect

from helpers import shot
from workbench.hosts import serving
from workbench.page import settle, show

MARKUP = "<b id=made>bold</b> &amp;"


@pytest.mark.parametrize("game", ["mechwarrior", "fma", "heavy-gear", "basis"])
def test_a_bookmark_brings_back_the_same_view_in_another_browser(page, profile, address, game):
    page.goto(address)
    page.get_by_label("Ruleset").select_option(game)
    expect(page).to_have_url(re.compile(f"ruleset={game}&in"))
    show(page, "Tinker")
    page.locator("#house").fill(f"extends = '{game}'\n[modifiers.fog]\nlabel = 'Fog & 100% #1'\nvalue = 1")
    show(page, "Shoot")
    page.locator("#shoot-form-modifier").fill("-2")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page).to_have_url(re.compile("seed=.*with="))
    settle(page)
    expect(page.locator("#working")).to_contain_text("Fog & 100% #1")
    other = profile()
    other.goto(page.url)
    expect(other.locator("#shoot .results")).to_have_text(page.locator("#shoot .results").text_content())
    expect(other.locator("#shoot-form-modifier")).to_have_value("-2")


def test_each_ruleset_keeps_its_own_shot_and_back_returns(page, visit):
    visit("shoot", "mechwarrior", shot("weapon=pistol distance=12m"))
    page.get_by_label("Ruleset").select_option("basis")
    expect(page.locator("#shoot-form-skill")).to_have_value("60")
    page.go_back()
    expect(page.locator("#shoot-form-distance")).to_have_value("12m")
    page.go_forward()
    expect(page.locator("#shoot-form-skill")).to_have_value("60")
    page.get_by_label("Ruleset").select_option("mechwarrior")
    expect(page.locator("#shoot-form-weapon")).to_have_value("pistol")


def test_a_damaged_address_still_gives_a_page(page, address):
    page.goto(f"{address}#scene?ruleset=fma&scene=%7B%22at%22%3A%5B0")
    expect(page.locator(".table-top .figure")).to_have_count(6)
    page.goto(f"{address}#nowhere?ruleset=gone.toml")
    expect(page.locator("#toast")).to_contain_text("'gone.toml' is not on offer")
    expect(page.locator("#odds .headline")).to_be_visible()


def test_users_text_stays_text(page, visit):
    rule = {
        "extends": "fma",
        "title": MARKUP,
        "credit": MARKUP,
        "weapons": {MARKUP: {"like": "saw"}},
        "inputs": {"fog": {"type": "flag", "help": MARKUP}},
        "modifiers": {"fog": {"label": MARKUP, "value": 1}},
    }
    units = {"title": MARKUP, "units": {MARKUP: {"weapon": MARKUP}}}
    visit("shoot", "fma", {"weapon": MARKUP, "distance": "9in"}, house=tomli_w.dumps(rule), roster=tomli_w.dumps(units))
    expect(page.locator("#working .own")).to_contain_text(MARKUP)
    show(page, "Tinker")
    show(page, "Scene")
    page.locator(".table-top .figure").last.click()
    page.locator("#piece-name").fill(MARKUP)
    expect(page.locator("#scene-results")).to_contain_text(MARKUP)
    show(page, "Cards")
    expect(page.locator("#sheet").locator(".card h2")).to_have_text(MARKUP)
    assert page.locator("#made").count() == 0


def test_light_and_dark(page, visit):
    def brightness():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return sum(map(int, re.findall(r"\d+", colour))) / 3

    visit("shoot", "fma")
    assert brightness() > 200
    page.emulate_media(color_scheme="dark")
    assert brightness() < 50
    page.get_by_role("button", name="light and dark").click()
    page.reload()
    expect(page.locator("#odds .headline")).to_be_visible()
    assert brightness() > 200


def test_the_theme_switches_in_a_browser_that_forbids_storage(page, visit):
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('Forbidden'); } })")
    visit("shoot", "fma")
    page.get_by_role("button", name="light and dark").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_named_and_configured_rulesets_are_offered_beside_a_broken_one(page, tmp_path):
    (tmp_path / "slings.toml").write_text("extends = 'simple'\n[inputs.wind]\ntype = 'whole'")
    (tmp_path / "club.toml").write_text("extends = 'fma'")
    (tmp_path / "rangeband.toml").write_text("ruleset = 'club.toml'")
    package = tmp_path / "site/damaged-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Name: damaged\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[rangeband.rulesets]\ndamaged = no_such_package\n")
    with serving(tmp_path, "slings.toml", PYTHONPATH=str(package.parent)) as address:
        page.goto(address)
        expect(page.get_by_role("textbox", name="Wind")).to_be_visible()
        expect(page.locator("#odds .headline")).to_be_visible()
        options = page.locator("#ruleset option").all_text_contents()
        assert [*options[:2], options[-1]] == ["slings.toml", "club.toml", "damaged (will not load)"]
        show(page, "Tinker")
        expect(page.locator("#house-status")).to_contain_text("No mistakes.")
