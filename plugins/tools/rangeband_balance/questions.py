"""What every cell is asked, and which part of that each ruleset can answer."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import attrs

import rangeband as rb
from rangeband_balance.cells import HIT, Quantity

Formulas = str | Iterable[str] | Mapping[str, str]
OWN_COLUMNS = ("ruleset", "band", "weapon_used", "refused", "stand_ins", "samples", "seed")
_NAMED = re.compile(r"\s*([^\W\d][\w ]*?)\s*=(?!=)(.*)", re.DOTALL)


def _labelled(show: Formulas) -> dict[str, str]:
    """Each formula under its label: the `NAME` of `NAME = FORMULA`, or else the formula itself."""
    if isinstance(show, Mapping):
        return dict(show)
    formulas: dict[str, str] = {}
    for text in [show] if isinstance(show, str) else show:
        named = _NAMED.fullmatch(text)
        label, formula = (named[1], named[2].strip()) if named else (text.strip(), text.strip())
        if formulas.setdefault(label, formula) != formula:
            raise rb.InputError(f"show {label}: names two formulas")
    return formulas


def _distinct(events: Iterable[str]) -> tuple[str, ...]:
    return (events,) if isinstance(events, str) else tuple(dict.fromkeys(events))


@attrs.frozen(kw_only=True)
class Question:
    """`show` has formulas by their labels. With `spreads`, each cell keeps its whole distributions.

    Every cell of an estimate uses the one seed, so that equal shots give equal rows.
    """

    events: tuple[str, ...] = attrs.field(default=(), converter=_distinct)
    show: Mapping[str, str] = attrs.field(default=(), converter=_labelled)
    until: str | None = None
    samples: int | None = None
    seed: int | None = None
    work: int = rb.limits.WORK
    spreads: bool = False

    @property
    def texts(self) -> list[str]:
        """Every event and formula, as its column is labelled."""
        return [*self.events, *filter(None, [self.until]), *self.show]

    def quantities(self, rulesets: Iterable[rb.Ruleset]) -> tuple[Quantity, ...]:
        measures = {name: measure.label for rules in rulesets for name, measure in rules.measures.items()}
        found = [HIT, *map(Quantity.chance, self.events)]
        found += [Quantity.mean(name, label) for name, label in measures.items()]
        if self.until:
            found.append(Quantity.until(self.until))
        for label in self.show:
            if label in (*OWN_COLUMNS, *measures, *(each.key for each in found)):
                raise rb.InputError(f"show {label}: that is already a column. Name another, as in 'NAME = FORMULA'.")
        return (*found, *map(Quantity.shown, self.show))

    def formulas(self, rules: rb.Ruleset) -> dict[str, rb.Formula]:
        """The formulas to show, in which a measure's name is its mean."""
        return {label: self._formula(rules, text).of_any_precision() for label, text in self.show.items()}

    def reads_distance(self, rules: rb.Ruleset) -> bool:
        """Whether the answer may change with the distance where the shot itself does not."""
        asked = [*self.events, *filter(None, [self.until]), *self.show.values()]
        return any("distance" in self._formula(rules, text, "value").names for text in asked)

    def shared_out(self, rulesets: Sequence[rb.Ruleset]) -> list["Question"]:
        """The question as each ruleset can answer it. What none of them can is an error."""
        events = _each_takes(rulesets, self.events, lambda rules, text: rules.check_event(text))
        untils = _each_takes(rulesets, filter(None, [self.until]), lambda rules, text: rules.check_event(text))
        shows = _each_takes(rulesets, self.show, lambda rules, label: self._formula(rules, self.show[label]))
        return [
            attrs.evolve(self, events=tuple(own), until=next(iter(until), None), show={k: self.show[k] for k in show})
            for own, until, show in zip(events, untils, shows, strict=True)
        ]

    def _formula(self, rules: rb.Ruleset, text: str, wanted: Any = "number") -> rb.Formula:
        names = [*rules.measures, HIT.key, *(["until"] if self.until else [])]
        return rules.formulas.with_locals(dict.fromkeys(names, "number")).parse(text, wanted, what="show")


def _each_takes(
    rulesets: Sequence[rb.Ruleset], texts: Iterable[str], check: Callable[[rb.Ruleset, str], object]
) -> list[list[str]]:
    taken: list[list[str]] = [[] for _ in rulesets]
    for text in texts:
        errors = []
        for rules, own in zip(rulesets, taken, strict=True):
            try:
                check(rules, text)
                own.append(text)
            except rb.InputError as error:
                errors.append(error)
        if len(errors) == len(rulesets):
            raise errors[0]
    return taken
