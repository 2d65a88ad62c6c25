"""`sweep` and `compare`, and what they return."""

import copy
import os
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypedDict, TypeVar, Unpack

import rangeband as rb
from rangeband_balance import limits
from rangeband_balance.export import sweep_json
from rangeband_balance.grid import Grid, Progress
from rangeband_balance.plan import Plan
from rangeband_balance.questions import Formulas, Question
from rangeband_balance.report import sweep_report
from rangeband_balance.results import Results
from rangeband_balance.rows import csv_text, flat_rows
from rangeband_balance.sorting import order_of
from rangeband_balance.survey import plan_comparison
from rangeband_balance.varying import Vary

if TYPE_CHECKING:
    from rangeband_rosters import Roster

File = str | os.PathLike[str]
Rules = rb.Ruleset | File
S = TypeVar("S", bound="Sweep")


class Options(TypedDict, total=False):
    """What else `sweep` and `compare` take."""

    show: Formulas
    until: str | None
    roster: "Roster | File | None"
    samples: int | None
    seed: int | None
    cells: int  # More are refused at once.
    work: int  # The steps that each cell may take.
    progress: Progress | None  # It is told the cells done, and their total.


class Sweep(Results, rb.Reported):
    """The odds of every combination of some values. `cells` are exact, and `rows` are the same for pandas."""

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """Flat rows of floats, for `pandas.DataFrame(result.rows)`. They are the rows of the CSV."""
        return list(flat_rows(self))

    def sorted(self, column: str, *, reverse: bool = False) -> Self:
        """The same sweep in the order of a column: the best result first, or the least input."""
        twin = copy.copy(self)
        twin.sorted_by = column
        twin.order = order_of(self.plan, list(self.as_varied.values()), column, reverse)
        for name in ("cells", "rows"):
            vars(twin).pop(name, None)
        return twin

    def write_csv(self, path: File, *, overwrite: bool = False) -> None:
        # Excel takes a file for UTF-8 only if it begins with a byte order mark.
        rb.write_file(path, "\ufeff" + csv_text(self), overwrite=overwrite)

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        return sweep_json(self)

    def report(self, measures: Iterable[str] = (), everything: bool = False) -> rb.Report:
        """The findings and the folded table. `measures` chooses the means to show."""
        return sweep_report(self, [self.quantity(name) for name in measures], everything)

    def text(self, measures: Iterable[str] = (), everything: bool = False) -> str:
        """What the command prints."""
        return str(self.report(measures, everything))

    def _repr_html_(self) -> str:
        return sweep_report(self, rows=limits.NOTEBOOK_ROWS)._repr_html_()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.cells):,} cells: {', '.join(self.rulesets)}>"


class Comparison(Sweep):
    """A sweep of several rulesets, whose `findings` say what each changes from the first."""


rb.report.register(Sweep, lambda result, everything=False: result.report((), everything))
rb.as_json.register(Sweep, sweep_json)


def sweep(
    rules: Rules | Iterable[Rules] | None,
    inputs: Mapping[str, Any],
    vary: Vary,
    events: Iterable[str] = (),
    **options: Unpack[Options],
) -> Sweep:
    """The means and events of every combination in `vary`, the last changing fastest, for one ruleset or several.

    `vary` maps an input, a ruleset's dotted key, or a roster's `shooter` or `target` to a list, a `range`, or text
    such as `"10m..200m:10m"`. With a roster, `rules` may be `None`, for its own.
    """
    return _work_out(Sweep, Plan, rules, inputs, vary, events=events, **options)


def compare(
    rulesets: Iterable[Rules],
    inputs: Mapping[str, Any] | None = None,
    vary: Vary = (),
    events: Iterable[str] = (),
    **options: Unpack[Options],
) -> Comparison:
    """Like `sweep`, with findings. Given no weapon it covers every shared one, and given no distance every band."""
    return _work_out(Comparison, plan_comparison, rulesets, inputs or {}, vary, events=events, **options)


def _work_out(
    kind: type[S], planner: Callable[..., Plan], rules: Any, inputs: Mapping[str, Any], vary: Vary, **asked: Any
) -> S:
    rulesets, roster = load(rules, asked.pop("roster", None))
    most, progress = asked.pop("cells", limits.CELLS), asked.pop("progress", None)
    plan = planner(rulesets, inputs, vary, Question(**asked), roster=roster, most=most)
    return kind(plan, Grid(plan), progress)


def load(
    rules: Rules | Iterable[Rules] | None, roster: "Roster | File | None", plugins: Iterable[object] = ()
) -> "tuple[list[rb.Ruleset], Roster | None]":
    """The rulesets and the roster. With no ruleset, the roster names its own."""
    listed = [rules] if isinstance(rules, rb.Ruleset | str | os.PathLike) else list(rules or ())
    loaded = [each if isinstance(each, rb.Ruleset) else rb.load_ruleset(each, plugins) for each in listed]
    if isinstance(roster, str | os.PathLike):
        from rangeband_rosters import load_roster

        roster = load_roster(roster, loaded[0] if loaded else None, plugins)
    if roster is not None:
        return loaded or [roster.rules], roster
    if not loaded:
        raise rb.InputError("expected a ruleset, got none")
    return loaded, None
