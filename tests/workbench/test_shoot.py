"""Shoot, in a browser, against the API."""

import re

import pytest
from playwright.sync_api import expect

import rangeband as rb
from helpers import house, rules, shot
from workbench.page import settle

SHOTS = {
    "mechwarrior": shot("weapon=smg distance=30m skill=4 aim=1 burst=10"),
    "fma": shot("weapon=saw distance=60m mode=auto rounds=20 cover=soft"),
    "heavy-gear": shot("weapon=mrp-18 distance=9in linked=2 rof=full targets=2"),
    "basis": shot("weapon=smg distance=40m skill=70 shots=3 defence=20"),
}
RIFLE = shot("weapon=rifle distance=600m skill=3 aim=2")
HIT = "#odds .headline strong"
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
    expect(page.locator(HIT)).to_have_text(hit_text(ruleset, inputs))
    measure = "kills" if game == "fma" else "damage"
    expect(page.locator(f"#odds [data-measure={measure}] figcaption")).to_contain_text(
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
        expect(page.locator("#odds .stand-ins")).to_contain_text(name.split(".")[-1].replace("_", " "))


@every_game
def test_a_roll_is_the_one_that_its_seed_gives(page, visit, game):
    visit("shoot", game, SHOTS[game])
    page.get_by_role("button", name="Roll", exact=True).click()
    seed = re.search(r"\d+", page.get_by_text("--seed").inner_text())[0]
    rolled = rules(game).resolve(SHOTS[game], seed=int(seed))
    expect(page.locator(".die")).to_have_text(list(map(str, rolled.faces)))
    expect(page.locator(".result")).to_contain_text(f"Hits {rolled.measures['hits']}")


@every_game
def test_dice_from_the_table(page, visit, game):
    rolled = next(each for seed in range(99) if (each := rules(game).resolve(SHOTS[game], seed=seed)).measures["hits"])
    visit("shoot", game, SHOTS[game])
    dice = page.get_by_role("textbox", name="Or type the dice")
    dice.fill(" ".join(map(str, rolled.faces[:-1])))
    expect(page.locator("#shoot .wanted")).to_contain_text(re.compile(f"Roll .* for {rolled.rolls[-1].label}"))
    dice.fill(" ".join(map(str, rolled.faces)))
    shown = [f"{rules(game).measures[name].label} {value:,}" for name, value in rolled.measures.items() if value]
    expect(page.locator(".result")).to_have_text(f"Result: {', '.join(shown)}")
    dice.fill("777 777 777")
    expect(page.locator("#shoot .rolled")).to_contain_text("has no face '777'")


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
    page.locator(".ruler").click(position={"x": 80, "y": 20})
    expect(page.locator(".band[aria-current] strong")).to_have_text("short")


def test_a_mistake_marks_its_input_and_shows_no_odds(page, visit):
    visit("shoot", "mechwarrior", RIFLE)
    enter(page, "distance", "600")
    expect(page.locator("#shoot-form-distance-trouble")).to_contain_text("needs a unit")
    expect(page.locator("#shoot-form-distance")).to_have_attribute("aria-invalid", "true")
    expect(page.locator(HIT)).to_have_count(0)


def test_a_refusal_offers_to_clear_the_input_that_cannot_apply(page, visit):
    inputs = shot("weapon=saw distance=10in")
    visit("shoot", "fma", inputs | {"load": "birdshot"})
    expect(page.locator("#shoot-form-load-trouble")).to_contain_text("load cannot apply")
    page.get_by_role("button", name="Clear it").click()
    expect(page.locator(HIT)).to_have_text(hit_text(rules("fma"), inputs))


def test_a_list_keeps_its_order_and_its_repeats(page, visit):
    visit("shoot", "heavy-gear", {"distance": "9in"})
    for weapon in ("light-mortar", "mrp-18", "hrp-24", "mrp-18"):
        enter(page, "weapons", weapon)
    page.get_by_role("button", name="Remove hrp-24").click()
    inputs = shot("distance=9in weapons=light-mortar,mrp-18,mrp-18")
    mean = rb.decimal_text(rules("heavy-gear").odds(inputs).means["damage"], 2)
    expect(page.locator("#odds [data-measure=damage] figcaption")).to_contain_text(f"mean {mean}")


def test_a_house_rules_input_appears_and_can_be_switched_off(page, visit):
    rain = "[inputs.rain]\ntype = 'flag'\n[modifiers.rain]\nlabel = 'Driving rain'\nwhen = 'rain'\nvalue = 1"
    visit("shoot", "mechwarrior", RIFLE, house=f"extends = 'mechwarrior'\n{rain}")
    page.get_by_role("checkbox", name="Rain").check()
    expect(page.locator(HIT)).to_have_text(hit_text(house(rain), RIFLE | {"rain": "yes"}))
    expect(page.locator("#working .own")).to_contain_text("+1Driving rain")
    page.get_by_role("switch").uncheck()
    expect(page.locator(HIT)).to_have_text(hit_text(rules("mechwarrior"), RIFLE))
    expect(page.locator("#working")).to_contain_text("rain was not used")


def test_an_estimate_waits_to_be_asked_for_and_says_what_it_is(page, visit):
    visit("shoot", "basis", shot("weapon=smg distance=40m skill=70 shots=10000"))
    expect(page.locator(HIT)).to_have_count(0)
    page.get_by_role("button", name="Estimate from").click()
    expect(page.locator("#odds")).to_contain_text("An estimate from")


def test_a_refusal_goes_under_its_field_in_the_unit_typed(page, visit):
    visit("shoot", "fma", shot("weapon=pistol distance=10in"))
    enter(page, "distance", "500 m")
    trouble = page.locator("#shoot-form-distance-trouble")
    expect(trouble).to_have_text("500 m is past the pistol's reach of 102.4 m.")
    expect(page.locator("#shoot-form-distance")).to_have_attribute("aria-invalid", "true")
    enter(page, "distance", "50 m")
    expect(trouble).to_be_empty()


def test_moving_through_a_list_by_keys_adds_nothing_until_enter(page, visit):
    visit("shoot", "heavy-gear", {"distance": "9in"})
    for key in ("ArrowDown", "ArrowDown", "h", "ArrowUp"):
        page.locator("#shoot-form-weapons").press(key)
    expect(page.locator("#shoot-form .chips button")).to_have_count(0)
    page.locator("#shoot-form-weapons").press("Enter")
    expect(page.locator("#shoot-form .chips button")).to_have_count(1)


def test_the_ruler_brings_a_mixed_link_back_into_range(page, visit):
    visit("shoot", "heavy-gear", shot("weapons=light-mortar,mrp-18 distance=900in"))
    expect(page.locator(HIT)).to_have_count(0)
    page.locator(".ruler").click(position={"x": 700, "y": 20})
    expect(page.locator(HIT)).to_have_count(1)


def test_the_ruler_is_this_games_while_the_distance_is_half_typed(page, visit):
    visit("shoot", "mechwarrior", RIFLE)
    visit("shoot", "fma", shot("weapon=pistol distance=ten"))
    expect(page.locator("#ruler-caption")).to_have_text("pistol")
    expect(page.locator(".band strong")).to_have_text(["1", "2", "3", "4", "5"])
    visit("shoot", "basis", {"distance": "ten"})
    expect(page.locator(".band")).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "burst"),
    [("basis", "weapon=smg distance=50m skill=60 shots=30"), ("fma", "weapon=saw distance=60m mode=auto rounds=30")],
)
def test_a_long_burst_has_bars_worth_seeing_and_headings_that_differ(page, visit, game, burst):
    visit("shoot", game, shot(burst))
    charts = page.locator(".histogram svg").evaluate_all("charts => charts.map((chart) => chart.ariaLabel)")
    assert charts
    for told in charts:
        chances = [float(percent) for percent in re.findall(r"([\d.]+)%", told)]
        assert sum(chance <= 0.1 for chance in chances) <= 2, told
    headings = page.locator("#working summary").all_text_contents()
    assert len(set(headings)) == len(headings) > 0


