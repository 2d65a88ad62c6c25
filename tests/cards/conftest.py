"""A page of cards, read back as a person would read it."""

import xml.etree.ElementTree as ET
from typing import NamedTuple

import pytest

from rangeband_cards import cards_html
from rangeband_rosters import parse_roster


def words(element):
    return " ".join("".join(element.itertext()).split())


class Part(NamedTuple):
    """A card or the reference sheet. Each table is its rows of text, head first, under its title."""

    element: ET.Element

    @property
    def text(self):
        return words(self.element)

    @property
    def marked(self):
        tables = [[[words(cell) for cell in row] for row in table.iter("tr")] for table in self.element.iter("table")]
        return {rows[0][0]: [rows[0][1:], *rows[1:]] for rows in tables}

    @property
    def tables(self):
        return {key: [[cell.replace("*", "") for cell in row] for row in rows] for key, rows in self.marked.items()}

    @property
    def rows(self):
        """The rows of the range table by their labels, with any later parts of it joined on."""
        rows = {}
        for table in self.element.iter("table"):
            head, *lines = [[words(cell).replace("*", "") for cell in row] for row in table.iter("tr")]
            for label, *cells in [head, *lines] if head[0] == "Band" else ():
                rows.setdefault(label, []).extend(cells * (len(head) - 1) if len(cells) == 1 else cells)
        return rows

    @property
    def boxes(self):
        rows = self.element.findall(".//p[@class='boxes']")
        return {words(row): len(list(row.iter("i"))) for row in rows}


@pytest.fixture
def printed():
    def read(rules, units):
        html = cards_html(parse_roster(f"ruleset = 'game'\n{units}", {"game": rules}))
        body = ET.fromstring(html[html.index("<body>") : html.index("</html>")])
        return [*map(Part, body.iter("article")), Part(body.find("section"))]

    return read
