"""Every limit of sheets. docs/limits.md states them."""

CELLS = 2_000_000
TITLE_ROWS = 20
