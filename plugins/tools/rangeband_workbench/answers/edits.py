"""Writing a house rule's lines for someone who knows no TOML."""

from typing import Any

import rangeband as rb
from rangeband_sheets import read_sheet
from rangeband_workbench import limits
from rangeband_workbench.editing import MEND_FIRST, with_tables, with_value
from rangeband_workbench.question import NotAQuestion, Question, Reply

_KINDS: dict[str, Any] = {"bool": bool, "str": str, "list": tuple[Any, ...]}


def set_value(question: Question, keys: list[str], typed: str = "", kind: str = "") -> Reply:
    """The house rule with a line that sets `keys` to what was `typed`. `kind` is the stock value's type."""
    if not keys:
        raise NotAQuestion
    try:
        value = question.chosen.slots.of_type(_KINDS.get(kind, Any)).read(typed)
    except ValueError:
        value = typed  # The review of the house rule says what is wrong with it.
    text = with_value(question.house, keys, value)
    return {"text": text, "line": rb.line_of(text, tuple(keys))}


def row_tables(rules: rb.Ruleset) -> list[str]:
    """The tables whose entries an input chooses among, which are those that a spreadsheet can fill."""
    return list(dict.fromkeys(spec.table for spec in rules.inputs.values() if spec.table))


def paste(question: Question, cells: str = "", table: str = "", unit: str = "", skip: str = "") -> Reply:
    """The house rule with the rows of a spreadsheet's `cells` in one of its tables. `skip` lists headings."""
    skipped = [heading.strip() for heading in skip.split(",") if heading.strip()]
    options = {"unit": unit, "skip": skipped}
    rows = read_sheet(sound_rules(question), cells, table, options=options).rows
    if not rows:
        raise rb.InputError("There are no rows under the headings.")
    tables: dict[rb.Keys, Any] = {(table, name): row for name, row in rows.items()}
    text = with_tables(question.house, tables, "From a spreadsheet.")
    if len(text) > limits.TEXT:
        raise rb.LimitError(
            f"{len(rows):,} rows would take the house rule past the workbench's limit of {limits.TEXT:,} "
            "characters. Save them as a CSV file, name it under [sheets], and give that ruleset to rangeband serve."
        )
    return {"text": text}


def sound_rules(question: Question) -> rb.Ruleset:
    try:
        return question.shelf.house(question.house)
    except (rb.InputError, rb.RulesetError):
        raise rb.InputError(MEND_FIRST) from None
