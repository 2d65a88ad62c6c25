"""What `compare` covers when it is given no weapon or no distance."""

from collections.abc import Mapping, Sequence
from itertools import islice, product
from typing import Any

import attrs

import rangeband as rb
from rangeband_balance.axes import own_name
from rangeband_balance.plan import Plan
from rangeband_balance.questions import Question
from rangeband_balance.roles import ROLES
from rangeband_balance.varying import Vary, pairs_of

_TRIED = 200
_NAMED = 10


def plan_comparison(
    rulesets: Sequence[rb.Ruleset], inputs: Mapping[str, Any], vary: Vary, question: Question, **more: Any
) -> Plan:
    """A plan with every shared weapon, or every unit, and every band filled in, where the question names none."""
    if len(rulesets) < 2:
        raise rb.InputError(
            "compare needs two rulesets or more, each after its own -r, or a --set. For one, use sweep."
        )
    pairs, notes, roster = pairs_of(vary), list[str](), more.get("roster")
    typed = [*(name for name, value in inputs.items() if value is not None), *(name for name, _ in pairs)]
    said = {name for rules in rulesets for each in typed if (name := own_name(rules, each))}
    armed = [rules for rules in rulesets if "weapon" in rules.inputs]
    needs_weapon = armed and not roster and not any(_names_a_weapon(rules, name) for rules in armed for name in said)
    if roster:
        pairs = [(role, "all") for role in ROLES if not rb.find_name(role, typed)] + pairs
    elif needs_weapon or "distance" not in said:
        inputs = _with_examples(rulesets, inputs, said, notes)
    if needs_weapon:
        pairs.insert(0, ("weapon", _shared_weapons(armed, notes)))
    question = attrs.evolve(question, spreads=True)
    plan = Plan(rulesets, inputs, pairs, question, **more)
    if "distance" not in said and _needs_a_distance(plan):
        plan = Plan(rulesets, inputs, [*pairs, ("distance", "bands")], question, **more)
    plan.notes += notes
    return plan


def _names_a_weapon(rules: rb.Ruleset, name: str) -> bool:
    """`weapon`, or a list of weapons that a game takes in its place."""
    spec = rules.inputs.get(name)
    return spec is not None and (name == "weapon" or (spec.table == "weapons" and spec.many))


def _with_examples(
    rulesets: Sequence[rb.Ruleset], inputs: Mapping[str, Any], said: set[str], notes: list[str]
) -> Mapping[str, Any]:
    """The inputs, with each required one that they lack taken from a ruleset's examples."""
    filled = inputs.copy() if isinstance(inputs, rb.Situation) else dict(inputs)
    for rules in rulesets:
        examples = (example for layer in rules.layers for example in layer.data.get("examples", ()))
        for typed, value in (pair for example in examples for pair in example.get("inputs", {}).items()):
            name = rules.inputs.find(typed)
            if name and rules.inputs[name].required and name not in (*said, "weapon", "distance"):
                said.add(name)
                filled[name] = value
                notes.append(f"{name} was not given, so it is {value}, as in an example of {rules.name}.")
    return filled


def _shared_weapons(rulesets: Sequence[rb.Ruleset], notes: list[str]) -> list[str]:
    shared = [name for name in rulesets[0].weapons if all(rb.find_name(name, each.weapons) for each in rulesets)]
    if not shared:
        raise rb.InputError("these rulesets share no weapon. Name some, as in --vary weapon=A,B.")
    known = dict.fromkeys(shared)
    if others := {name: None for rules in rulesets for name in rules.weapons if not rb.find_name(name, known)}:
        more = f" and {len(others) - _NAMED} more" if len(others) > _NAMED else ""
        notes.append(f"Left out, as not in every ruleset: {', '.join(islice(others, _NAMED))}{more}.")
    return shared


def _needs_a_distance(plan: Plan) -> bool:
    """A game may have no distances, or measure its own, as in a scene. It then prepares a shot that has none."""
    ranged = [label for label, rules in plan.rulesets.items() if "distance" in rules.inputs]
    shots = list(islice(product(*(axis.given for axis in plan.axes)), _TRIED))
    lacking = len(shots) == _TRIED
    for given, label in product(shots, ranged):
        maker, inputs = plan.shot(label, zip(plan.axes, given, strict=True))
        try:
            maker.prepare(inputs)
        except rb.InputError as error:
            if error.about == "distance":
                return True
            lacking = True
        except (rb.Refusal, rb.LimitError):
            continue  # Its cell says so.
        else:
            return False
    return lacking and bool(ranged)
