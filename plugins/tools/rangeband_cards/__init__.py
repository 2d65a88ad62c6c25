"""Printed cards: one for each unit of a roster, and a reference sheet for its ruleset."""

from rangeband_cards.additions import only_the_band_matters, only_the_game_reads
from rangeband_cards.columns import Row, grids, limits, limits_grid
from rangeband_cards.dice import damage_cell, dice_cell
from rangeband_cards.page import cards_html
from rangeband_cards.parts import REFUSED, Boxes, Cell, Grid, Part, percent, value_cell
from rangeband_cards.samples import sample_shots
from rangeband_cards.shots import Reading, Shots
from rangeband_cards.words import in_words

__all__ = [
    "REFUSED",
    "Boxes",
    "Cell",
    "Grid",
    "Part",
    "Reading",
    "Row",
    "Shots",
    "cards_html",
    "damage_cell",
    "dice_cell",
    "grids",
    "in_words",
    "limits",
    "limits_grid",
    "only_the_band_matters",
    "only_the_game_reads",
    "percent",
    "sample_shots",
    "value_cell",
]
