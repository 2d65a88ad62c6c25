"""What the page can ask. Each answer holds only what is shown, with its numbers already worked out and worded."""

from collections.abc import Callable
from typing import Any

import rangeband as rb
from rangeband_workbench.answers import cards, chart, edits, form, house, odds, play, recipes, roll, scene, shot, stock
from rangeband_workbench.mistakes import failure
from rangeband_workbench.question import Question, Reply
from rangeband_workbench.shelf import Shelf
from rangeband_workbench.stopping import never, stopping_when

QUESTIONS: dict[str, type[Question]] = {
    "rulesets": form.Rulesets,
    "form": form.Form,
    "shot": shot.Working,
    "odds": odds.Chances,
    "roll": roll.Roll,
    "house": house.Review,
    "examples": house.Examples,
    "gallery": house.GalleryGame,
    "stock": stock.Stock,
    "chart": chart.Chart,
    "chartable": chart.Chartable,
    "recipe": recipes.Recipe,
    "set-value": edits.SetValue,
    "paste": edits.Paste,
    "cards": cards.Cards,
    "edit-unit": cards.EditUnit,
    "scene": scene.Scene,
    "open-scene": scene.OpenScene,
    "save-scene": scene.SaveScene,
    **play.QUESTIONS,
}


class NotAQuestion(ValueError):
    """A request that the page never sends."""


def answer(shelf: Shelf, name: str, asked: Any, should_stop: Callable[[], bool] = never) -> Reply:
    """The reply to one request, both as plain JSON data. A mistake or a refusal is a reply like any other.

    `should_stop` is called often, and ends the work with a reply that says it took too long.
    """
    try:
        question = _question(name, asked)
        with stopping_when(should_stop):
            return question.answer(shelf)
    except rb.RangebandError as error:
        return failure(error)


def _question(name: str, asked: Any) -> Question:
    try:
        return QUESTIONS[name](**asked)
    except (KeyError, TypeError, ValueError):
        raise NotAQuestion("This is not a question that the workbench's page asks.") from None
