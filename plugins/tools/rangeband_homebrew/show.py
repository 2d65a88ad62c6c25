"""A merged ruleset, value by value or as one TOML file."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import rangeband as rb


class Value(NamedTuple):
    """One value of a merged ruleset, and where it came from."""

    keys: rb.Keys
    value: Any
    file: str
    stand_in: bool

    @property
    def text(self) -> str:
        """The value as TOML spells it, on one line."""
        return rb.toml_value(self.value)


def values_of(rules: rb.Ruleset) -> Iterator[Value]:
    """Every value but the examples, table by table."""
    ordered = sorted(rules.data.items(), key=lambda item: isinstance(item[1], dict))
    tables = {key: value for key, value in ordered if key != "examples"}
    for keys, value in rb.toml_leaves(tables, empty=True):
        origin = rules.origin(*keys)
        yield Value(keys, value, origin.file, origin.stand_in)


def merged_toml(rules: rb.Ruleset) -> str:
    """One file, extending nothing, that loads to the same rules with the same stand-ins marked."""
    data = _marked(rules, rules.data, ())
    # The core and the plugins bring values of their own, so a removal of one must be said again.
    removed = [name for layer in rules.layers for name in layer.data.get("remove", ())]
    if gone := [name for name in dict.fromkeys(removed) if any(_holds(layer, name) for layer in rules.defaults)]:
        data["remove"] = gone
    for table in rules.source_tables:
        data.pop(table, None)  # What they bring is written out.
    if rules.bands:
        _keep_the_last_band(rules, data["bands"][rules.bands[-1]])
    examples = [rb.toml_text({"examples": data.pop("examples")})] if "examples" in data else []
    data = dict(sorted(data.items(), key=lambda item: isinstance(item[1], dict)))
    return "\n".join([*_sections(data, ()), *examples])


def _marked(rules: rb.Ruleset, table: Mapping[str, Any], keys: rb.Keys) -> dict[str, Any]:
    inner = {key: _marked(rules, value, (*keys, key)) for key, value in table.items() if isinstance(value, dict)}
    marks = [key for key in table if key not in inner and rules.origin(*keys, key).stand_in]
    return {"stand_in": marks, **table, **inner} if marks else {**table, **inner}


def _sections(table: Mapping[str, Any], keys: rb.Keys) -> Iterator[str]:
    """Steps run in the order written, and tomli-w would move a table's plain values ahead of its tables."""
    items = list(table.items())
    inline = max((place for place, (_, value) in enumerate(items, 1) if not isinstance(value, dict)), default=0)
    lines = [f"{rb.toml_key(key)} = {rb.toml_value(value)}\n" for key, value in items[:inline]]
    if keys and (lines or not items):
        lines.insert(0, f"[{rb.toml_key(*keys)}]\n")
    if lines:
        yield "".join(lines)
    for key, value in items[inline:]:
        yield from _sections(value, (*keys, key))


def _keep_the_last_band(rules: rb.Ruleset, band: dict[str, Any]) -> None:
    """A last band that only removed weapons had would, in a file without them, come to have no limit."""
    if rules.endless_band or rb.find_name("limit", band) or rb.find_name("default_limit", band):
        return
    given = {name for weapon in rules.weapons.values() for name in weapon.ranges}
    if given and rules.bands[-1] not in given:
        band["default_limit"] = f"0 {rules.units.default}"


def _holds(table: Any, dotted: str) -> bool:
    for step in dotted.split("."):
        if not isinstance(table, Mapping) or (key := rb.find_name(step, table)) is None:
            return False
        table = table[key]
    return True
