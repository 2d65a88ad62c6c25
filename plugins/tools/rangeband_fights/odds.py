"""Who wins."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import inf
from random import Random
from typing import Any

import attrs

import rangeband as rb
from rangeband_fights.board import Board, on_a_board
from rangeband_fights.endings import Endings, exact_endings, sampled_endings
from rangeband_fights.limits import SAMPLING_WORK, WORK, check_count
from rangeband_fights.lineup import Lineup, Source, line_up, opened
from rangeband_until import Work

_TOO_LARGE = "this fight is too large to be exact. Estimate it with --samples N."
_TOO_VARIED = "these samples meet too many different situations, past the limit of work. Ask for fewer."


@attrs.frozen
class Fight(rb.Reported):
    """Each side `wins`, or it is a `draw` with nobody left, or `undecided` with several. Each unit may be `out`.

    `mean_rounds` counts the ticks of the game's clock that are begun. An estimate has `samples` and a `seed`.
    """

    wins: Mapping[str, Fraction]
    draw: Fraction
    undecided: Fraction
    mean_rounds: Fraction
    out: Mapping[str, Fraction]
    lineup: Lineup = attrs.field(repr=False)
    notes: tuple[str, ...]
    stand_ins: tuple[str, ...]
    rounds_interval: tuple[float, float] = attrs.field(repr=False)
    samples: int | None = None
    seed: int | None = None

    @property
    def exact(self) -> bool:
        return self.samples is None

    def interval(self, chance: Fraction) -> tuple[float, float]:
        """The 95% interval around one of an estimate's chances."""
        return rb.chance_interval(chance, self.samples) if self.samples else (float(chance), float(chance))


def fight(
    source: Source,
    inputs: Mapping[str, Any] | None = None,
    *,
    simultaneous: bool = False,
    rounds: int | None = None,
    samples: int | None = None,
    seed: int | None = None,
    work: int | None = None,
    defaults: Mapping[str, Any] | None = None,
    progress: Callable[[int], object] = int,
) -> Fight:
    """The odds of a fight from a roster, or from how a `Game` stands. With `samples`, an estimate of them.

    After `work` steps an exact answer is refused, and an estimate makes do with the samples that it has.
    `defaults` lie under all else that a shot is given. `progress` is told how many more samples are done.
    """
    if samples is None and seed is not None:
        raise rb.InputError("a seed needs samples: exact odds roll no dice. `story` tells one fight.", about="seed")
    lineup = line_up(opened(source), inputs or {}, simultaneous, rounds, defaults or {})
    if samples is None:
        return on_a_board(lineup, Work(work or WORK, _TOO_LARGE), lambda board: _summed(board, *exact_endings(board)))
    check_count("samples", samples, 2, rb.limits.SAMPLES)
    first_seed = new_seed() if seed is None else seed

    def estimate(board: Board) -> Fight:
        endings, lengths = sampled_endings(board, samples, first_seed, work or inf, progress)
        found = _summed(board, endings, lengths.mean)
        return attrs.evolve(found, rounds_interval=rb.mean_interval(lengths), samples=lengths.total, seed=first_seed)

    return on_a_board(lineup, Work(SAMPLING_WORK, _TOO_VARIED), estimate)


def new_seed() -> int:
    return Random().randrange(10**9)


def _summed(board: Board, endings: Endings, rounds: Fraction) -> Fight:
    lineup = board.lineup
    wins = dict.fromkeys(lineup.sides.values(), Fraction())
    out = dict.fromkeys(lineup.sides, Fraction())
    draw = undecided = Fraction()
    for fallen, chance in endings.items():
        left = lineup.sides_left(fallen)
        if len(left) == 1:
            wins[left[0]] += chance
        elif left:
            undecided += chance
        else:
            draw += chance
        for name in fallen:
            out[name] += chance
    return Fight(wins, draw, undecided, rounds, out, lineup, *board.moves.remarks(), (float(rounds), float(rounds)))
