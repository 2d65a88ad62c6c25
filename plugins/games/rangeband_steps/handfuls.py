"""The dice that a step names: notation with formulas in it, or a die from `[dice]`."""

import re
from collections.abc import Mapping

import rangeband as rb
from rangeband_steps.scope import Scope
from rangeband_steps.steps import Handful
from rangeband_steps.tables import PoolRule, Side, StepRule, Tables, in_words

_COUNT = re.compile(r"\{([^{}]+)\}(?=\s*[dD][0-9{%fF])")


def own_dice(rules: rb.Rulebook) -> Mapping[str, rb.Notation]:
    dice = {}
    for name, faces in rules.tables(Tables).dice.items():
        try:
            dice[name] = rb.Notation.of_faces(name, faces)
        except ValueError as error:
            rules.complain(("dice", name), str(error))
    return dice


def read_handful(scope: Scope, rule: StepRule | PoolRule, keys: rb.Keys) -> Handful | None:
    """`None` if it has a mistake."""
    rules, place = scope.rules, (*keys, "roll")
    # A count below 0 is no dice, where the bare notation would take one die away.
    roll = scope.template(_COUNT.sub(r"{max(0, \1)}", rule.roll), place)
    times = scope.compile(rule.times, "whole", (*keys, "times"))
    if roll is None:
        return None
    try:
        dice = [dice_named(rules, text) for text in _texts(roll)]
    except ValueError as error:
        if not rb.find_name(roll.text, rules.data.get("dice", ())):
            scope.complain(place, _with_hint(str(error), roll.text, scope))
        return None
    symbols = tuple({face: None for each in dice if each.has_names for face in each.totals})
    if symbols and not all(each.has_names for each in dice):
        scope.complain(place, "may be a die with symbols or one with numbers: give each a step of its own")
        return None
    label = scope.label(rule.label or in_words(keys[-1]), keys)
    by = rule.by or _side(rules, {*roll.names, *(times.names if times else ())})
    return Handful(keys, roll, times, by, label, symbols, spread=isinstance(rule, PoolRule))


def dice_named(rules: rb.Rulebook, text: str) -> rb.Notation:
    """Raises `ValueError`."""
    own = rules.built(own_dice)
    if name := rb.find_name(text.strip(), own):
        return own[name]
    # A bonus below 0 may have been filled in after a sign.
    signed = re.sub(r"([+-])\s*-", lambda found: "-" if found[1] == "+" else "+", text) if "-" in text else text
    try:
        return rb.Notation.parse(signed, empty=True)
    except ValueError:
        if own and re.fullmatch(r"[^\W\d][\w -]+", text) and not re.match(r"d[0-9]", text):
            raise ValueError(rb.unknown("die", text, own)) from None
        raise


def spread(text: str) -> tuple[int, str]:
    """`6d20` as six of `d20`."""
    found = re.fullmatch(r"([0-9]+)\s*(d(?:[0-9]+|f))", text.strip(), re.IGNORECASE)
    return (int(found[1]), found[2]) if found else (1, text)


def _texts(roll: rb.Template) -> list[str]:
    """What the roll may come to, where that is known at load."""
    if not roll.formulas:
        return [roll.text]
    first = roll.formulas[0]
    alone = roll.text.count("{") == 1 and roll.text.strip()[0] + roll.text.strip()[-1] == "{}"
    return [choice for choice in first.choices or () if choice != "none"] if alone and first.kind == "text" else []


def _with_hint(message: str, text: str, scope: Scope) -> str:
    name = re.split(r"\W", text.strip())[0]
    return (
        f"{message}. A formula goes in braces: {{{text}}}" if name in scope.formulas or name in scope.kinds else message
    )


def _side(rules: rb.Rulebook, names: set[str]) -> Side:
    """Dice that only the target's own inputs decide are the target's."""
    sides = {rules.inputs[name].of for name in names if name in rules.inputs}
    return "target" if sides == {"target"} else "shooter"
