"""The commands check, show, schema and new."""

from collections.abc import Sequence
from itertools import groupby

import click

import rangeband as rb
from rangeband import cli
from rangeband_homebrew.examples import run_examples
from rangeband_homebrew.scaffold import new_plugin, new_ruleset
from rangeband_homebrew.schema import json_schema
from rangeband_homebrew.show import merged_toml, values_of

_optional_ruleset = click.argument("name", metavar="[RULESET]", required=False)


@click.command()
@click.argument("names", metavar="[RULESET]...", nargs=-1)
@cli.ruleset_option
@cli.plugin_option
@cli.json_option
def check(names: Sequence[str], ruleset: str | None, plugins: Sequence[str], wants_json: bool) -> None:
    """Find every mistake in a ruleset, and run its examples."""
    reports, status = [], 0
    for name in [*names, *[ruleset] * (ruleset is not None or not names)]:
        examples, errors, differences = 0, [], []
        try:
            rules = rb.load_ruleset(name, plugins)
            name, examples, differences = rules.name, len(rules.examples), list(map(str, run_examples(rules)))
        except rb.RangebandError as error:
            errors = str(error).split("\n")
        status = max(status, 2 if errors else 1 if differences else 0)
        reports.append({"ruleset": name, "examples": examples, "errors": errors, "differences": differences})
        for text in errors:
            cli.echo_error(text)
        if not wants_json and not errors:
            held = (
                f"no mistakes, and {examples} of {examples} examples hold" if examples else "no mistakes, no examples"
            )
            cli.echo("\n".join(line for text in differences or [held] for line in cli.wrap(f"{name}: {text}", hang=2)))
    if wants_json:
        cli.echo_json({"rulesets": reports})
    click.get_current_context().exit(status)


@click.command()
@_optional_ruleset
@cli.ruleset_option
@cli.plugin_option
@click.option("--toml", is_flag=True, help="Print one TOML file that loads to the same rules.")
@cli.json_option
def show(name: str | None, ruleset: str | None, plugins: Sequence[str], toml: bool, wants_json: bool) -> None:
    """Print the merged rules, and where each came from."""
    rules = rb.load_ruleset(name or ruleset, plugins)
    if toml:
        click.echo(merged_toml(rules).encode(), nl=False)  # A TOML file is UTF-8, whatever the console is.
    elif wants_json:
        values = [each._asdict() | {"value": each.text} for each in values_of(rules)]
        cli.echo_json({"ruleset": rules.name, "values": values})
    else:
        blocks = []
        for table, group in groupby(values_of(rules), lambda each: each.keys[:-1][:2]):
            blocks.append(cli.wrap(f"[{rb.toml_key(*table)}]") if table else [])
            for each in group:
                source = f"stand-in, {each.file}" if each.stand_in else each.file
                blocks[-1] += cli.sourced(f"{rb.toml_key(*each.keys[len(table) :])} = {each.text}", "  ", source)
        cli.echo(cli.paragraphs(*blocks))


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
