"""A shot's odds. Exact fractions can run to megabytes, so only their report goes to the page."""

from collections.abc import Sequence

import rangeband as rb
from rangeband_workbench import limits, stopping
from rangeband_workbench.question import Question, Reply


def chances(question: Question, event: str = "", estimate: bool = False) -> Reply:
    """A mistake in `event` is told apart, and leaves the rest of the odds standing."""
    prepared = question.prepare()
    try:
        return odds_of(prepared, estimate, [event] if event.strip() else [])
    except rb.InputError as error:
        return odds_of(prepared, estimate) | {"event_error": str(error)}


def odds_of(prepared: rb.Prepared, may_estimate: bool, events: Sequence[str] = ()) -> Reply:
    """Where the exact odds are too large, an estimate waits until it is asked for."""
    samples = min(limits.SAMPLES, limits.SAMPLED_ATTACKS // max(1, len(prepared.attacks)))
    try:
        return _shown(prepared.odds(events, work=limits.WORK)) | {"samples": None}
    except rb.LimitError:
        if not may_estimate:
            return {"too_large": True, "samples": samples}
    estimate = rb.Estimate(prepared, events, samples, seed=1)
    estimate.run(stopping.check)
    return _shown(estimate) | {"samples": samples}


def _shown(odds: rb.Odds) -> Reply:
    targets = [[name, rb.percent_text(each.probability(rb.ANY_HIT))] for name, each in odds.targets.items()]
    return {"report": rb.as_json(rb.chances_report(odds)), "targets": targets}
