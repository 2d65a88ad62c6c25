"""Every view at a phone's width, under a finger."""

import json
import re

import pytest
from playwright.sync_api import expect

from helpers import shot
from workbench.page import centre_of, piece, place_of, settle, show, stroke

RIFLE = shot("weapon=rifle distance=1000m skill=3 aim=3 sight=sniperscope stationary=yes")
UNLABELLED = """() => [...document.querySelectorAll("input, select, textarea, button, [tabindex='0']")]
    .filter((each) => !(each.labels?.length || each.ariaLabel || (each.tagName === "BUTTON" && each.textContent)))
    .filter((each) => each.checkVisibility()).map((each) => each.outerHTML)"""
CUT_OFF = """() => [...document.querySelectorAll("main *:not(svg *, select, option, input, textarea)")]
    .filter((each) => each.checkVisibility() && each.textContent.trim())
    .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth + 1
        || (getComputedStyle(each).overflowX !== "visible" && each.scrollWidth > each.clientWidth + 1))
    .map((each) => each.outerHTML.slice(0, 200))"""


@pytest.mark.parametrize(
    ("game", "inputs"),
    [
        ("fma", "weapon=saw distance=60m mode=auto rounds=20 cover=soft"),
        ("heavy-gear", "weapon=mrp-18 distance=9in linked=2 rof=full targets=2"),
        ("mechwarrior", "weapon=smg distance=30m skill=4 aim=1 burst=10"),
        ("hit-wound-save", "weapon=thumper distance=10in"),
    ],
)
def test_every_view_fits_with_nothing_cut_off_and_labels_its_controls(phone, visit, game, inputs):
    visit("shoot", game, shot(inputs), seed="1", sceneSeed="1")
    phone.locator(".histogram .reach").last.tap()
    for view in ("Shoot", "Tinker", "Scene", "Cards") if game == "fma" else ("Shoot", "Tinker"):
        show(phone, view)
        for width in (390, 340):
            phone.set_viewport_size({"width": width, "height": 800})
            assert phone.evaluate("document.documentElement.scrollWidth") <= width, view
            assert phone.evaluate(CUT_OFF) == [], view
        assert phone.evaluate(UNLABELLED) == []


def test_scrolling_over_the_ruler_leaves_the_distance_and_a_sideways_stroke_sets_it(phone, visit):
    visit("shoot", "mechwarrior", RIFLE)
    ruler, distance = phone.locator(".ruler"), phone.locator("#shoot-form-distance")
    ruler.evaluate("ruler => ruler.scrollIntoView({ block: 'center' })")
    top = phone.evaluate("scrollY")
    stroke(phone, (centre_of(ruler), centre_of(ruler) + 9 - 200j))
    phone.wait_for_function("top => scrollY > top + 50", arg=top)
    expect(distance).to_have_value("1000m")

    phone.reload()
    settle(phone)
    ruler.scroll_into_view_if_needed()
    stroke(phone, (centre_of(ruler), centre_of(ruler) - 150))
    expect(phone.locator(".band[aria-current] strong")).to_have_text("short")
    ruler.tap()
    expect(phone.locator(".band[aria-current] strong")).to_have_text("long")


def test_a_tapped_bar_is_read_out(phone, visit):
    visit("shoot", "mechwarrior", RIFLE)
    phone.locator("[data-measure=damage] .reach").nth(8).tap()
    # A hit is 5/18. On 3d6, 10 comes up 27 times in 216, and 10 or more 135 times.
    expect(phone.locator("[data-measure=damage] output")).to_have_text("10: 3.5% · 10 or more: 17.4%")
    show(phone, "Tinker")
    phone.locator(".plot").tap()
    expect(phone.locator("#chart .readout")).to_have_text(re.compile("Distance .* before .* after"))


def test_the_tables_dice_are_tapped_in_with_a_way_back(phone, visit):
    visit("shoot", "mechwarrior", RIFLE)
    for key in ("4", "2", "Take back", "5", "6", "2", "3"):
        phone.locator("#shoot .dice-pad").get_by_role("button", name=key).tap()
    expect(phone.locator(".result")).to_contain_text("Damage 11")


FIGURES = [{"name": name, "at": [40, place]} for name, place in {"Ann": 0, "Bob": 1.5, "Cy": 3}.items()]
CROWD = json.dumps({"inputs": {"weapon": "saw"}, "at": [0, 0], "target": "Ann", "figures": FIGURES})


def test_a_touch_picks_the_nearest_figure_and_each_is_named(phone, visit):
    visit("scene", "fma", scene=CROWD)
    assert abs(place_of(phone, "Ann") - place_of(phone, "Bob")) < 16
    expect(phone.locator(".label")).to_have_count(4)
    for name in ("Ann", "Bob", "Cy"):
        place = place_of(phone, name) + 6
        phone.touchscreen.tap(place.real, place.imag)
        expect(phone.locator("#piece-name")).to_have_value(name)
    expect(phone.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_pinch_zooms_and_moves_no_figure_and_one_finger_drags(phone, visit):
    visit("scene", "fma")
    gunner, rifleman = place_of(phone, "Gunner"), place_of(phone, "Rifleman")
    half = (rifleman - gunner) / 2
    stroke(phone, (gunner, gunner - half), (rifleman, rifleman + half))
    assert place_of(phone, "Rifleman") - place_of(phone, "Gunner") == pytest.approx(4 * half, abs=3)
    expect(piece(phone, "Gunner, at 19,3:")).to_have_count(1)
    stroke(phone, (place_of(phone, "Gunner"), place_of(phone, "Gunner") - 70j))
    expect(piece(phone, "Gunner")).to_have_attribute("aria-label", re.compile("outside the cone"))
