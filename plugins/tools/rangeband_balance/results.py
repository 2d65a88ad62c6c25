"""`sweep` and `compare`, and what they return."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import rangeband as rb
from rangeband_balance import limits
from rangeband_balance.axes import Vary
from rangeband_balance.bands import Stretch, stretches
from rangeband_balance.cells import Cell, Quantity
from rangeband_balance.export import csv_text, findings_json, flat_rows, sweep_json
from rangeband_balance.findings import Findings, find
from rangeband_balance.plan import Plan, Rules, load
from rangeband_balance.survey import survey

Progress = Callable[[int, int], object]


class Sweep:
    """The odds of every combination of some inputs. `cells` are exact, and `rows` are the same for pandas."""

    def __init__(self, plan: Plan, progress: Progress | None = None) -> None:
        self._plan = plan
        self.rulesets = {entrant.label: entrant.rules for entrant in plan.entrants}
        self.fixed = {entrant.label: entrant.fixed for entrant in plan.entrants}
        self.axes = tuple(plan.axes)
        self.events = plan.events
        self.quantities = plan.quantities
        self.samples = plan.samples
        self.seed = plan.seed
        self.exact = plan.samples is None
        self.cells = plan.work_out(progress)

    def cells_of(self, ruleset: str) -> list[Cell]:
        """One ruleset's cells. Every ruleset's come in the same order."""
        each, place = len(self.cells) // len(self.rulesets), list(self.rulesets).index(ruleset)
        return self.cells[place * each : (place + 1) * each]

    def quantity(self, name: str) -> Quantity:
        """A measure's mean, one of the events, or `hit_chance`."""
        return self._plan.quantity(name)

    def stretches(self, cells: Sequence[Cell]) -> list[Stretch]:
        """Cells that differ only in distance, as steps that break where the bands really end."""
        index = [axis.name for axis in self.axes].index("distance")
        entrant = self._plan.entrants[list(self.rulesets).index(cells[0].ruleset)]
        return stretches(entrant, cells, index, self.axes[index].unit, self.axes[index].by_band)

    @cached_property
    def stand_ins(self) -> tuple[str, ...]:
        """The stand-in values that any cell rests on."""
        return tuple(dict.fromkeys(name for names in dict.fromkeys(c.stand_ins for c in self.cells) for name in names))

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What was assumed or shared out, and what a ruleset says of every shot that it allows."""
        said: dict[str, list[str]] = {}
        for label in self.rulesets:
            distinct = list(dict.fromkeys(cell.notes for cell in self.cells_of(label) if not cell.refused))
            for note in distinct[0] if distinct else ():
                if all(note in notes for notes in distinct):
                    said.setdefault(note, []).append(label)
        everyone = list(self.rulesets)
        own = (note if labels == everyone else f"{', '.join(labels)}: {note}" for note, labels in said.items())
        blank = (
            f"Past {limits.ATTACKS_FOR_HIT_CHANCE} attacks the chance to hit is blank: --event '{rb.ANY_HIT}' gives it."
        )
        long = any(cell.hit is None and not cell.refused for cell in self.cells)
        return (*self._plan.notes, *own, *[blank] * long)

    @property
    def caption(self) -> str:
        """The rulesets, the fixed inputs, and whether the odds are exact."""
        from rangeband_balance.report import caption

        return caption(self)

    def small_print(self, more: Iterable[str] = ()) -> str:
        """The stand-ins, and any `more`, in one sentence."""
        from rangeband_balance.report import stand_in_lines

        return " ".join(line.strip() for line in stand_in_lines([*dict.fromkeys((*self.stand_ins, *more))]))

    @cached_property
    def findings(self) -> tuple[Findings, ...]:
        """A plain sweep compares nothing."""
        return ()

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """Flat rows of floats, for `pandas.DataFrame(result.rows)`. They are the rows of the CSV."""
        return list(flat_rows(self))

    def write_csv(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        # Excel takes a file for UTF-8 only if it begins with a byte order mark.
        rb.write_file(path, "\ufeff" + csv_text(self), overwrite=overwrite)

    def as_json(self) -> dict[str, Any]:
        """What `--json` prints."""
        findings = {"findings": [findings_json(each, self.axes) for each in self.findings]} if self.findings else {}
        return findings | sweep_json(self)

    def text(self, measures: Iterable[str] = (), everything: bool = False) -> str:
        """The findings and the folded table. `measures` chooses the means to show."""
        from rangeband_balance.report import as_text

        return as_text(self, self.findings, [self.quantity(name) for name in measures], everything)

    def __str__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from rangeband_balance.report import as_html

        return as_html(self, self.findings)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.cells):,} cells: {', '.join(self.rulesets)}>"


class Comparison(Sweep):
    """A sweep of several rulesets, with what each changes from the first."""

    @cached_property
    def findings(self) -> tuple[Findings, ...]:
        """One for each ruleset after the first."""
        (base, rules), *others = self.rulesets.items()
        olds = self.cells_of(base)
        return tuple(
            find((rules, other), olds, self.cells_of(label), self.axes, self.quantities) for label, other in others
        )


def sweep(
    rules: Rules | Iterable[Rules],
    inputs: Mapping[str, Any],
    vary: Vary,
    events: Iterable[str] = (),
    *,
    samples: int | None = None,
    seed: int | None = None,
    cells: int = limits.CELLS,
    work: int = rb.limits.WORK,
    progress: Progress | None = None,
) -> Sweep:
    """The means and events of every combination in `vary`, the last changing fastest, for one ruleset or several.

    `vary` maps an input to a list, a `range`, or text such as `"10m..200m:10m"`. More than `cells` cells are
    refused at once, and each may take `work` steps. `progress` is told the cells done and their total.
    """
    plan = Plan(load(rules), inputs, vary, events, samples=samples, seed=seed, cells=cells, work=work)
    return Sweep(plan, progress)


def compare(
    rulesets: Iterable[Rules],
    inputs: Mapping[str, Any] | None = None,
    vary: Vary = (),
    events: Iterable[str] = (),
    *,
    samples: int | None = None,
    seed: int | None = None,
    cells: int = limits.CELLS,
    work: int = rb.limits.WORK,
    progress: Progress | None = None,
) -> Comparison:
    """Like `sweep`, with findings. Given no weapon it covers every shared one, and given no distance every band."""
    plan = plan_comparison(
        load(rulesets), inputs or {}, vary, events, samples=samples, seed=seed, cells=cells, work=work
    )
    return Comparison(plan, progress)


def plan_comparison(
    rulesets: Sequence[rb.Ruleset], inputs: Mapping[str, Any], vary: Vary, events: Iterable[str], **method: Any
) -> Plan:
    if len(rulesets) < 2:
        raise rb.InputError("compare needs two rulesets or more, each after its own -r. For one, use sweep.")
    covered = survey(rulesets, inputs, vary, method.get("cells", limits.CELLS))
    plan = Plan(rulesets, covered.inputs, covered.vary, events, **method)
    plan.notes += covered.notes
    return plan
