"""The commands about one shot: `attack`, `odds` and `ranges`."""
