"""A rules engine for tabletop ranged combat. These names and `rangeband.cli` are the whole public API."""

from rangeband import limits
from rangeband.dice.notation import Notation
from rangeband.dice.physical import DiceWanted
from rangeband.dice.purity import batch
from rangeband.dice.questions import Dice, Repeat, Roll
from rangeband.discovery import installed, load_entry_point
from rangeband.engine.distribution import Distribution
from rangeband.engine.estimate import Estimate, chance_interval, mean_interval
from rangeband.engine.odds import ANY_HIT, Odds
from rangeband.engine.prepared import Prepared, PreparedAttack
from rangeband.engine.ranges import Ranges
from rangeband.engine.resolution import Resolution
from rangeband.engine.stretches import Stretch, span_text
from rangeband.errors import InputError, Keys, LimitError, PluginError, Problem, RangebandError, Refusal, RulesetError
from rangeband.exact import Number, decimal_text, exact_fraction, fraction_text, parse_number, percent_text, simplest
from rangeband.files import beside, check_writable, kind_of_text, read_text, relative_path, write_file
from rangeband.formula.compiler import Wanted
from rangeband.formula.formula import Formula, Template
from rangeband.formula.terms import Local
from rangeband.hooks import HookCall
from rangeband.hookspecs import hookimpl, hookspec
from rangeband.load import default_ruleset, load_ruleset, parse_ruleset
from rangeband.model import (
    Action,
    Attack,
    Band,
    Deal,
    Declaration,
    Effect,
    Input,
    Measure,
    Modifier,
    Opening,
    Outcome,
    Setup,
    Shared,
    SharedRoll,
    ShortForm,
    Shot,
    Subject,
    Totals,
)
from rangeband.names import find_name, listed, name_key, unknown
from rangeband.reports import blocks
from rangeband.reports.html import html_table
from rangeband.reports.report import Report, Reported, as_json, report
from rangeband.rules.convert import structure
from rangeband.rules.draft import Draft
from rangeband.rules.fields import Between, Distance, FormulaText, Length, NameIn, Point
from rangeband.rules.formulas import Formulas
from rangeband.rules.layers import Layer
from rangeband.rules.rulebook import Rulebook
from rangeband.rules.situation import Situation
from rangeband.rules.slots import Slot
from rangeband.rules.tables import Example, Weapon
from rangeband.ruleset import Ruleset
from rangeband.toml_files import parse_toml, read_toml
from rangeband.toml_leaves import toml_leaves
from rangeband.toml_lines import line_of
from rangeband.toml_text import toml_key, toml_text, toml_value
from rangeband.units import NO_LIMIT
from rangeband.wording.attack import dice_report
from rangeband.wording.json import json_number
from rangeband.wording.odds import chances_report

__all__ = [
    "ANY_HIT",
    "NO_LIMIT",
    "Action",
    "Attack",
    "Band",
    "Between",
    "Deal",
    "Declaration",
    "Dice",
    "DiceWanted",
    "Distance",
    "Distribution",
    "Draft",
    "Effect",
    "Estimate",
    "Example",
    "Formula",
    "FormulaText",
    "Formulas",
    "HookCall",
    "Input",
    "InputError",
    "Keys",
    "Layer",
    "Length",
    "LimitError",
    "Local",
    "Measure",
    "Modifier",
    "NameIn",
    "Notation",
    "Number",
    "Odds",
    "Opening",
    "Outcome",
    "PluginError",
    "Point",
    "Prepared",
    "PreparedAttack",
    "Problem",
    "RangebandError",
    "Ranges",
    "Refusal",
    "Repeat",
    "Report",
    "Reported",
    "Resolution",
    "Roll",
    "Rulebook",
    "Ruleset",
    "RulesetError",
    "Setup",
    "Shared",
    "SharedRoll",
    "ShortForm",
    "Shot",
    "Situation",
    "Slot",
    "Stretch",
    "Subject",
    "Template",
    "Totals",
    "Wanted",
    "Weapon",
    "as_json",
    "batch",
    "beside",
    "blocks",
    "chance_interval",
    "chances_report",
    "check_writable",
    "decimal_text",
    "default_ruleset",
    "dice_report",
    "exact_fraction",
    "find_name",
    "fraction_text",
    "hookimpl",
    "hookspec",
    "html_table",
    "installed",
    "json_number",
    "kind_of_text",
    "limits",
    "line_of",
    "listed",
    "load_entry_point",
    "load_ruleset",
    "mean_interval",
    "name_key",
    "parse_number",
    "parse_ruleset",
    "parse_toml",
    "percent_text",
    "read_text",
    "read_toml",
    "relative_path",
    "report",
    "simplest",
    "span_text",
    "structure",
    "toml_key",
    "toml_leaves",
    "toml_text",
    "toml_value",
    "unknown",
    "write_file",
]
