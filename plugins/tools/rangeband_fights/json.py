"""Fights as plain data. Chances and means are exact fractions, in strings."""

from typing import Any

import rangeband as rb
from rangeband_fights.comparisons import Fights
from rangeband_fights.odds import Fight
from rangeband_fights.stories import Story


@rb.as_json.register
def _fight(fight: Fight) -> dict[str, Any]:
    lineup = fight.lineup
    out = {name: rb.fraction_text(chance) for name, chance in fight.out.items()}
    data = {
        "ruleset": lineup.table.rules.name,
        "exact": fight.exact,
        "wins": {side: rb.fraction_text(chance) for side, chance in fight.wins.items()},
        "draw": rb.fraction_text(fight.draw),
        "undecided": rb.fraction_text(fight.undecided),
        "mean_rounds": rb.fraction_text(fight.mean_rounds),
        "tick": lineup.table.tracking.tick,
        "out": out,
        "units": {
            name: {"side": lineup.sides[name], "routine": lineup.routines[name], "out": out[name]} for name in out
        },
        "notes": list(fight.notes),
        "stand_ins": list(fight.stand_ins),
    }
    if fight.exact:
        return data
    intervals = {
        "wins": {side: fight.interval(chance) for side, chance in fight.wins.items()},
        "draw": fight.interval(fight.draw),
        "undecided": fight.interval(fight.undecided),
        "mean_rounds": fight.rounds_interval,
        "out": {name: fight.interval(chance) for name, chance in fight.out.items()},
    }
    return data | {"samples": fight.samples, "seed": fight.seed, "intervals": intervals}


@rb.as_json.register
def _fights(result: Fights) -> dict[str, Any]:
    rows = [_fight(row.fight) | {"ruleset": row.ruleset, "inputs": dict(row.inputs)} for row in result.rows]
    return {"rows": rows, "notes": list(result.notes)}


@rb.as_json.register
def _story(story: Story) -> dict[str, Any]:
    return {
        "ruleset": story.lineup.table.rules.name,
        "seed": story.seed,
        "winner": story.winner,
        "rounds": story.rounds,
        "tick": story.lineup.table.tracking.tick,
        "out": list(story.out),
        "story": [{"says": each.says, "command": each.command, "dice": each.dice} for each in story.log],
        "notes": list(story.notes),
        "stand_ins": list(story.stand_ins),
    }
