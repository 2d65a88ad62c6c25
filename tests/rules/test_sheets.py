import csv
import io
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rangeband as rb
from helpers import rules, run
from rangeband_homebrew import values_of
from rangeband_sheets import read_sheet, table_csv, tables_of_rows

HOUSE = """extends = "simple"
remove = ["weapons"]
sheets.weapons = { file = "guns.csv", unit = "m", skip = ["Notes"], rename = { Dmg = "damage" } }
columns.weapons = { cost.type = "whole", weight.type = "number", heavy.type = "flag", maker.type = "text" }
"""
CLEAN = "name,damage,short,long,cost,weight,heavy\nbow,d6,20,1500,1250,1.5,no\ngun,2d6+1,45.5,,3,0.25,yes\n"


def load(sheet, house=HOUSE):
    Path("guns.csv").write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
    Path("house.toml").write_text(house, encoding="utf-8")
    return rb.load_ruleset("house.toml")


def mistakes(sheet, house=HOUSE):
    with pytest.raises(rb.RulesetError) as error:
        load(sheet, house)
    return error.value


@pytest.mark.parametrize(
    "sheet",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", ";").replace(".", ",").replace("1250", "1.250").replace("1500", "1.500"),
        CLEAN.replace("1250", '"$1,250.00"').replace("1500", "1.5E+03").replace("yes", "x").replace("no", "FALSE"),
        CLEAN + ",,,,,,FALSE\n,,,,,,FALSE\n",
        CLEAN.replace("1500", "1'500").replace("1250", "1'250.00 CHF").replace("yes", "WAHR").replace("no", "FALSCH"),
        CLEAN.replace("1500", '"1\u202f500,000"').replace("1250", '"R$ 1.250,00"').replace("no", "FALSO"),
        CLEAN.replace(",", ";").replace(".", ",").replace("1250", "1\xa0250,00 kr").replace("yes", "SANT"),
        CLEAN.replace(",,", ",–,").replace("20", "２０").replace("2d6+1", "2D6 + 1"),
        "Our guns,,\nAs of,May\n,,\n" + CLEAN + ",,,\n\n",
        "".join(f",{line},\n" for line in CLEAN.splitlines()),
        "".join(f"{number},{line}\n" for number, line in zip(["", 0, 1], CLEAN.splitlines(), strict=True)),
        CLEAN.replace("gun,", CLEAN.splitlines()[0] + "\ngun,"),
        CLEAN.replace("name,damage,short,long,cost", "Weapon,Dmg,SHORT (metres),ranges.long,Cost [gp]"),
        'Notes,Heavy,Weight,Cost,Long,Short,Damage,Name\n"a\nb",n,1.5,1250,1500 m,20m,d6,bow\n'
        + ",y,1/4,3,-,45 1/2,2d6+1,gun",
    ],
)
def test_a_sheet_however_it_was_saved(sheet):
    found = {name: (str(w.damage), w.ranges, w.cost, w.weight, w.heavy) for name, w in load(sheet).weapons.items()}
    assert found == {
        "bow": ("d6", {"short": 20, "long": 1500}, 1250, Fraction(3, 2), False),
        "gun": ("2d6+1", {"short": Fraction(91, 2)}, 3, Fraction(1, 4), True),
    }


