"""A shot's odds, as percentages and bars. Exact fractions can run to megabytes, so they stay here."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import rangeband as rb
from rangeband_workbench import limits, patience
from rangeband_workbench.question import Question
from rangeband_workbench.shelf import Shelf

_BARS = 32


def odds(shelf: Shelf, question: Question) -> dict[str, Any]:
    return with_odds(question.prepared(shelf), question.estimate, lambda found: _shown(found, question.event.strip()))


def with_odds(prepared: rb.Prepared, may_estimate: bool, show: Callable[[rb.Odds], dict[str, Any]]) -> dict[str, Any]:
    """What `show` makes of the exact odds. Where those are too large, an estimate waits until it is asked for."""
    samples = min(limits.SAMPLES, limits.SAMPLED_ATTACKS // max(1, len(prepared.attacks)))
    try:
        return show(prepared.odds(work=limits.WORK)) | {"samples": None}
    except rb.LimitError:
        if not may_estimate:
            return {"too_large": True, "samples": samples}
    estimate = rb.Estimate(prepared, (), samples, seed=1)
    estimate.run(patience.check)
    return show(estimate) | {"samples": samples}


def chance(found: rb.Odds, event: str) -> dict[str, Any]:
    """`detail` is an estimate's interval, or the exact fraction if it is short."""
    value = found.probability(event)
    if isinstance(found, rb.Estimate):
        detail = "{:.1%} to {:.1%}".format(*found.interval(value))
    else:
        detail = str(value) if 1 < value.denominator < 10**7 else ""
    return {"value": float(value), "text": rb.percent_text(value), "detail": detail}


def _shown(found: rb.Odds, event: str) -> dict[str, Any]:
    prepared, means = found.prepared, found.means
    single = len(prepared.attacks) == 1
    measures = [
        {
            "name": name,
            "label": prepared.rules.measures[name].label,
            "mean": rb.decimal_text(means[name], 2),
            "bars": _bars(distribution),
        }
        for name, distribution in found.measures.items()
    ]
    return {
        "headline": "Chance to hit" if single else "At least one hit",
        "hit": chance(found, rb.ANY_HIT),
        "event": _event(found, event) if event else None,
        "measures": measures,
        "targets": target_rows(found) if len(prepared.targets) > 1 else [],
    }


def _event(found: rb.Odds, event: str) -> dict[str, Any]:
    try:
        return chance(found, event)
    except rb.InputError as error:
        return {"error": str(error)}


def _bars(distribution: rb.Distribution) -> list[dict[str, Any]]:
    bars, left = [], distribution.total
    for first, last, weight in distribution.grouped(_BARS):
        bars.append(
            {
                "first": first,
                "last": last,
                "value": weight / distribution.total,
                "text": rb.percent_text(Fraction(weight, distribution.total)),
                "or_more": rb.percent_text(Fraction(left, distribution.total)),
            }
        )
        left -= weight
    return bars


def target_rows(found: rb.Odds) -> list[dict[str, Any]]:
    measures = found.prepared.rules.measures
    return [
        {
            "name": name,
            "attacks": len(found.prepared.targets[name]),
            "hit": chance(each, rb.ANY_HIT),
            "means": [{"label": measures[key].label, "text": rb.decimal_text(v, 2)} for key, v in each.means.items()],
        }
        for name, each in found.targets.items()
    ]
