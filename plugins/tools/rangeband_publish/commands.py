"""The command publish."""

from collections.abc import Sequence

import click

from rangeband import cli
from rangeband_publish import site
from rangeband_publish.pyodide import PYODIDE

_PYODIDE_HELP = f"Copy {PYODIDE} into the site from this folder, as npm installs it. Otherwise it comes from its CDN."


@click.command()
@click.argument("folder")
@click.argument("names", metavar="[RULESET]...", nargs=-1)
@click.option("-r", "--ruleset", "more", multiple=True, metavar="RULESET", help="The same as naming it.")
@cli.plugin_option
@click.option("--pyodide", metavar="FOLDER", help=_PYODIDE_HELP)
def publish(
    folder: str, names: Sequence[str], more: Sequence[str], plugins: Sequence[str], pyodide: str | None
) -> None:
    """Write the workbench as a site, for any web host.

    It holds the rulesets named, or else all.
    """
    written = site.publish(folder, [*more, *names], plugins, pyodide)
    for warning in written.warnings:
        cli.echo("\n".join(cli.wrap(warning, "warning: ", 2)), error=True)
    said = [
        *cli.wrap(f"Wrote the site in {folder}: {len(written.files)} files, {written.size / 1e6:.1f} MB."),
        *cli.wrap(", ".join(written.rulesets), "Rulesets: "),
        "Put the whole folder on a web host.",
    ]
    cli.echo("\n".join(said))
