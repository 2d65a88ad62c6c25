"""Shoot, in a browser, against the API."""

import re

import pytest
from playwright.sync_api import expect

import rangeband as rb
from helpers import house, rules, shot

SHOTS = {
    "mechwarrior": shot("weapon=smg distance=30m skill=4 aim=1 burst=10"),
    "fma": shot("weapon=saw distance=60m mode=auto rounds=20 cover=soft"),
    "heavy-gear": shot("weapon=mrp-18 distance=9in linked=2 rof=full targets=2"),
    "basis": shot("weapon=smg distance=40m skill=70 shots=3 defence=20"),
}
RIFLE = shot("weapon=rifle distance=600m skill=3 aim=2")
every_game = pytest.mark.parametrize("game", SHOTS)


def hit_text(ruleset, inputs):
    return rb.percent_text(ruleset.odds(inputs).probability("hits >= 1"))


def enter(page, name, text):
    control = page.locator(f"#shoot-form-{name}")
    (control.select_option if control.evaluate("each => each.tagName") == "SELECT" else control.fill)(text)


@every_game
def test_the_form_gives_the_sum_the_ruler_and_the_odds(page, visit, game):
    ruleset, inputs = rules(game), SHOTS[game]
    visit("shoot", game, {"weapon": inputs["weapon"]})
    for name, text in inputs.items():
        enter(page, name, text)
    page.get_by_label("Also the chance that").fill("hits == 0")

    odds = ruleset.odds(inputs)
    first = odds.prepared.attacks[0]
    expect(page.locator("#event-chance strong")).to_have_text(rb.percent_text(odds.probability("hits == 0")))
    expect(page.locator("#hit")).to_have_text(hit_text(ruleset, inputs))
    measure = "kills" if game == "fma" else "damage"
    expect(page.locator(f"#odds [data-measure={measure}] .mean")).to_have_text(
        f"mean {rb.decimal_text(odds.means[measure], 2)}"
    )
    expect(page.locator("#working .verdict").first).to_have_text(first.summary)
    rows = page.locator("#working .sum").first.locator("tbody:not(.void) tr:not(.total)")
    values = sorted(int(text) for text in rows.locator("td:first-child").all_text_contents())
    assert values == sorted(line.value for line in first.modifiers if line.applied)
    limits = [ruleset.units.text(band.limit) for band in ruleset.ranges(inputs).bands]
    expect(page.locator(".band .limit")).to_have_text(limits)
    expect(page.locator(".band[aria-current] strong")).to_have_text(first.band.name)
    for name in odds.prepared.stand_ins:
        expect(page.locator("#working")).to_contain_text(name)


@every_game
def test_a_roll_is_the_one_that_its_seed_gives(page, visit, game):
    visit("shoot", game, SHOTS[game])
    page.get_by_role("button", name="Roll").click()
    seed = re.search(r"\d+", page.get_by_text("repeats this roll").inner_text())[0]
    rolled = rules(game).resolve(SHOTS[game], seed=int(seed))
    expect(page.locator(".die")).to_have_text(list(map(str, rolled.faces)))
    expect(page.locator(".result [data-measure=hits] strong")).to_have_text(str(rolled.measures["hits"]))


@every_game
def test_dice_from_the_table(page, visit, game):
    rolled = next(each for seed in range(99) if (each := rules(game).resolve(SHOTS[game], seed=seed)).measures["hits"])
    visit("shoot", game, SHOTS[game])
    dice = page.get_by_label("Or type the dice")
    dice.fill(" ".join(map(str, rolled.faces[:-1])))
    expect(page.locator("#rolled")).to_contain_text(re.compile(f"Next, roll .* for {rolled.rolls[-1].label}"))
    dice.fill(" ".join(map(str, rolled.faces)))
    shown = [f"{value:,}" for value in rolled.measures.values() if value]
    expect(page.locator(".result strong")).to_have_text(shown)
    dice.fill("777 777 777")
    expect(page.locator("#rolled")).to_contain_text("has no face '777'")


def test_the_articles_rifle_shot_by_keyboard_alone(page, visit):
    visit("shoot", "mechwarrior", RIFLE | {"aim": "0"})
    page.get_by_role("textbox", name="Distance").focus()
    while page.evaluate("document.activeElement.id") not in ("shoot-form-aim", "ruler-slider"):
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#working .total")).to_have_text("11Target number")
    expect(page.locator(".headline")).to_contain_text("1/12")


