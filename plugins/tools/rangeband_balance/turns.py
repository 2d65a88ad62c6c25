"""Where a shot changes inside a band, as it does under `when = "distance > '100 m'"`."""

from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import islice, pairwise
from math import ceil, floor
from typing import Any

import rangeband as rb
from rangeband_balance import limits
from rangeband_balance.spelling import Measured

_TICKS = 1000  # In one unit of distance.
_PROBES = 32


def turns(
    rules: rb.Ruleset, inputs: Mapping[str, Any], start: rb.Number, end: rb.Number, unit: str
) -> list[tuple[rb.Number, bool]]:
    """Each distance between two edges at which the shot changes, and whether it belongs to the nearer side."""

    def prepared(tick: int) -> rb.Prepared | str:
        try:
            return rules.prepare({**inputs, "distance": str(Measured(Fraction(tick, _TICKS), unit))})
        except rb.Refusal as refusal:
            return refusal.rule

    @cache
    def shot(tick: int) -> Hashable:
        found = prepared(tick)
        return found if isinstance(found, str) else tuple((each.to_hit, each.on_hit) for each in found.setups)

    def between(near: int, far: int) -> Iterator[tuple[rb.Number, bool]]:
        if shot(near) == shot(far):
            return
        if far - near > 1:
            yield from between(near, (near + far) // 2)
            yield from between((near + far) // 2, far)
        else:  # The rounder of the two is the one that the rule names.
            turn = min(Fraction(near, _TICKS), Fraction(far, _TICKS), key=lambda each: each.denominator)
            yield rb.simplest(turn), turn * _TICKS == near

    first, last = floor(start * _TICKS) + 1, ceil(end * _TICKS) - 1
    try:
        if first >= last or (isinstance(found := prepared(last), rb.Prepared) and not found.reads_distance):
            return []
        probes = pairwise(first + (last - first) * step // _PROBES for step in range(_PROBES + 1))
        return list(islice((turn for near, far in probes for turn in between(near, far)), limits.TURNS_IN_A_BAND))
    except (rb.InputError, rb.LimitError):
        return []  # The cell reports it.
