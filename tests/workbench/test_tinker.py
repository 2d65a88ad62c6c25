"""Tinker, in a browser. The numbers here are worked out from the dice, apart from the engine."""

import re
from fractions import Fraction
from itertools import product

import pytest
from playwright.sync_api import expect

import rangeband as rb
from helpers import shot
from rangeband_homebrew import ruleset_template
from workbench.page import downloaded, file_menu, settle, show

RIFLE = shot("weapon=rifle distance=100m")
FOG = "[modifiers.fog]\nlabel = 'Fog'\nvalue = 2\n"


def two_dice(needed):
    return Fraction(sum(one + other >= needed for one, other in product(range(1, 7), repeat=2)), 36)


def percent(chance):
    return f"{float(chance):.1%}" if 0 < chance < 1 else f"{chance * 100}%"


@pytest.fixture
def simple(page, visit):
    """In `simple`, 2d6 needs 7, and 1 more at medium range and 3 more at long. The rifle does 2d6."""
    visit("tinker", "simple", RIFLE)
    return page


def edit(page, text, game="simple"):
    page.locator("#house").fill(f"extends = '{game}'\n{text}")
    settle(page)


def numbers(page):
    settle(page)
    cells = "rows => rows.map((row) => [...row.cells].slice(0, 3).map((cell) => cell.textContent))"
    return page.locator("#chart-table tbody tr").evaluate_all(cells)


def add(page, rule):
    before = page.locator("#house").input_value()
    page.locator("#house-add summary").click()
    page.get_by_role("button", name=rule).click()
    expect(page.locator("#house")).not_to_have_value(before)
    settle(page)


def status(page):
    return page.locator("#house-status")


def test_the_chart_has_a_step_wherever_the_shot_really_changes(simple):
    glare = "[modifiers.glare]\nvalue = 2\nwhen = \"'60 m' < distance < '61 m'\"\n"
    edit(simple, f"weapons.rifle.ranges.long = '350 m'\n{glare}")
    assert numbers(simple) == [
        ["0 to 50 m", percent(two_dice(7)), percent(two_dice(7))],
        ["over 50 to 60 m", percent(two_dice(8)), percent(two_dice(8))],
        ["over 60 to under 61 m", percent(two_dice(8)), percent(two_dice(10))],
        ["61 to 150 m", percent(two_dice(8)), percent(two_dice(8))],
        ["over 150 to 300 m", percent(two_dice(10)), percent(two_dice(10))],
        ["over 300 to 350 m", "refused", percent(two_dice(10))],
    ]
    lines = [simple.locator(f".plot path.{side}").get_attribute("d") for side in ("before", "after")]
    assert [line.count("H") for line in lines] == [5, 6]


def test_the_articles_rifle_shot_before_and_after(page, visit):
    visit("tinker", "mechwarrior", shot("weapon=rifle distance=600m skill=3 aim=2"))
    edit(page, "bands.extreme.modifier = 6", "mechwarrior")
    expect(page.locator(".versus strong")).to_have_text([percent(two_dice(11)), percent(two_dice(9))])


def test_across_a_number_covers_its_run_or_the_values_that_are_typed(simple):
    edit(simple, FOG)
    simple.get_by_label("Show").select_option("damage")
    simple.get_by_label("Across", exact=True).select_option("skill")
    rows = numbers(simple)
    assert [row[0] for row in rows] == [str(skill) for skill in range(-15, 16)]
    assert [float(row[2]) for row in rows] == pytest.approx([7 * two_dice(10 - s) for s in range(-15, 16)], abs=0.005)
    simple.get_by_label("Its values").fill("0..40")
    assert len(numbers(simple)) == 41


def test_across_a_percentage_covers_all_of_it(page, visit):
    visit("tinker", "basis", shot("weapon=rifle distance=10m skill=60"), vary="skill")
    assert {"10", "60", "100"} <= {row[0] for row in numbers(page)}


def test_across_weapons_names_every_one(page, visit):
    visit("tinker", "mechwarrior", shot("weapon=rifle distance=20m"), vary="weapon")
    expect(page.locator(".named-bars dt:visible")).to_have_text(list(rb.load_ruleset("mechwarrior").weapons))


