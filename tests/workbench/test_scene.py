"""FMA scenes, in a browser. Each is downloaded, so that the API can work out the same one."""

import json
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

import rangeband as rb
from helpers import rules, run
from workbench.page import choose_file, downloaded, drag, piece, place_of, settle, show


@pytest.fixture
def table(page, visit):
    visit("scene", "fma")
    return page


def saved(page):
    return rb.Situation(downloaded(page))


def attacked(page):
    """Who the page says is attacked, once their odds are found to be the API's."""
    targets = rules("fma").odds(saved(page)).targets
    labels = [f"{name} {rb.percent_text(each.probability('hits >= 1'))}" for name, each in targets.items()]
    settle(page)
    assert sorted(page.locator(".label:has(.tag-text)").all_text_contents()) == sorted(labels)
    return set(targets)


def test_dragging_a_figure_out_of_the_cone(table):
    assert attacked(table) == {"Gunner", "Rifleman", "Sergeant"}
    expect(table.locator("#scene-results")).to_contain_text("(the fire passes over them): Scout")
    drag(table, place_of(table, "Gunner"), place_of(table, "Gunner") - 120j)
    assert attacked(table) == {"Rifleman", "Sergeant"}


def test_dragging_a_wall_in_front_of_a_figure(table):
    between = (place_of(table, "Rifleman") + 2 * place_of(table, "Sergeant")) / 3
    drag(table, place_of(table, "Wall 1"), between)
    assert attacked(table) == {"Gunner", "Rifleman"}
    expect(table.locator("#scene-results")).to_contain_text("(behind a wall): Sergeant")


def test_dragging_the_cone_and_its_width(table):
    drag(table, place_of(table, "The cone's width"), place_of(table, "The cone's width") - 40j)
    expect(table.locator("#scene-problem")).to_contain_text("is over the 4 in for auto fire")
    expect(table.locator(".table-top .attacked")).to_have_count(0)
    table.get_by_label("Width", exact=True).press("Control+a")
    table.keyboard.type("3.5")
    assert saved(table)["spray"]["width"] == 3.5
    drag(table, place_of(table, "The cone's aim"), place_of(table, "Runner") + 40)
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
    drag(table, place_of(table, "Figure 7"), place_of(table, "The firer") + 80 + 80j)
    table.get_by_label("Fire", exact=True).select_option("at one figure")
    table.get_by_label("Target", exact=True).select_option("Figure 7")
    assert attacked(table) == {"Figure 7"}
    table.get_by_role("button", name="Add wall").click()
    assert len(saved(table)["walls"]) == 3
    table.get_by_label("Fire", exact=True).select_option("in a cone")
    assert "target" not in saved(table)


def test_a_situation_file_opens_and_survives_a_reload(table, tmp_path):
    figures = "[{name = 'Joe', at = ['20 m', 0]}, {name = 'Ann', at = [10, 1.5], armor = 'Partial'}]"
    (tmp_path / "sent").mkdir()
    (tmp_path / "sent/alley.toml").write_text(f"weapon = 'Shotgun'\ntarget = 'joe'\nfigures = {figures}")
    choose_file(table, tmp_path / "sent/alley.toml")
    expect(table.locator(".table-top .danger")).to_have_count(1)
    table.reload()
    expect(table.locator(".table-top .danger")).to_have_count(1)
    assert attacked(table) == {"Joe", "Ann"}
    assert rules("fma").odds(saved(table)).means == rules("fma").odds(rb.read_toml("sent/alley.toml")).means


@pytest.mark.parametrize("game", ["mechwarrior", "heavy-gear", "basis"])
def test_a_game_with_no_map_offers_one_that_has(page, address, game):
    page.goto(f"{address}#scene?ruleset={game}")
    page.get_by_role("button", name="Use fma").click()
    expect(page.locator(".table-top .attacked")).to_have_count(3)


def test_the_cone_comes_back_as_it_was(table):
    cone = saved(table)["spray"]
    table.get_by_label("Fire", exact=True).select_option("at one figure")
    table.get_by_label("Target", exact=True).select_option("Rifleman")
    table.reload()
    table.get_by_label("Fire", exact=True).select_option("in a cone")
    assert saved(table)["spray"] == cone
    table.get_by_label("Fire", exact=True).select_option("at one figure")
    assert saved(table)["target"] == "Rifleman"


def test_typing_a_longer_name_leaves_the_shot_on_its_figure(table):
    table.get_by_label("Fire", exact=True).select_option("at one figure")
    table.get_by_label("Target", exact=True).select_option("Gunner")
    piece(table, "Runner").click()
    table.locator("#piece-name").press("Control+a")
    table.keyboard.type("Gunner")
    expect(table.locator("#piece-name-trouble")).to_have_text("Another figure has this name.")
    table.keyboard.type(" 2")
    scene = saved(table)
    assert scene["target"] == "Gunner"
    assert {"name": "Gunner 2", "at": [26, 9]} in scene["figures"]


