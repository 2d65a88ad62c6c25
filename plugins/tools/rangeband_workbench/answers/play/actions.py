"""One action of a game, and the change that it makes to the page's text."""

import inspect
from collections.abc import Callable
from typing import Any

import attrs
from attrs.validators import in_, instance_of

from rangeband_encounters import Game
from rangeband_workbench.answers.play import repeats
from rangeband_workbench.answers.play.board import board
from rangeband_workbench.answers.play.memory import AboutGame, OpenedGame, remember
from rangeband_workbench.question import Reply

_COMMANDS: dict[str, Callable[..., Game]] = {
    "attack": Game.attack,
    "aim": Game.aim,
    "reload": Game.reload,
    "advance": Game.advance,
    "set": Game.set,
    "ground": Game.ground,
    "undo": Game.undo,
    "redo": Game.redo,
    "naming": Game.naming,
}
_KINDS = {"inputs": dict, "values": dict, "by": int}  # Every other argument is text.
_USUAL_TAIL = 4_096  # Characters.


@attrs.frozen(kw_only=True)
class Act(AboutGame):
    """`command` is a method of `Game`, and `given` its arguments. An attack that is given no dice is rolled."""

    command: str = attrs.field(validator=in_(_COMMANDS))
    given: dict[str, Any] = attrs.field(factory=dict, validator=instance_of(dict))

    def __attrs_post_init__(self) -> None:
        inspect.signature(_COMMANDS[self.command]).bind(None, **self.given)
        for name, value in self.given.items():
            if name == "seed" or not isinstance(value, _KINDS.get(name, str)):
                raise TypeError(name)

    def about(self, opened: OpenedGame) -> Reply:
        game = _COMMANDS[self.command](opened.game, **self.given)
        last_shots = repeats.after(opened.last_shots, filter(None, [game.record]), undone=self.command == "undo")
        after = remember(game.text, game, last_shots)
        return {"key": after.key, "board": board(after), **_new_ending(opened.text, after.text)}


def _new_ending(before: str, after: str) -> Reply:
    """How much to `cut` from the end of the text, as JavaScript counts it, and the `ending` to put there."""
    tail = _USUAL_TAIL
    while not after.startswith(kept := before[:-tail]):
        tail *= 8
    cut = len(before[len(kept) :].encode("utf-16-le", "surrogatepass")) // 2
    return {"cut": cut, "ending": after[len(kept) :]}
