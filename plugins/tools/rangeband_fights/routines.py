"""A unit's tactics, as a homebrewer writes them: "aim twice, then fire"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import rangeband as rb
from rangeband_fights.limits import MOST_STEPS

_VERBS = {"fire": "fire", "shoot": "fire", "attack": "fire", "aim": "aim", "reload": "reload", "wait": "wait"}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"once": 1, "twice": 2, "thrice": 3} | {word: index + 1 for index, word in enumerate(_NUMBERS)}
_FILLERS = ("and", "for", "the", "with", "times", "time", "turn", "turns", "round", "rounds", "jiffy", "jiffies")
# A comma parts two steps, unless it is inside a value, as in velocity=0,5.
_BETWEEN = re.compile(rf"\bthen\b|,(?=\s|$|(?:{'|'.join(_VERBS)})\b)|\band\s+(?=(?:{'|'.join(_VERBS)})\b)", re.I)
_UNTIL_EMPTY = re.compile(r"\b(?:until|till)\s+(?:it\s+is\s+)?(?:empty|dry)\b", re.I)
_EXAMPLES = "Write it like 'aim twice, then fire' or 'fire until empty, then reload'."


class Step(NamedTuple):
    """One action of a routine. With no `weapon`, a shot takes the first that can make it."""

    verb: str
    weapon: str | None = None
    inputs: tuple[tuple[str, str], ...] = ()
    until_empty: bool = False
    at_the_enemy: bool = True


def read_routine(text: str, weapons: Sequence[str]) -> tuple[Step, ...]:
    """The steps, one for each action. After the last, the routine begins again."""
    clauses = [clause.strip(" .\t\n") for clause in _BETWEEN.split(text)]
    steps: list[Step] = []
    for clause in clauses:
        if clause.lower() not in ("", "and", "repeat"):
            step, count = _read_step(clause, weapons)
            if len(steps) + count > MOST_STEPS:
                raise rb.LimitError(f"past the limit of {MOST_STEPS:,} actions")
            steps += [step] * count
    if not steps:
        raise rb.InputError(f"is empty. {_EXAMPLES}")
    verbs = {step.verb for step in steps}
    if "aim" in verbs and "fire" not in verbs:
        raise rb.InputError(f"aims, and never fires. {_EXAMPLES}")
    return tuple(steps)


def _read_step(clause: str, weapons: Sequence[str]) -> tuple[Step, int]:
    rest, until_empty = _UNTIL_EMPTY.subn("", clause)
    first, *words = rest.split() or [clause]
    if first.lower() not in _VERBS:
        raise rb.InputError(f"{rb.unknown('action', first, dict.fromkeys(_VERBS.values()))} {_EXAMPLES}")
    verb = _VERBS[first.lower()]
    inputs, counts, named = dict[str, str](), [], []
    for word in words:
        key, equals, value = word.partition("=")
        if equals:
            inputs[key] = value
        elif word.lower() in _COUNTS:
            counts.append(_COUNTS[word.lower()])
        elif found := re.fullmatch(r"x?([0-9]{1,9})x?", word):
            counts.append(int(found[1]))
        elif word.lower() not in _FILLERS:
            named.append(word)
    if (inputs or until_empty) and verb != "fire":
        raise rb.InputError(f"{clause!r}: only fire takes inputs, or goes on until empty")
    if len(counts) + until_empty > 1 or 0 in counts:
        raise rb.InputError(f"{clause!r}: say how often just once, from 1 up")
    if named and (verb in ("aim", "wait") or "until" in named):
        raise rb.InputError(f"cannot read {clause!r}. {_EXAMPLES}")
    typed = " ".join(named) or inputs.pop("weapon", "")
    weapon = rb.find_name(typed, weapons) if typed else None
    if typed and weapon is None:
        raise rb.InputError(f"{clause!r}: {rb.unknown('weapon', typed, weapons)}")
    target = inputs.pop("target", None)
    if target not in (None, "none"):
        raise rb.InputError(f"{clause!r}: a unit fires at the first enemy that is not out, or sprays with target=none")
    return Step(verb, weapon, tuple(inputs.items()), bool(until_empty), target is None), counts[0] if counts else 1
