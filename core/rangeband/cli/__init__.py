"""The command line, and what a package needs to add a command or an option to it."""

from rangeband.cli.extensions import Extension, Query, Reply, extended
from rangeband.cli.options import (
    event_option,
    inputs_argument,
    json_option,
    plugin_option,
    read_situation,
    ruleset_option,
    samples_option,
    seed_option,
    set_option,
)
from rangeband.cli.output import echo, echo_error, echo_json, echo_reply, progress
from rangeband.cli.program import main
from rangeband.cli.rules_command import RulesCommand
from rangeband.reports.layout import paragraphs, sourced, wrap
from rangeband.reports.tables import columns

__all__ = [
    "Extension",
    "Query",
    "Reply",
    "RulesCommand",
    "columns",
    "echo",
    "echo_error",
    "echo_json",
    "echo_reply",
    "event_option",
    "extended",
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
    "set_option",
    "sourced",
    "wrap",
]
