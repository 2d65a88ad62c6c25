"""A card's columns are the true stretches, whatever a house rule or a plugin does with the distance."""

from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rangeband as rb
from helpers import house, rules, turning_rules
from rangeband_balance import sweep
from rangeband_cards import percent

RIFLE = "[units.a]\nweapon = 'rifle'\nskill = 3"


def with_plugin(source, game="mechwarrior"):
    Path("mine.py").write_text(f"import attrs, math, rangeband as rb, rangeband_cards as cards\n{source}")
    return rb.load_ruleset(game, ["mine.py"])


def test_a_rule_that_turns_inside_a_band(printed):
    rows = printed(house("modifiers.haze = { value = 1, when = \"distance > '437 m'\" }"), RIFLE)[0].rows
    assert rows["Up to (m)"] == ["30", "75", "150", "437", "750", "1125"]
    assert rows["Up to (hex)"][3] == "87"
    assert [cell.split()[0] for cell in rows["No aim"]] == ["5", "7", "9", "13", "14", "18"]


def test_a_rule_that_turns_only_for_one_row(printed):
    rows = printed(house("modifiers.x = { value = -1, only_if = \"aim == 2 and distance < '10 m'\" }"), RIFLE)[0].rows
    assert (rows["Up to (m)"][:2], rows["Aim 2"][:2]) == (["<10", "30"], ["2 100%", "3 97%"])


def test_refused_ranges_are_not_listed(printed):
    text = "refusals.x = { when = \"distance < '4 m' or band == 'medium' or distance > '600 m'\", reason = 'No.' }"
    card, sheet = printed(house(text), RIFLE)
    assert card.rows["Up to (m)"] == ["4–30", ">75–150", "600"]
    assert ["rifle", "4–30 +0", ">75–150 +4", "600 +8", "–"] in sheet.tables["Up to (m)"]


def test_a_weapon_that_can_never_fire_says_why(printed):
    card, _ = printed(house("refusals.x = { when = \"weapon == 'rifle'\", reason = 'Not indoors.' }"), RIFLE)
    assert (card.tables, "Not indoors." in card.text) == ({}, True)


def test_a_plugin_that_doubles_damage_up_close(printed):
    game = with_plugin("""
@rb.hookimpl(wrapper=True)
def damage(shot):
    effect = yield
    return attrs.evolve(effect, measures={"damage": effect.measures["damage"] * (2 if shot.distance <= 10 else 1)})
""")
    card, sheet = printed(game, RIFLE)
    assert card.rows["Up to (m)"][:2] == ["10", "30"]
    assert card.rows["Damage a hit"][:2] == ["6–36 from 3d6; avg 21", "3d6 avg 10.5"]
    assert "Plugins: mine.py." in card.text
    assert "Plugins: mine.py." in sheet.text


BURNS = """
@rb.hookimpl(wrapper=True)
def damage(dice):
    effect = yield
    burnt = effect.measures.get(NAME, 0) + dice.total("d4", "fire")
    return attrs.evolve(effect, measures={**effect.measures, NAME: burnt})
"""


@pytest.mark.parametrize(
    ("game", "unit", "measure", "row", "cell"),
    [
        ("mechwarrior", RIFLE, "damage", "Damage a hit", "3d6+d4 avg 13"),
        ("basis", "[units.a]\nweapon = 'laser'\nskill = 50", "damage", "Damage a hit", "3d6+d4 avg 13"),
        ("heavy-gear", "[units.a]\nweapon = 'mrp-9'", "damage", "ROF 0", "19–112 from d4"),
        ("fma", "[units.a]\nweapon = 'pistol'", "wounds", "On a hit", "impact d6, armour d4, fire d4"),
    ],
)
def test_a_plugins_dice_are_on_the_card(printed, game, unit, measure, row, cell):
    card, _ = printed(with_plugin(BURNS.replace("NAME", repr(measure)), game), unit)
    assert card.rows[row][0].startswith(cell)


def test_a_plugins_roll_to_hit(printed):
    game = with_plugin(
        "@rb.hookimpl\ndef roll(to_hit, dice):\n    return rb.Outcome(dice.at_least('d20', to_hit, 'it'))"
    )
    rows = printed(game, RIFLE)[0].rows
    assert (rows["Roll"][0], rows["No aim"][0]) == ("d20", "5 80%")


