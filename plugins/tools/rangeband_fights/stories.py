"""One fight, rolled as an encounter would be, and told in the words of its log."""

from collections.abc import Mapping
from random import Random
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters import Record, State
from rangeband_fights.board import Board, on_a_board
from rangeband_fights.fighters import Changes
from rangeband_fights.limits import MOST_TOLD, SAMPLING_WORK
from rangeband_fights.lineup import Lineup, Source, line_up, opened
from rangeband_fights.odds import new_seed
from rangeband_fights.shots import Move, Shot
from rangeband_fights.standstill import Standstill
from rangeband_until import Work

_TOO_LONG = f"the story is past the limit of {MOST_TOLD:,} actions and rounds: give it --rounds"


@attrs.frozen
class Story(rb.Reported):
    """`log` has each action as an encounter records it, and `state` is how the game stands at the end."""

    log: tuple[Record, ...]
    rounds: int
    out: tuple[str, ...]
    seed: int
    state: State = attrs.field(repr=False)
    lineup: Lineup = attrs.field(repr=False)
    notes: tuple[str, ...]
    stand_ins: tuple[str, ...]

    @property
    def winner(self) -> str | None:
        left = self.lineup.sides_left(self.out)
        return left[0] if len(left) == 1 else None


def story(
    source: Source,
    inputs: Mapping[str, Any] | None = None,
    *,
    seed: int | None = None,
    simultaneous: bool = False,
    rounds: int | None = None,
) -> Story:
    """Play one fight. The same `seed` tells the same story."""
    lineup = line_up(opened(source), inputs or {}, simultaneous, rounds, {})
    chosen = new_seed() if seed is None else seed
    return on_a_board(lineup, Work(SAMPLING_WORK, _TOO_LONG), lambda board: _told(board, chosen))


def _told(board: Board, seed: int) -> Story:
    """The board says what each unit does. It is done in a game that keeps the true time and tallies."""
    lineup, table, rng, log = board.lineup, board.lineup.table, Random(seed), list[Record]()
    state = begun = lineup.state

    def act(move: Move) -> Changes:
        nonlocal state
        if not isinstance(move, Shot):
            state, records = move.choice.without_dice(table, state)
            log.extend(records)
            return move.draw(rng)
        aimed = table.prepare(begun if lineup.simultaneous else state, move.aimed.typed, whole_tick=True)
        state, record, _ = table.fire(state, aimed, rolled := aimed.prepared.roll(rng))
        log.append(record)
        return move.changes(aimed.outcome(rolled))

    def advanced(before: State) -> State:
        after, record, _ = table.play(before, "advance", by=1)
        if any(each.lands == after.time for unit in before.units.values() for each in unit.volleys):
            log.append(record)
        return after

    if board.skips_a_round:
        state = begun = advanced(state)
    standstill, position, rounds = Standstill(board), board.start, 0
    while rounds != lineup.rounds and not standstill.at(position):
        position, rounds = board.played(position, act), rounds + 1
        state = begun = advanced(state)
        if rounds + len(log) > MOST_TOLD:
            raise rb.LimitError(_TOO_LONG)
    fallen = board.out(position)
    out = tuple(name for name in lineup.sides if name in fallen)
    return Story(tuple(log), rounds, out, seed, state, lineup, *board.moves.remarks())
