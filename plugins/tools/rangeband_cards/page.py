"""A roster's cards and its reference sheet, as one page of HTML."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import rangeband as rb
from rangeband_cards.gauge import Gauge
from rangeband_cards.layout import Layout
from rangeband_cards.model import Boxes, Table
from rangeband_rosters import Mount, Roster, Unit, games_own

MOST_BOXES = 200


class Panel(NamedTuple):
    """One weapon of a card, with all its copies."""

    title: str
    profile: str
    tables: Sequence[Table]
    boxes: Sequence[Boxes]

    @property
    def broad(self) -> bool:
        return any(table.broad for table in self.tables)


class Card(NamedTuple):
    name: str
    profile: str
    tables: Sequence[Table]
    panels: Sequence[Panel]
    stand_ins: Sequence[str]


def cards_html(roster: Roster) -> str:
    """A page that needs no other file and no script, and has its styles in one element."""
    import jinja2

    maker = _CardMaker(roster)
    cards = [maker.card(unit) for unit in roster.units.values()]
    sheet = [table for table in maker.layout.reference_tables() if table.rows]
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    return templates.get_template("cards.html").render(
        roster=roster, cards=cards, sheet=sheet, sheet_stand_ins=_grouped(_stand_ins(sheet, ())), most_boxes=MOST_BOXES
    )


class _CardMaker:
    def __init__(self, roster: Roster) -> None:
        self._file, self._rules = roster.name, roster.rules
        self.layout = games_own(roster.rules, "rangeband.cards", Layout)(roster.rules)
        self._worked: dict[tuple[str, int], list[Table]] = {}

    def card(self, unit: Unit) -> Card:
        try:
            unit = self.layout.muster(unit)
            copies: dict[str, list[Mount]] = {}
            for mount in unit.mounts:
                copies.setdefault(repr((mount.weapon, mount.inputs)), []).append(mount)
            panels = [self._panel(unit, mounts) for mounts in copies.values()]
            own = [table for table in self.layout.unit_tables(unit) if table.rows]
        except (rb.InputError, rb.LimitError) as error:
            raise type(error)(f"{self._file}: units.{unit.name}: {error}") from None
        tables = [*own, *(table for panel in panels for table in panel.tables)]
        stand_ins = _stand_ins(tables, (boxes for panel in panels for boxes in panel.boxes))
        return Card(unit.name, self._profile(unit.inputs), own, panels, _grouped(stand_ins))

    def _panel(self, unit: Unit, mounts: Sequence[Mount]) -> Panel:
        first, standing = mounts[0], unit.as_shooter(self._rules, mounts[0])
        if (key := (repr(standing), len(mounts))) not in self._worked:
            tables = self.layout.weapon_tables(Gauge(self._rules, standing), len(mounts))
            self._worked[key] = [table for table in tables if table.rows]
        title = first.name if len(mounts) == 1 else f"{len(mounts)} × {first.weapon}"
        boxes = [each for mount in mounts for each in self.layout.boxes(mount)]
        return Panel(title, self._profile(first.inputs), self._worked[key], boxes)

    def _profile(self, typed: Mapping[str, Any]) -> str:
        inputs = self._rules.inputs
        said = (f"{name.replace('_', ' ')} {inputs.text(name, value)}" for name, value in inputs.read(typed).items())
        return " · ".join(said)


def _stand_ins(tables: Iterable[Table], boxes: Iterable[Boxes]) -> list[str]:
    cells = [*(cell for table in tables for row in table.rows for cell in row), *(each.label for each in boxes)]
    return list(dict.fromkeys(name for cell in cells for name in cell.stand_ins))


def _grouped(names: Sequence[str]) -> list[str]:
    """Dotted names, shortened to `weapons.rifle (ranges.short, damage)`, or to `weapons` where there are many."""
    entries: dict[str, dict[str, list[str]]] = {}
    for name in names:
        table, entry, key = [*name.split(".", 2), "", ""][:3]
        entries.setdefault(table, {}).setdefault(entry, []).extend([key] if key else [])
    texts = []
    for table, rows in entries.items():
        if len(rows) > 6:
            texts.append(f"{table} (as marked)")
        else:
            texts += [f"{table}.{row}".rstrip(".") + f" ({', '.join(keys)})" * bool(keys) for row, keys in rows.items()]
    return texts
