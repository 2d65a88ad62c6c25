"""A roster file: its ruleset, and its units."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import attrs

import rangeband as rb
from rangeband_rosters.reading import check_sides, placed, read_unit
from rangeband_rosters.units import Unit

MOST_UNITS = 1_000
_KEYS = ("ruleset", "title", "units")
_MISTAKES_SHOWN = 20


@attrs.frozen
class Roster:
    """`name` is its file's. `tables` are the units as they were written."""

    name: str
    title: str
    rules: rb.Ruleset
    units: Mapping[str, Unit]
    tables: Mapping[str, Any]

    def under(self, rules: rb.Ruleset) -> "Roster":
        """The same units, read under other rules."""
        return _roster({"title": self.title, "units": self.tables}, rules, self.name)


def load_roster(path: str | os.PathLike[str], ruleset: str | None = None, plugins: Iterable[object] = ()) -> Roster:
    """Read a roster under `ruleset`, or else the one that it names, or else the default one."""
    name = os.fspath(path)
    data = _top_level(_parsed(rb.read_text(path), name), name)
    if ruleset is None and "ruleset" in data:
        return _roster(data, ruleset_beside(path, data["ruleset"], plugins), name)
    if not (ruleset or rb.default_ruleset()):
        raise _no_ruleset(name, rb.installed("rangeband.rulesets"))
    return _roster(data, rb.load_ruleset(ruleset, plugins), name)


def parse_roster(text: str, bases: Mapping[str, rb.Ruleset], name: str = "roster.toml") -> Roster:
    """A roster from text that is not trusted with the machine. Its ruleset must be one of `bases`."""
    data = _top_level(_parsed(text, name), name)
    if "ruleset" not in data:
        raise _no_ruleset(name, bases)
    if (found := rb.find_name(data["ruleset"], bases)) is None:
        raise rb.InputError(f"{name}: ruleset: {rb.unknown('ruleset', data['ruleset'], bases)}")
    return _roster(data, bases[found], name)


def ruleset_beside(file: str | os.PathLike[str], named: str, plugins: Iterable[object] = ()) -> rb.Ruleset:
    """The ruleset that `file` names: an installed one, or a path from the folder that holds `file`."""
    if named.lower().endswith(".toml"):
        folder = Path(os.path.realpath(file) if os.path.islink(file) else file).parent
        named = str(folder / os.path.expanduser(named.strip().replace("\\", "/")))
        if not os.path.isfile(named):
            raise rb.InputError(f"{file}: ruleset: no such file: {named}. If either has moved, correct that line.")
    try:
        return rb.load_ruleset(named, plugins)
    except rb.InputError as error:
        raise rb.InputError(f"{file}: ruleset: {error}") from None


def _parsed(text: str, name: str) -> dict[str, Any]:
    try:
        return rb.parse_toml(text, name)
    except rb.InputError:
        for header in re.finditer(r"^[ \t]*\[[ \t]*units\.([^\"\]\n]+)\]", text, re.MULTILINE):
            unit = header[1].strip()
            if not re.fullmatch(r"[A-Za-z0-9_.-]+|'.*", unit):
                line, quoted = text.count("\n", 0, header.start()) + 1, rb.toml_key("units", unit.strip("“”‘’")[:70])
                cause = f"a name with a space, an accent or a sign needs straight quotes: write [{quoted}]"
                raise rb.InputError.of([rb.Problem(name, (), cause, line)]) from None
        raise


def _no_ruleset(name: str, known: Iterable[str]) -> rb.InputError:
    return rb.InputError(f"{name}: ruleset: is missing. Above any [table], name one of: {', '.join(known)}.")


def _top_level(typed: Mapping[str, Any], name: str) -> dict[str, Any]:
    data = {}
    for key, value in typed.items():
        if (found := rb.find_name(key, _KEYS)) is None:
            raise rb.InputError(f"{name}: {rb.unknown('key', key, _KEYS)}")
        if found in data:
            raise rb.InputError(f"{name}: {key}: given twice, in two spellings")
        if found != "units" and not (isinstance(value, str) and value.strip()):
            raise rb.InputError(f"{name}: {key}: expected text in quotes")
        data[found] = value
    if not isinstance(data.get("units"), dict) or not data["units"]:
        raise rb.InputError(f"{name}: units: expected at least one, each in a table such as [units.NAME]")
    if len(data["units"]) > MOST_UNITS:
        raise rb.LimitError(f"{name}: units: {len(data['units']):,} are past the limit of {MOST_UNITS:,}")
    return data


def _roster(data: Mapping[str, Any], rules: rb.Ruleset, name: str) -> Roster:
    units, problems = dict[str, Unit](), list[rb.Problem]()
    for key, table in data["units"].items():
        try:
            units[key] = unit = read_unit(rules, key, table, name)
            with placed(name, key):
                check_sides(rules, unit, unit.inputs)
        except rb.InputError as error:
            problems += error.problems
            if len(problems) >= _MISTAKES_SHOWN:
                break
    if problems:
        raise rb.InputError.of(problems)
    return Roster(name, data.get("title", ""), rules, on_their_sides(units), data["units"])


def on_their_sides(units: Mapping[str, Unit]) -> dict[str, Unit]:
    """The units with each side under its first spelling, so that `Law` and `law` never fight."""
    sides = dict[str, None]()
    agreed = {}
    for name, unit in units.items():
        if unit.side != name:
            unit = attrs.evolve(unit, side=rb.find_name(unit.side, sides) or unit.side)
            sides[unit.side] = None
        agreed[name] = unit
    return agreed
