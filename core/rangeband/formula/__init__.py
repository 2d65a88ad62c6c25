"""The expression language of `when`, formulas and events."""
