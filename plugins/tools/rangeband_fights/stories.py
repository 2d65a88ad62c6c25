"""One fight, rolled as an encounter would be, and told in the words of its log."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

import attrs

import rangeband as rb
from rangeband_encounters import Record, State
from rangeband_fights.board import Board, on_a_board
from rangeband_fights.limits import MOST_TOLD, SAMPLING_WORK
from rangeband_fights.lineup import Lineup, Source, line_up, opened
from rangeband_fights.odds import new_seed
from rangeband_fights.standstill import Standstill
from rangeband_fights.tactics import Choice, choose, without_dice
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
    lineup = line_up(opened(source), inputs or {}, simultaneous, rounds)
    chosen = new_seed() if seed is None else seed
    return on_a_board(lineup, Work(SAMPLING_WORK, _TOO_LONG), lambda board: _Teller(board, chosen).tell())


class _Teller:
    def __init__(self, board: Board, seed: int) -> None:
        self._board = board
        self._lineup = board.lineup
        self._table = board.lineup.table
        self._seed = seed
        self._rng = Random(seed)
        self._state = board.lineup.state
        self._steps = dict.fromkeys(board.lineup.sides, 0)
        self._log: list[Record] = []

    def tell(self) -> Story:
        lineup, standstill, rounds = self._lineup, Standstill(self._board), 0
        while rounds != lineup.rounds:
            now = self._table.rebased(self._state)._replace(acted=self._state.acted)
            position = self._board.position(now, self._steps)
            if standstill.at(position):
                break
            if position.waiting or not self._state.acted:
                rounds += 1
            self._play_round()
            if rounds + len(self._log) > MOST_TOLD:
                raise rb.LimitError(_TOO_LONG)
        out = tuple(filter(self._is_out, lineup.sides))
        notes, stand_ins = tuple(self._board.moves.notes.values()), lineup.stand_ins(self._board.moves.stand_ins)
        return Story(tuple(self._log), rounds, out, self._seed, self._state, lineup, notes, stand_ins)

    def _play_round(self) -> None:
        choices = self._choices()
        if self._lineup.simultaneous:
            # A unit that aims or reloads does so before the shots fall.
            choices = iter(sorted(choices, key=lambda each: each[1].aimed is not None))
        for name, choice in choices:
            self._steps[name] = choice.step
            if choice.aimed:
                move = self._table.fire(self._state, choice.aimed, choice.aimed.prepared.roll(self._rng))
                self._state, records = move.state, [move.record]
            else:
                self._state, records = without_dice(self._lineup, self._state, name, choice)
            self._log += records
        landing = [each.lands for unit in self._state.units.values() for each in unit.volleys]
        move = self._table.play(self._state, "advance", {"by": 1})
        self._state = move.state
        if self._state.time in landing:
            self._log.append(move.record)

    def _choices(self) -> Iterator[tuple[str, Choice]]:
        """Each as the game stands when it is asked for."""
        for name in [name for name in self._lineup.sides if name not in self._state.acted]:
            target = next((enemy for enemy in self._lineup.enemies(name) if not self._is_out(enemy)), None)
            if target and not self._is_out(name):
                yield name, choose(self._lineup, self._state, name, target, self._steps[name])

    def _is_out(self, name: str) -> bool:
        return bool(self._table.unit(self._state, name).out)
