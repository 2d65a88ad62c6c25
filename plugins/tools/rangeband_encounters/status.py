"""How a game stands: as plain data, and in words."""

from collections.abc import Mapping
from typing import Any

import rangeband as rb
from rangeband_encounters.game import Game
from rangeband_encounters.tracker import Tracker


def measures_text(rules: rb.Ruleset, measures: Mapping[str, int]) -> str:
    """`hits 2, wounds 1`, in the ruleset's order and without those that are 0."""
    return ", ".join(
        f"{kind.label.lower()} {measures[name]:,}" for name, kind in rules.measures.items() if measures.get(name)
    )


def status(game: Game, tracker: Tracker, actions: int) -> dict[str, Any]:
    return {
        **game.marks,
        "ruleset": game.rules.name,
        "actions": actions,
        "time": game.time,
        "clock": tracker.clock(game.time),
        "units": {name: _unit(game, tracker, name) for name in game.names},
        "notes": list(tracker.status(game)),
    }


def _unit(game: Game, tracker: Tracker, name: str) -> dict[str, Any]:
    state, notes = game.state(name), list(tracker.unit_status(game, name))
    try:
        weapons = [mount.name for mount in game.unit(name).mounts]
    except rb.InputError as error:  # The ruleset has changed under this unit, but its past still stands.
        weapons, notes = list(state.ammo), [*notes, str(error)]
    given = {key: value if isinstance(value, str) else rb.toml_value(value) for key, value in state.inputs.items()}
    taken = measures_text(game.rules, state.taken)
    words = (
        ", ".join(each + (f" {state.ammo[each]:,} left" if each in state.ammo else "") for each in weapons)
        or "no weapon",
        taken and f"taken {taken}",
        ", ".join(f"{key}={value}" for key, value in given.items()),
        *notes,
    )
    return {
        **dict.fromkeys(tracker.tallied, 0),
        **state.taken,
        **state.marks,
        "weapons": weapons,
        "ammo": state.ammo,
        "inputs": given,
        "summary": "; ".join(filter(None, words)),
    }
