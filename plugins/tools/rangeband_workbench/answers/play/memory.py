"""The games that were last played, so that a tap sends a key and not megabytes of text.

The page's text is the truth. When a key has been forgotten, the page sends its text again.
"""

import secrets
from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters import Game
from rangeband_workbench import limits
from rangeband_workbench.answers.play.repeats import LastShots
from rangeband_workbench.question import Question, Reply


@attrs.frozen
class OpenedGame:
    """`text` is as the page has it, which for an edited or an older file is not as `game` would write it."""

    text: str
    game: Game
    last_shots: LastShots
    key: str = attrs.Factory(secrets.token_hex)


_remembered: deque[OpenedGame] = deque(maxlen=limits.GAMES_REMEMBERED)


def remember(text: str, game: Game, last_shots: LastShots) -> OpenedGame:
    if len(text.encode()) > limits.GAME_BYTES:
        raise rb.LimitError(
            f"The game is past the workbench's limit of {limits.GAME_BYTES:,} bytes. The command line allows more."
        )
    _remembered.append(opened := OpenedGame(text, game, last_shots))
    return opened


def about_game(about: Callable[..., Reply]) -> Callable[..., Reply]:
    """For an answer that takes the opened game in place of the question, which holds its key."""

    @wraps(about)
    def answer(question: Question, **given: Any) -> Reply:
        opened = next((each for each in _remembered.copy() if each.key == question.key), None)
        if opened is None:
            return {"forgotten": True}
        return about(attrs.evolve(opened, game=opened.game.under(question.rules)), **given)

    return answer
