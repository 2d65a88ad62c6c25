"""The same fight under several rulesets, or with something varied."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

import rangeband as rb
from rangeband_encounters import Table
from rangeband_fights.inputs import ROSTER_KEYS, whose
from rangeband_fights.limits import MOST_FIGHTS
from rangeband_fights.lineup import Source, opened, table_of
from rangeband_fights.odds import Fight, fight, new_seed

if TYPE_CHECKING:
    from rangeband_balance import Axis


class Row(NamedTuple):
    """One fight of a comparison. `inputs` has each varied key's value for a program, and `varied` in words."""

    ruleset: str
    inputs: Mapping[str, Any]
    varied: Mapping[str, str]
    fight: Fight


@attrs.frozen
class Fights(rb.Reported):
    """Rows come ruleset by ruleset, with the last varied key changing fastest. `inputs` are those that stay fixed."""

    rows: Sequence[Row]
    inputs: Mapping[str, Any]
    notes: Sequence[str]


def compare_fights(
    source: Source,
    inputs: Mapping[str, Any] | None = None,
    vary: Mapping[str, Any] | Iterable[str] = (),
    rulesets: Iterable[rb.Ruleset | str | os.PathLike[str]] = (),
    *,
    progress: Callable[[int, int], object] | None = None,
    **options: Any,
) -> Fights:
    """`vary` is as for a sweep, and also takes `NAME.KEY`. `options` are those of `fight`, with one seed for all.

    `progress` is told the fights that are done, and their total.
    """
    import rangeband_balance as balance  # A single fight has no use for it, and starts sooner without.

    start = opened(source)
    loaded = [each if isinstance(each, rb.Ruleset) else rb.load_ruleset(each) for each in rulesets] or [start.rules]
    labelled, table = balance.labelled(loaded), table_of(start)
    axes = [_axis(loaded, table, key, values) for key, values in balance.pairs_of(vary)]
    names = [axis.name for axis in axes]
    if twice := [name for name in names if names.count(name) > 1]:
        raise rb.InputError(f"vary {twice[0]}: is varied twice. Put all its values in one list.", about=twice[0])
    total = len(loaded) * prod(len(axis.given) for axis in axes)
    if total > MOST_FIGHTS:
        raise rb.LimitError(f"{total:,} fights are past the limit of {MOST_FIGHTS:,}")
    if options.get("samples") is not None and options.get("seed") is None:
        options["seed"] = new_seed()
    fixed = {key: value for key, value in (inputs or {}).items() if not rb.find_name(key, names)}
    rows: list[Row] = []
    notes: dict[str, None] = {}
    for index, label in enumerate(labelled):
        for places in product(*(range(len(axis.given)) for axis in axes)):
            changes, typed, values, words = dict[str, Any](), dict(fixed), {}, {}
            for axis, place in zip(axes, places, strict=True):
                given, value = changes if axis.kind == "value" else typed, axis.values[place]
                given[axis.name] = axis.given[place]
                values[axis.name] = rb.json_number(value) if isinstance(value, Fraction) else value
                words[axis.name] = axis.text(value)
            rules = balance.changed(loaded, changes)[index] if changes else loaded[index]
            for key in [key for key in typed if _only_of_others(rules, loaded, table, key)]:
                notes[f"{label} has no {key}, so it goes without."] = None
                del typed[key]
            rows.append(Row(label, values, words, fight(start.under(rules), typed, **options)))
            if progress:
                progress(len(rows), total)
    return Fights(rows, fixed, list(notes))


def _own_key(table: Table, key: str) -> str:
    found = whose(table, key)
    return found[1] if found else key


def _only_of_others(rules: rb.Ruleset, rulesets: Sequence[rb.Ruleset], table: Table, key: str) -> bool:
    own = _own_key(table, key)
    return not rules.inputs.find(own) and any(other.inputs.find(own) for other in rulesets)


def _axis(rulesets: Sequence[rb.Ruleset], table: Table, key: str, values: Any) -> "Axis":
    import rangeband_balance as balance

    own = _own_key(table, key)
    if rb.find_name(own, ["routine"]):
        routines = _routines(values) if isinstance(values, str) else list(values)
        return balance.Axis(key, routines, routines)
    loose = not any(rules.inputs.find(own) for rules in rulesets) and bool(own != key or rb.find_name(own, ROSTER_KEYS))
    axis = balance.read_axis(rulesets, own, values, loose=loose)
    if axis.by_band:
        raise rb.InputError("vary distance: each weapon has its own bands, so list the distances", about="distance")
    return attrs.evolve(axis, name=key, kind="input") if own != key or loose else axis


def _routines(text: str) -> list[str]:
    """A routine has commas of its own, so a comma parts two routines only where no space follows it."""
    parts = text.split(";") if ";" in text else re.split(r",(?!\s|then\b)", text)
    routines = [part.strip() for part in parts if part.strip()]
    if text == "all" or not routines:
        raise rb.InputError("vary routine: needs its values, as in 'joe.routine=fire; aim, then fire'", about="routine")
    return routines
