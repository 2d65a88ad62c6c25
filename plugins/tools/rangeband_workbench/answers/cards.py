"""A roster's cards, and a roster to start from."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

import rangeband as rb
from rangeband_cards import cards_html
from rangeband_rosters import parse_roster
from rangeband_workbench.mistakes import mistakes
from rangeband_workbench.question import Question
from rangeband_workbench.shelf import HOUSE, Shelf

_ROSTER = "roster"


def cards(shelf: Shelf, question: Question) -> dict[str, Any]:
    """The rules in force stand for the chosen ruleset, which is also that of a roster that names none."""
    chosen, rules, text = shelf.find(question.ruleset), question.rules(shelf), question.text
    try:
        if not rb.find_name("ruleset", rb.parse_toml(text, _ROSTER)):
            text = rb.toml_text({"ruleset": chosen.name}) + text
        roster = parse_roster(text, shelf.rulesets | {chosen.name: rules}, _ROSTER)
        page = cards_html(roster)
    except rb.RangebandError as error:
        return {"mistakes": mistakes(error, question.text, _ROSTER)}
    under = f"your {HOUSE}" if roster.rules.name == HOUSE else roster.rules.name
    return {"html": page, "units": len(roster.units), "rules": under}


def first_roster(base: rb.Ruleset, rules: rb.Ruleset, shot: Mapping[str, str]) -> str:
    """Two units, each with what `shot` says of its shooter."""
    own = {
        name: int(text) if text.isdecimal() else text
        for name, text in shot.items()
        if name in rules.inputs and rules.inputs[name].required and name != "distance"
    }
    weapons = islice(dict.fromkeys([*filter(None, [shot.get("weapon")]), *rules.weapons]), 2)
    units = {name: own | {"weapon": weapon} for name, weapon in zip(("Leader", "Trooper"), weapons, strict=False)}
    return rb.toml_text({"ruleset": base.name, "units": units})
