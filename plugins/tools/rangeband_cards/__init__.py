"""Printed cards: one for each unit of a roster, and a reference sheet for its ruleset."""

from rangeband_cards.gauge import Gauge, Reading
from rangeband_cards.layout import Layout
from rangeband_cards.model import REFUSED, Boxes, Cell, Table, percent
from rangeband_cards.page import cards_html

__all__ = ["REFUSED", "Boxes", "Cell", "Gauge", "Layout", "Reading", "Table", "cards_html", "percent"]
