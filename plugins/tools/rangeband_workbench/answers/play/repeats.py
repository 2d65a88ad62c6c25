"""Each unit's last shot, so that firing it again needs nothing to be typed."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

import rangeband as rb
import rangeband_maps as maps
from rangeband_encounters import Game, Record
from rangeband_workbench.answers.fields import as_typed, fits_a_field
from rangeband_workbench.answers.play.inputs import in_the_form
from rangeband_workbench.question import Reply

LastShots = Mapping[str, Mapping[str, Any]]  # The inputs that were typed, by their shooter.


def after(last_shots: LastShots, records: Iterable[Record], *, undone: bool = False) -> LastShots:
    """What the referee has since given a unit, or the ground, takes the place of an older shot's inputs.

    A shot that is `undone` is still offered again, since most often there is just one thing to put right.
    """
    shots = dict(last_shots)
    for record in records:
        inputs = record.inputs
        if record.command == "attack":
            # The game remembers a distance itself, unless the shot that gave it has been undone.
            typed = {key.lower(): value for key, value in inputs.items() if undone or key.lower() != "distance"}
            shots[str(typed.get("shooter"))] = typed
        elif isinstance(values := inputs.get("values"), Mapping):
            for name, shot in shots.items():
                if record.command == "ground" or inputs.get("unit") in (name, *_targets(shot)):
                    shots[name] = {key: value for key, value in shot.items() if key not in values}
    return shots


def repeats(game: Game, last_shots: LastShots) -> dict[str, Reply]:
    """For each unit that has fired, its `targets`, its `own` inputs, and those that hold only at the `same` target."""
    found = {rb.find_name(shooter, game.table.names): shot for shooter, shot in last_shots.items()}
    repeated = {"weapon", *in_the_form(game.rules)} - {game.table.aim_input}  # A shot spends its aim.
    return {name: _repeat(game, shot, repeated) for name, shot in found.items() if name}


def _repeat(game: Game, shot: Mapping[str, Any], repeated: Container[str]) -> Reply:
    inputs = game.rules.inputs
    own, same = {}, {}
    for key, value in shot.items():
        name = inputs.find(key)
        if name is None or name not in repeated or "." in key or not fits_a_field(value):
            continue
        if inputs[name].of == "shooter" or name == "weapons":
            own[name] = as_typed(value)
        else:
            same[name] = as_typed(value)
    targets = [rb.find_name(name, game.table.names) for name in _targets(shot)]
    where = {"distance": shot.get("distance") and str(shot["distance"]), "spray": _spray(game.rules, shot)}
    return {"targets": list(filter(None, targets)), "own": own, "same": same, **where}


def _targets(shot: Mapping[str, Any]) -> list[str]:
    target = shot.get("target", [])
    return list(map(str, target)) if isinstance(target, list) else [str(target)]


def _spray(rules: rb.Ruleset, shot: Mapping[str, Any]) -> Any:
    typed = {key: value for key, value in shot.items() if key.partition(".")[0] == "spray"}
    if not typed or maps.table_top(rules) is None:
        return None
    try:
        return maps.scene_data(rules.inputs.read(typed)["spray"])
    except rb.InputError:  # The rules have changed since.
        return None
