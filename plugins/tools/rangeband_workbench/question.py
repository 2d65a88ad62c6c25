"""What the page sends: the part of its state that an answer depends on."""

from typing import Any

import attrs
from attrs.validators import deep_mapping, instance_of, optional

import rangeband as rb
from rangeband_workbench import limits
from rangeband_workbench.shelf import Shelf

Reply = dict[str, Any]


def text_field(longest: int = limits.TEXT) -> Any:
    def short_enough(question: object, field: object, text: str) -> None:
        if len(text) > longest:
            raise rb.LimitError(f"The text is past the workbench's limit of {longest:,} characters.")

    return attrs.field(default="", validator=[instance_of(str), short_enough])


def flag_field() -> Any:
    return attrs.field(default=False, validator=instance_of(bool))


@attrs.frozen(kw_only=True)
class Question:
    """Each kind of question is a subclass, with the fields that it needs. `house` is a house rule's text."""

    ruleset: str = text_field()
    house: str = text_field()

    def answer(self, shelf: Shelf) -> Reply:
        raise NotImplementedError

    def rules(self, shelf: Shelf) -> rb.Ruleset:
        return shelf.house(self.house) if self.house.strip() else shelf.find(self.ruleset)


@attrs.frozen(kw_only=True)
class AboutShot(Question):
    """`inputs` are as they were typed, and `scene` is those that a map sets."""

    inputs: dict[str, str] = attrs.field(
        factory=dict, validator=deep_mapping(instance_of(str), instance_of(str), instance_of(dict))
    )
    scene: dict[str, Any] | None = attrs.field(default=None, validator=optional(instance_of(dict)))

    def __attrs_post_init__(self) -> None:
        check_figures(self.scene or {})

    def typed_for(self, rules: rb.Ruleset) -> dict[str, str]:
        """The inputs that `rules` declare. The page keeps the others, for when a house rule comes back."""
        return {name: text for name, text in self.inputs.items() if text.strip() and name in rules.inputs}

    def inputs_for(self, rules: rb.Ruleset) -> dict[str, Any]:
        return self.typed_for(rules) | (self.scene or {})

    def prepared(self, shelf: Shelf) -> rb.Prepared:
        rules = self.rules(shelf)
        return rules.prepare(self.inputs_for(rules))


def check_figures(scene: dict[str, Any]) -> None:
    figures = scene.get("figures")
    if isinstance(figures, list) and len(figures) > limits.FIGURES:
        raise rb.LimitError(f"figures: past the map's limit of {limits.FIGURES}. The command line allows more.")
