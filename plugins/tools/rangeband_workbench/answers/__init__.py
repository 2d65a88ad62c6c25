"""What the page can ask. Each answer holds only what is shown, with its numbers already worked out and worded."""

import inspect
import json
from collections.abc import Callable
from contextvars import Context
from typing import Any, get_args, get_origin

import rangeband as rb
from rangeband_workbench import limits
from rangeband_workbench.answers import cards, chart, edits, form, house, odds, play, recipes, roll, scene, shot
from rangeband_workbench.mistakes import failure
from rangeband_workbench.question import NotAQuestion, Question, Reply, check_arguments
from rangeband_workbench.shelf import Shelf
from rangeband_workbench.stopping import TIMER, Timer

# Each takes the `Question`, and then by name whatever else its request holds.
QUESTIONS: dict[str, Callable[..., Reply]] = {
    "rulesets": form.list_rulesets,
    "form": form.form,
    "shot": shot.working,
    "odds": odds.chances,
    "roll": roll.roll,
    "house": house.review,
    "examples": house.examples,
    "gallery": house.gallery_game,
    "chart": chart.chart,
    "chartable": chart.chartable_keys,
    "recipe": recipes.add_recipe,
    "set-value": edits.set_value,
    "paste": edits.paste,
    "cards": cards.cards,
    "edit-unit": cards.edit_unit,
    "scene": scene.scene,
    "open-scene": scene.open_scene,
    "save-scene": scene.save_scene,
    **play.QUESTIONS,
}
_LIMITED_ELSEWHERE = ("form", "open-game")


def answer(shelf: Shelf, name: str, asked: Any, timer: Timer | None = None) -> Reply:
    """The reply to one request, both as plain JSON data. A mistake or a refusal is a reply like any other."""
    context = Context()  # A site's questions take turns in one thread, and each needs variables of its own.
    context.run(TIMER.set, timer)
    try:
        return context.run(_answer, shelf, name, asked)
    except rb.RangebandError as error:
        return failure(error)


def _answer(shelf: Shelf, name: str, asked: Any) -> Reply:
    if name not in QUESTIONS or not isinstance(asked, dict):
        raise NotAQuestion
    own, common = inspect.get_annotations(QUESTIONS[name]), inspect.get_annotations(Question)
    for key, value in asked.items():
        if not _is_a(value, own.get(key) or common.get(key, ())):
            raise NotAQuestion
        if isinstance(value, str) and len(value) > limits.TEXT and name not in _LIMITED_ELSEWHERE:
            raise rb.LimitError(f"The text is past the workbench's limit of {limits.TEXT:,} characters.")
    # JavaScript's text may hold half of an emoji, which no file can.
    asked = json.loads(json.dumps(asked, ensure_ascii=False).encode(errors="replace"))
    given = {key: asked.pop(key) for key in own if key in asked}
    question = Question(shelf, **asked)
    check_arguments(QUESTIONS[name], given)
    return QUESTIONS[name](question, **given)


def _is_a(value: Any, wanted: Any) -> bool:
    if get_origin(wanted) is None:
        return wanted is Any or isinstance(value, wanted)
    if not isinstance(value, get_origin(wanted)):
        return False
    items = value.values() if isinstance(value, dict) else value
    return all(_is_a(item, get_args(wanted)[-1]) for item in items)