def test_the_prompt_names_the_attack_and_its_target(page, visit):
    visit("shoot", "heavy-gear", SHOTS["heavy-gear"])
    prompts = set()
    while not page.locator("#shoot .result").count():
        prompts.add(page.locator("#shoot .wanted").inner_text())
        page.locator("#shoot .faces button").first.click()
        settle(page)
    assert any(re.search(r"(?i)target 2", prompt) for prompt in prompts), prompts


def test_rolling_keeps_the_typed_dice(page, visit):
    visit("shoot", "mechwarrior", RIFLE, dice="6 6 1 2 3")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator("#shoot .rolled")).to_contain_text("--seed")
    expect(page.locator("#dice")).to_have_value("6 6 1 2 3")
    page.get_by_role("button", name="Use the table's dice").click()
    expect(page.locator(".die")).to_have_text(["6", "6", "1", "2", "3"])


def test_what_an_example_sets_is_listed_and_can_be_cleared(page, visit):
    visit("shoot", "mechwarrior", RIFLE)
    examples = rules("mechwarrior").examples
    page.locator("#shoot .examples").select_option(label=next(each.name for each in examples if "sight" in each.inputs))
    expect(page.locator("#given")).to_contain_text("Sight: ")
    page.get_by_role("button", name="Clear Sight").click()
    expect(page.locator("#shoot-form-sight")).to_have_value("none")
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(page.locator("#given")).to_be_empty()
    expect(page.locator("#shoot-form-aim")).to_have_value("")
    expect(page.locator(HIT)).to_have_count(1)
    page.go_back()
    expect(page.locator("#given")).to_contain_text("Aim: ")


def test_stand_ins_take_one_line_until_they_are_opened(page, visit):
    visit("shoot", "mechwarrior", RIFLE)
    stand_ins = page.locator("#ruler-notes .stand-ins")
    assert stand_ins.inner_text() == "Stand-ins, not the game's own 2 values"
    stand_ins.locator("summary").click()
    expect(stand_ins.locator("li")).to_have_text(["weapons \u203a rifle \u203a ranges: short, medium"])
