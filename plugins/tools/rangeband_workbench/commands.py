"""The command serve."""

import sys
import webbrowser
from collections.abc import Sequence

import click

from rangeband import cli
from rangeband_workbench.server import PORT, Workbench
from rangeband_workbench.shelf import load_shelf

# Seconds. A quick request waits this long for each busy thread, every time that it reads or writes.
_SWITCH_INTERVAL = 0.0005


@click.command()
@click.argument("names", metavar="[RULESET]...", nargs=-1)
@click.option("-r", "--ruleset", "more", multiple=True, metavar="RULESET", help="Offer this .toml file or name first.")
@cli.plugin_option
@click.option("--port", type=click.IntRange(0, 65535), default=PORT, metavar="N", help=f"{PORT}, or 0 for any.")
@click.option("--open", "opens", is_flag=True, help="Open the page in your browser.")
def serve(names: Sequence[str], more: Sequence[str], plugins: Sequence[str], port: int, opens: bool) -> None:
    """Serve the workbench, for a browser on this computer."""
    shelf = load_shelf([*more, *names], plugins)
    for name, reason in shelf.broken.items():
        cli.echo("\n".join(cli.wrap(f"{name} is not offered: {reason}", "warning: ", 2)), error=True)
    workbench = Workbench(shelf, port)
    cli.echo(f"The workbench is at {workbench.address} (Ctrl+C stops it)")
    if opens:
        webbrowser.open(workbench.address)
    sys.setswitchinterval(_SWITCH_INTERVAL)
    workbench.run()