def test_the_ruler_sets_the_distance(page, visit):
    visit("shoot", "mechwarrior", RIFLE)
    page.get_by_role("slider").press("End")
    reach = rules("mechwarrior").units.text(rules("mechwarrior").ranges(RIFLE).bands[-1].limit)
    expect(page.locator("#shoot-form-distance")).to_have_value(reach)
    page.get_by_role("slider").click(position={"x": 80, "y": 20})
    expect(page.locator(".band[aria-current] strong")).to_have_text("short")


def test_a_mistake_marks_its_input_and_shows_no_odds(page, visit):
    visit("shoot", "mechwarrior", RIFLE)
    enter(page, "distance", "600")
    expect(page.locator("#shot-problem")).to_contain_text("needs a unit")
    expect(page.locator("#shoot-form-distance")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#hit")).to_have_count(0)


def test_a_refusal_offers_to_clear_the_input_that_cannot_apply(page, visit):
    inputs = shot("weapon=saw distance=10in")
    visit("shoot", "fma", inputs | {"load": "birdshot"})
    expect(page.locator("#shot-problem")).to_contain_text("Refused. load cannot apply")
    page.get_by_role("button", name="Clear load").click()
    expect(page.locator("#hit")).to_have_text(hit_text(rules("fma"), inputs))


def test_a_list_keeps_its_order_and_its_repeats(page, visit):
    visit("shoot", "heavy-gear", {"distance": "9in"})
    for weapon in ("light-mortar", "mrp-18", "hrp-24", "mrp-18"):
        enter(page, "weapons", weapon)
    page.get_by_role("button", name="Remove hrp-24").click()
    inputs = shot("distance=9in weapons=light-mortar,mrp-18,mrp-18")
    mean = rb.decimal_text(rules("heavy-gear").odds(inputs).means["damage"], 2)
    expect(page.locator("#odds [data-measure=damage] .mean")).to_have_text(f"mean {mean}")


def test_a_house_rules_input_appears_and_can_be_switched_off(page, visit):
    rain = "[inputs.rain]\ntype = 'flag'\n[modifiers.rain]\nlabel = 'Driving rain'\nwhen = 'rain'\nvalue = 1"
    visit("shoot", "mechwarrior", RIFLE, house=f"extends = 'mechwarrior'\n{rain}")
    page.get_by_role("checkbox", name="Rain").check()
    expect(page.locator("#hit")).to_have_text(hit_text(house(rain), RIFLE | {"rain": "yes"}))
    expect(page.locator("#working .own")).to_contain_text("+1Driving rain")
    page.get_by_role("switch").uncheck()
    expect(page.locator("#hit")).to_have_text(hit_text(rules("mechwarrior"), RIFLE))
    expect(page.locator("#working")).to_contain_text("rain was not used")


def test_an_estimate_waits_to_be_asked_for_and_says_what_it_is(page, visit):
    visit("shoot", "basis", shot("weapon=smg distance=40m skill=70 shots=10000"))
    expect(page.locator("#hit")).to_have_count(0)
    page.get_by_role("button", name="Estimate from").click()
    expect(page.locator("#odds-kind")).to_contain_text("Estimate from")


def test_a_slow_answer_neither_holds_up_nor_replaces_a_newer_one(page, visit):
    visit("shoot", "mechwarrior", RIFLE)
    held = []
    page.route("**/api/odds", lambda route: held.append((route, route.fetch())), times=1)
    with page.expect_request("**/api/odds"):
        enter(page, "distance", "10 m")
    expect(page.locator(".band[aria-current] strong")).to_have_text("short")
    enter(page, "distance", "150 m")
    newer = hit_text(rules("mechwarrior"), RIFLE | {"distance": "150 m"})
    expect(page.locator("#hit")).to_have_text(newer)
    while not held:
        page.wait_for_timeout(10)
    route, older = held[0]
    assert older.json()["hit"]["text"] != newer
    route.fulfill(response=older)
    page.wait_for_timeout(200)
    assert page.locator("#hit").inner_text() == newer
