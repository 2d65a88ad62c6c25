"""Rulesets: from TOML files to checked, typed tables."""