def test_what_cannot_be_followed_is_shown_as_points(printed):
    source = (
        "@rb.hookimpl\ndef modifiers(shot):\n    return [rb.Modifier('drop', 'Drop', int(math.sqrt(shot.distance)))]"
    )
    rows = printed(with_plugin(source, "simple"), RIFLE)[0].rows
    for limit, band, needs in zip(rows["Up to (m)"], rows["Band"], rows["Target number"], strict=True):
        metres = int(limit.removeprefix("at "))
        assert int(needs) == 4 + int(metres**0.5) + {"short": 0, "medium": 1, "long": 3}[band]
    assert len(rows["Target number"]) > 3


def test_a_loose_plugin_adds_to_a_games_cards(printed):
    game = with_plugin("""
@rb.hookimpl(wrapper=True)
def cards_rows():
    return [*(yield), cards.Row("In the dark", lambda each: each.to_hit(each.facts["target_number"]), {"darkness": 2})]

@rb.hookimpl
def cards_weapon(copies):
    yield cards.Boxes(cards.Cell("Jams"), 2 * copies)

@rb.hookimpl
def cards_reference():
    yield cards.Grid(["Weather", ""], [["Rain", "Stay in."]])
""")
    card, sheet = printed(game, RIFLE)
    assert (card.rows["In the dark"][0], card.rows["No aim"][0], card.boxes["Jams"]) == ("7", "5 83%", 2)
    assert {"Weather", "How to shoot"} <= sheet.tables.keys()


def test_shots_that_borrow_bands_do_not_disturb_those_that_follow_the_distance(printed):
    Path("haze.toml").write_text(
        "extends = 'mechwarrior'\nmodifiers.haze = { value = 1, when = \"aim == 1 and distance > '437 m'\" }"
    )
    source = """
@rb.hookimpl
def cards_weapon(shots):
    lender = shots.given(aim=0).lending_bands()
    for each in (lender, shots, lender):
        yield cards.Cell(f"{len(each.given(aim=1).readings)} readings.")
"""
    game = with_plugin(source, "haze.toml")
    assert "5 readings. 6 readings. 5 readings." in printed(game, RIFLE)[0].text


def test_a_wrong_answer_names_the_plugin(printed):
    with pytest.raises(rb.PluginError, match=r"mine\.py.*cards_unit.*got str"):
        printed(with_plugin("@rb.hookimpl\ndef cards_unit():\n    yield 'text'"), RIFLE)


def column_at(limits, distance):
    """The column that a player would read, or `None`."""
    reached = -1
    for index, text in enumerate(limits):
        near, _, far = text.replace("at ", f"{text[3:]}–").rpartition("–")
        if near:
            reached = Fraction(near.lstrip(">"))
            if distance < reached or (near[0] == ">" and distance == reached):
                return None
        end = Fraction(far.lstrip("<"))
        if distance < end or (distance == end and far[0] != "<"):
            return index
    return None


@settings(max_examples=25)
@given(turning_rules(), st.lists(st.integers(0, 1220), min_size=10, max_size=10))
def test_a_cards_cell_agrees_with_the_odds(printed, text, quarters):
    game = house(text, "simple")
    rows = printed(game, RIFLE)[0].rows
    edges = [Fraction(each) for limit in rows["Up to (m)"] for each in limit.strip("at <>").replace("<", "").split("–")]
    for distance in [Fraction(quarter, 4) for quarter in quarters] + [edge for edge in edges if edge * 4 % 1 == 0]:
        column = column_at(rows["Up to (m)"], distance)
        try:
            odds = game.odds({"weapon": "rifle", "skill": 3, "distance": f"{float(distance)} m"})
        except rb.Refusal:
            assert column is None
        else:
            assert rows["Chance to hit"][column] == percent(odds.probability("hits >= 1"))
            assert rows["Damage, avg"][column] == rb.decimal_text(odds.means["damage"], 2)


