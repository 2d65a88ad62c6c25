"""Games of steps, with symbol dice, with no weapon or distance, or with no end to their last band, in every view."""

import re

from playwright.sync_api import expect

from workbench.page import settle, show

RUNES = """
title = "Runes"
measures.damage.label = "Damage"
dice.rune = ["full moon", "blank", "blank", "claw"]
inputs.runes = { type = "whole", default = 2, min = 1, max = 30, of = "shooter" }

[steps.roll]
damage = { roll = "rune", times = "runes", score = "2 * (face == 'full moon') + (face == 'claw')" }
hit = "damage > 0"
"""
BEAMS = """
title = "Beams"
units.km.size = 1
subjects.needed = { label = "Needed", low_is_better = true }
bands = { near.modifier = 3, far = { modifier = 5, limit = "none" } }
weapons.laser.ranges.near = "10 km"
steps.roll = { die.roll = "d6", hit = "die >= totals.needed" }
"""


def test_symbol_dice_with_no_weapon_or_distance(page, visit):
    visit("tinker", "simple")
    page.locator("#house").fill(RUNES)
    expect(page.locator("#after")).to_have_text("75.0%")
    expect(page.locator("#chart-table tbody tr")).to_have_count(30)
    page.locator("#house-add summary").click()
    page.get_by_role("button", name="A jam").click()
    expect(page.locator("#after")).to_have_text(re.compile(r"71\.[23]%"))  # 19 times in 20.
    page.get_by_role("button", name="Undo").click()

    show(page, "Shoot")
    expect(page.locator("#ruler-panel")).to_be_hidden()
    expect(page.locator("#shoot-form .field > label")).to_have_text(["Runes"])
    expect(page.locator("#shoot .faces button")).to_have_text(["full moon", "blank", "claw"])
    for key in ("full moon", "Take back", "claw", "full moon"):
        page.locator("#shoot .dice-pad").get_by_role("button", name=key).click()
    expect(page.locator(".result")).to_contain_text("Damage 3")
    expect(page.locator(".die")).to_have_text(["claw", "full moon"])

    show(page, "Cards")
    page.locator("#unit-form-runes").fill("1")
    expect(page.locator("#sheet .card").first).to_contain_text("50%")
    page.get_by_role("link", name="Scene").click()
    expect(page.locator("#no-scene")).to_be_visible()


def test_a_last_band_with_no_limit(page, visit):
    visit("shoot", "simple", house=BEAMS)
    expect(page.locator(".band .limit")).to_have_text(["10 km", "any distance"])
    page.get_by_role("slider").press("End")
    expect(page.locator("#shoot-form-distance")).to_have_value("20 km")
    page.locator("#shoot-form-distance").fill("9000 km")
    settle(page)
    expect(page.locator("#odds .headline")).to_contain_text("1/3")
    expect(page.locator(".band[aria-current] strong")).to_have_text("far")
    show(page, "Tinker")
    expect(page.locator("#chart-table tbody th")).to_have_text(["0 to 10 km", "over 10 km"])
    expect(page.locator("#chart-table tbody td:nth-child(3)")).to_have_text(["66.7%", "33.3%"])
    show(page, "Cards")
    expect(page.locator("#sheet .card").first).to_contain_text("33%")
