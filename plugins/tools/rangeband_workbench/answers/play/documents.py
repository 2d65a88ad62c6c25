"""A game's text: a new one from a roster, or one that the page has."""

import cmath
from collections import defaultdict
from pathlib import PureWindowsPath
from typing import Any

import attrs

import rangeband as rb
import rangeband_maps as maps
from rangeband_encounters import Game
from rangeband_rosters import Roster, parse_roster
from rangeband_workbench import limits
from rangeband_workbench.answers.cards import AboutRoster
from rangeband_workbench.answers.play import repeats
from rangeband_workbench.answers.play.board import check_units
from rangeband_workbench.answers.play.memory import remember
from rangeband_workbench.question import Question, Reply, flag_field, text_field
from rangeband_workbench.shelf import HOUSE, OnDemand, Shelf

_ACTIONS_LOOKED_BACK = 200  # For each unit's last shot.
_FROM_THE_MIDDLE = 8  # Bases between the middle of the map and each side's line.
_APART = 4  # Bases between neighbours in a line.


@attrs.frozen(kw_only=True)
class StartGame(AboutRoster):
    """`file` is what the house rule is called when it is downloaded, if one is in force."""

    file: str = text_field()
    on_map: bool = flag_field()

    def answer(self, shelf: Shelf) -> Reply:
        chosen, text = shelf.find(self.ruleset).name, self.text
        if not rb.find_name("ruleset", rb.parse_toml(text, "roster")):
            text = rb.toml_text({"ruleset": chosen}) + text
        bases = self.bases(shelf)
        names = filter(None, [*bases, self.file])
        roster = parse_roster(text, OnDemand(names, lambda name: bases.get(name, bases[chosen])), "roster")
        check_units(len(roster.units))
        if self.on_map and (table_top := maps.table_top(roster.rules)):
            roster = _deployed(roster, table_top.base_width)
        has_house = roster.rules.name == HOUSE
        game = Game.start(roster, self.file if has_house else None)
        return {"text": game.text, "title": roster.title, "ruleset": chosen if has_house else roster.rules.name}


def _deployed(roster: Roster, base: float) -> Roster:
    """The roster with a place for each unit that has none. The sides line up around the middle, facing it."""
    sides = defaultdict(list)
    for name, unit in roster.units.items():
        sides[unit.side].append(name)
    longest = max(map(len, sides.values()))
    radius = max(_FROM_THE_MIDDLE, longest * len(sides)) if len(sides) > 2 else _FROM_THE_MIDDLE  # No lines cross.
    tables: dict[str, Any] = dict(roster.tables)
    for turn, names in enumerate(sides.values()):
        outwards = cmath.rect(base, cmath.pi + cmath.tau * turn / len(sides))
        for rank, name in enumerate(names):
            along = _APART * (rank - (len(names) - 1) / 2) * (1 if outwards.real < 0 else -1)  # The first on top.
            place = outwards * complex(radius, along)
            if "at" not in roster.units[name].inputs:
                tables[name] = {**tables[name], "at": [_tidy(place.real), _tidy(place.imag)]}
    return attrs.evolve(roster, tables=tables).under(roster.rules)


def _tidy(length: float) -> int | str:
    rounded = round(length, 2)
    return int(rounded) if rounded.is_integer() else str(rounded)


@attrs.frozen(kw_only=True)
class OpenGame(Question):
    """Gives the game's `key`, the rules that it has `named`, their `file`, and the ruleset `offered` by that name."""

    text: str = text_field(limits.GAME_BYTES)

    def answer(self, shelf: Shelf) -> Reply:
        # Each later question brings the game's own rules. Reading its text needs none.
        game = Game.parse(self.text, shelf.find(self.ruleset), "The game")
        opened = remember(self.text, game, repeats.after({}, game.log(_ACTIONS_LOOKED_BACK)))
        by_file = {_file(name): name for name in shelf.rulesets}
        offered = rb.find_name(game.ruleset, shelf.rulesets) or by_file.get(_file(game.ruleset))
        return {"key": opened.key, "named": game.ruleset, "file": _file(game.ruleset), "offered": offered}


def _file(ruleset: str) -> str:
    """A path's last part, whichever way its slashes lean."""
    return PureWindowsPath(ruleset).name.lower().replace(" ", "-")
