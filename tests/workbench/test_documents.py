"""No way of moving about, and no slip, loses a house rule, a scene or a roster."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from helpers import shot
from workbench.page import choose_file, drag, file_menu, piece, place_of, show

FOG = "extends = 'mechwarrior'\n[modifiers.fog]\nlabel = 'Fog'\nvalue = 2\n"
RAIN = FOG.replace("fog", "rain").replace("Fog", "Rain")
SQUAD = "ruleset = 'fma'\n[units.Ronnie]\nweapon = 'saw'\n"
RIFLE = shot("weapon=rifle distance=100m skill=3")


def names(page):
    return page.locator(".view:not([hidden]) .document-bar select > option")


def rename(page, name):
    page.once("dialog", lambda dialog: dialog.accept(name))
    file_menu(page, "Rename")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def fog(page, visit):
    """Tinker, with a rule typed into it."""
    visit("shoot", "mechwarrior", RIFLE)
    show(page, "Tinker")
    page.locator("#house").fill(FOG)
    expect(page.locator("#house-status")).to_contain_text("Adds fog")
    return page


def test_back_and_the_tab_again_keeps_a_rule(fog):
    fog.go_back()
    expect(fog.locator("#working .own")).to_contain_text("Fog")
    show(fog, "Tinker")
    expect(fog.locator("#house")).to_have_value(FOG)


def test_back_and_the_tab_again_keeps_a_scene_and_a_roster(page, visit):
    visit("shoot", "fma")
    show(page, "Scene")
    press(page, "Add figure")
    page.go_back()
    show(page, "Cards")
    page.locator("#roster").fill(SQUAD)
    page.go_back()
    show(page, "Scene")
    expect(page.locator(".piece.figure")).to_have_count(7)
    show(page, "Cards")
    expect(page.locator("#roster")).to_have_value(SQUAD)


def test_back_and_forward_over_an_older_text_change_nothing(fog):
    expect(fog).to_have_url(re.compile("with="))
    show(fog, "Shoot")
    show(fog, "Tinker")
    fog.locator("#house").fill(RAIN)
    fog.go_back()
    fog.go_back()
    expect(fog.locator("#house")).to_have_value(RAIN)
    fog.go_forward()
    expect(fog.locator("#working .own")).to_contain_text("Rain")
    show(fog, "Tinker")
    expect(names(fog)).to_have_text(["House rule"])


@pytest.mark.parametrize("fresh", [False, True], ids=["same page", "new page"])
def test_the_manuals_bookmark_shows_its_own_odds_and_keeps_the_rule(fog, visit, fresh):
    if fresh:
        fog.goto("about:blank")
    visit("shoot", "mechwarrior", shot("weapon=rifle distance=600m aim=2"))
    expect(fog.locator("#working .total")).to_have_text("14Target number")
    expect(fog.get_by_role("switch")).not_to_be_checked()
    show(fog, "Tinker")
    expect(fog.locator("#house")).to_have_value(FOG)


def test_an_older_bookmark_adds_its_rule_once(fog):
    expect(fog).to_have_url(re.compile("with="))
    bookmark = fog.url
    fog.locator("#house").fill(RAIN)
    for _ in range(2):
        fog.goto("about:blank")
        fog.goto(bookmark)
        expect(fog.locator("#house")).to_have_value(FOG)
        expect(names(fog)).to_have_text(["House rule", "House rule 2"])
    fog.get_by_label("Open house rule").select_option(label="House rule")
    expect(fog.locator("#house")).to_have_value(RAIN)


def test_a_second_tab_moves_about_and_sees_each_edit(page, visit):
    other = page.context.new_page()
    visit("shoot", "mechwarrior", RIFLE, on=other)
    visit("tinker", "mechwarrior")
    page.locator("#house").fill(FOG)
    other.locator("#shoot-form-distance").fill("30 m")
    expect(other).to_have_url(re.compile("30"))
    show(other, "Tinker")
    expect(other.locator("#house")).to_have_value(FOG)
    other.close()
    page.reload()
    expect(page.locator("#house")).to_have_value(FOG)


def test_edits_in_two_tabs_that_have_not_heard_of_each_other_are_both_kept(fog, visit):
    other = fog.context.new_page()
    other.add_init_script("Object.defineProperty(BroadcastChannel.prototype, 'onmessage', { set() {} })")
    visit("tinker", "mechwarrior", on=other)
    expect(other.locator("#house")).to_have_value(FOG)
    fog.locator("#house").fill(RAIN)
    assert fog.evaluate("importModule('documents/store.js').then((store) => store.allSaved())")
    other.locator("#house").fill(FOG + "# later")
    expect(fog.locator("#house")).to_have_value(FOG + "# later")
    press(fog, "Undo")
    expect(fog.locator("#house")).to_have_value(RAIN)


@pytest.mark.parametrize("how", ["file", "extends"])
def test_a_rule_for_another_game_joins_that_games_rules(fog, visit, tmp_path, how):
    theirs, brought = "extends = 'fma'\n# Mine already", FOG.replace("mechwarrior", "fma")
    fog.get_by_label("Ruleset").select_option("fma")
    expect(fog.locator("#house")).to_have_value(re.compile('extends = "fma"'))
    fog.locator("#house").fill(theirs)
    fog.get_by_label("Ruleset").select_option("mechwarrior")
    expect(fog.locator("#house")).to_have_value(FOG)
    if how == "file":
        (tmp_path / "fog.toml").write_text(brought, encoding="utf-8-sig", newline="\r\n")
        choose_file(fog, tmp_path / "fog.toml")
    else:
        fog.locator("#house").fill(brought)
    expect(fog.get_by_label("Ruleset")).to_have_value("fma")
    expect(fog.locator("#tinker-form-weapon")).to_have_value("assault-rifle")
    expect(fog.locator("#house")).to_have_value(brought)
    if how == "extends":
        press(fog, "Undo")
    else:
        fog.get_by_label("Ruleset").select_option("mechwarrior")
    expect(fog.locator("#house")).to_have_value(FOG)
    expect(fog.get_by_label("Ruleset")).to_have_value("mechwarrior")
    fog.get_by_label("Ruleset").select_option("fma")
    fog.get_by_label("Open house rule").select_option(label="House rule")
    expect(fog.locator("#house")).to_have_value(theirs)


def test_starting_again_twice_is_undone_once(fog):
    for _ in range(2):
        file_menu(fog, "Start again")
    expect(fog.locator("#house-status")).to_contain_text("It changes nothing yet")
    press(fog, "Undo")
    expect(fog.locator("#house")).to_have_value(FOG)


def test_undo_takes_back_a_drag_and_then_a_removal(page, visit):
    visit("scene", "fma")
    piece(page, "Medic").click()
    press(page, "Remove")
    drag(page, place_of(page, "Runner"), place_of(page, "Runner") + 60j)
    expect(piece(page, "Runner, at 26,9")).to_have_count(0)
    press(page, "Undo")
    expect(piece(page, "Runner, at 26,9")).to_have_count(1)
    expect(piece(page, "Medic")).to_have_count(0)
    press(page, "Undo")
    expect(piece(page, "Medic")).to_have_count(1)
    press(page, "Redo")
    press(page, "Redo")
    expect(piece(page, "Medic")).to_have_count(0)
    expect(piece(page, "Runner, at 26,9")).to_have_count(0)


def test_each_document_has_its_own_name_and_undo_which_outlast_a_reload(fog):
    rename(fog, "Mist")
    file_menu(fog, "New")
    fog.locator("#house").fill(RAIN)
    fog.locator("#house").press("Control+End")
    fog.keyboard.insert_text("# a note")
    fog.reload()
    expect(names(fog)).to_have_text(["House rule", "Mist"])
    fog.locator("#house").press("Control+z")
    expect(fog.locator("#house")).to_have_value(RAIN)
    fog.get_by_label("Open house rule").select_option(label="Mist")
    expect(fog.locator("#house")).to_have_value(FOG)
    expect(fog.get_by_role("button", name="Redo")).to_be_disabled()
    fog.get_by_label("Open house rule").select_option(label="House rule")
    fog.locator("#house").press("Control+Shift+z")
    expect(fog.locator("#house")).to_have_value(RAIN + "# a note")


def test_a_deleted_document_can_be_restored_later(fog):
    file_menu(fog, "Delete")
    expect(fog.locator("#house-status")).to_contain_text("It changes nothing yet")
    fog.reload()
    deleted = fog.locator("#house-bar optgroup option")
    fog.get_by_label("Open house rule").select_option(deleted.get_attribute("value"))
    expect(fog.locator("#house")).to_have_value(FOG)


def test_a_tab_closed_in_the_middle_of_a_write_loses_nothing(fog, visit):
    text = "extends = 'mechwarrior'\n# 50% & más+\n[modifiers.half"
    fog.evaluate("IDBObjectStore.prototype.get = () => ({})")
    fog.locator("#house").fill(text)
    fog.goto("about:blank")
    visit("tinker", "mechwarrior")
    expect(fog.locator("#house")).to_have_value(text)
    press(fog, "Undo")
    expect(fog.locator("#house")).to_have_value(FOG)


def test_a_full_store_is_announced_until_a_write_succeeds(fog):
    fog.evaluate("() => { window.put = IDBObjectStore.prototype.put }")
    fog.evaluate("() => { IDBObjectStore.prototype.put = function () { this.transaction.abort() } }")
    fog.locator("#house").fill(RAIN)
    expect(fog.locator("#unsaved")).to_contain_text("could not store House rule")
    fog.evaluate("() => { IDBObjectStore.prototype.put = window.put }")
    rename(fog, "Wet")
    expect(fog.locator("#unsaved")).to_be_hidden()
    fog.reload()
    expect(fog.locator("#house")).to_have_value(RAIN)


def test_random_edits_undo_and_redo_through_every_text(page, visit):
    visit("shoot", "simple")
    check = """async () => {
        const { edited, undone, redone } = await importModule("documents/steps.js");
        let seed = 7;
        const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
        let doc = { text: "", past: [], future: [] };
        const texts = [""];
        while (texts.length < 300) {
            const at = below(doc.text.length + 1);
            const text = doc.text.slice(0, at) + "aa😀b\\n".slice(below(7)) + doc.text.slice(at + below(4));
            if (text !== doc.text) texts.push(text);
            doc = edited(doc, text);
        }
        const back = texts.map(() => [doc.text, (doc = undone(doc))][0]).reverse();
        const forth = texts.map(() => [doc.text, (doc = redone(doc))][0]);
        return [back, forth].map((found) => JSON.stringify(found) === JSON.stringify(texts));
    }"""
    assert page.evaluate(check) == [True, True]


FIRST_SCENE = {
    "inputs": {"weapon": "smg", "mode": "burst"},
    "at": [1, 0],
    "walls": [[[4, 4], [5, 9]]],
    "figures": [{"name": "Ann", "at": [9, 1], "armour": "partial"}, {"name": "Bo", "at": [12, -4], "dug_in": True}],
    "target": "Ann",
}
FIRST_HOUSE = "extends = 'fma'\n# 50% & más+\n[modifiers.fog]\nlabel = 'Fog'\nvalue = 1"
FIRST_ADDRESS = "#shoot?" + urlencode(
    {
        "ruleset": "fma",
        "event": "kills >= 1",
        "dice": "3 4",
        "measure": "kills",
        "vary": "cover",
        "in.weapon": "saw",
        "in.distance": "20 in",
        "houseOff": "yes",
        "house": FIRST_HOUSE,
        "roster": SQUAD,
        "scene": json.dumps(FIRST_SCENE),
    }
)


def expect_all_of_the_first_address(page):
    expect(page.locator("#shoot-form-distance")).to_have_value("20 in")
    expect(page.locator("#event")).to_have_value("kills >= 1")
    expect(page.locator("#dice")).to_have_value("3 4")
    expect(page.get_by_role("switch")).not_to_be_checked()
    show(page, "Tinker")
    expect(page.locator("#house")).to_have_value(FIRST_HOUSE)
    expect(names(page)).to_have_count(1)
    expect(page.locator("#measure")).to_have_value("kills")
    expect(page.locator("#vary")).to_have_value("cover")
    show(page, "Scene")
    expect(page.locator("#scene-form-mode")).to_have_value("burst")
    expect(piece(page, "Ann, at 9,1: attacked")).to_have_count(1)
    expect(page.locator(".piece.wall")).to_have_count(1)
    piece(page, "Bo").click()
    expect(page.get_by_label("Dug in")).to_be_checked()
    show(page, "Cards")
    expect(page.locator("#roster")).to_have_value(SQUAD)


def test_an_address_of_the_first_workbench_opens_whole(page, address):
    page.goto(address + FIRST_ADDRESS)
    expect_all_of_the_first_address(page)


def test_the_first_workbenchs_storage_opens_whole_and_only_once(profile, served):
    stored = {
        "ruleset:fma": FIRST_ADDRESS,
        "ruleset:club.toml": "#tinker?" + urlencode({"ruleset": "club.toml", "house": "extends = 'club.toml'"}),
        "theme": "dark",
    }
    items = [{"name": name, "value": value} for name, value in stored.items()]
    page = profile(storage_state={"cookies": [], "origins": [{"origin": served.rstrip("/"), "localStorage": items}]})
    page.goto(served)
    page.get_by_label("Ruleset").select_option("fma")
    expect_all_of_the_first_address(page)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    show(page, "Tinker")
    page.locator("#house").fill(FIRST_HOUSE + "\n# since")
    page.reload()
    expect(names(page)).to_have_count(1)
    stray = page.locator("#house-bar optgroup[label='For rules not on offer'] option")
    page.get_by_label("Open house rule").select_option(stray.get_attribute("value"))
    expect(page.locator("#house")).to_have_value("extends = 'club.toml'")


def test_two_folders_of_one_host_keep_their_own_documents(page, served):
    folders = re.compile("/(north|south)/")
    page.route(folders, lambda route: route.continue_(url=folders.sub("/", route.request.url)))
    page.goto(f"{served}north/#tinker?ruleset=mechwarrior")
    expect(page.locator("#house-status")).to_contain_text("It changes nothing yet")
    page.locator("#house").fill(FOG)
    page.goto(f"{served}south/#tinker?ruleset=mechwarrior")
    expect(page.locator("#house-status")).to_contain_text("It changes nothing yet")
    page.goto(f"{served}north/#tinker?ruleset=mechwarrior")
    expect(page.locator("#house")).to_have_value(FOG)
