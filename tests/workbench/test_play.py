"""Play, by touch on a phone. The command line plays each game too, and must keep the same books."""

import random
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers import run
from workbench.page import choose_file, downloaded, file_menu, place_of, settle, show, stroke

SQUADS = """
units.Ronnie = { side = "Army", weapons = ["saw", "pistol"] }
units.Susie = { side = "Army", weapon = "sniper-rifle", quality = "veteran" }
units.Joe = { side = "Rebels", weapon = "pistol", armour = "partial" }
units.Slim = { side = "Rebels", weapon = "smg", cover = "soft" }
"""
RUNES = """
measures.damage.label = "Damage"
dice.rune = ["full moon", "blank", "blank", "claw"]
inputs.runes = { type = "whole", default = 2, min = 1, of = "shooter" }
conditions.banished = { when = "taken.damage >= 5", out = true }

[steps.roll]
damage = { roll = "rune", times = "runes", score = "2 * (face == 'full moon') + (face == 'claw')" }
hit = "damage > 0"
"""


class Referee:
    """Whoever holds the phone."""

    def __init__(self, page):
        self.page = page
        self.latest = page.locator("#latest")
        self.faces = page.locator("#play .faces button")
        self.sheet = page.locator("#sheet-of-shot")
        self.dice = page.get_by_label("The table's dice")

    def open(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name="Open a roster or a game").tap()
        chooser.value.set_files(path)
        expect(self.page.locator(".unit").first).to_be_visible()
        settle(self.page)

    def card(self, name):
        return self.page.locator(f'.unit[data-name="{name}"]')

    def tap(self, label, within=None):
        (within or self.page.locator("#play")).get_by_role("button", name=label, exact=True).tap()
        settle(self.page)

    def choose(self, *names):
        for name in names:
            self.card(name).locator(".face").tap()
        settle(self.page)

    def measure(self, distance):
        expect(self.page.get_by_label("Distance", exact=True)).to_be_focused()
        self.page.keyboard.type(distance)
        settle(self.page)

    def change(self, **inputs):
        self.page.get_by_text("Change the shot").tap()
        for name, value in inputs.items():
            control = self.page.locator(f"#play-form-{name}")
            (control.fill if value.isdigit() else control.select_option)(value)
        settle(self.page)

    def throw(self, *faces):
        for face in faces:
            self.tap(str(face), self.page.locator("#play .faces"))

    def throw_any(self, rng):
        """Taps whatever the pad offers until the shot is recorded, and gives those dice."""
        thrown = []
        while self.sheet.is_visible():
            thrown.append(rng.choice(self.faces.all_inner_texts()))
            self.throw(thrown[-1])
        return ",".join(thrown)


@pytest.fixture
def begin(phone, visit):
    def start(ruleset, units, on_map=False):
        visit("play", ruleset)
        if ruleset == "fma":
            phone.get_by_label("Stand the units on a map").set_checked(on_map)
        Path("roster.toml").write_text(f"ruleset = '{ruleset}'\n{units}", encoding="utf-8")
        referee = Referee(phone)
        referee.open("roster.toml")
        return referee

    return start


def do(command):
    ran = run(command)
    assert ran.status == 0, ran.said
    return ran


def status(file):
    return do(f"encounter status {file} --json").json


