"""The commands check, show, schema and new."""

import sys
from collections.abc import Mapping, Sequence
from itertools import groupby

import attrs
import click

import rangeband as rb
from rangeband import cli
from rangeband_homebrew.examples import run_examples
from rangeband_homebrew.scaffold import new_plugin, new_ruleset
from rangeband_homebrew.schema import json_schema
from rangeband_homebrew.show import merged_toml, values_of
from rangeband_sheets import table_csv

_optional_ruleset = click.argument("name", metavar="[RULESET]", required=False)


@attrs.define
class _Checked:
    ruleset: str | None
    examples: int = 0
    errors: list[str] = attrs.Factory(list)
    differences: list[str] = attrs.Factory(list)
    problems: Sequence[rb.Problem] = ()

    @property
    def status(self) -> int:
        if self.errors:
            return 2
        return 1 if self.differences else 0


@click.command()
@click.argument("names", metavar="[RULESET]...", nargs=-1)
@cli.ruleset_option
@cli.plugin_option
@cli.set_option
@cli.json_option
def check(
    names: Sequence[str], ruleset: str | None, plugins: Sequence[str], changes: Mapping[str, str], wants_json: bool
) -> None:
    """Find every mistake in a ruleset, and run its examples."""
    chosen = [*names, ruleset] if ruleset is not None or not names else names
    reports = []
    for name in chosen:
        report = _checked(name, plugins, changes)
        reports.append(report)
        for text in report.errors:
            cli.echo_error(text)
        if not wants_json and not report.errors:
            count = report.examples
            held = f"no mistakes, and {count} of {count} examples hold" if count else "no mistakes, no examples"
            for text in report.differences or [held]:
                cli.echo("\n".join(cli.wrap(f"{report.ruleset}: {text}", hang=2)))
    if wants_json:
        cli.echo_json({"rulesets": [attrs.asdict(report) for report in reports]})
    click.get_current_context().exit(max(report.status for report in reports))


def _checked(name: str | None, plugins: Sequence[str], changes: Mapping[str, str]) -> _Checked:
    try:
        rules = rb.load_ruleset(name, plugins).with_values(changes)
        return _Checked(rules.name, len(rules.examples), differences=list(map(str, run_examples(rules))))
    except rb.RangebandError as error:
        return _Checked(name, errors=list(map(str, error.problems or [error])), problems=error.problems)


@click.command()
@_optional_ruleset
@cli.ruleset_option
@cli.plugin_option
@cli.set_option
@click.option("--toml", is_flag=True, help="Print one TOML file that loads to the same rules.")
@click.option("--csv", "table", metavar="TABLE", help="Print one table, such as weapons, for a spreadsheet.")
@cli.json_option
def show(
    name: str | None,
    ruleset: str | None,
    plugins: Sequence[str],
    changes: Mapping[str, str],
    toml: bool,
    table: str | None,
    wants_json: bool,
) -> None:
    """Print the merged rules, and where each came from."""
    if table is not None and (toml or wants_json):
        raise click.UsageError("give only one of --csv, --toml and --json")
    rules = rb.load_ruleset(name or ruleset, plugins).with_values(changes)
    if toml:
        _echo_file(merged_toml(rules))
    elif table is not None:
        text = table_csv(rules, table)
        _echo_file(text if text.isascii() else f"\ufeff{text}")  # Excel needs the mark to know UTF-8.
    elif wants_json:
        values = [each._asdict() | {"value": each.text} for each in values_of(rules)]
        cli.echo_json({"ruleset": rules.name, "values": values})
    else:
        cli.echo(_listing(rules))


def _echo_file(text: str) -> None:
    """A file is UTF-8, whatever the console is."""
    click.echo(text.encode() if hasattr(sys.stdout, "buffer") else text, nl=False)


def _listing(rules: rb.Ruleset) -> str:
    blocks = []
    for table, group in groupby(values_of(rules), lambda each: each.keys[:-1][:2]):
        lines = cli.wrap(f"[{rb.toml_key(*table)}]") if table else []
        for each in group:
            source = f"stand-in, {each.file}" if each.stand_in else each.file
            lines += cli.sourced(f"{rb.toml_key(*each.keys[len(table) :])} = {each.text}", "  ", source)
        blocks.append(lines)
    return cli.paragraphs(*blocks)


@click.command()
@_optional_ruleset
@cli.ruleset_option
@cli.plugin_option
def schema(name: str | None, ruleset: str | None, plugins: Sequence[str]) -> None:
    """Print a JSON Schema, for completion in an editor."""
    cli.echo_json(json_schema(rb.load_ruleset(name or ruleset, plugins)))


@click.group()
def new() -> None:
    """Start a house rule or a plugin."""


@new.command("ruleset")
@click.argument("file")
@click.option("--extends", required=True, metavar="RULESET", help="The rules to start from; 'simple' for a new game.")
def _new_ruleset(file: str, extends: str) -> None:
    """Write a commented house rule."""
    new_ruleset(file, extends)
    cli.echo(f"Wrote {file}. Edit it, then run: rangeband check {file}")


@new.command("plugin")
@click.argument("folder")
def _new_plugin(folder: str) -> None:
    """Write a package that holds a small game and its tests."""
    name = new_plugin(folder)
    cli.echo(f'Wrote {folder}. In that folder, run:\n  pip install -e ".[test]"\n  pytest\n  rangeband show {name}')