@pytest.mark.parametrize(
    ("sheet", "row", "words"),
    [
        (CLEAN.replace("2d6+1", "lots"), 3, "row 3 (gun), column damage: expected dice"),
        ("Title\n\n" + CLEAN.replace("1250", "n/a"), 4, "row 4 (bow), column cost: expected a number, got 'n/a'"),
        (CLEAN.replace("1500", "5"), 2, "row 2 (bow), column long: out of order"),
        (CLEAN.replace("d6,20", ",20"), 2, "row 2 (bow), column damage: is missing"),
        (CLEAN.replace("cost", "cots"), 1, "unknown heading 'cots'. Did you mean 'cost'?"),
        (CLEAN.replace("cost", "heat"), 1, "declare it in [columns], or give its key in rename, or list it in skip"),
        (CLEAN.replace("cost", "Dmg"), 1, "gives the same key as 'damage'"),
        (CLEAN.replace("gun", "BOW"), 3, "the same name as row 2"),
        (CLEAN.replace("gun", ""), 3, "has values, but no name"),
        (CLEAN.replace("gun", "gun, big"), 3, "'yes' has no heading"),
        (CLEAN.replace("gun", '"gun'), 3, "begins with a quote"),
        ("name;damage;short\nbow;d6;1.500", 2, "1.500 may be 1500 or a decimal"),
        (CLEAN.replace("1500", "03-Apr"), 2, "column long: the spreadsheet has made a date of it"),
        (CLEAN.replace("cost", "3/4/2027"), 1, "column 5: the spreadsheet has made a date of it"),
        ("", None, "is empty"),
        ("<?xml version='1.0'?>", None, "is XML or HTML, not CSV"),
    ],
)
def test_a_mistake_is_named_by_file_row_and_column(sheet, row, words):
    (problem,) = mistakes(sheet).problems
    assert (problem.file, problem.line) == ("guns.csv", row)
    assert words in problem.message


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('unit = "m", ', "", "row 2 (bow), column short: '20' needs a unit"),
        ('"m"', '"mm"', "sheets.weapons.unit: unknown unit"),
        ("skip", "skp", "Did you mean 'skip'"),
        ("guns.csv", "gnus.csv", "sheets.weapons.file: gnus.csv: no such file"),
        ('file = "guns.csv", ', "", "sheets.weapons.file: is missing"),
        ("sheets.weapons", "sheets.wepons", "Did you mean 'weapons'"),
        ('"whole"', '"hole"', "columns.weapons.cost.type: unknown type"),
    ],
)
def test_a_mistake_in_the_ruleset_that_names_the_sheet(old, new, words):
    assert words in str(mistakes(CLEAN, HOUSE.replace(old, new)))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_is_named(encoding):
    assert "not UTF-8 text. Save its sheet as CSV UTF-8" in str(mistakes(CLEAN.replace("bow", "épée").encode(encoding)))


@pytest.mark.parametrize(("file", "words"), [("army.rosz", "is a zip archive"), ("guns.xlsx", "is a workbook")])
def test_another_kind_of_file_is_named_for_what_it_is(file, words):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("list.xml", "<roster/>")
    assert words in str(mistakes(CLEAN, HOUSE.replace("guns.csv", file)))
    assert words in run(f"check {file}").said


def test_rows_lie_under_their_files_toml_and_over_its_base():
    house = HOUSE.replace('remove = ["weapons"]\n', "") + "weapons.bow.cost = 7\nweapons.twin.like = 'bow'"
    ruleset = load(CLEAN + "Pistol,3d6", house)
    assert list(ruleset.weapons) == ["pistol", "rifle", "bow", "gun", "twin"]
    assert (ruleset.weapons["twin"].cost, ruleset.weapons["twin"].weight) == (7, Fraction(3, 2))
    assert (str(ruleset.weapons["pistol"].damage), ruleset.weapons["pistol"].ranges["long"]) == ("3d6", 40)
    assert [ruleset.origin("weapons", "bow", key).file for key in ("cost", "damage")] == ["house.toml", "guns.csv"]
    assert ruleset.files == ("house.toml", "guns.csv")


def test_a_later_file_adds_changes_or_removes_a_sheet():
    load(CLEAN)
    Path("club").mkdir()
    Path("club/more.csv").write_text("name,Dmg,short\nsling,d4,9")

    def later(text):
        Path("club/ours.toml").write_text(f"extends = '../house.toml'\n{text}")
        return {name: weapon.ranges["short"] for name, weapon in rb.load_ruleset("club/ours.toml").weapons.items()}

    assert later("sheets.weapons.file = 'more.csv'") == {"bow": 20, "gun": Fraction(91, 2), "sling": 9}
    assert later("units.km.size = 1000\nsheets.weapons.unit = 'km'") == {"bow": 20_000, "gun": 45_500}
    assert later("remove = ['sheets']\nsheets.weapons = { file = 'more.csv', unit = 'm', rename.Dmg = 'damage' }") == {
        "sling": 9
    }


