"""The limits of a game that is data. docs/limits.md states them."""

STEPS = 500  # In one ruleset.
DEPTH = 4  # Of steps within steps.
AGAINS = 4  # In one table, since each may run all those above it.
WEAPONS = 100  # In one action.