def expect_results(page, rolled):
    rows = page.locator("#scene-dice .numbers tbody tr")
    expect(rows).to_have_text(["".join([name, *map(str, each.values())]) for name, each in rolled.targets.items()])
    for name, each in rolled.targets.items():
        word = "kill" if each["kills"] else "hit" if each["hits"] else "miss"
        expect(page.locator(".label", has_text=name)).to_have_text(f"{name} {word}")


def test_a_scene_is_rolled_with_a_result_for_each_figure(table):
    table.get_by_role("button", name="Roll", exact=True).click()
    seed = re.search(r"\d+", table.get_by_text("--seed").inner_text())[0]
    expect_results(table, rules("fma").resolve(saved(table), seed=int(seed)))


def test_a_scene_takes_the_tables_dice(table):
    rolls = (rules("fma").resolve(saved(table), seed=seed) for seed in range(99))
    rolled = next(each for each in rolls if each.measures["kills"])
    table.locator("#sceneDice").fill(" ".join(map(str, rolled.faces[:-1])))
    expect(table.locator("#scene .wanted")).to_contain_text(
        re.compile("(Gunner|Rifleman|Sergeant).*attack . of 5|attack . of 5.*(Gunner|Rifleman|Sergeant)")
    )
    table.locator("#scene .faces").get_by_role("button", name=str(rolled.faces[-1]), exact=True).click()
    expect_results(table, rolled)


def test_the_file_names_its_rules_for_the_command_line(page, visit):
    visit("scene", "fma")
    assert "At least one hit: 70.9%" in run(f"odds {downloaded(page)}").said
    show(page, "Tinker")
    page.locator("#house").fill("extends = 'fma'\n[modifiers.fog]\nlabel = 'Thick fog'\nvalue = 1")
    assert downloaded(page) == "house-rule.toml"
    show(page, "Scene")
    assert "Thick fog" in run(f"odds {downloaded(page)}").said


def test_new_figures_land_in_sight_and_no_label_lies_on_another(table):
    for _ in range(4):
        table.get_by_role("button", name="Zoom in").click()
    for _ in range(10):
        table.get_by_role("button", name="Add figure").click()
    frame = table.locator("#scene .table-top").bounding_box()
    for number in range(7, 17):
        place = place_of(table, f"Figure {number},")
        assert 0 < place.real - frame["x"] < frame["width"]
        assert 0 < place.imag - frame["y"] < frame["height"]
    table.get_by_role("button", name="Fit").click()
    settle(table)
    boxes = table.locator(".label:not(.hint)").evaluate_all("all => all.map((each) => each.getBoundingClientRect())")
    assert len(boxes) == 17
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) <= 1


GRENADES = """
import attrs
import rangeband as rb
import rangeband_maps as maps

@attrs.frozen
class Figure:
    name: str
    at: rb.Point

@rb.hookimpl
def declare():
    inputs = {"at": {"type": "point"}, "figures": {"type": "figures", "optional": True}}
    return rb.Declaration(input_types={"figures": tuple[Figure, ...]}, defaults={"inputs": inputs})

@rb.hookimpl
def plan(shot):
    near = [figure for figure in shot.figures or () if figure.at[0] <= 30]
    return shot.figures and rb.Action([rb.Attack(figure.name, {"distance": figure.at[0]}) for figure in near])

@rb.hookimpl
def map_table_top():
    figures = [{"name": "Near", "at": [20, 0]}, {"name": "Far", "at": [60, 5]}]
    return maps.TableTop(first_scene={"weapon": "rifle", "at": [0, 0], "figures": figures})

@rb.hookimpl
def map_shapes():
    yield maps.Circle("blast", (0, 0), 30)
"""


def test_a_third_partys_game_has_a_map(page, hosting, tmp_path):
    (tmp_path / "grenades.py").write_text(GRENADES)
    with hosting(tmp_path, "simple", "--plugin", "grenades.py") as address:
        page.goto(f"{address}#scene?ruleset=simple")
        expect(page.locator(".label:has(.tag-text)")).to_have_text(["Near 58.3%"])
        expect(page.locator(".table-top .danger")).to_have_count(1)
        expect(page.get_by_role("button", name="Add wall")).to_be_hidden()
        page.get_by_role("button", name="Roll", exact=True).click()
        expect(page.locator(".label:has(.tag-text)")).to_have_text(re.compile("Near (hit|miss)"))


def test_a_scene_with_an_object_for_a_value_says_what_is_wrong(page, visit):
    spray = {"band": {"toString": 1}, "toward": [9, 0], "width": 1}
    scene = {"inputs": {"weapon": "saw"}, "at": [0, 0], "figures": [{"name": "Joe", "at": [5, 0]}], "spray": spray}
    visit("scene", "fma", scene=json.dumps(scene))
    expect(page.locator("#scene-problem")).to_contain_text("band")
