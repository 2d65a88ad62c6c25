"""Dice: their notation, their exact weights, and what a hook may ask of them."""