def test_a_value_of_the_rules_is_charted(simple):
    edit(simple, FOG)
    simple.get_by_label("Across", exact=True).select_option(label="A value of the rules…")
    expect(simple.get_by_label("Which value")).to_have_value("weapons.rifle.damage")
    simple.get_by_label("Which value").fill("roll.number")
    simple.get_by_label("Its values").fill("5..7")
    assert numbers(simple) == [[str(n), percent(two_dice(n + 1)), percent(two_dice(n + 3))] for n in (5, 6, 7)]


def test_the_actions_until_an_event_are_charted(simple):
    edit(simple, FOG)
    simple.get_by_label("Show").select_option(label="Mean actions until…")
    simple.get_by_label("Until").fill("hits >= 2")
    wanted = [2 / two_dice(needed) for needed in (7, 9, 8, 10, 10, 12)]
    assert [float(cell) for row in numbers(simple) for cell in row[1:]] == pytest.approx(wanted, abs=0.005)


def test_a_click_on_a_value_writes_its_line_and_typing_changes_it(simple):
    simple.get_by_label("Show").select_option("damage")
    simple.locator(".entry", has_text="rifle").get_by_role("button", name="damage").click()
    expect(simple.locator("#house")).to_have_value(re.compile(r'\n\[weapons.rifle\]\ndamage = "2d6"\n'))
    simple.keyboard.type("4d6+4\n")
    expect(simple.locator("#after")).to_have_text("7.5")
    expect(status(simple)).to_contain_text('Changes weapons.rifle.damage from "2d6" to "4d6+4".')
    simple.get_by_role("button", name="bands", exact=True).click()
    settle(simple)
    simple.locator(".entry", has_text="medium").get_by_role("button").click()
    simple.keyboard.type("-5\n")
    expect(simple.locator("#after")).to_have_text("18")
    simple.get_by_role("button", name="Undo").click()
    expect(simple.locator("#after")).to_have_text("7.5")


def test_a_click_switches_a_modifier_off(page, visit):
    visit("tinker", "simple", RIFLE | {"cover": "yes"})
    page.get_by_role("button", name="modifiers", exact=True).click()
    page.get_by_label("Find an entry").fill("cov")
    expect(page.locator(".entry h3")).to_have_text(["cover"])
    page.get_by_role("button", name="enabled yes").click()
    expect(page.locator(".versus strong")).to_have_text([percent(two_dice(10)), percent(two_dice(8))])


def test_ready_made_rules_are_added_and_their_example_is_run(simple):
    simple.get_by_label("Show").select_option("damage")
    add(simple, "A critical hit")
    expect(simple.locator("#after")).to_have_text("3.11")  # 7 for each of 15 rolls in 36, and 7 more for a 12.
    add(simple, "A jam")
    simple.get_by_label("Show").select_option("")
    simple.locator("#tinker-form-skill").fill("9")
    expect(simple.locator(".versus strong")).to_have_text(["100%", percent(two_dice(3))])
    add(simple, "A new weapon")
    expect(simple.locator("#tinker-form-weapon option").last).to_have_text("my-rifle")
    add(simple, "This shot as an example")
    expect(simple.locator("#house-examples")).to_have_text("1 example holds.")
    assert rb.load_ruleset(downloaded(simple)).examples[0].expect == {"hits": "35/36"}
    simple.locator("#house").fill(simple.locator("#house").input_value() + FOG.replace("2", "5"))
    expect(simple.locator("#house-examples")).to_contain_text("hits is 11/12, but it expects 35/36")


def test_a_new_game_starts_from_the_gallery(simple):
    file_menu(simple, "New game from the gallery…")
    simple.get_by_role("button", name="advantage and criticals").click()
    expect(simple.locator("#house")).to_have_value(re.compile(r"^# .*\[steps.roll\]", re.DOTALL))
    simple.get_by_role("button", name="steps", exact=True).click()
    simple.get_by_role("button", name=re.compile("^hit ")).click()
    simple.keyboard.type("natural > 15\n")
    simple.get_by_role("button", name="Clear", exact=True).click()
    expect(simple.locator(".versus strong")).to_have_text(["55.0%", "25.0%"])
    assert "extends" not in rb.read_toml(downloaded(simple))


