"""What the page sends: the part of its state that an answer depends on."""

from typing import Any

import attrs
from attrs.validators import deep_mapping, instance_of, optional

import rangeband as rb
from rangeband_workbench import limits
from rangeband_workbench.shelf import Shelf


def _text() -> Any:
    return attrs.field(default="", validator=instance_of(str))


@attrs.frozen(kw_only=True)
class Question:
    """`house` is a house rule's text, and `text` a roster's or a scene file's. Inputs are as they were typed."""

    ruleset: str = _text()
    house: str = _text()
    text: str = _text()
    inputs: dict[str, str] = attrs.field(
        factory=dict, validator=deep_mapping(instance_of(str), instance_of(str), instance_of(dict))
    )
    scene: dict[str, Any] | None = attrs.field(default=None, validator=optional(instance_of(dict)))
    event: str = _text()
    estimate: bool = attrs.field(default=False, validator=instance_of(bool))
    dice: str = _text()
    seed: str = _text()
    measure: str = _text()
    vary: str = _text()

    def __attrs_post_init__(self) -> None:
        if max(len(self.house), len(self.text)) > limits.TEXT:
            raise rb.LimitError(f"The text is past the workbench's limit of {limits.TEXT:,} characters.")

    def inputs_for(self, rules: rb.Ruleset, scene: bool = True) -> dict[str, Any]:
        """The inputs that `rules` declare. The page keeps the others, for when a house rule comes back."""
        typed = {name: text for name, text in self.inputs.items() if text.strip() and name in rules.inputs}
        return typed | self.scene if scene and self.scene else typed

    def rules(self, shelf: Shelf) -> rb.Ruleset:
        return shelf.house(self.house) if self.house.strip() else shelf.find(self.ruleset)

    def prepared(self, shelf: Shelf) -> rb.Prepared:
        rules = self.rules(shelf)
        return rules.prepare(self.inputs_for(rules))
