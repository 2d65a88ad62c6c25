"""What the page can ask. Each answer holds only what is shown, with its numbers already worked out and worded."""

from collections.abc import Callable
from typing import Any

from rangeband_workbench.answers import cards, form, odds, roll, scene, shot, tinker
from rangeband_workbench.question import Question
from rangeband_workbench.shelf import Shelf

ANSWERS: dict[str, Callable[[Shelf, Question], dict[str, Any]]] = {
    "form": form.form,
    "shot": shot.shot,
    "odds": odds.odds,
    "roll": roll.roll,
    "tinker": tinker.tinker,
    "cards": cards.cards,
    "scene": scene.scene,
    "open-scene": scene.open_scene,
    "save-scene": scene.save_scene,
}
