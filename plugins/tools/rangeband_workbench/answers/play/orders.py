"""A shot between units, before it is recorded: its form, its sum, its odds and the dice that it wants."""

from typing import Any

import attrs
from attrs.validators import instance_of

import rangeband as rb
import rangeband_maps as maps
from rangeband_encounters import Game
from rangeband_workbench.answers.odds import with_odds
from rangeband_workbench.answers.play.inputs import in_the_form, standing_field
from rangeband_workbench.answers.play.memory import AboutGame, OpenedGame
from rangeband_workbench.answers.roll import dice_wanted
from rangeband_workbench.answers.scene import shapes_of
from rangeband_workbench.answers.shot import ruler
from rangeband_workbench.mistakes import failure
from rangeband_workbench.question import Reply, text_field


@attrs.frozen(kw_only=True)
class AboutOrder(AboutGame):
    """`inputs` are as `attack --encounter` takes them."""

    inputs: dict[str, Any] = attrs.field(factory=dict, validator=instance_of(dict))


@attrs.frozen(kw_only=True)
class Working(AboutOrder):
    """The reply has the dice that are `wanted` after those given, or says that they are `complete`."""

    dice: str = text_field()

    def about(self, opened: OpenedGame) -> Reply:
        game = opened.game
        form = self._form(game)
        try:
            aimed = game.prepare(self.inputs)
        except (rb.InputError, rb.Refusal) as error:
            return form | failure(error)
        found = maps.map_of(aimed.prepared)
        return {
            **form,
            "working": rb.as_json(rb.report(aimed.prepared)),
            "notes": game.notes(aimed, distance=False),
            "shapes": found and shapes_of(found),
            **self._dice(aimed.prepared),
        }

    def _dice(self, prepared: rb.Prepared) -> Reply:
        try:
            prepared.resolve(dice=self.dice)
        except rb.DiceWanted as wanted:
            return {"wanted": dice_wanted(wanted, len(prepared.attacks))}
        except rb.InputError as error:
            return {"bad_dice": str(error)}
        return {"complete": True}

    def _form(self, game: Game) -> Reply:
        """It rests only on who fires what at whom, so that it stays still while the rest is typed."""
        rules = game.rules
        chosen: dict[str, Any] = {
            key: self.inputs[key] for key in ("shooter", "target", "weapon") if key in self.inputs
        }
        try:
            standing = game.standing(chosen)
        except (rb.InputError, rb.Refusal):
            standing = {}
        names = in_the_form(rules)
        form: Reply = {"fields": [standing_field(rules, name, standing) for name in names]}
        if "at" in standing:
            typed = {name: self.inputs[name] for name in names if name in self.inputs}
            form["ruler"] = ruler(rules, standing | typed)
        return form


class Chances(AboutOrder):
    """Odds that are too large to be exact are estimated at once, since asking would cost a tap."""

    def about(self, opened: OpenedGame) -> Reply:
        return with_odds(opened.game.prepare(self.inputs).prepared, True, _shown)


def _shown(odds: rb.Odds) -> Reply:
    chances = [[name, rb.percent_text(each.probability(rb.ANY_HIT))] for name, each in odds.targets.items()]
    return {"report": rb.as_json(rb.chances_report(odds)), "targets": chances}
