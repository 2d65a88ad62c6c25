"""Each spreadsheet's rows as a layer, under the TOML of the file that names it."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence

import rangeband as rb
from rangeband_sheets.sheet import Sheet
from rangeband_sheets.tables import SheetRule, find_table

_ON_THE_BASE = ("extends", "remove")  # These act on a file's base, so they come before its sheets.

_Named = tuple[int, str]  # A layer's place, and a table for which it names a file.


def with_sheets(layers: Sequence[rb.Layer], slots_of: Callable[[Sequence[rb.Layer]], rb.Slot]) -> list[rb.Layer]:
    """The layers, with their sheets' rows. Raises `RulesetError`."""
    drafts = dict(_drafts(layers))
    # An empty table is enough to call for the plugin that knows its columns.
    rows = {(place, table): rb.Layer(layers[place].file, {table: {}}) for place, table in drafts}
    # The bands come first, since other sheets have their names for headings.
    of_bands = [named for named in drafts if rb.find_name(named[1], ["bands"])]
    others = [named for named in drafts if named not in of_bands]
    for batch in filter(None, (of_bands, others)):
        slots = slots_of(_stacked(layers, rows))
        for place, table in batch:
            rows[place, table] = _rows(layers[place], table, drafts[place, table], slots)
    return _stacked(layers, rows)


def sheets_as_read(rulesets: Iterable[rb.Ruleset]) -> dict[str, str]:
    """The rulesets' sheets by their paths, each less its title rows and the columns that all of them skip."""
    columns: dict[str, dict[int, tuple[str, ...]]] = {}
    separators = {}
    for rules in rulesets:
        for (place, table), draft in _drafts(rules.layers):
            layer, rule = rules.layers[place], draft.structure(("sheets", table), SheetRule)
            assert layer.folder is not None
            sheet = Sheet(*layer.read(rule.file), rules.slots[find_table(rules.slots, table)][""], rule)
            path = rb.beside(layer.folder.path, rule.file)
            columns.setdefault(path, {}).update(sheet.columns_read())
            separators[path] = sheet.separator  # It tells what a comma in a number is.
    return {path: _csv(columns[path], separators[path]) for path in columns}


def _csv(columns: dict[int, tuple[str, ...]], separator: str) -> str:
    text = io.StringIO()
    rows = zip(*(columns[place] for place in sorted(columns)), strict=False)
    csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue()


def _drafts(layers: Sequence[rb.Layer]) -> Iterator[tuple[_Named, rb.Draft]]:
    """The TOML that says how to read each sheet. Later files may change that or remove it, until one names its own."""
    named = set()
    for place, layer in enumerate(layers):
        for table in _tables_filled(layer):
            named.add(rb.name_key(table))
            said = list(layers[: place + 1])
            for later in layers[place + 1 :]:
                if rb.find_name(table, _tables_filled(later)):
                    said.append(later._replace(data={"remove": later.data.get("remove")}))
                    break
                said.append(later)
            draft = rb.Draft(said)
            if key := rb.find_name(table, draft.table("sheets")):
                yield (place, key), draft
    whole = rb.Draft(layers)
    for table in whole.table("sheets"):
        if rb.name_key(table) not in named:
            cause = "is missing: give a table its file, as in sheets.weapons.file = 'guns.csv'"
            raise rb.RulesetError([whole.problem(("sheets", table, "file"), cause)])


def _tables_filled(layer: rb.Layer) -> list[str]:
    """The tables for which this very layer names a file."""
    sheets = layer.data.get(rb.find_name("sheets", layer.data) or "")
    rules = sheets.items() if isinstance(sheets, dict) else ()
    return [table for table, rule in rules if isinstance(rule, dict) and rb.find_name("file", rule)]


def _rows(layer: rb.Layer, typed: str, draft: rb.Draft, slots: rb.Slot) -> rb.Layer:
    keys: rb.Keys = ("sheets", typed)
    rule = draft.structure(keys, SheetRule)
    try:
        table = find_table(slots, typed)
        keys = ("sheets", typed, "unit")
        if rule.unit:
            slots.units.find(rule.unit)
        keys = ("sheets", typed, "file")
        file, text = layer.read(rule.file)
    except (rb.InputError, ValueError) as error:
        raise rb.RulesetError([draft.problem(keys, str(error))]) from None
    try:
        sheet = Sheet(file, text, slots[table][""], rule)
    except rb.InputError as error:
        raise rb.RulesetError(error.problems) from None
    return rb.Layer(file, {table: sheet.rows}, layer.own, locate=lambda keys, text: sheet.problem(keys[1:], text))


def _stacked(layers: Sequence[rb.Layer], rows: dict[_Named, rb.Layer]) -> list[rb.Layer]:
    stack = []
    for place, layer in enumerate(layers):
        first = {key: value for key, value in layer.data.items() if key in _ON_THE_BASE}
        rest = {key: value for key, value in layer.data.items() if key not in _ON_THE_BASE}
        sheets = [sheet for (owner, _), sheet in rows.items() if owner == place]
        stack += [layer._replace(data=first), *sheets, layer._replace(data=rest)]
    return stack
