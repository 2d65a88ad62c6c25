"""What a game file holds, and the check that it holds nothing else."""

from typing import Any, Literal

import attrs


@attrs.frozen
class Record:
    """One action as it happened. It gave the state the values in `changes`, in place of those in `was`.

    An action from format 1 has no `was`, and no `working` to explain its numbers.
    """

    command: Literal["attack", "aim", "reload", "advance", "set", "ground"]
    inputs: dict[str, Any]
    says: str
    changes: dict[str, Any]
    dice: str = ""
    facts: dict[str, Any] = attrs.Factory(dict)
    result: dict[str, int] = attrs.Factory(dict)
    working: list[str] = attrs.Factory(list)
    was: dict[str, Any] | None = None


@attrs.frozen
class StoredAim:
    target: str = ""
    ticks: int = 0
    fresh: bool = False


@attrs.frozen
class StoredVolley:
    target: str
    leaves: int
    lands: int
    weapon: str
    rounds: int
    measures: dict[str, int]


@attrs.frozen
class StoredUnit:
    ammo: dict[str, int] = attrs.Factory(dict)
    taken: dict[str, int] = attrs.Factory(dict)
    inputs: dict[str, Any] = attrs.Factory(dict)
    marks: dict[str, Any] = attrs.Factory(dict)
    aim: StoredAim | None = None
    volleys: list[StoredVolley] = attrs.Factory(list)


@attrs.frozen
class StoredState:
    """`marks` are a format 1 plugin's own, for the whole game. They are kept and shown."""

    time: int = 0
    units: dict[str, StoredUnit] = attrs.Factory(dict)
    acted: list[str] = attrs.Factory(list)
    distances: dict[str, dict[str, Any]] = attrs.Factory(dict)
    inputs: dict[str, Any] = attrs.Factory(dict)
    marks: dict[str, Any] = attrs.Factory(dict)


@attrs.frozen
class Head:
    """All that comes before the first action. `plugins` are the loose ones that the game is played with."""

    format: int
    ruleset: str
    units: dict[str, Any]
    start: dict[str, Any]
    plugins: list[str] = attrs.Factory(list)
