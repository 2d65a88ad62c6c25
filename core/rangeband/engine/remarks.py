"""What there is to say about a shot's inputs: those that went unused, and the stand-ins among its defaults."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rangeband.dice.throws import Note
from rangeband.engine.planned import PlannedVolley
from rangeband.errors import Keys, Refusal
from rangeband.model import Input
from rangeband.rules.rulebook import Rulebook


class Remarks(NamedTuple):
    """`unread` has a note for each input that no rule read, and `unsaid` finds the stand-in defaults that were used.

    `banded` says that no rule read the distance, but to find its band.
    """

    notes: Sequence[str]
    unread: Mapping[str, str]
    worked: Sequence[Note]
    unsaid: Callable[[], Iterable[Keys]]
    banded: bool


class Remarker:
    """With `unseen`, some hook may have read any input without that being noted."""

    def __init__(self, rules: Rulebook, unseen: bool) -> None:
        self._inputs = rules.inputs
        self._applies = rules.compiled.applies
        self._unseen = unseen
        self._always_used = set(rules.inputs) if unseen else {"weapon", "distance", *rules.compiled.names}
        self._plainly_used = self._always_used - self._applies.keys()
        self._sees_distance = unseen or any("distance" in each.names for each in self._applies.values())
        self._stand_in_defaults = [name for name in rules.inputs if rules.origin("inputs", name, "default").stand_in]

    def remarks(
        self,
        given: Mapping[str, Any],
        standing: Mapping[str, Any],
        volleys: Sequence[PlannedVolley],
        reads: Sequence[set[str]],
        replaced: Collection[str],
        worked: Sequence[Note],
        recast: bool,
    ) -> Remarks:
        """`reads` are the names that each stage read, and `replaced` the inputs that every volley has its own of."""
        read: set[str] = set().union(*reads)
        attacks = [shot for volley in volleys for shot in volley.shots]
        shots = attacks or [volley.values for volley in volleys]
        notes = [note for volley in volleys for note in volley.action.notes]
        unread = {}
        for name in given if replaced or not given.keys() <= self._plainly_used else ():
            if name in self._applies and not self._apply(name, shots):
                spec = self._inputs[name]
                if spec.refuse:
                    raise Refusal(name, f"{name} cannot apply: {_why_not(spec)}.", about=name)
                notes.append(f"{name} was not used: {_why_not(spec)}.")
            elif name in replaced:
                notes.append(f"{name} was not used: each volley has its own.")
            elif attacks and name not in read and name not in self._always_used:
                unread[name] = f"{name} was not used: no rule reads it."
        for name, value in standing.items():
            spec = self._inputs[name]
            if spec.refuse and name not in given and value != spec.default and not self._apply(name, shots):
                notes.append(f"{name} was not used: {_why_not(spec)}.")

        def unsaid() -> Iterator[Keys]:
            for name in self._stand_in_defaults:
                defaulted = name not in given and name not in standing
                if defaulted and (self._unseen or name in read) and self._apply(name, shots):
                    yield "inputs", name, "default"

        return Remarks(notes, unread, worked, unsaid, not (self._sees_distance or recast or "distance" in read))

    def _apply(self, name: str, shots: Sequence[Mapping[str, Any]]) -> bool:
        applies = self._applies.get(name)
        return applies is None or any(map(applies, shots))


def _why_not(spec: Input) -> str:
    return spec.otherwise or f"it needs {spec.applies}"
