"""The games that were last played, so that a tap sends a key and not megabytes of text.

The page's text is the truth. When a key has been forgotten, the page sends its text again.
"""

import secrets
from collections import deque

import attrs

import rangeband as rb
from rangeband_encounters import Game
from rangeband_workbench import limits
from rangeband_workbench.answers.play.repeats import LastShots
from rangeband_workbench.question import Question, Reply, text_field
from rangeband_workbench.shelf import Shelf


@attrs.frozen
class OpenedGame:
    """`text` is as the page has it, which for an edited or an older file is not as `game` would write it."""

    text: str
    game: Game
    last_shots: LastShots
    key: str = attrs.Factory(secrets.token_hex)


_remembered: deque[OpenedGame] = deque(maxlen=limits.GAMES_REMEMBERED)


def remember(text: str, game: Game, last_shots: LastShots) -> OpenedGame:
    if len(text.encode(errors="replace")) > limits.GAME_BYTES:
        raise rb.LimitError(
            f"The game is past the workbench's limit of {limits.GAME_BYTES:,} bytes. The command line allows more."
        )
    _remembered.append(opened := OpenedGame(text, game, last_shots))
    return opened


@attrs.frozen(kw_only=True)
class AboutGame(Question):
    """`key` is from the reply that opened the game, or last changed it."""

    key: str = text_field()

    def answer(self, shelf: Shelf) -> Reply:
        opened = next((each for each in _remembered.copy() if each.key == self.key), None)
        if opened is None:
            return {"forgotten": True}
        if (rules := self.rules(shelf)) is not opened.game.rules:
            opened = attrs.evolve(opened, game=attrs.evolve(opened.game, rules=rules))
        return self.about(opened)

    def about(self, opened: OpenedGame) -> Reply:
        raise NotImplementedError