def test_cells_pasted_from_a_spreadsheet_become_weapons(simple):
    cells = "Name\tShort\tMedium\tLong\tDamage\tNotes\r\nLong Tom\t100\t200\t400\t3d6\tHeavy\r\nrifle\t\t\t500\t\t\r\n"
    paste = """(area, cells) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", cells);
        area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
    }"""
    simple.locator("#house").evaluate(paste, cells)
    simple.get_by_role("button", name="Add the rows").click()
    expect(simple.locator("#paste-problem")).to_contain_text("Notes")
    simple.get_by_label("Headings to skip").fill("notes")
    simple.get_by_role("button", name="Add the rows").click()
    expect(status(simple)).to_contain_text('Changes weapons.rifle.ranges.long from "300 m" to "500 m".')
    show(simple, "Shoot")
    simple.locator("#shoot-form-weapon").select_option("Long Tom")
    expect(simple.locator("#odds .headline strong")).to_have_text(percent(two_dice(7)))


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('label = "Fog', "closing"),
        ('label = "Fog”', "curly"),
        ("label = 'Fog", "closing"),
        ("enabled = no", "false"),
        ("when = 'skil > 1'", "Did you mean 'skill'?"),
    ],
)
def test_a_slip_is_named_on_its_line_and_the_last_good_chart_stays(simple, line, told):
    good = numbers(simple)
    edit(simple, f"[modifiers.fog]\n{line}\nvalue = 2\n[modifiers.cover]\nlabel = 'A wall'")
    expect(status(simple)).to_contain_text(told)
    expect(simple.locator(".wrong")).to_have_text(line)
    expect(simple.get_by_text("Last good chart")).to_be_visible()
    assert numbers(simple) == good
    simple.get_by_role("button", name="Line 3").click()
    simple.keyboard.press("Delete")
    expect(status(simple)).to_contain_text("No mistakes.")
    expect(simple.get_by_text("Last good chart")).to_be_hidden()


def test_a_second_bonus_beside_a_stock_one_is_pointed_out(page, visit):
    visit("tinker", "mechwarrior")
    edit(page, "[modifiers.aiming]\nvalue = -1", "mechwarrior")
    expect(status(page)).to_contain_text("Line 2 Adds aiming to modifiers. aim is still there as well")


def test_on_off_over_a_mixed_selection_spares_extends_and_prose(simple):
    mixed = "extends = 'simple'\n# Our own fog.\n[modifiers.fog]\n# value = 2\n"
    simple.locator("#house").fill(mixed)
    simple.locator("#house").press("Control+a")
    simple.get_by_role("button", name="On/off").click()
    expect(simple.locator("#house")).to_have_value(mixed.replace("# value", "value"))
    simple.get_by_role("button", name="On/off").click()
    expect(simple.locator("#house")).to_have_value(mixed.replace("[modifiers", "# [modifiers"))


def test_the_command_lines_template_switches_on_whole_and_the_download_loads(simple):
    simple.locator("#house").fill(ruleset_template(rb.load_ruleset("simple")))
    simple.locator("#house").press("Control+a")
    simple.keyboard.press("Control+/")
    simple.get_by_role("checkbox", name="Rain").check()
    expect(simple.locator("#house-examples")).to_have_text("1 example holds.")
    assert "rain" in rb.load_ruleset(downloaded(simple)).inputs


def test_the_text_stays_over_its_backdrop_as_it_grows(page, visit):
    visit("tinker", "mechwarrior", house="extends = 'mechwarrior'\n" + f"# {'long ' * 30}\n" * 60)
    page.locator("#house").press("Control+End")
    page.keyboard.type("\n\n\n\n# last")
    expect(page.locator("#tinker .backdrop div").last).to_be_in_viewport()
    assert page.locator("#house").evaluate("area => area.scrollHeight - area.clientHeight") == 0


def test_a_rule_past_the_limit_can_still_be_mended_after_a_reload(simple):
    edit(simple, "#" * 200_001)
    simple.reload()
    expect(status(simple)).to_contain_text("limit of 200,000 characters")
    settle(simple)
    simple.get_by_role("button", name="Undo").click()
    expect(status(simple)).to_contain_text("No mistakes.")
