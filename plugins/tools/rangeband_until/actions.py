"""How many actions it takes until an event holds."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

import rangeband as rb
from rangeband_until.chain import Chain
from rangeband_until.totals import Position, Totals
from rangeband_until.work import Work

WORK = 3_000_000
MOST_LISTED = 1_000

_LITTLE = Fraction(1, 10_000)
_LEFT_UNSHOWN = Fraction(1, 100)
_ROWS = 12


class Until(rb.Reported):
    """`mean` is the mean number of actions, or `None` if there is a chance, `never`, that the event never holds."""

    def __init__(self, odds: rb.Odds, event: str, work: int) -> None:
        self.event = event
        self.exact = odds.exact
        self.stand_ins = odds.stand_ins_of(event)
        budget = Work(work, "")
        totals = Totals(odds, event, budget)
        budget.refusal = _refusal(event, totals.unbounded)
        self._chain = Chain[Position](None, totals.ways, budget)
        solution = self._chain.solve()
        self.never = solution.endless
        self.mean = None if self.never else solution.length
        budget.left = work  # The list has an allowance of its own.

    @cached_property
    def by_action(self) -> list[Fraction]:
        """The chance that the event has held within 1, 2, 3... actions, until little is left or the list is long."""
        chances = []
        with suppress(rb.LimitError):
            for chance in islice(self._chain.ended(), MOST_LISTED):
                chances.append(chance)
                if chance > 1 - self.never - _LITTLE:
                    break
        return chances


def until(action: rb.Prepared | rb.Odds, event: str, *, work: int = WORK) -> Until:
    """Repeat an action until `event` first holds of the running totals. Estimated odds give an estimate."""
    return Until(action.odds() if isinstance(action, rb.Prepared) else action, event, min(work, WORK))


def _refusal(event: str, unbounded: list[str]) -> str:
    if unbounded:
        return (
            f"until {event!r}: the total of {' and '.join(unbounded)} can grow for ever and still matter, so there "
            f"is no exact answer. Give the event an end, as in '({event}) or {unbounded[0]} >= 100'."
        )
    return f"until {event!r}: the totals on the way are past the limit of work. Ask for less, or about fewer measures."


@rb.as_json.register
def _json(result: Until) -> dict[str, Any]:
    return {
        "event": result.event,
        "exact": result.exact,
        "mean": None if result.mean is None else rb.fraction_text(result.mean),
        "never": rb.fraction_text(result.never),
        "by_action": [rb.fraction_text(chance) for chance in result.by_action],
        "stand_ins": list(result.stand_ins),
    }


@rb.report.register
def _report(result: Until, everything: bool = False) -> rb.Report:
    label = f"Until {result.event}" if result.exact else f"Until {result.event}, by the estimated odds"
    if result.never == 1:
        return rb.Report([rb.blocks.Text("it never holds.", label, "result")])
    if result.mean is None:
        headline = f"there is a chance of {rb.percent_text(result.never)} that it never holds."
    else:
        headline = f"{rb.decimal_text(result.mean, 2)} {'action' if result.mean == 1 else 'actions'} on average."
    shown = range(len(result.by_action)) if everything else _telling(result)
    rows = [[f"{index + 1:,}", rb.percent_text(result.by_action[index])] for index in shown]
    table = rb.blocks.Table(["Within (actions)", "Chance"], rows, ">>")
    unfinished = result.by_action[-1] <= 1 - result.never - _LITTLE
    cut = [rb.blocks.Text(f"The list stops at {len(result.by_action):,} actions.", role="note")] if unfinished else []
    return rb.Report([rb.blocks.Text(headline, label, "result"), table, *cut, rb.blocks.StandIns(result.stand_ins)])


def _telling(result: Until) -> Iterator[int]:
    """A few evenly spaced places in the list, from where the event can first hold to where it is nearly settled."""
    chances, nearly = result.by_action, (1 - result.never) * (1 - _LEFT_UNSHOWN)
    last = next((index for index, chance in enumerate(chances) if chance >= nearly), len(chances) - 1)
    first = next((index for index, chance in enumerate(chances) if chance >= nearly / 1000), last)
    stride = (last - first) // _ROWS + 1
    yield from range(first, last, stride)
    yield last
