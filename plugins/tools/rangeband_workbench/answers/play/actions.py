"""One action of a game, and the change that it makes to the page's text."""

from typing import Any

from rangeband_encounters import Game
from rangeband_workbench.answers.play import repeats
from rangeband_workbench.answers.play.board import board
from rangeband_workbench.answers.play.memory import OpenedGame, about_game, remember
from rangeband_workbench.question import NotAQuestion, Reply, check_arguments

_COMMANDS = ("attack", "aim", "reload", "advance", "set", "ground", "undo", "redo", "naming")
_KINDS = {"inputs": dict, "values": dict, "by": int}  # Every other argument is text.
_USUAL_TAIL = 4_096  # Characters.


@about_game
def act(opened: OpenedGame, command: str, given: dict[str, Any]) -> Reply:
    """`command` is a method of `Game`, and `given` its arguments. An attack that is given no dice is rolled."""
    _check(command, given)
    game = getattr(opened.game, command)(**given)
    last_shots = repeats.after(opened.last_shots, filter(None, [game.record]), undone=command == "undo")
    after = remember(game.text, game, last_shots)
    return {"key": after.key, "board": board(after), **_new_ending(opened.text, after.text)}


def _check(command: str, given: dict[str, Any]) -> None:
    is_typed = all(isinstance(value, _KINDS.get(name, str)) for name, value in given.items())
    if command not in _COMMANDS or "seed" in given or not is_typed:
        raise NotAQuestion
    check_arguments(getattr(Game, command), given)


def _new_ending(before: str, after: str) -> Reply:
    """How much to `cut` from the end of the text, as JavaScript counts it, and the `ending` to put there."""
    tail = _USUAL_TAIL
    while not after.startswith(kept := before[:-tail]):
        tail *= 8
    cut = len(before[len(kept) :].encode("utf-16-le")) // 2
    return {"cut": cut, "ending": after[len(kept) :]}
