"""The command line, and what a package needs to add a command or an option to it."""

from rangeband.cli.extensions import Extension, Query, Reply
from rangeband.cli.options import (
    RulesCommand,
    event_option,
    inputs_argument,
    json_option,
    plugin_option,
    read_situation,
    ruleset_option,
    samples_option,
    seed_option,
)
from rangeband.cli.output import echo, echo_error, echo_json, progress
from rangeband.cli.program import main
from rangeband.report.layout import columns, paragraphs, sourced, stand_in_lines, wrap

__all__ = [
    "Extension",
    "Query",
    "Reply",
    "RulesCommand",
    "columns",
    "echo",
    "echo_error",
    "echo_json",
    "event_option",
    "inputs_argument",
    "json_option",
    "main",
    "paragraphs",
    "plugin_option",
    "progress",
    "read_situation",
    "ruleset_option",
    "samples_option",
    "seed_option",
    "sourced",
    "stand_in_lines",
    "wrap",
]
