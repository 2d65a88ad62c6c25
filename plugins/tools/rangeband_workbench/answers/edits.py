"""Writing a house rule's lines for someone who knows no TOML."""

import re
from typing import Any

import attrs
from attrs.validators import deep_iterable, instance_of, min_len

import rangeband as rb
from rangeband_sheets import read_sheet
from rangeband_workbench import limits
from rangeband_workbench.editing import MEND_FIRST, with_tables, with_value
from rangeband_workbench.question import Question, Reply, text_field
from rangeband_workbench.shelf import Shelf

_FLAGS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


@attrs.frozen(kw_only=True)
class SetValue(Question):
    """The house rule with a line that sets `keys` to what was `typed`. `kind` is the stock value's."""

    keys: list[str] = attrs.field(validator=[deep_iterable(instance_of(str), instance_of(list)), min_len(1)])
    typed: str = text_field()
    kind: str = text_field()

    def answer(self, shelf: Shelf) -> Reply:
        text = with_value(self.house, self.keys, value_of(self.typed, self.kind))
        return {"text": text, "line": rb.line_of(text, tuple(self.keys))}


def kind_of(value: object) -> str:
    if isinstance(value, bool):
        return "flag"
    if isinstance(value, str):
        return "text"
    return "list" if isinstance(value, list) else "number"


def value_of(typed: str, kind: str) -> Any:
    """What someone means by `typed`, with no quotes or brackets, in place of a value of that kind."""
    if kind == "flag" and typed.strip().lower() in _FLAGS:
        return _FLAGS[typed.strip().lower()]
    if kind == "text":
        return typed
    if kind == "list" and not typed.lstrip().startswith("["):
        return [value_of(item.strip(), "number") for item in re.split("[,;]", typed) if item.strip()]
    try:
        return rb.parse_toml(f"value = {typed}", "the value")["value"]
    except rb.InputError:
        return typed


def row_tables(rules: rb.Ruleset) -> list[str]:
    """The tables whose entries an input chooses among, which are those that a spreadsheet can fill."""
    return list(dict.fromkeys(spec.table for spec in rules.inputs.values() if spec.table))


@attrs.frozen(kw_only=True)
class Paste(Question):
    """The house rule with the rows of a spreadsheet's `cells` in one of its tables. `skip` lists headings."""

    cells: str = text_field()
    table: str = text_field()
    unit: str = text_field()
    skip: str = text_field()

    def answer(self, shelf: Shelf) -> Reply:
        skipped = [heading.strip() for heading in self.skip.split(",") if heading.strip()]
        options = {"unit": self.unit, "skip": skipped}
        rows = read_sheet(sound_rules(shelf, self.house), self.cells, self.table, options=options).rows
        if not rows:
            raise rb.InputError("There are no rows under the headings.")
        tables: dict[rb.Keys, Any] = {(self.table, name): row for name, row in rows.items()}
        text = with_tables(self.house, tables, "From a spreadsheet.")
        if len(text) > limits.TEXT:
            raise rb.LimitError(
                f"{len(rows):,} rows would take the house rule past the workbench's limit of {limits.TEXT:,} "
                "characters. Save them as a CSV file, name it under [sheets], and give that ruleset to rangeband serve."
            )
        return {"text": text}


def sound_rules(shelf: Shelf, house: str) -> rb.Ruleset:
    try:
        return shelf.house(house)
    except (rb.InputError, rb.RulesetError):
        raise rb.InputError(MEND_FIRST) from None
