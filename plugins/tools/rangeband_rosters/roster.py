"""A roster file: its ruleset, and its units."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs

import rangeband as rb
from rangeband_rosters.reading import check_sides, placed, read_unit
from rangeband_rosters.sheet import UnitSheet, counted, laid_over, sheet_options
from rangeband_rosters.tables import mistake, top_level
from rangeband_rosters.units import Unit, on_their_sides

MOST_UNITS = 1_000
_MISTAKES_SHOWN = 20

_Locate = Callable[[rb.Problem], rb.Problem] | None  # Adds the line or the cell to a mistake.


@attrs.frozen
class Roster:
    """`name` is its file's. `tables` are the units as they were written, a sheet's rows among them."""

    name: str
    title: str
    rules: rb.Ruleset
    units: Mapping[str, Unit]
    tables: Mapping[str, Any]

    def under(self, rules: rb.Ruleset) -> "Roster":
        """The same units, read under other rules."""
        return self if rules is self.rules else _roster(rules, self.name, self.title, self.tables)

    def with_values(self, typed: Mapping[str, Mapping[str, Any]]) -> "Roster":
        """With other values for some units, as they were typed."""
        tables = {name: laid_over(table, counted(typed.get(name, {}))) for name, table in self.tables.items()}
        return self if tables == self.tables else _roster(self.rules, self.name, self.title, tables)


def load_roster(
    path: str | os.PathLike[str], ruleset: rb.Ruleset | str | None = None, plugins: Iterable[object] = ()
) -> Roster:
    """Read a roster under `ruleset`, or else the one that it names, or else the default one. It may be a bare sheet."""
    name = os.fspath(path)
    if name.lower().endswith((".csv", ".tsv")):
        return _from_a_sheet(_rules(name, None, ruleset, plugins), name, {"units": {}}, name, {})
    data = top_level(text := rb.read_text(path), name)
    rules = _rules(name, data.get("ruleset"), ruleset, plugins)
    if "sheets" not in data:
        return _from_text(rules, name, data, text)
    options = sheet_options(data["sheets"], name)
    return _from_a_sheet(rules, name, data, rb.beside(_folder(path), options["file"]), options)


def parse_roster(text: str, bases: Mapping[str, rb.Ruleset], name: str = "roster.toml", default: str = "") -> Roster:
    """A roster from text that is not trusted with the machine. Its ruleset, or else `default`, must be in `bases`."""
    data = top_level(text, name)
    if "sheets" in data:
        raise mistake(name, text, ("sheets",), "this roster is not a file, so it reads none: write its units out")
    if not (named := data.get("ruleset", default)):
        raise _no_ruleset(name, bases)
    if (found := rb.find_name(named, bases)) is None:
        raise mistake(name, text, ("ruleset",), rb.unknown("ruleset", named, bases))
    return _from_text(bases[found], name, data, text)


def ruleset_beside(file: str | os.PathLike[str], named: str, plugins: Iterable[object] = ()) -> rb.Ruleset:
    """The ruleset that `file` names: an installed one, or a path from the folder that holds `file`."""
    if named.lower().endswith(".toml"):
        named = rb.beside(_folder(file), named)
        if not os.path.isfile(named):
            raise rb.InputError(f"{file}: ruleset: no such file: {named}. If either has moved, correct that line.")
    try:
        return rb.load_ruleset(named, plugins)
    except rb.InputError as error:
        raise rb.InputError(f"{file}: ruleset: {error}") from None


def _folder(file: str | os.PathLike[str]) -> str:
    """Behind a link it is the real one, since that is where `..` leads from."""
    real = os.path.realpath(file)
    return os.path.dirname(file if real == os.path.abspath(file) else real)


def _rules(name: str, named: str | None, given: rb.Ruleset | str | None, plugins: Iterable[object]) -> rb.Ruleset:
    if isinstance(given, rb.Ruleset):
        return given
    if given is None and named:
        return ruleset_beside(name, named, plugins)
    if not (given or rb.default_ruleset()):
        raise _no_ruleset(name, rb.installed("rangeband.rulesets"))
    return rb.load_ruleset(given, plugins)


def _no_ruleset(name: str, known: Iterable[str]) -> rb.InputError:
    cause = f"is missing. Give -r, or above any [table] name one of: {', '.join(known)}."
    return rb.InputError.of([rb.Problem(name, ("ruleset",), cause)])


def _from_text(rules: rb.Ruleset, name: str, data: Mapping[str, Any], text: str) -> Roster:
    def on_its_line(problem: rb.Problem) -> rb.Problem:
        return attrs.evolve(problem, line=rb.line_of(text, problem.keys))

    return _roster(rules, name, data.get("title", ""), data["units"], on_its_line)


def _from_a_sheet(
    rules: rb.Ruleset, name: str, data: Mapping[str, Any], file: str, options: Mapping[str, Any]
) -> Roster:
    sheet = UnitSheet(rules, file, options, data["units"])
    if not sheet.units:
        raise rb.InputError(f"{file}: has no units: expected a row for each, under the headings")
    return _roster(rules, name, data.get("title", ""), sheet.units, sheet.placed)


def _roster(rules: rb.Ruleset, name: str, title: str, tables: Mapping[str, Any], locate: _Locate = None) -> Roster:
    if len(tables) > MOST_UNITS:
        raise rb.LimitError(f"{name}: units: {len(tables):,} are past the limit of {MOST_UNITS:,}")
    units, problems = dict[str, Unit](), list[rb.Problem]()
    for key, table in tables.items():
        try:
            units[key] = unit = read_unit(rules, key, table, name)
            with placed(name, key):
                check_sides(rules, unit, unit.inputs)
        except rb.InputError as error:
            problems += map(locate, error.problems) if locate else error.problems
            if len(problems) >= _MISTAKES_SHOWN:
                break
    if problems:
        raise rb.InputError.of(problems)
    return Roster(name, title, rules, on_their_sides(units), tables)
