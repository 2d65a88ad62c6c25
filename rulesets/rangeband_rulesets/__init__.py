"""The bundled rulesets: one folder of TOML files for each game."""
