"""A shot's odds. Exact fractions can run to megabytes, so only their report goes to the page."""

from collections.abc import Callable, Sequence

import rangeband as rb
from rangeband_workbench import limits, stopping
from rangeband_workbench.question import Question, Reply


def chances(question: Question, event: str = "", estimate: bool = False) -> Reply:
    """A mistake in `event` is told apart, and leaves the rest of the odds standing."""
    prepared = question.prepare()
    try:
        return with_odds(prepared, estimate, _shown, [event] if event.strip() else [])
    except rb.InputError as error:
        return with_odds(prepared, estimate, _shown) | {"event_error": str(error)}


def _shown(odds: rb.Odds) -> Reply:
    return {"report": rb.as_json(rb.chances_report(odds))}


def with_odds(
    prepared: rb.Prepared, may_estimate: bool, show: Callable[[rb.Odds], Reply], events: Sequence[str] = ()
) -> Reply:
    """What `show` makes of the exact odds. Where those are too large, an estimate waits until it is asked for."""
    samples = min(limits.SAMPLES, limits.SAMPLED_ATTACKS // max(1, len(prepared.attacks)))
    try:
        return show(prepared.odds(events, work=limits.WORK)) | {"samples": None}
    except rb.LimitError:
        if not may_estimate:
            return {"too_large": True, "samples": samples}
    estimate = rb.Estimate(prepared, events, samples, seed=1)
    estimate.run(stopping.check)
    return show(estimate) | {"samples": samples}
