"""Every limit of a sweep."""

import rangeband as rb

CELLS = 250_000
RULESETS = 8
AXES = 12
ROLLS = 50_000_000  # Cells times samples.
CHANGED_RULESETS = 10_000  # Combinations of varied ruleset values, each of which is loaded and checked.
SPREAD_WORK = 15_000_000  # A cell whose whole distributions take more steps is compared by its deviations.
TABLE_ROWS = 50
ROWS_AFTER_FINDINGS = 24
NOTEBOOK_ROWS = 200
MOVES_IN_JSON = 100  # For each quantity.


def check_cells(count: int, most: int, *, roughly: bool = False) -> None:
    if count > most:
        asked = f"some {count:,}" if roughly else f"{count:,}"
        raise rb.LimitError(f"{asked} cells are past the limit of {most:,}. Vary fewer values, or take longer steps.")
