"""What can be said of a shot's steps before any die is thrown: its facts, and a sentence or two."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import rangeband as rb
from rangeband_steps.attacks import Attack
from rangeband_steps.handfuls import dice_named
from rangeband_steps.measures import from_game
from rangeband_steps.program import Bound
from rangeband_steps.steps import FACE, Faces, Handful, Loop, Step, Throw, Value, Work, within

_FEW_TOTALS = 100  # Trying each of so many totals is quick.


class Preview:
    """A program, followed as far as it needs no dice. `known` has each name that is settled so far."""

    def __init__(self, bound: Bound, known: Mapping[str, Any], face: int | None = None) -> None:
        """With a `face`, the first roll comes to that."""
        self._bound = bound
        self._face = face
        self.known = dict(known)
        self.rolls: list[str] = []
        self.lone_dice: rb.Notation | None = None  # If there is just one roll, thrown once.
        for step in bound.program.steps:
            self._follow(step)

    def facts(self) -> dict[str, Any]:
        steps = [step for step in self._bound.program.steps if isinstance(step, Work) and step.keys]
        found = {step.name: self.known.get(step.name) for step in steps}
        return {name: value for name, value in found.items() if isinstance(value, int | str)}

    def _follow(self, step: Step) -> None:
        runs = self._value(step.when) if step.when else True
        if runs is not None and not runs:
            return
        found: dict[str, Any] = {}
        if isinstance(step, Work):
            found[step.name] = self._value(step.value)
        elif isinstance(step, Throw):
            found = self._thrown(step, certain=bool(runs))
        else:
            self._may_roll(step, certain=bool(runs))
        for name in step.sets:
            self.known.pop(name, None)
        self.known.update((name, value) for name, value in found.items() if runs and value is not None)

    def _thrown(self, step: Throw, certain: bool) -> dict[str, Any]:
        dice, times = self._dice(step.handful)
        if dice and times is not None and (times <= 0 or not dice.terms):
            face, times = dice.bonus, max(0, times)
        else:
            lone = certain and times == 1 and not self.rolls and not step.reroll
            self.lone_dice = dice if lone else None
            self._add(step.handful, certain)
            if not lone or self._face is None:
                return {}
            face, times = self._face, 1
        scores = {name: self._value(score, face) if score else face for name, score in step.scores.items()}
        return {name: score and score * times for name, score in scores.items()}

    def _may_roll(self, step: Step, certain: bool) -> None:
        self.lone_dice = None
        if isinstance(step, Faces):
            for pool in step.pools.values():
                self._add(pool, certain)
        elif isinstance(step, Loop) and step.count:
            for name in step.sets:
                self.known.pop(name, None)
            for inner in within(step.steps):
                if isinstance(inner, Throw):
                    self._add(inner.handful, certain=False)

    def _add(self, handful: Handful, certain: bool) -> None:
        dice, times = self._dice(handful)
        if (times is not None and times <= 0) or (dice and not dice.terms):
            return
        label = self._value(handful.label) or handful.keys[-1]
        self.rolls.append(f"{_in_words(dice, times)} for {label}" if dice and times and certain else f"for {label}")

    def _dice(self, handful: Handful) -> tuple[rb.Notation | None, int | None]:
        dice, text = None, self._value(handful.roll)
        with suppress(ValueError):
            dice = dice_named(self._bound.program.rules, text) if text else None
        return dice, self._value(handful.times) if handful.times else 1

    def _value(self, value: Value, face: int | None = None) -> Any:
        """`None` if it is not known yet. An error can wait until a roll really comes to it."""
        names = self.known if face is None else {**self.known, FACE: face}
        if not all(name in names for name in value.locals):
            return None
        try:
            return self._bound.of[value](names)
        except rb.RulesetError:
            return None


def _needs(bound: Bound, known: Mapping[str, Any], dice: rb.Notation | None) -> tuple[int, str] | None:
    """The total that hits, with "more" or "less", if it is as simple as that."""
    if dice is None or dice.has_names or not 0 < dice.ways <= 10_000 or len(dice.totals) > _FEW_TOTALS:
        return None
    totals = dice.totals
    found = [Preview(bound, known, total).known.get("hit") for total in totals]
    if None in found:
        return None
    hits = [total for total, hit in zip(totals, found, strict=True) if hit and hit > 0]
    if hits and hits == totals[-len(hits) :]:
        return hits[0], "more"
    return (hits[-1], "less") if hits and hits == totals[: len(hits)] else None


def sentence(opening: str, rolls: Sequence[str]) -> str:
    return f"{opening} {', then '.join(rolls)}." if rolls else ""


def _in_words(dice: rb.Notation, times: int) -> str:
    if not any(mark.isdigit() for mark in dice.text) and dice.text != "dF":
        return f"1 {dice} die" if times == 1 else f"{times} {dice} dice"
    if times == 1:
        return dice.text
    return f"{times}{dice}" if re.fullmatch("d[0-9]+", dice.text) else f"{dice} {times} times"


def explained(rules: rb.Ruleset, attack: Attack, totals: Mapping[str, int], sums: Mapping[str, int]) -> rb.Setup:
    """`sums` are the totals again, under the names that steps read."""
    known = {**sums, **dict.fromkeys(map(from_game, ("hit", *rules.measures)), 0)}
    rolled = Preview(attack.roll, known)
    facts, sentences = {**totals, **rolled.facts()}, [sentence("Roll", rolled.rolls)]
    if needed := _needs(attack.roll, known, rolled.lone_dice):
        facts.setdefault("needs", needed[0])
        sentences = [f"Needs {needed[0]} or {needed[1]} on {rolled.lone_dice}."]
    if attack.damage:
        damaged = Preview(attack.damage, rolled.known)
        facts |= damaged.facts()
        sentences.append(sentence("On a hit, roll", damaged.rolls))
    return rb.Setup(None, None, facts, " ".join(filter(None, sentences)))
