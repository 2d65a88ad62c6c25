"""What can be said of a shot's steps before any die is thrown: its facts, and a sentence or two."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import rangeband as rb
from rangeband_steps.game import Game
from rangeband_steps.handfuls import dice_named
from rangeband_steps.program import Bound, Program
from rangeband_steps.steps import FACE, Block, Handful, Step, Throw, Value, Work, set_by, within

_FEW_TOTALS = 100  # Trying each of so many totals is quick.


class Preview:
    """A program, followed as far as it needs no dice. `known` has each name that is settled so far."""

    def __init__(self, bound: Bound, program: Program, known: Mapping[str, Any], face: int | None = None) -> None:
        """With a `face`, the first roll comes to that."""
        self._bound = bound
        self._steps = program.steps
        self._face = face
        self.known = dict(known)
        self.rolls: list[str] = []
        self.lone_dice: rb.Notation | None = None  # If there is just one roll, thrown once.
        for step in program.steps:
            self._follow(step)

    def facts(self) -> dict[str, Any]:
        steps = [step for step in self._steps if isinstance(step, Work) and step.keys]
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
        elif isinstance(step, Block):
            self._may_roll(step, certain=bool(runs))
        for name in set_by([step]):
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
        scores = {name: self._value(score, face) if score else face for name, score in step.scores}
        return {name: score and score * times for name, score in scores.items()}

    def _may_roll(self, step: Block, certain: bool) -> None:
        self.lone_dice = None
        for pool in step.pools:
            self._add(pool, certain)
        if step.times:
            for name in set_by([step]):
                self.known.pop(name, None)
            for handful in {inner.handful: None for inner in within(step.steps) if isinstance(inner, Throw)}:
                self._add(handful, certain=False)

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


def _needs(bound: Bound, roll: Program, known: Mapping[str, Any], dice: rb.Notation | None) -> tuple[int, str] | None:
    """The total that hits, with "more" or "less", if it is as simple as that."""
    if dice is None or dice.has_names or not 0 < dice.ways <= 10_000 or len(dice.totals) > _FEW_TOTALS:
        return None
    totals = dice.totals
    found = [Preview(bound, roll, known, total).known.get("hit") for total in totals]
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


def explained(game: Game, bound: Bound, totals: Mapping[str, int]) -> rb.Setup:
    known = {name: 0 for name in ("hit", *game.rules.measures) if name not in game.from_plan} | dict(bound.given)
    rolled = Preview(bound, game.roll, known)
    damaged = Preview(bound, game.damage, rolled.known)
    facts, first = {**totals, **rolled.facts()}, sentence("Roll", rolled.rolls)
    if needed := _needs(bound, game.roll, known, rolled.lone_dice):
        facts.setdefault("needs", needed[0])
        first = f"Needs {needed[0]} or {needed[1]} on {rolled.lone_dice}."
    summary = f"{first} {sentence('On a hit, roll', damaged.rolls)}".strip()
    return rb.Setup(None, None, facts | damaged.facts(), summary)
