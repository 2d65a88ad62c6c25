"""Merging a step with its short form: `name = "formula"` stands for `name.value = "formula"`."""

from rangeband.errors import Keys
from rangeband.rules.layers import Branch, Leaf

_OF_EVERY_KIND = ("when", "sets", "label", "before", "enabled")


def is_step(keys: Keys) -> bool:
    """`steps.roll.NAME`, or one of the `steps` inside such a step."""
    return len(keys) > 2 and len(keys) % 2 == 1 and {keys[0], *keys[3::2]} == {"steps"}


def as_steps(under: Branch | Leaf, over: Branch | Leaf) -> tuple[Branch | Leaf, Branch | Leaf]:
    """The two in one form. A step that becomes another kind drops what only the old kind had."""
    if isinstance(under, Leaf) and isinstance(over, Leaf):
        return under, over
    old, new = _in_full(under), _in_full(over)
    if any(kind in new and kind not in old for kind in ("value", "roll")):
        old = Branch({key: node for key, node in old.items() if key in _OF_EVERY_KIND}, old.origin)
    return old, new


def _in_full(step: Branch | Leaf) -> Branch:
    return step if isinstance(step, Branch) else Branch({"value": step}, step.origin)
