"""The command encounter, and the option --encounter."""

import os
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

import attrs
import click

import rangeband as rb
from rangeband import cli
from rangeband_encounters import option
from rangeband_encounters.encounter import Encounter
from rangeband_encounters.records import Record
from rangeband_rosters import load_roster

_DIFFERENCES_SHOWN = 20
_LONGEST = 70  # Of one input in the log. The file and --json have it whole.

encounter_option = cli.Extension(
    [click.Option(["--encounter"], metavar="FILE", help="Take shooter= and target= from this game's units.")],
    option.answer,
)


@click.group()
def encounter() -> None:
    """Keep a game in a file: ammunition, casualties and the clock.

    \b
    rangeband encounter new game.toml --roster squad.toml
    rangeband attack --encounter game.toml shooter=NAME target=NAME distance=60m
    """


def _command(function: Callable[..., None]) -> click.Command:
    for decorate in (cli.json_option, cli.plugin_option, click.argument("file")):
        function = decorate(function)
    return encounter.command(function.__name__.rstrip("_"))(function)


@_command
@click.option("--roster", required=True, metavar="ROSTER.toml", help="The units that take part.")
@click.option("--force", is_flag=True, help="Replace FILE, and lose the game in it.")
@cli.ruleset_option
def new(file: str, roster: str, force: bool, ruleset: str | None, plugins: Sequence[str], wants_json: bool) -> None:
    """Start a game."""
    if force and os.path.realpath(file) == os.path.realpath(roster):
        raise rb.InputError(f"{file} is the roster: give the game a file of its own")
    _show_status(Encounter.new(file, load_roster(roster, ruleset, plugins), overwrite=force), wants_json)


@_command
def status(file: str, plugins: Sequence[str], wants_json: bool) -> None:
    """Show how the game stands."""
    _show_status(Encounter(file, plugins=plugins), wants_json)


@_command
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the last N actions.")
def log(file: str, last: int | None, plugins: Sequence[str], wants_json: bool) -> None:
    """List what has happened."""
    numbered = list(enumerate(Encounter(file).log(), 1))[-(last or 0) :]
    if wants_json:
        cli.echo_json({"actions": [{"action": number, **_json(record)} for number, record in numbered]})
    else:
        _say([line for number, record in numbered for line in _logged(number, record)] or ["Nothing has happened yet."])


@_command
@click.argument("unit")
@click.argument("weapon", required=False)
def reload(file: str, unit: str, weapon: str | None, plugins: Sequence[str], wants_json: bool) -> None:
    """Reload one of a unit's weapons, or all of them."""
    _show(Encounter(file, plugins=plugins).reload(unit, weapon), wants_json)


@_command
@click.argument("count", type=int, default=1)
def advance(file: str, count: int, plugins: Sequence[str], wants_json: bool) -> None:
    """Move the clock on by one of the game's steps, or COUNT."""
    _show(Encounter(file, plugins=plugins).advance(count), wants_json)


@_command
@click.argument("unit")
@click.argument("values", nargs=-1, required=True, metavar="KEY=VALUE...")
def set_(file: str, unit: str, values: Sequence[str], plugins: Sequence[str], wants_json: bool) -> None:
    """Overrule a unit's tallies, ammo or standing inputs."""
    _show(Encounter(file, plugins=plugins).set(unit, cli.read_situation(values)), wants_json)


@_command
def undo(file: str, plugins: Sequence[str], wants_json: bool) -> None:
    """Take back the last action."""
    _show(Encounter(file).undo(), wants_json, "Undone: ")


@_command
@cli.ruleset_option
@click.option("--all", "everything", is_flag=True, help="Show every difference.")
def replay(file: str, ruleset: str | None, everything: bool, plugins: Sequence[str], wants_json: bool) -> None:
    """Work the game out again, and report any difference."""
    found = Encounter(file, ruleset, plugins).replay()
    if wants_json:
        cli.echo_json({"differences": [attrs.asdict(each) for each in found]})
    elif found:
        for each in found if everything else found[:_DIFFERENCES_SHOWN]:
            _say(cli.wrap(each.says, f"{each.action:>4}  "))
            _say(line for detail in each.details for line in cli.wrap(detail, " " * 8, 10))
        more = " --all shows them all." * (not everything and len(found) > _DIFFERENCES_SHOWN)
        _say(cli.wrap(f"Actions that differ: {len(found):,}. The game stands as it was recorded.{more}"))
    else:
        _say(["No differences."])
    click.get_current_context().exit(1 if found else 0)


def _say(lines: Iterable[str]) -> None:
    cli.echo("\n".join(lines))


def _json(record: Record) -> dict[str, object]:
    return attrs.asdict(record, value_serializer=lambda _, __, value: str(value) if type(value) is Decimal else value)


def _show(record: Record, wants_json: bool, lead: str = "") -> None:
    if wants_json:
        cli.echo_json(_json(record))
    else:
        _say(cli.wrap(record.says, lead, 2))


def _logged(number: int, record: Record) -> list[str]:
    lines = cli.wrap(record.says, f"{number:>4}  ")
    if record.command == "attack":
        inputs = {key: value for key, value in record.inputs.items() if key not in ("shooter", "target")}
        typed = [f"{key}={value if isinstance(value, str) else rb.toml_value(value)}" for key, value in inputs.items()]
        short = (
            text if len(text) <= _LONGEST else text[: _LONGEST - 3] + "..." for text in (*typed, f"dice={record.dice}")
        )
        lines += cli.wrap(" ".join(short), " " * 8)
    return lines


def _show_status(game: Encounter, wants_json: bool) -> None:
    found = game.status()
    if wants_json:
        cli.echo_json(found)
        return
    actions = f"{found['actions']:,} action{'s' * (found['actions'] != 1)}"
    cli.echo(
        cli.paragraphs(
            cli.wrap(f"{game.path} ({found['ruleset']}): {found['clock']}, after {actions}", hang=2),
            cli.columns([[name, unit["summary"]] for name, unit in found["units"].items()], "<<"),
            [line for note in found["notes"] for line in cli.wrap(note, hang=2)],
        )
    )
