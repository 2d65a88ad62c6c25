"""FMA scenes, in a browser. Each is downloaded, so that the API can work out the same one."""

import pytest
from playwright.sync_api import expect

import rangeband as rb
from helpers import rules


@pytest.fixture
def table(page, visit):
    visit("scene", "fma")
    return page


def saved(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return rb.read_toml(download.value.path())


def attacked(page):
    """Who the page says is attacked, once their odds are found to be the API's."""
    targets = rules("fma").odds(saved(page)).targets
    chances = [rb.percent_text(each.probability("hits >= 1")) for each in targets.values()]
    expect(page.locator("#scene-panel")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#scene-results .numbers tbody th")).to_have_text(list(targets))
    expect(page.locator("#scene-results .numbers td strong")).to_have_text(chances)
    assert sorted(page.locator("#map .chance").all_text_contents()) == sorted(chances)
    return set(targets)


def piece(page, name):
    return page.locator(f'#map [aria-label^="{name}"]').first


def centre(page, name):
    find = """name => {
        const box = document.querySelector(`#map [aria-label^="${name}"] .reach`).getBoundingClientRect();
        return box.x + box.width / 2 + "," + (box.y + box.height / 2);
    }"""
    return complex(*map(float, page.evaluate(find, name).split(",")))


def drag(page, start, end):
    page.mouse.move(start.real, start.imag)
    page.mouse.down()
    page.mouse.move(end.real, end.imag, steps=4)
    page.mouse.up()


def test_dragging_a_figure_out_of_the_cone(table):
    assert attacked(table) == {"Gunner", "Rifleman", "Sergeant"}
    expect(table.locator("#scene-results")).to_contain_text("(the fire passes over them): Scout")
    drag(table, centre(table, "Gunner"), centre(table, "Gunner") - 120j)
    assert attacked(table) == {"Rifleman", "Sergeant"}


def test_dragging_a_wall_in_front_of_a_figure(table):
    between = (centre(table, "Rifleman") + 2 * centre(table, "Sergeant")) / 3
    drag(table, centre(table, "Wall 1"), between)
    assert attacked(table) == {"Gunner", "Rifleman"}
    expect(table.locator("#scene-results")).to_contain_text("(behind a wall): Sergeant")


def test_dragging_the_cone_and_its_width(table):
    drag(table, centre(table, "The cone's width"), centre(table, "The cone's width") - 40j)
    expect(table.locator("#scene-problem")).to_contain_text("is over the 4 in for auto fire")
    expect(table.locator("#map .attacked")).to_have_count(0)
    table.get_by_label("Width", exact=True).press("Control+a")
    table.keyboard.type("3.5")
    assert saved(table)["spray"]["width"] == 3.5
    drag(table, centre(table, "The cone's aim"), centre(table, "Runner") + 40)
    assert attacked(table) == {"Runner"}


def test_a_typed_width_is_read_as_any_length_is(table):
    table.get_by_label("Width", exact=True).fill("4 m")
    assert saved(table)["spray"]["width"] == 2
    table.get_by_label("Width", exact=True).fill("2,5")
    expect(table.locator("#scene-problem")).to_contain_text("ambiguous")


def test_the_keyboard_moves_edits_and_removes_a_figure(table):
    piece(table, "Medic").focus()
    for key in ("Shift+ArrowUp", "ArrowLeft", "Enter", "Control+a", "D", "o", "c"):
        table.keyboard.press(key)
    assert {"name": "Doc", "at": [21.75, -4]} in saved(table)["figures"]
    piece(table, "Sergeant").focus()
    table.keyboard.press("Delete")
    assert attacked(table) == {"Gunner", "Rifleman"}
    table.get_by_role("button", name="Undo").click()
    assert "Sergeant" in attacked(table)


def test_a_scout_who_stands_up_is_hit(table):
    piece(table, "Scout").click()
    table.locator("#piece").get_by_label("Posture").select_option("standing")
    assert "Scout" in attacked(table)


def test_adding_pieces_and_firing_at_one_figure(table):
    table.get_by_role("button", name="Add figure").click()
    table.get_by_label("Fire", exact=True).select_option("at one figure")
    table.get_by_label("Target", exact=True).select_option("Figure 7")
    assert attacked(table) == {"Figure 7"}
    table.get_by_role("button", name="Add wall").click()
    assert len(saved(table)["walls"]) == 3
    table.get_by_label("Fire", exact=True).select_option("in a cone")
    assert "target" not in saved(table)


def test_a_situation_file_opens_and_survives_a_reload(table, tmp_path):
    figures = "[{name = 'Joe', at = ['20 m', 0]}, {name = 'Ann', at = [10, 1.5], armor = 'Partial'}]"
    (tmp_path / "alley.toml").write_text(f"weapon = 'Shotgun'\ntarget = 'joe'\nfigures = {figures}")
    with table.expect_file_chooser() as chooser:
        table.get_by_role("button", name="Open").click()
    chooser.value.set_files(tmp_path / "alley.toml")
    expect(table.locator("#map .danger")).to_have_count(1)
    table.reload()
    expect(table.locator("#map .danger")).to_have_count(1)
    assert attacked(table) == {"Joe", "Ann"}
    assert rules("fma").odds(saved(table)).means == rules("fma").odds(rb.read_toml("alley.toml")).means


@pytest.mark.parametrize("game", ["mechwarrior", "heavy-gear", "basis"])
def test_a_game_with_no_map_offers_one_that_has(page, address, game):
    page.goto(f"{address}#scene?ruleset={game}")
    page.get_by_role("button", name="Use fma").click()
    expect(page.locator("#map .attacked")).to_have_count(3)