@pytest.mark.parametrize(
    ("ruleset", "weapon", "distance", "ticks"),
    [
        ("fma", "weapon = 'smg'", "12 in", 1),
        ("mechwarrior", "weapon = 'rifle', skill = 3", "40 m", 1),
        ("heavy-gear", "weapon = 'mrp-18', linked = 2", "6 in", 1),
        ("basis", "weapon = 'rifle', skill = 70", "30 m", 3),
        ("symbol-dice", "weapon = 'sparker'", "2 zone", 1),
    ],
)
def test_several_turns_keep_the_same_books_as_a_terminal(begin, ruleset, weapon, distance, ticks):
    stout = f"{weapon}, ammo = 9, {'hull' if ruleset == 'symbol-dice' else 'hit_points'} = 500"
    armour = ", armour = 'power'" if ruleset == "fma" else ""
    referee, rng = (
        begin(ruleset, f"units.Ann = {{ {stout}{armour} }}\nunits.Bo = {{ {stout}{armour} }}"),
        random.Random(2),
    )
    page = referee.page
    do("encounter new twin.toml --roster roster.toml")
    for turn in range(3):
        for shooter, target in (("Ann", "Bo"), ("Bo", "Ann")):
            referee.choose(shooter, target)
            if (turn, shooter) == (0, "Ann"):
                referee.measure(distance.split()[0])
            expect(page.locator("#play-odds .headline")).to_contain_text("%")
            dice = referee.throw_any(rng)
            do(f"attack --encounter twin.toml shooter={shooter} target={target} 'distance={distance}' --dice {dice}")
            expect(referee.card(shooter)).to_contain_text(f"{8 - turn}/9")
            expect(referee.card(shooter)).to_contain_text("acted")
        referee.tap("Reload", referee.card("Ann"))  # A mistake.
        referee.tap("Undo")
        for _ in range(ticks):
            page.locator("#play .next").tap()
            do("encounter advance twin.toml")
        settle(page)
    referee.tap("Undo")
    referee.tap("Redo")

    file = downloaded(page)
    assert status(file) == status("twin.toml")
    assert do(f"encounter replay {file}").said == "No differences."
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    do(f"attack --encounter {file} shooter=Bo target=Ann --seed 1")
    choose_file(page, file)
    expect(referee.card("Bo")).to_contain_text("5/9")
    referee.tap("Undo")
    expect(referee.card("Bo")).to_contain_text("6/9")


def test_a_burst_with_a_wrong_die_and_then_the_same_again_in_three_taps(begin):
    referee = begin("fma", SQUADS)
    page = referee.page
    expect(page.locator(".side h3")).to_have_text(["Army", "Rebels"])
    referee.choose("Susie", "Ronnie", "Joe")
    page.get_by_label("Unit of distance").select_option("m")
    page.get_by_label("Distance", exact=True).fill("60")
    referee.change(mode="auto", rounds="8")
    expect(referee.faces).to_have_text([str(face) for face in range(1, 9)])
    referee.throw(8, 3)
    referee.tap("⌫ Take back")
    referee.throw(12, 1, 4, 3, 1, 12, 12)
    expect(referee.card("Joe")).to_contain_text("Hits 1, Suppressions 1, Wounds 1")
    referee.tap("⌫ Take back")
    referee.throw(5)
    expect(referee.card("Joe")).to_contain_text("Hits 1, Suppressions 2, Wounds 1")
    expect(referee.card("Joe")).to_contain_text("suppressed")
    expect(referee.card("Ronnie")).to_contain_text("saw 22/30")

    page.locator("#log summary").tap()
    expect(page.locator("#log details")).to_contain_text(re.compile(r"Band 3 \+2.*defence d12: 1"))

    page.reload()
    referee.choose("Ronnie", "Joe")
    referee.tap("Roll")
    expect(referee.card("Ronnie")).to_contain_text("saw 14/30")
    referee.tap("Again", referee.card("Ronnie"))
    referee.tap("Roll")
    expect(referee.card("Ronnie")).to_contain_text("saw 6/30")
    referee.tap("Again", referee.card("Ronnie"))
    expect(referee.sheet).to_contain_text("has 6 rounds left, and this shot needs 8")
    referee.tap("Reload", referee.sheet)
    expect(referee.card("Ronnie")).to_contain_text("saw 30/30")


def test_aim_takes_one_tap_and_keeps_a_distance_that_was_measured(begin):
    referee = begin("mechwarrior", "units.Ann.weapon = 'rifle'\nunits.Bo.weapon = 'rifle'")
    referee.choose("Ann", "Bo")
    referee.measure("50")
    referee.tap("Aim", referee.sheet)
    referee.tap("Next round")
    referee.tap("Aim", referee.card("Ann"))
    expect(referee.card("Ann")).to_contain_text("aim 2 at Bo")
    referee.choose("Ann", "Bo")
    expect(referee.page.locator("#play-working")).to_contain_text(re.compile(r"50 m.*-2Careful aim"))


