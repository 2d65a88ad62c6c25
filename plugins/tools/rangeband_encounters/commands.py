"""The command encounter, and the option --encounter."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, time
from decimal import Decimal

import attrs
import click

from rangeband import cli
from rangeband_encounters import option, store
from rangeband_encounters.encounter import Encounter
from rangeband_encounters.entries import Record
from rangeband_encounters.words import counted, typed_text
from rangeband_rosters import load_roster

_DIFFERENCES_SHOWN = 20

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
    _show_status(Encounter.new(file, load_roster(roster, ruleset, plugins), overwrite=force), wants_json)


@_command
def status(file: str, plugins: Sequence[str], wants_json: bool) -> None:
    """Show how the game stands."""
    _show_status(Encounter(file, plugins=plugins), wants_json)


@_command
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the last N actions.")
def log(file: str, last: int | None, plugins: Sequence[str], wants_json: bool) -> None:
    """List what has happened, with the working of each attack."""
    journal = store.read(file)
    records = journal.records(last)
    numbered = list(enumerate(records, journal.count - len(records) + 1))
    if wants_json:
        cli.echo_json({"actions": [{"action": number, **_json(record)} for number, record in numbered]})
    else:
        _say([line for number, record in numbered for line in _logged(number, record)] or ["Nothing has happened yet."])


@_command
@click.argument("unit")
@click.argument("target")
def aim(file: str, unit: str, target: str, plugins: Sequence[str], wants_json: bool) -> None:
    """Have a unit aim at a target, for its next shot."""
    _show(Encounter(file, plugins=plugins).take_aim(unit, target), wants_json)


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
    """Overrule a unit's tallies, ammo or standing inputs. A sign adjusts a count: damage=+4."""
    _show(Encounter(file, plugins=plugins).set(unit, cli.read_situation(values)), wants_json)


@_command
@click.argument("values", nargs=-1, required=True, metavar="KEY=VALUE...")
def ground(file: str, values: Sequence[str], plugins: Sequence[str], wants_json: bool) -> None:
    """Give inputs to every shot, such as darkness or walls."""
    _show(Encounter(file, plugins=plugins).ground(cli.read_situation(values)), wants_json)


@_command
def undo(file: str, plugins: Sequence[str], wants_json: bool) -> None:
    """Take back the last action."""
    _show(Encounter(file).undo(), wants_json, "Undone: ")


@_command
def redo(file: str, plugins: Sequence[str], wants_json: bool) -> None:
    """Make the action that was last undone again."""
    _show(Encounter(file).redo(), wants_json, "Redone: ")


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
        more = " --all shows them all." if not everything and len(found) > _DIFFERENCES_SHOWN else ""
        _say(cli.wrap(f"Actions that differ: {len(found):,}. The game stands as it was recorded.{more}"))
    else:
        _say(["No differences."])
    click.get_current_context().exit(1 if found else 0)


def _say(lines: Iterable[str]) -> None:
    cli.echo("\n".join(lines))


def _json(record: Record) -> dict[str, object]:
    as_text = Decimal | date | time  # TOML has these, and JSON does not.
    return attrs.asdict(record, value_serializer=lambda _, __, each: str(each) if isinstance(each, as_text) else each)


def _show(record: Record, wants_json: bool, lead: str = "") -> None:
    if wants_json:
        cli.echo_json(_json(record))
    else:
        _say(cli.wrap(record.says, lead, 2))


def _logged(number: int, record: Record) -> list[str]:
    lines = cli.wrap(record.says, f"{number:>4}  ")
    if record.command == "attack":
        inputs = {key: value for key, value in record.inputs.items() if key not in ("shooter", "target")}
        for line in (typed_text({**inputs, "dice": record.dice}), *(record.working or [typed_text(record.facts)])):
            lines += cli.wrap(line, " " * 8, 10)
    return lines


def _show_status(game: Encounter, wants_json: bool) -> None:
    found = game.status()
    if wants_json:
        cli.echo_json(found)
        return
    units = found["units"]
    rows = [[side, name, units[name]["summary"]] for side, names in found["sides"].items() for name in names]
    if all(side == name for side, name, _ in rows):
        rows = [row[1:] for row in rows]
    title = f"{game.path} ({found['ruleset']}): {found['clock']}, after {counted(found['actions'], 'action')}"
    waiting = f"Yet to act: {', '.join(found['yet_to_act']) or 'nobody'}."
    notes = [line for note in (*found["notes"], waiting) for line in cli.wrap(note, hang=2)]
    cli.echo(cli.paragraphs(cli.wrap(title, hang=2), cli.columns(rows, "<" * len(rows[0])) if rows else [], notes))
