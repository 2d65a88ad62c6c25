"""The table `[conditions]`, and its formulas checked against the ruleset."""

from typing import Any

import attrs

import rangeband as rb

TAKEN = "taken"

_OF_THE_SHOT = ("weapon", "weapons", "distance")
_WANTED = {"flag": "condition", "whole": "whole", "number": "number", "distance": "distance", "choice": "value"}


@attrs.frozen(repr=False, slots=False)
class Condition:
    """While `when` holds of a unit, it has the inputs that this `gives`, and may be `out`. `help` is for players."""

    when: rb.FormulaText
    gives: dict[str, Any] = attrs.Factory(dict)
    out: bool = False
    label: str = ""
    help: str = ""
    enabled: bool = True


@attrs.frozen(repr=False, slots=False)
class Tables:
    conditions: dict[str, Condition] = attrs.Factory(dict)


class Compiled:
    """One condition, ready to ask. Its mistakes join the ruleset's."""

    def __init__(self, rules: rb.Ruleset, name: str, condition: Condition) -> None:
        self._rules = rules
        # Rounds are not taken but spent, and a reload gives them back.
        tallies = [key for key, each in rules.measures.items() if each.combine == "sum" and key != "ammo_used"]
        # The bare names are known only so that a formula which has one can be told what to write.
        self._bare = [name for name in tallies if name not in rules.inputs]
        self._names = rules.formulas.with_locals(dict.fromkeys(self._bare, "whole"))
        self._names = self._names.with_locals({TAKEN: dict.fromkeys(tallies, "whole")})
        self.values: dict[str, Any] = {}
        self.formulas: dict[str, rb.Formula] = {}
        self.when = self._formula(condition.when, "condition", ("conditions", name, "when"))
        for key, value in condition.gives.items():
            self._give(key, value, ("conditions", name, "gives", key))

    @property
    def every_formula(self) -> list[rb.Formula]:
        return [formula for formula in (self.when, *self.formulas.values()) if formula]

    def _give(self, key: str, value: Any, keys: rb.Keys) -> None:
        inputs = self._rules.inputs
        name = rb.find_name(key, inputs)
        if name is None:
            self._rules.complain(keys, rb.unknown("input", key, inputs))
        elif name in _OF_THE_SHOT:
            self._rules.complain(keys, f"{name} belongs to a shot, so no condition can give it")
        else:
            try:
                inputs.read({name: value})
                self.values[name] = value
            except rb.InputError as error:
                if _may_be_formula(inputs[name], value):
                    self._give_formula(name, value, keys)
                else:
                    self._rules.complain(keys, str(error).removeprefix(f"{name}: "))

    def _give_formula(self, name: str, text: str, keys: rb.Keys) -> None:
        spec = self._rules.inputs[name]
        formula = self._formula(text, _WANTED[spec.type], keys)
        if formula is None:
            return
        self.formulas[name] = formula
        if spec.type == "choice":
            if formula.kind != "text":
                self._rules.complain(keys, f"expected {self._rules.inputs.expected(name)}")
            for choice in formula.choices or ():
                if rb.find_name(choice, spec.choices) is None:
                    self._rules.complain(keys, rb.unknown("choice", choice, spec.choices))

    def _formula(self, text: str, wanted: Any, keys: rb.Keys) -> rb.Formula | None:
        formula = self._names.compile(text, wanted, keys)
        if formula is None:
            return None
        for name in formula.names:
            if name in _OF_THE_SHOT or name not in self._rules.inputs:
                self._rules.complain(keys, f"{name} belongs to a shot. A condition reads a unit's inputs and {TAKEN}.")
        for name in formula.locals:
            if name in self._bare:
                self._rules.complain(keys, f"write {TAKEN}.{name} for what the unit has taken")
        return formula


def _may_be_formula(spec: rb.Input, value: Any) -> bool:
    if not isinstance(value, str) or not value.strip() or spec.many or spec.type not in _WANTED:
        return False
    if spec.type == "choice":
        return "'" in value or '"' in value  # A bare word that is no choice is a misspelt one.
    return any(map(str.isalpha, value))