def test_the_referee_overrules_a_tally_and_asks_who_is_winning(begin):
    referee = begin("fma", SQUADS)
    page, dialog = referee.page, referee.page.locator("#overrule")
    referee.tap("Overrule Joe")
    dialog.get_by_label("Wounds").fill("many")
    referee.tap("Set")
    expect(dialog.locator(".blamed")).to_contain_text("Wounds")
    dialog.get_by_label("Wounds").fill("2")
    dialog.get_by_label("Rounds in pistol").fill("-3")
    referee.tap("Set")
    expect(referee.card("Joe")).to_contain_text(re.compile("pistol 12/15.*Wounds 2.*out"))
    referee.choose("Joe")
    expect(page.locator("#toast")).to_contain_text("Joe is out")

    referee.tap("Who is winning?")
    page.get_by_label("Distance, where none is known").fill("10 in")
    expect(page.locator("#winning .headline").first).to_contain_text("Army wins")
    expect(page.locator("#winning tr", has_text="Joe")).to_contain_text("100%")


def test_a_game_and_half_its_dice_outlast_a_reload_a_second_tab_and_a_closed_one(begin, visit):
    first = begin("fma", SQUADS)
    first.choose("Joe", "Ronnie")
    first.measure("6")
    first.throw(1, 1)
    first.page.reload()
    expect(first.dice).to_have_value("1 1")

    second = Referee(first.page.context.new_page())
    visit("play", "fma", on=second.page)
    expect(second.dice).to_have_value("1 1")
    second.throw(4)
    expect(first.card("Joe")).to_contain_text("pistol 14/15")
    expect(first.sheet).to_be_hidden()
    first.tap("Next turn")
    expect(second.page.locator("#clock")).to_have_text("turn 2")
    second.tap("Next turn")
    third = Referee(first.page.context.new_page())
    second.page.close()
    first.page.close()

    visit("play", "fma", on=third.page)
    expect(third.page.locator("#clock")).to_have_text("turn 3")
    for _ in range(3):
        third.tap("Undo")
    expect(third.card("Joe")).to_contain_text("pistol 15/15")


def test_the_map_gives_distances_and_a_spray_is_recorded_against_each_figure(begin):
    units = "units.Ann = { weapon = 'saw', at = [0, 0] }\nunits.Bo.at = [14, 0]\nunits.Cy.at = [14, 6]"
    referee = begin("fma", units, on_map=True)
    page = referee.page

    def touch(name):
        page.touchscreen.tap((place := place_of(page, name)).real, place.imag)

    inch = (place_of(page, "Bo") - place_of(page, "Ann")).real / 14
    stroke(page, (place_of(page, "Cy"), place_of(page, "Cy") + 5j * inch))
    expect(referee.latest).to_contain_text("Cy at=[14, 1]")
    settle(page)
    touch("Ann")
    touch("Bo")
    expect(page.locator("#play-working")).to_contain_text("14 in")
    referee.tap("Spray")
    page.locator("#play-form-mode").select_option("auto")
    referee.change(rounds="8")
    page.get_by_label("Width", exact=True).fill("2")
    expect(page.locator("#play-map .tag-text")).to_have_count(2)
    referee.throw(8, 1, 4, 1, 8, 4)
    for name in ("Bo", "Cy"):
        expect(referee.card(name)).to_contain_text("Suppressions 1")

    referee.tap("Add wall")
    file = downloaded(page)
    assert status(file)["actions"] == 3
    do(f"encounter replay {file}")


