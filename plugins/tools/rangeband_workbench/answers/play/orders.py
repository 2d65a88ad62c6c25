"""A shot between units, before it is recorded: its form, its sum, its odds and the dice that it wants."""

from typing import Any

import rangeband as rb
import rangeband_maps as maps
from rangeband_encounters import Game
from rangeband_workbench.answers.odds import odds_of
from rangeband_workbench.answers.play.inputs import in_the_form, standing_field
from rangeband_workbench.answers.play.memory import OpenedGame, about_game
from rangeband_workbench.answers.roll import dice_wanted
from rangeband_workbench.answers.scene import shapes_of
from rangeband_workbench.answers.shot import ruler
from rangeband_workbench.mistakes import failure
from rangeband_workbench.question import Reply


@about_game
def working(opened: OpenedGame, inputs: dict[str, Any], dice: str = "") -> Reply:
    """`inputs` are as `attack --encounter` takes them. The reply has the dice next `wanted`, or says `complete`."""
    game = opened.game
    form = _form(game, inputs)
    try:
        aimed = game.prepare(inputs)
    except (rb.InputError, rb.Refusal) as error:
        return form | failure(error)
    found = maps.map_of(aimed.prepared)
    return {
        **form,
        "working": rb.as_json(rb.report(aimed.prepared)),
        "notes": game.notes(aimed, distance=False),
        "shapes": found and shapes_of(found),
        **_dice(aimed.prepared, dice),
    }


def _dice(prepared: rb.Prepared, dice: str) -> Reply:
    try:
        prepared.resolve(dice=dice)
    except rb.DiceWanted as wanted:
        return {"wanted": dice_wanted(wanted, len(prepared.attacks))}
    except rb.InputError as error:
        return {"bad_dice": str(error)}
    return {"complete": True}


def _form(game: Game, inputs: dict[str, Any]) -> Reply:
    """It rests only on who fires what at whom, so that it stays still while the rest is typed."""
    rules = game.rules
    chosen: dict[str, Any] = {key: inputs[key] for key in ("shooter", "target", "weapon") if key in inputs}
    try:
        standing = game.standing(chosen)
    except (rb.InputError, rb.Refusal):
        standing = {}
    names = in_the_form(rules)
    form: Reply = {"fields": [standing_field(rules, name, standing) for name in names]}
    if "at" in standing:
        typed = {name: inputs[name] for name in names if name in inputs}
        form["ruler"] = ruler(rules, standing | typed)
    return form


@about_game
def chances(opened: OpenedGame, inputs: dict[str, Any]) -> Reply:
    """Odds that are too large to be exact are estimated at once, since asking would cost a tap."""
    return odds_of(opened.game.prepare(inputs).prepared, may_estimate=True)
