"""The commands that list what is installed."""

from collections.abc import Callable
from typing import Any

import click

from rangeband.cli.options import json_option
from rangeband.cli.output import echo, echo_json
from rangeband.discovery import PLUGINS, RULESETS, installed, load_entry_point, provider
from rangeband.errors import RangebandError
from rangeband.hooks import Hooks
from rangeband.load import load_ruleset
from rangeband.reports.tables import columns


@click.command()
@json_option
def rulesets(wants_json: bool) -> None:
    """List the installed rulesets."""

    def describe(name: str) -> dict[str, Any]:
        rules = load_ruleset(name)
        return {"title": rules.title, "credit": rules.credit, "plugins": list(rules.plugins)}

    _list("rulesets", RULESETS, describe, lambda found: found["title"], wants_json)


@click.command()
@json_option
def plugins(wants_json: bool) -> None:
    """List the installed plugins. One is active only in a ruleset that names it."""

    def describe(name: str) -> dict[str, Any]:
        return {"hooks": Hooks({name: load_entry_point(PLUGINS, name)}).names()}

    _list("plugins", PLUGINS, describe, lambda found: ", ".join(found["hooks"]), wants_json)


def _list(
    key: str,
    group: str,
    describe: Callable[[str], dict[str, Any]],
    text: Callable[[Any], str],
    wants_json: bool,
) -> None:
    entries = []
    for name in installed(group):
        entry: dict[str, Any] = {"name": name, "package": provider(group, name), "error": None}
        try:
            entries.append(entry | describe(name))
        except RangebandError as error:
            entries.append(entry | {"error": str(error)})
    if wants_json:
        echo_json({key: entries})
    else:
        rows = [[e["name"], e["package"], f"BROKEN: {e['error']}" if e["error"] else text(e)] for e in entries]
        echo("\n".join(columns(rows, "<<<", indent=0)))