def test_a_link_fires_at_two_targets_and_again_repeats_it(begin):
    gears = "units.Ann = { weapons = ['mrp-18', 'mrp-9'], ammo = 3 }\nunits.Bo = {}\nunits.Cy = {}"
    referee = begin("heavy-gear", gears)
    page = referee.page
    referee.choose("Ann", "Bo")
    referee.measure("6")
    referee.change(rof="1")
    page.get_by_label("Also at", exact=True).select_option("Cy")
    for weapon in ("mrp-18", "mrp-9"):
        page.locator("#play-form-weapons").select_option(weapon)
    referee.tap("Roll")
    expect(referee.latest).to_contain_text("Ann fires mrp-18 and mrp-9 at Bo, Cy")
    referee.tap("Again", referee.card("Ann"))
    expect(referee.sheet).to_contain_text("Weapons mrp-18,mrp-9")
    expect(page.locator("#sheet-of-shot h2")).to_have_text("Ann → Bo, Cy")


def test_a_house_game_with_no_weapon_or_distance_is_played_under_its_own_rules(phone, visit):
    visit("tinker", "simple")
    phone.locator("#house").fill(RUNES)
    expect(phone.locator("#after")).to_have_text("75.0%")
    rules = downloaded(phone)
    show(phone, "Play")
    referee = Referee(phone)
    referee.tap("Start with two sample units")
    referee.choose("Leader", "Trooper")
    expect(referee.faces).to_have_text(["full moon", "blank", "claw"])
    referee.throw("full moon", "claw")
    expect(referee.card("Trooper")).to_contain_text("Damage 3")

    phone.locator("#use-house").uncheck()
    expect(phone.locator("#play-trouble")).to_contain_text(f"played under {rules}")
    referee.choose("Leader", "Trooper")
    referee.throw("full moon", "full moon")
    expect(referee.card("Trooper")).to_contain_text("banished")
    do(f"encounter replay {downloaded(phone)}")


def test_a_game_whose_rules_are_not_here_waits_for_the_referees_word(phone, visit):
    Path("wet.toml").write_text("extends = 'fma'")
    Path("roster.toml").write_text(f"ruleset = 'wet.toml'\n{SQUADS}")
    do("encounter new game.toml --roster roster.toml")
    visit("play", "fma")
    with phone.expect_file_chooser() as chooser:
        phone.get_by_role("button", name="Open a roster or a game").tap()
    chooser.value.set_files("game.toml")
    expect(phone.locator("#play-trouble")).to_contain_text("wet.toml, which is not here")
    expect(phone.locator("#board")).to_be_hidden()
    Referee(phone).tap("Play on under fma")
    expect(phone.locator("#board")).to_be_visible()
    assert status(downloaded(phone))["ruleset"] == "fma"


def test_an_old_game_of_another_ruleset_opens_and_a_damaged_one_says_why(phone, visit):
    shutil.copy(Path(__file__).parents[1] / "encounters" / "format-1" / "basis.toml", "old.toml")
    Path("cut.toml").write_text(Path("old.toml").read_text().partition("[now]")[0])
    visit("play", "simple")
    referee = Referee(phone)
    referee.open("old.toml")
    expect(phone.locator("#ruleset")).to_have_value("basis")
    referee.tap("Next jiffy")
    do("encounter advance old.toml")
    assert status("old.toml") == status(downloaded(phone))
    choose_file(phone, "cut.toml")
    expect(phone.locator("#start")).to_contain_text("its end may be lost")
    referee.tap("Back to the game")
    expect(referee.card("hunter")).to_be_visible()


def test_a_roster_from_cards_starts_a_game_and_its_names_stay_text(phone, visit):
    visit("cards", "simple")
    phone.locator("#roster").fill("units.'<b>A, 1</b>'.weapon = 'rifle'\nunits.'𝔅 #2'.weapon = 'pistol'")
    show(phone, "Play")
    referee = Referee(phone)
    referee.tap("Start with Roster")
    for _ in range(2):
        referee.choose("𝔅 #2", "<b>A, 1</b>")
        phone.get_by_label("Distance", exact=True).fill("5")
        referee.tap("Roll")
    expect(referee.latest).to_contain_text("𝔅 #2 fires pistol at <b>A, 1</b>")
    assert status(downloaded(phone))["actions"] == 2
    file_menu(phone, "New")
    referee.tap("Start with Roster")
    expect(referee.latest).to_contain_text("Tap a shooter")