@st.composite
def turning_steps(draw):
    """Steps, for `simple` or for a game of steps, that read the distance before, among and after their dice."""
    near = f"distance {draw(st.sampled_from(['<', '<=', '>', '>=']))} '{draw(st.integers(1, 200)) / 4} m'"
    unjammed, dropping = "hit and jam != 1", f"damage + (far * '{draw(st.integers(60, 140))} m' < distance)"
    lines = [
        f'steps.plan.attacks = {{ roll = "d2", times = "2 if {near} else 1" }}',
        f'steps.roll.jam = {{ roll = "d4", when = "{near}" }}\nsteps.roll.x = {{ sets = "hit", value = "{unjammed}" }}',
        f'steps.damage.far.roll = "d2"\nsteps.damage.x = {{ sets = "damage", value = "{dropping}" }}',
        f'steps.conclude.most = {{ sets = "damage", value = "min(damage, 5) if {near} else damage" }}',
    ]
    return "\n".join(draw(st.lists(st.sampled_from(lines), min_size=1, max_size=2, unique=True)))


@settings(max_examples=6)
@given(st.sampled_from([("simple", "rifle"), ("margin", "longarm")]), turning_steps())
def test_under_steps_the_card_and_the_sweep_agree_with_the_odds(printed, armed, text):
    base, weapon = armed
    game = house(text, base)
    rows = printed(game, f"[units.a]\nweapon = '{weapon}'")[0].rows
    cells = sweep(game, {"weapon": weapon}, {"distance": "bands"}).cells
    edges = {cell.span.end + beyond for cell in cells[:-1] for beyond in (-Fraction(1, 8), 0, Fraction(1, 8))}
    for distance in sorted({0, 33, 299, *edges}):
        odds = game.odds({"weapon": weapon, "distance": f"{distance} m"})
        (cell,) = (cell for cell in cells if cell.span.near <= (distance, False) < cell.span.far)
        assert (cell.means, cell.hit) == (odds.means, odds.probability("hits >= 1"))
        column = column_at(rows["Up to (m)"], distance)
        assert rows["Chance to hit"][column] == percent(cell.hit)
        assert rows["Damage, avg"][column] == rb.decimal_text(odds.means["damage"], 2)


def test_a_rare_roll_is_named(printed):
    text = """
steps.damage.luck = { roll = "3d20", label = "luck" }
steps.damage.more = { roll = "d12", when = "luck == 60", label = "the lucky blow" }
steps.damage.total = { sets = "damage", value = "damage + more" }
"""
    assert "d12" in printed(house(text, "simple"), RIFLE)[0].rows["Damage a hit"][0]


def test_every_stance_has_the_minimum_range(printed):
    card, _ = printed(house("weapons.pistol.minimum = '1 in'", "fma"), "[units.a]\nweapon = 'pistol'")
    assert {row[1].partition("–")[0] for row in card.tables["Stance, up to (in)"][1:]} == {"1"}


def test_postures_that_add_alike_keep_their_own_rules_and_stand_ins(printed):
    def stances(text):
        card, _ = printed(house(text, "fma"), "[units.a]\nweapon = 'assault-rifle'")
        return {row[0]: row[-1] for row in card.marked["Stance, up to (in)"][1:]}

    assert stances("")["sitting, kneeling"] == "144"
    marked = stances("postures.kneeling = { adds = [1, 2, 4, 8, 16], stand_in = ['adds'] }")
    assert (marked["sitting"], marked["kneeling"]) == ("144", "144*")
    refused = stances("refusals.x = { when = \"posture == 'kneeling' and band == '5'\", reason = 'No.' }")
    assert (refused["sitting"], refused["kneeling"]) == ("144", "–")


def test_a_cell_s_event_reads_its_own_shot(printed):
    game = with_plugin(
        """
@rb.hookimpl
def cards_rows():
    yield cards.Row("Far", lambda each: cards.Cell(cards.percent(each.odds.probability("distance > '100 m'"))))
""",
        "simple",
    ).with_values({"bands.medium.modifier": 0, "bands.long.modifier": 0})
    assert printed(game, RIFLE)[0].rows["Far"] == ["0%", "100%", "100%"]


def test_stand_ins_are_marked_until_they_are_replaced(printed):
    card, _ = printed(rules("mechwarrior"), RIFLE)
    assert card.marked["Band"][1] == ["Up to (m)", "30*", "75*", "150", "750", "1125"]
    assert card.marked["Band"][-1] == ["Damage a hit", "3d6* avg 10.5"]
    assert "weapons: rifle (ranges short, ranges medium, damage)" in card.text
    own = "conditions.stunned.out = true\nweapons.rifle.damage = '3d6'\n"
    own += "weapons.rifle.ranges = { short = '6 hex', medium = '15 hex' }"
    assert "*" not in printed(house(own), f"{RIFLE}\nhit_points = 20")[0].text
