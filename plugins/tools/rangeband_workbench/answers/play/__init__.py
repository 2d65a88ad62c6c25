"""The Play view's questions. Each is a thin layer over `rangeband_encounters.Game`."""

from rangeband_workbench.answers.play import actions, board, documents, orders, referee
from rangeband_workbench.question import Question

QUESTIONS: dict[str, type[Question]] = {
    "start-game": documents.StartGame,
    "open-game": documents.OpenGame,
    "board": board.Board,
    "act": actions.Act,
    "order": orders.Working,
    "order-odds": orders.Chances,
    "overrule": referee.Overrule,
    "log": referee.Log,
    "winning": referee.Winning,
}