def test_sheets_for_bands_lookups_and_a_table_of_ones_own():
    Path("bands.csv").write_text("band,modifier\nfar,5")
    Path("armours.csv").write_text("Armour,Rating\nvest,2\nplate,4")
    Path("lookups.csv").write_text(",vest,plate\nshelter,10,20")
    ruleset = load(
        "name,damage,far\nbow,d6,500 m",
        """extends = "simple"
        columns.armours.rating.type = "whole"
        columns.weapons.beats = { type = "choice", table = "armours", default = "plate" }
        inputs.armour = { type = "choice", table = "armours", default = "vest" }
        modifiers.armour.value = "armour.rating + weapon.beats.rating + shelter[armour]"
        [sheets]
        weapons.file = "guns.csv"
        armours.file = "armours.csv"
        bands.file = "bands.csv"
        lookups.file = "lookups.csv"
        """,
    )
    facts = ruleset.prepare({"weapon": "bow", "distance": "400 m"}).attacks[0].facts
    assert facts["target_number"] == 7 + 5 + 2 + 4 + 10


def test_a_number_where_a_formula_may_stand_is_read_as_the_sheets_others_are():
    Path("bands.csv").write_text("band;limit;Default limit (km)\nfar;1.200,5\nfarther;max(far,far) * 2\nlast;;7,5")
    Path("lookups.csv").write_text("name;1;2\nprice;1.000;2,00")
    text = "sheets.bands = { file = 'bands.csv', unit = 'm' }\nsheets.lookups.file = 'lookups.csv'"
    ruleset = load("", f"extends = 'simple'\nunits.km.size = 1000\n{text}")
    assert list(ruleset.ranges({"weapon": "rifle"}).limits.values())[-3:] == [Fraction(2401, 2), 2401, 7500]
    assert ruleset.data["lookups"] == {"price": {"1": 1000, "2": 2}}


def test_a_sheet_calls_for_the_plugin_of_its_table_and_a_change_is_blamed():
    Path("measures.csv").write_text("name,label\nfear,Terror")
    ruleset = load(CLEAN, HOUSE + "sheets.measures.file = 'measures.csv'\nsteps.damage.fear = 2")
    assert ruleset.measures["fear"].label == "Terror"
    with pytest.raises(rb.RulesetError, match=r"changed value: sheets\.weapons\.unit: unknown unit"):
        ruleset.with_values({"sheets.weapons.unit": "km"})


def test_rules_that_are_not_trusted_read_no_file():
    base = load(CLEAN)
    with pytest.raises(rb.RulesetError, match="read none"):
        rb.parse_ruleset(HOUSE, {"simple": rules("simple")})
    with pytest.raises(rb.RulesetError, match="read none"):
        base.with_values({"sheets.weapons.file": "other.csv"})
    Path("guns.csv").unlink()
    assert rb.parse_ruleset("extends = 'base'\nweapons.bow.cost = 1", {"base": base}).weapons["gun"].cost == 3


def test_show_toml_needs_neither_the_sheet_nor_gives_a_band_more_reach():
    before = load(CLEAN.replace("1500", ""))
    Path("flat.toml").write_text(run("show house.toml --toml").out, encoding="utf-8")
    Path("guns.csv").unlink()
    after = rb.load_ruleset("flat.toml")
    assert after.weapons == before.weapons
    assert after.ranges({"weapon": "bow"}).limits == before.ranges({"weapon": "bow"}).limits == {"short": 20}


