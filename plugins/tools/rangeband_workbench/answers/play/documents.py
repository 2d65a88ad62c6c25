"""A game's text: a new one from a roster, or one that the page has."""

import cmath
from collections import defaultdict
from pathlib import PureWindowsPath

import rangeband as rb
import rangeband_maps as maps
from rangeband_encounters import Game
from rangeband_rosters import Roster, parse_roster
from rangeband_workbench.answers.cards import roster_bases
from rangeband_workbench.answers.play import repeats
from rangeband_workbench.answers.play.board import check_units
from rangeband_workbench.answers.play.memory import remember
from rangeband_workbench.question import Question, Reply
from rangeband_workbench.shelf import HOUSE, OnDemand

_ACTIONS_LOOKED_BACK = 200  # For each unit's last shot.
_FROM_THE_MIDDLE = 8  # Bases between the middle of the map and each side's line.
_APART = 4  # Bases between neighbours in a line.


def start_game(question: Question, text: str = "", file: str = "", on_map: bool = False) -> Reply:
    """`file` is what the house rule is called when it is downloaded, if one is in force."""
    chosen = question.chosen.name
    bases = roster_bases(question)
    names = filter(None, [*bases, file])
    roster = parse_roster(text, OnDemand(names, lambda name: bases.get(name, bases[chosen])), "roster", chosen)
    check_units(len(roster.units))
    if on_map and (table_top := maps.table_top(roster.rules)):
        roster = _deployed(roster, table_top.base_width)
    has_house = roster.rules.name == HOUSE
    game = Game.start(roster, file if has_house else None)
    return {"text": game.text, "title": roster.title, "ruleset": chosen if has_house else roster.rules.name}


def _deployed(roster: Roster, base: float) -> Roster:
    """The roster with a place for each unit that has none. The sides line up around the middle, facing it."""
    sides = defaultdict(list)
    for name, unit in roster.units.items():
        sides[unit.side].append(name)
    longest = max(map(len, sides.values()))
    radius = max(_FROM_THE_MIDDLE, longest * len(sides)) if len(sides) > 2 else _FROM_THE_MIDDLE  # No lines cross.
    placed = {}
    for turn, names in enumerate(sides.values()):
        outwards = cmath.rect(base, cmath.pi + cmath.tau * turn / len(sides))
        for rank, name in enumerate(names):
            along = _APART * (rank - (len(names) - 1) / 2) * (1 if outwards.real < 0 else -1)  # The first on top.
            place = outwards * complex(radius, along)
            if "at" not in roster.units[name].inputs:
                placed[name] = {"at": [_tidy(place.real), _tidy(place.imag)]}
    return roster.with_values(placed)


def _tidy(length: float) -> int | str:
    rounded = round(length, 2)
    return int(rounded) if rounded.is_integer() else str(rounded)


def open_game(question: Question, text: str = "") -> Reply:
    """Gives the game's `key`, the rules that it has `named`, their `file`, and the ruleset `offered` by that name."""
    # Each later question brings the game's own rules. Reading its text needs none.
    game = Game.parse(text, question.chosen, "The game")
    opened = remember(text, game, repeats.after({}, game.log(_ACTIONS_LOOKED_BACK)))
    by_file = {_file(name): name for name in question.shelf.rulesets}
    offered = rb.find_name(game.ruleset, question.shelf.rulesets) or by_file.get(_file(game.ruleset))
    return {"key": opened.key, "named": game.ruleset, "file": _file(game.ruleset), "offered": offered}


def _file(ruleset: str) -> str:
    """A path's last part, whichever way its slashes lean."""
    return PureWindowsPath(ruleset).name.lower().replace(" ", "-")
