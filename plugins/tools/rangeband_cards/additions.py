"""What a game is played with, besides its own rules."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

import rangeband as rb


def played_with(rules: rb.Ruleset) -> str:
    """The user's own files, changed values and added plugins, or nothing if there are none."""
    over_a_game = any(not layer.own and layer.text for layer in rules.layers)
    lists = {
        "House rules" if over_a_game else "Rules": [PurePath(layer.file).name for layer in rules.layers if layer.own],
        "Changed": [change for data in _changed(rules) for change in _changes(data)],
        "Plugins": [PurePath(name).name for name in _added_plugins(rules)],
    }
    return " ".join(f"{kind}: {', '.join(names)}." for kind, names in lists.items() if names)


def house_tables(rules: rb.Ruleset) -> list[Mapping[str, Any]]:
    """What the user has written or changed."""
    return [*(layer.data for layer in rules.layers if layer.own), *_changed(rules)]


def only_the_game_reads(rules: rb.Ruleset, *names: str) -> bool:
    """Whether the game is the only plugin, and no formula reads these names. Then it knows all that they do."""
    alone = len(rules.listed_plugins) == 1 and "steps" not in rules.data
    return alone and not any(name in rules.compiled.names for name in names)


def only_the_band_matters(rules: rb.Ruleset) -> bool:
    """Whether no rule but the game's own can move a band, refuse a shot, or change it inside a band."""
    fixed = all(band.keys() <= {"modifier", "label"} for band in rules.data["bands"].values())
    return fixed and not rules.data.get("refusals") and only_the_game_reads(rules, "distance")


def _added_plugins(rules: rb.Ruleset) -> list[str]:
    stock = {name for layer in rules.layers if not layer.own for name in layer.data.get("plugins", ())}
    return [name for name in rules.listed_plugins if name not in stock]


def _changed(rules: rb.Ruleset) -> list[Mapping[str, Any]]:
    """The layers that come from no file."""
    return [layer.data for layer in rules.layers if not (layer.own or layer.text or layer.locate)]


def _changes(data: Mapping[str, Any]) -> list[str]:
    return [f"{' '.join(keys)} is {value}".replace("_", " ") for keys, value in rb.toml_leaves(data)]
