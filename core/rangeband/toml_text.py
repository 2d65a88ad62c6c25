"""TOML keys and values, each on one line. tomli-w spells them, but would spread a list over a page."""

import re
from collections.abc import Mapping
from typing import Any

# tomli-w leaves these as they are, and they would command a terminal that shows the file.
_CONTROLS = "[\x80-\x9f\u2028-\u202e\u2066-\u2069]"


def toml_text(tables: Mapping[str, Any]) -> str:
    """A whole file."""
    import tomli_w

    return re.sub(_CONTROLS, lambda found: f"\\u{ord(found[0]):04x}", tomli_w.dumps(tables))


def toml_key(*keys: str) -> str:
    return ".".join(key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_value(key) for key in keys)


def toml_value(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = ", ".join(f"{toml_key(key)} = {toml_value(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    return toml_text({"a": value}).removeprefix("a = ").removesuffix("\n")
