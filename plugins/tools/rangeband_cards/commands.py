"""The command cards."""

import gc
from collections.abc import Mapping, Sequence

import click

import rangeband as rb
from rangeband import cli
from rangeband_cards.page import cards_html, collector_paused
from rangeband_rosters import load_roster


@click.command()
@click.argument("file", metavar="ROSTER.toml")
@click.option("-o", "--output", default="cards.html", show_default=True, metavar="FILE", help="The file to write.")
@click.option("--force", is_flag=True, help="Replace that file if it exists.")
@cli.ruleset_option
@cli.plugin_option
@cli.set_option
def cards(
    file: str, output: str, force: bool, ruleset: str | None, plugins: Sequence[str], changes: Mapping[str, str]
) -> None:
    """Make a roster's cards and a reference sheet, to print."""
    if output.lower().endswith((".pdf", ".toml")):
        raise rb.InputError(
            f"{output}: cards are written as HTML, so name a .html file. For a PDF, print that from a browser."
        )
    roster = load_roster(file, ruleset, plugins)
    if changes:
        roster = roster.under(roster.rules.with_values(changes))
    rb.check_writable(output, force)
    with collector_paused():
        rb.write_file(output, cards_html(roster), overwrite=force)
        # The program is about to end. This makes the shots old, so that the collector does not search them first.
        gc.freeze()
        gc.unfreeze()
    count = f"{len(roster.units):,} cards" if len(roster.units) > 1 else "1 card"
    cli.echo("\n".join(cli.wrap(f"Wrote {count} and a reference sheet to {output}. Open it in a browser to print.")))
