"""The Play view's questions. Each is a thin layer over `rangeband_encounters.Game`."""

from collections.abc import Callable

from rangeband_workbench.answers.play import actions, board, documents, memory, orders, referee
from rangeband_workbench.question import Reply

QUESTIONS: dict[str, Callable[..., Reply]] = {
    "start-game": documents.start_game,
    "open-game": documents.open_game,
    "board": memory.about_game(board.board),
    "act": actions.act,
    "order": orders.working,
    "order-odds": orders.chances,
    "overrule": referee.overrule,
    "log": referee.earlier,
    "winning": referee.winning,
}
