"""A game file's units and rules, set out ready for actions."""

from collections.abc import Mapping
from typing import Any

import rangeband as rb
from rangeband_encounters.game import Game
from rangeband_encounters.records import checked
from rangeband_encounters.tracker import Tracker
from rangeband_rosters import Unit, games_own, read_unit


class Table:
    """A unit is read only when it is needed, so one that an edited ruleset has broken stops no other."""

    def __init__(self, rules: rb.Ruleset, units: Mapping[str, Any], file: str) -> None:
        self.rules = rules
        self.tracker = games_own(rules, "rangeband.encounters", Tracker)(rules)
        self._tables, self._file = units, file
        self._units: dict[str, Unit] = {}

    def game(self, state: Mapping[str, Any]) -> Game:
        return Game(self.rules, self._tables, self._muster, state, self._check_marks)

    def _check_marks(self, name: str, marks: Mapping[str, Any]) -> None:
        if marks and self.tracker.unit_marks:
            checked(marks, self.tracker.unit_marks, f"{self._file}: damaged: units.{name}.marks")

    def _muster(self, name: str) -> Unit:
        if name not in self._units:
            self._units[name] = self.tracker.muster(read_unit(self.rules, name, self._tables[name], self._file))
        return self._units[name]
