"""A shot rolled, by a seed or by the dice on the table."""

import re

import rangeband as rb
import rangeband_maps as maps
from rangeband_workbench.mistakes import failure
from rangeband_workbench.question import Question, Reply


def roll(question: Question, dice: str = "", seed: str = "") -> Reply:
    """With no seed, the dice are physical, and `wanted` says which to throw next."""
    try:
        prepared = question.prepare()
    except (rb.InputError, rb.Refusal, rb.RulesetError) as error:
        return failure(error) | {"no_shot": True}
    if not re.fullmatch(r"[0-9]{0,18}", seed):
        raise rb.InputError("seed: expected a whole number of up to 18 digits", about="seed")
    try:
        rolled = prepared.resolve(seed=int(seed)) if seed else prepared.resolve(dice=dice)
    except rb.DiceWanted as wanted:
        return {"wanted": dice_wanted(wanted, len(prepared.attacks))}
    except rb.InputError as error:
        return failure(error) | {"about": "dice"}
    return {"report": rb.as_json(rb.dice_report(rolled)), "targets": _on_the_map(rolled) if question.scene else []}


def dice_wanted(wanted: rb.DiceWanted, attacks: int) -> Reply:
    """What the page's dice pad draws."""
    return {"prompt": wanted.prompt(attacks), "faces": list(wanted.faces), "count": wanted.count, "left": wanted.left}


def _on_the_map(rolled: rb.Resolution) -> list[Reply]:
    """Each figure that was attacked, with the game's word for the worst that befell it."""
    table_top = maps.table_top(rolled.prepared.rules)
    words = table_top.measures if table_top else {}
    results = []
    for name, measures in rolled.targets.items():
        befell = [word for measure, word in words.items() if measures.get(measure)]
        results.append({"name": name, "hit": bool(befell), "text": befell[-1] if befell else "miss"})
    return results
