"""Arithmetic on distributions, kept as whole-number weights. A weight's chance is its share of the sum."""

from rangeband.dice.weights.mixing import Case, Draws, Items, Weights, fold, items_of, lowest_terms, mix, tally
from rangeband.dice.weights.packing import alike_cases
from rangeband.dice.weights.sums import add_up

__all__ = [
    "Case",
    "Draws",
    "Items",
    "Weights",
    "add_up",
    "alike_cases",
    "fold",
    "items_of",
    "lowest_terms",
    "mix",
    "tally",
]
