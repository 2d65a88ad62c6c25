"""Tools for homebrewers: checking, showing and starting rulesets and plugins."""

from rangeband_homebrew.examples import Difference, run_examples
from rangeband_homebrew.scaffold import new_plugin, new_ruleset, ruleset_template
from rangeband_homebrew.schema import json_schema
from rangeband_homebrew.show import Value, merged_toml, values_of

__all__ = [
    "Difference",
    "Value",
    "json_schema",
    "merged_toml",
    "new_plugin",
    "new_ruleset",
    "ruleset_template",
    "run_examples",
    "values_of",
]
