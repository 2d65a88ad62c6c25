"""What the referee looks up: the values to overrule, the log, and who is winning."""

from typing import Any

import rangeband as rb
from rangeband_encounters import Game
from rangeband_workbench import limits, stopping
from rangeband_workbench.answers.fields import field
from rangeband_workbench.answers.play.board import log
from rangeband_workbench.answers.play.inputs import in_the_form, standing_field
from rangeband_workbench.answers.play.memory import OpenedGame, about_game
from rangeband_workbench.mistakes import failure
from rangeband_workbench.question import Reply

_MOST_SAMPLES = 1_000
# Exact odds give up early, since their work is then lost. An estimate keeps every sample, so it is worth a longer wait.
_ESTIMATE_WORK = 6 * limits.FIGHT_WORK


@about_game
def overrule(opened: OpenedGame, unit: str = "") -> Reply:
    """The fields for `encounter set`, or with no `unit` for `encounter ground`. Each default is the present value."""
    game, rules = opened.game, opened.game.rules
    names = [name for name in in_the_form(rules) if name != "weapons"]
    if not unit:
        given = game.state.inputs
        fields = [standing_field(rules, name, given) for name in names]
        return {"fields": fields, "overruled": [name for name in names if name in given]}
    found = game.table.unit(game.state, game.table.find(unit))
    own = [name for name in names if rules.inputs[name].of != "situation" or name in found.inputs]
    inputs = [standing_field(rules, name, found.inputs) for name in own if name not in game.table.tallied]
    fields = [*_counts(game, found.name), *inputs]
    return {"fields": fields, "overruled": [name for name in names if name in found.overruled]}


def _counts(game: Game, name: str) -> list[Reply]:
    rules, own = game.rules, game.state.units[name]
    counts = [(key, rules.measures[key].label, str(own.taken.get(key, 0))) for key in game.table.tallied]
    for mount in game.table.unit(game.state, name).mounts:
        counts.append((f"ammo.{mount.name}", f"Rounds in {mount.name}", str(own.ammo.get(mount.name, ""))))
    count = {"type": "whole", "choices": (), "min": 0}
    return [count | {"name": key, "label": label, "default": value} for key, label, value in counts]


@about_game
def earlier(opened: OpenedGame, last: int = 1) -> Reply:
    return {"log": log(opened.game, max(last, 1))}


@about_game
def winning(opened: OpenedGame, distance: str = "") -> Reply:
    """`fight`, from the present state. `distance` is for any two units that have none between them."""
    game = opened.game
    try:
        return {"report": _fought(game, {})}
    except rb.InputError as error:
        if error.about != "distance":
            raise
    known = [far for others in game.status()["distances"].values() for far in others.values()]
    last_known = next(reversed(known), "")
    asked = field(game.rules, "distance", game.rules.inputs["distance"])
    form = {"fields": [asked | {"label": "Distance, where none is known", "default": last_known, "help": ""}]}
    if not (distance := distance.strip() or last_known):
        return form
    try:
        return form | {"report": _fought(game, {"distance": distance})}
    except rb.InputError as error:
        return form | failure(error)


def _fought(game: Game, defaults: dict[str, str]) -> Any:
    from rangeband_fights import fight  # No other tap needs it.

    try:
        result = fight(game, defaults=defaults, work=limits.FIGHT_WORK)
    except rb.LimitError:
        result = fight(
            game, defaults=defaults, work=_ESTIMATE_WORK, samples=_MOST_SAMPLES, seed=1, progress=stopping.check
        )
    return rb.as_json(rb.report(result))
