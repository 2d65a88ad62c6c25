"""What there is to say about a shot's inputs: those that went unused, and the stand-ins among its defaults."""

from collections.abc import Mapping, Sequence
from typing import Any

from rangeband.engine.planned import PlannedVolley
from rangeband.errors import Keys, Refusal
from rangeband.model import Input
from rangeband.rules.rulebook import Rulebook

Values = Mapping[str, Any]


class Usage:
    """How a ruleset uses its inputs. With `unseen`, some hook may have read any of them without that being noted."""

    def __init__(self, rules: Rulebook, unseen: bool) -> None:
        self.inputs = rules.inputs
        self.applies = rules.compiled.applies
        self.unseen = unseen
        self.always_used = set(rules.inputs) if unseen else {"weapon", "distance", *rules.compiled.names}
        self.plainly_used = self.always_used - self.applies.keys()
        self.sees_distance = unseen or any("distance" in each.names for each in self.applies.values())
        self.stand_in_defaults = [name for name in rules.inputs if rules.origin("inputs", name, "default").stand_in]


class Remarks:
    """`reads` are the names that each stage read, and `parts` what each volley has of its own.

    `unread` has a note for each input that no rule read. `banded` says that none read the distance, but for its band.
    """

    def __init__(
        self,
        usage: Usage,
        given: Values,
        standing: Values,
        volleys: Sequence[PlannedVolley],
        reads: Sequence[set[str]],
        parts: Sequence[Values],
        recast: bool,
    ) -> None:
        self._usage = usage
        self._given = given
        self._standing = standing
        self._volleys = volleys
        self._read: set[str] = set().union(*reads)
        self.banded = not (usage.sees_distance or recast or "distance" in self._read)
        self.unread: dict[str, str] = {}
        self.notes: list[str] = []
        for volley in volleys:
            self.notes += volley.plan.action.notes
        if parts or not given.keys() <= usage.plainly_used:
            self._check_given(parts)
        for name, value in standing.items():
            spec = usage.inputs[name]
            if spec.refuse and name not in given and value != spec.default and not self._applies(name):
                self.notes.append(f"{name} was not used: {_why_not(spec)}.")

    def unsaid(self) -> list[Keys]:
        """The stand-in defaults that were used."""
        found: list[Keys] = []
        for name in self._usage.stand_in_defaults:
            defaulted = name not in self._given and name not in self._standing
            if defaulted and (self._usage.unseen or name in self._read) and self._applies(name):
                found.append(("inputs", name, "default"))
        return found

    def _check_given(self, parts: Sequence[Values]) -> None:
        attacks = any(volley.shots for volley in self._volleys)
        for name in self._given:
            if not self._applies(name):
                spec = self._usage.inputs[name]
                if spec.refuse:
                    raise Refusal(name, f"{name} cannot apply: {_why_not(spec)}.", about=name)
                self.notes.append(f"{name} was not used: {_why_not(spec)}.")
            elif parts and all(name in part for part in parts):
                self.notes.append(f"{name} was not used: each volley has its own.")
            elif attacks and name not in self._read and name not in self._usage.always_used:
                self.unread[name] = f"{name} was not used: no rule reads it."

    def _applies(self, name: str) -> bool:
        if (applies := self._usage.applies.get(name)) is None:
            return True
        shots = [shot for volley in self._volleys for shot in volley.shots]
        return any(map(applies, shots or [volley.values for volley in self._volleys]))


def _why_not(spec: Input) -> str:
    return spec.otherwise or f"it needs {spec.applies}"