def test_pasted_cells_and_a_sheet_of_inputs():
    simple = rules("simple")
    pasted = read_sheet(simple, "Name\tDamage\tShort\nbow\td6\t20\n", "weapons", options={"unit": "m"})
    assert pasted.rows == {"bow": {"damage": "d6", "ranges": {"short": "20 m"}}}
    units = read_sheet(simple, "unit,Skill,cover,side\nAnn,2,yes,red", None, file="units.csv", more=["side"])
    assert units.rows == {"Ann": {"skill": 2, "cover": True, "side": "red"}}
    assert str(units.problem(("Ann", "skill"), "too low")) == "units.csv: row 2 (Ann), column Skill: too low"


def everything(ruleset):
    values = values_of(ruleset)
    marks = {each.keys for each in values if each.stand_in and each.keys[0] != "sheets" and each.value != {}}
    return {table: entries for table, entries in ruleset._tables.items() if table not in ("sheets", "examples")}, marks


@pytest.mark.parametrize("name", rb.installed("rangeband.rulesets"))
def test_every_bundled_table_reads_back_unchanged(name):
    tables = [table for table in tables_of_rows(rules(name).slots) if rules(name).data.get(table)]
    for table in tables:
        Path(f"{table}.csv").write_text(run(f"show {name} --csv {table}").out, encoding="utf-8")
    sheets = "\n".join(f"sheets.{table}.file = '{table}.csv'" for table in tables)
    Path("back.toml").write_text(f"extends = '{name}'\nremove = {tables}\n{sheets}")
    assert everything(rb.load_ruleset("back.toml")) == everything(rules(name))


words = st.text(st.sampled_from("ab é字,;\"'=+-@.[]1"), min_size=1, max_size=6).map(lambda text: " ".join(text.split()))
weapons = st.fixed_dictionaries(
    {"damage": st.sampled_from(["d6", "2d6+1", 3]), "ranges": st.just({"short": "1500 m"})},
    optional={
        "cost": st.integers(-(10**6), 10**6),
        "weight": st.decimals(0, 2000, places=3),
        "heavy": st.booleans(),
        "maker": words,
        "tags": st.lists(words, max_size=3),
    },
)


@given(st.lists(st.tuples(words, weapons), min_size=1, max_size=4))
def test_any_table_reads_back_unchanged_and_stays_text(rows):
    table = {f"{name} {number}".strip() + "z": row for number, (name, row) in enumerate(rows)}
    house = HOUSE.replace("sheets.", "# ") + rb.toml_text({"weapons": table})
    before = rb.parse_ruleset(house, {"simple": rules("simple")})
    text = table_csv(before, "weapons")
    assert load(text).weapons == before.weapons
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert not any(cell.startswith(("=", "+", "@", "-")) and not cell[1:].isdigit() for cell in cells)


@pytest.mark.parametrize("text", ["=1+1", "+skill", "-skill", "@SUM(1)", "'=1", "\t=1", "3-4", "1/2", "20.10"])
def test_text_that_a_spreadsheet_would_run_or_change_is_kept_as_text(text):
    house = f"{HOUSE.replace('sheets.', '# ')}weapons.bow = {{ damage = 1, ranges.short = '5 m' }}"
    before = rb.parse_ruleset(house, {"simple": rules("simple")})
    before = rb.parse_ruleset(f"extends = 'b'\nweapons.bow.maker = {rb.toml_value(text)}", {"b": before})
    written = table_csv(before, "weapons")
    assert next(csv.DictReader(io.StringIO(written)))["maker"] == f"'{text}"
    assert load(written).weapons["bow"].maker == text


PIECES = [*",;\t\n\"'.-\0", "name", "damage", "short", "ranges", "tags", "like", "stand_in", "d6", "1", "{", "[", "(m)"]


@settings(max_examples=200)
@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.integers(0, 8), st.sampled_from(PIECES)), max_size=5))
def test_any_damaged_sheet_loads_or_gives_a_place(edits):
    sheet = CLEAN
    for start, length, piece in edits:
        sheet = sheet[:start] + piece + sheet[start + length :]
    try:
        assert load(sheet).weapons
    except rb.RulesetError as error:
        assert {problem.file for problem in error.problems} <= {"guns.csv", "house.toml"}  # noqa: PT017
