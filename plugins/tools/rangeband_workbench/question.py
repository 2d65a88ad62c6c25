"""What any question may say: the rules that it is about, and the shot or the game."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import attrs

import rangeband as rb
from rangeband_workbench import limits
from rangeband_workbench.shelf import Shelf

Reply = dict[str, Any]


class NotAQuestion(ValueError):
    """A request that the page never sends."""


def check_arguments(function: Callable[..., Any], given: Mapping[str, Any]) -> None:
    """Refuse a request unless `given` fits the function's arguments after its first."""
    try:
        inspect.signature(function).bind(None, **given)
    except TypeError:
        raise NotAQuestion from None


@attrs.frozen
class Question:
    """`house` is a house rule's text, `inputs` are as typed, `scene` is those that a map sets, and `key` a game's."""

    shelf: Shelf
    ruleset: str = ""
    house: str = ""
    inputs: dict[str, str] = attrs.Factory(dict)
    scene: dict[str, Any] = attrs.Factory(dict)
    key: str = ""

    def __attrs_post_init__(self) -> None:
        check_figures(self.scene)

    @property
    def chosen(self) -> rb.Ruleset:
        return self.shelf.find(self.ruleset)

    @property
    def rules(self) -> rb.Ruleset:
        """Those in force."""
        return self.shelf.house(self.house) if self.house.strip() else self.chosen

    def typed_for(self, rules: rb.Ruleset) -> dict[str, str]:
        """The inputs that `rules` declare. The page keeps the others, for when a house rule comes back."""
        return {name: text for name, text in self.inputs.items() if text.strip() and name in rules.inputs}

    def inputs_for(self, rules: rb.Ruleset) -> dict[str, Any]:
        return self.typed_for(rules) | self.scene

    def prepare(self) -> rb.Prepared:
        rules = self.rules
        return rules.prepare(self.inputs_for(rules))


def check_figures(scene: dict[str, Any]) -> None:
    figures = scene.get("figures")
    if isinstance(figures, list) and len(figures) > limits.FIGURES:
        raise rb.LimitError(f"figures: past the map's limit of {limits.FIGURES}. The command line allows more.")
