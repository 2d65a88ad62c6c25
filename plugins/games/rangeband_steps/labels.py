"""Checking the labels that `rolled()` reads of a game in Python. A wrong one would read as 0."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain

import rangeband as rb
from rangeband_steps.game import Game

Rolls = Mapping[str, Iterable[str]]  # Under each hook, the labels of its rolls.

# The tables of steps that run after each hook.
_READERS = {"shared_roll": ("roll", "damage"), "roll": ("roll", "damage"), "damage": ("damage",)}
_ADVICE = " If only a rare shot rolls it, give that shot in [[examples]], or the label in the plugin's Declaration."


def wrong_labels(declared: Sequence[Rolls], rules: rb.Ruleset) -> Iterator[tuple[rb.Keys, str]]:
    """Where some plugin rolls dice but has not declared their labels, shots are tried until the label turns up."""
    rollers = {plugin for hook in _READERS for plugin in rules.answered(hook, wrappers=True)}
    all_declared = len(declared) >= len(rollers) - 1  # One is this plugin.
    # Where a second plugin answers in the game's place, the game may not roll at all.
    is_replaced = not all_declared and any(len(rules.answered(hook)) > 2 for hook in _READERS)
    found = chain(() if is_replaced else declared, () if all_declared else _tried(rules))
    known: dict[str, dict[str, None]] = {"roll": {}, "damage": {}}
    for keys, label in rules.built(Game).rolled:
        while label not in known[keys[1]] and (rolls := next(found, None)) is not None:
            for hook, tables in _READERS.items():
                for table in tables:
                    known[table] |= dict.fromkeys(rolls.get(hook, ()))
        if label not in known[keys[1]]:
            yield keys, rb.unknown("earlier roll", label, known[keys[1]]) + ("" if all_declared else _ADVICE)


def _tried(rules: rb.Ruleset) -> Iterator[Rolls]:
    from rangeband_cards import sample_shots  # It is slow to import, and seldom needed.

    try:
        game = rb.parse_ruleset("extends = 'base'\nremove = ['steps']", {"base": rules})
    except rb.RulesetError:  # The ruleset reports these mistakes itself.
        return
    for inputs in chain([example.inputs for example in rules.examples], sample_shots(game)):
        with suppress(rb.RangebandError):  # Not every sample is a shot that the game can make.
            for stretch in game.stretches(inputs):
                rolls = stretch.shot.possible_rolls() if isinstance(stretch.shot, rb.Prepared) else {}
                yield {hook: [label for label, _ in each] for hook, each in rolls.items()}
