"""How a game stands: the sides, each unit's card, the clock and the map."""

from collections.abc import Mapping
from typing import Any

import rangeband as rb
import rangeband_maps as maps
from rangeband_encounters import Game, Record
from rangeband_workbench import limits
from rangeband_workbench.answers.fields import as_typed, fits_a_field
from rangeband_workbench.answers.play.inputs import is_measured
from rangeband_workbench.answers.play.memory import OpenedGame
from rangeband_workbench.answers.play.repeats import repeats
from rangeband_workbench.answers.scene import map_form
from rangeband_workbench.question import Reply

_ACTIONS_SHOWN = 10


def board(opened: OpenedGame) -> Reply:
    game, rules = opened.game, opened.game.rules
    check_units(len(game.table.names))
    status, last_shots = game.status(), repeats(game, opened.last_shots)
    cards = [_card(game, name, entry) | {"last": last_shots.get(name)} for name, entry in status["units"].items()]
    distance_units = list(dict.fromkeys([rules.units.default, *rules.units.names]))
    return {
        **{key: status[key] for key in ("clock", "actions", "can_redo", "yet_to_act", "notes")},
        "units": cards,
        "distances": [[one, *each] for one, others in status["distances"].items() for each in others.items()],
        "log": log(game, _ACTIONS_SHOWN),
        "tick": game.table.tracking.tick,
        "skip": _ticks_to_skip(game, status),
        "aims": game.table.aim_input is not None,
        "several_targets": "targets" in rules.inputs,
        "distance_units": distance_units if is_measured(rules) else [],
        "map": _map(game, status),
    }


def check_units(count: int) -> None:
    if count > limits.FIGURES:
        raise rb.LimitError(f"units: past the page's limit of {limits.FIGURES}. The command line allows more.")


def log(game: Game, last: int) -> list[Reply]:
    """The `last` so many actions, newest first, each with the working of its numbers."""
    records = game.log(min(last, game.actions))
    return [_logged(game.actions - back, record) for back, record in enumerate(reversed(records))]


def _logged(number: int, record: Record) -> Reply:
    typed = {key: value for key, value in record.inputs.items() if key not in ("shooter", "target")}
    given = typed if record.command == "attack" else {}
    if not record.working:
        given |= record.facts  # An action from format 1 has only these.
    lines = [f"{key} {as_typed(value)}" for key, value in given.items() if fits_a_field(value)]
    working = [", ".join(lines), *record.working] if lines else record.working
    return {"number": number, "says": record.says, "dice": record.dice.replace(",", ", "), "working": working}


def _card(game: Game, name: str, entry: Mapping[str, Any]) -> Reply:
    table, own = game.table, game.state.units[name]
    card = {"name": name, **{key: entry[key] for key in ("side", "acted", "out", "wait", "aim")}}
    if (unit := table.if_sound(name, own)) is None:
        nothing = {"weapons": [], "taken": [], "conditions": [], "fires": False}
        return card | nothing | {"words": [entry["summary"]]}
    weapons = [
        {"name": mount.name, "kind": mount.weapon, "left": own.ammo.get(mount.name), "full": mount.ammo}
        for mount in unit.mounts
    ]
    measures = game.rules.measures
    overruled = [f"{key} {value}" for key, value in entry["inputs"].items() if key != "at"]
    fires = not unit.out and table.is_armed(name)
    return card | {
        "weapons": weapons,
        "taken": [f"{measures[key].label} {own.taken[key]:,}" for key in measures if own.taken.get(key)],
        "conditions": table.labels(unit),
        "words": [*overruled, *table.status(unit, game.state.time).words],
        "fires": fires,
    }


def _ticks_to_skip(game: Game, status: Mapping[str, Any]) -> int:
    """The ticks until a weapon is ready, a missile lands or the round ends, whichever comes first."""
    time, ticks_a_round = game.state.time, game.table.tracking.ticks_a_round
    waits = [entry["wait"] for entry in status["units"].values() if entry["wait"] and not entry["out"]]
    landings = [volley.lands - time for unit in game.state.units.values() for volley in unit.volleys]
    return min([ticks_a_round - time % ticks_a_round, *waits, *landings])


def _map(game: Game, status: Mapping[str, Any]) -> Reply | None:
    if (form := map_form(game.rules)) is None:
        return None
    figures = [{"name": name, "at": maps.scene_data(tuple(at))} for name, at in game.places().items()]
    walls = game.rules.inputs.read({"walls": status["inputs"].get("walls")}).get("walls", ())
    shown = {key: form[key] for key in ("pieces", "unit", "base")}
    return shown | {"figures": figures, "walls": maps.scene_data(walls)}
