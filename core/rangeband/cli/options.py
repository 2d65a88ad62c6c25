"""The arguments and options that commands share."""

import re
from collections.abc import Sequence

import click

from rangeband.errors import InputError
from rangeband.names import quoted
from rangeband.rules.situation import Situation

WANTS_JSON = "rangeband.json"
_COMPLETE = r"(?i)[0-9][0-9.,]*[a-z\"]+|yes|no|true|false"


def _note_json(context: click.Context, _: click.Parameter, wanted: bool) -> bool:
    context.meta[WANTS_JSON] = wanted
    return wanted


def _read_changes(context: click.Context, _: click.Parameter, typed: Sequence[str]) -> dict[str, str]:
    changes: dict[str, str] = {}
    for each in typed:
        key, equals, value = (part.strip() for part in each.partition("="))
        if not (key and equals):
            raise InputError(f"--set {quoted(each)}: expected KEY=VALUE, as in weapons.rifle.damage=2d6")
        if changes.setdefault(key, value) != value:
            raise InputError(f"--set {key}: given twice, as {quoted(changes[key])} and {quoted(value)}")
    return changes


inputs_argument = click.argument("arguments", nargs=-1, metavar="[SITUATION.toml] [KEY=VALUE]...")
ruleset_option = click.option("-r", "--ruleset", metavar="RULESET", help="An installed name, or a .toml file.")
plugin_option = click.option(
    "--plugin", "plugins", multiple=True, metavar="FILE", help="Run a Python file as an extra plugin."
)
set_option = click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_read_changes,
    help="Change a value of the ruleset, as in weapons.rifle.damage=2d6.",
)
json_option = click.option("--json", "wants_json", is_flag=True, callback=_note_json, help="Print JSON.")
seed_option = click.option("--seed", type=click.IntRange(0), metavar="N", help="Repeat an earlier roll.")
event_option = click.option(
    "--event", "events", multiple=True, metavar="EXPR", help="Also give the chance of, say, 'damage >= 10'."
)
samples_option = click.option("--samples", type=int, metavar="N", help="Estimate from N rolls, not exactly.")


def read_situation(arguments: Sequence[str]) -> Situation:
    """The inputs in `[SITUATION.toml] [key=value ...]`. The command line wins over the file."""
    files: list[str] = []
    pairs: list[list[str]] = []
    for argument in arguments:
        key, equals, value = argument.partition("=")
        if argument.lower().endswith(".toml"):
            files.append(argument)
        elif equals and key.strip():
            pairs.append([key.strip(), value.strip()])
        elif pairs and pairs[-1][1] and not re.fullmatch(_COMPLETE, pairs[-1][1]):
            pairs[-1][1] += f" {argument}"  # The shell split `distance=600 m`.
        else:
            raise InputError(
                f"{quoted(argument)}: expected a .toml file, or key=value with no spaces at the =, as in flag=yes"
            )
    if len(files) > 1:
        raise InputError(f"expected one situation file, got {' and '.join(files)}. A ruleset goes after -r.")
    return Situation(files[0] if files else None, ((key, value) for key, value in pairs))
