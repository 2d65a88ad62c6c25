"""Tinker, in a browser, against the API."""

import pytest
from playwright.sync_api import expect

import rangeband as rb
from helpers import house, rules, shot

SHOTS = {
    "mechwarrior": shot("weapon=rifle distance=100m skill=3"),
    "fma": shot("weapon=assault-rifle distance=10in"),
    "heavy-gear": shot("weapon=light-mortar distance=9in"),
    "basis": shot("weapon=rifle distance=100m skill=60"),
}
FOG = "[modifiers.fog]\nlabel = 'Fog'\nvalue = 2\n"


def hit_text(ruleset, inputs):
    try:
        return rb.percent_text(ruleset.odds(inputs).probability("hits >= 1"))
    except rb.Refusal:
        return "refused"


def edit(page, text, game="mechwarrior"):
    page.locator("#house").fill(f"extends = '{game}'\n{text}")


def numbers(page):
    return page.locator("#chart-table tbody tr").evaluate_all(
        "rows => rows.map(r => [...r.cells].map(c => c.textContent))"
    )


@pytest.mark.parametrize("game", SHOTS)
def test_every_number_of_the_chart(page, visit, game):
    before, after, inputs = rules(game), house(FOG, game), SHOTS[game]
    visit("tinker", game, inputs)
    edit(page, FOG, game)
    assert hit_text(before, inputs) != hit_text(after, inputs)
    expect(page.locator("#after")).to_have_text(hit_text(after, inputs))
    expect(page.locator("#before")).to_have_text(hit_text(before, inputs))
    rows = numbers(page)
    assert {before.units.text(band.limit) for band in before.ranges(inputs).bands} <= {row[0] for row in rows}
    for distance, old, new, _ in rows:
        assert [old, new] == [hit_text(each, inputs | {"distance": distance}) for each in (before, after)]
    assert page.locator(".plot path.before").get_attribute("d") != page.locator(".plot path.after").get_attribute("d")


def test_a_mean_across_another_input(page, visit):
    inputs = SHOTS["mechwarrior"]
    visit("tinker", "mechwarrior", inputs, house=f"extends = 'mechwarrior'\n{FOG}")
    page.get_by_label("Show").select_option("damage")
    page.get_by_label("Across", exact=True).select_option("dex")
    expect(page.locator("#chart-table thead")).to_contain_text("Dex")
    means = {str(dex): house(FOG).odds(inputs | {"dex": dex}).means["damage"] for dex in range(2, 13)}
    assert {row[0]: row[2] for row in numbers(page)} == {dex: rb.decimal_text(mean, 2) for dex, mean in means.items()}


def test_a_mistake_shows_on_its_line_and_the_last_good_chart_stays(page, visit):
    visit("tinker", "mechwarrior", SHOTS["mechwarrior"], house=f"extends = 'mechwarrior'\n{FOG}")
    good = numbers(page)
    edit(page, FOG + "when = 'skil > 1'\n")
    expect(page.locator("#house-status")).to_contain_text("Did you mean 'skill'?")
    expect(page.locator(".wrong")).to_have_text("when = 'skil > 1'")
    expect(page.get_by_text("Last good chart")).to_be_visible()
    assert numbers(page) == good
    page.get_by_role("button", name="Line 5").click()
    page.keyboard.press("Delete")
    expect(page.locator("#house-status")).to_have_text("No mistakes.")
    expect(page.get_by_text("Last good chart")).to_be_hidden()


def test_a_reload_at_once_loses_no_edit_even_a_broken_one(page, visit):
    visit("tinker", "mechwarrior")
    text = "extends = 'mechwarrior'\n# 50% & más+\n[modifiers.half"
    page.locator("#house").fill(text)
    page.reload()
    expect(page.locator("#house")).to_have_value(text)
    expect(page.locator(".wrong")).to_have_text("[modifiers.half")


def test_the_templates_parts_switch_on_and_the_download_loads(page, visit):
    visit("tinker", "mechwarrior", SHOTS["mechwarrior"])
    select = "area => area.setSelectionRange(area.value.indexOf('# [inputs'), area.value.indexOf('## Switch'))"
    page.locator("#house").evaluate(select)
    page.get_by_role("button", name="On/off").click()
    page.get_by_role("checkbox", name="Rain").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(download.value.suggested_filename)
    saved = rb.load_ruleset("mechwarrior-house.toml")
    expect(page.locator("#after")).to_have_text(hit_text(saved, SHOTS["mechwarrior"] | {"rain": "yes"}))
    assert page.locator("#after").inner_text() != page.locator("#before").inner_text()


def test_an_opened_file_takes_the_page_to_its_game_and_loses_nothing(page, visit, tmp_path):
    own = f"extends = 'mechwarrior'\n{FOG}"
    (tmp_path / "fog.toml").write_text(f"extends = 'fma'\n{FOG}", encoding="utf-8-sig", newline="\r\n")
    visit("tinker", "mechwarrior", house=own)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open").click()
    chooser.value.set_files(tmp_path / "fog.toml")
    expect(page.get_by_label("Ruleset")).to_have_value("fma")
    expect(page.locator("#after")).to_have_text(hit_text(house(FOG, "fma"), rules("fma").examples[0].inputs))
    page.get_by_label("Ruleset").select_option("mechwarrior")
    expect(page.locator("#house")).to_have_value(own)


def test_the_text_stays_over_its_backdrop_as_it_grows(page, visit):
    visit("tinker", "mechwarrior", house="extends = 'mechwarrior'\n" + f"# {'long ' * 30}\n" * 60)
    page.locator("#house").press("Control+End")
    page.keyboard.type("\n\n\n\n# last")
    expect(page.locator("#tinker .backdrop div").last).to_be_in_viewport()
    assert page.locator("#house").evaluate("area => area.scrollHeight - area.clientHeight") == 0


def test_starting_again_can_be_undone(page, visit):
    visit("tinker", "mechwarrior")
    edit(page, FOG)
    page.get_by_role("button", name="Start again").click()
    expect(page.locator("#house")).not_to_have_value(f"extends = 'mechwarrior'\n{FOG}")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#house")).to_have_value(f"extends = 'mechwarrior'\n{FOG}")
