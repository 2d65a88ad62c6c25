"""The arguments and options that commands share."""

import re
from collections.abc import Sequence

import click

from rangeband.cli.extensions import OPTIONS, Extension
from rangeband.discovery import installed, load_entry_point
from rangeband.errors import InputError, PluginError
from rangeband.names import quoted
from rangeband.rules.inputs import Situation
from rangeband.rules.load import default_ruleset, load_ruleset

WANTS_JSON = "rangeband.json"
_COMPLETE = re.compile(r"[0-9][0-9.,]*[a-z\"]+|yes|no|true|false", re.IGNORECASE)


def _note_json(context: click.Context, _: click.Parameter, wanted: bool) -> bool:
    context.meta[WANTS_JSON] = wanted
    return wanted


inputs_argument = click.argument("arguments", nargs=-1, metavar="[SITUATION.toml] [KEY=VALUE]...")
ruleset_option = click.option("-r", "--ruleset", metavar="RULESET", help="An installed name, or a .toml file.")
plugin_option = click.option(
    "--plugin", "plugins", multiple=True, metavar="FILE", help="Run a Python file as an extra plugin."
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
        elif pairs and pairs[-1][1] and not _COMPLETE.fullmatch(pairs[-1][1]):
            pairs[-1][1] += f" {argument}"  # The shell split `distance=600 m`.
        else:
            raise InputError(
                f"{quoted(argument)}: expected a .toml file, or key=value with no spaces at the =, as in flag=yes"
            )
    if len(files) > 1:
        raise InputError(f"expected one situation file, got {' and '.join(files)}. A ruleset goes after -r.")
    return Situation(files[0] if files else None, ((key, value) for key, value in pairs))


class RulesCommand(click.Command):
    """A command whose help lists the chosen ruleset's inputs, and which other packages may add options to."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        given = {argument.partition("=")[0] for argument in args}
        helping = not given.isdisjoint(ctx.help_option_names)
        extensions: dict[str, Extension] = {}
        for entry in installed(OPTIONS):
            command, _, option = entry.partition(".")
            if command == self.name and (helping or f"--{option}" in given):
                try:
                    extensions[option] = load_entry_point(OPTIONS, entry)
                except PluginError:
                    if not helping:
                        raise
        ctx.meta[OPTIONS], ctx.meta["rangeband.args"] = extensions, args.copy()
        seen = self.make_parser(ctx).parse_args(args.copy())[2]
        for param in seen:
            if isinstance(param, click.Option) and not (param.multiple or param.is_flag) and seen.count(param) > 1:
                raise InputError(f"{param.opts[-1]} is given twice")
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        added = [option for each in ctx.meta.get(OPTIONS, {}).values() for option in each.options]
        return [*self.params, *added, *super().get_params(ctx)[len(self.params) :]]

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from rangeband.report.ranges import inputs_text

        super().format_epilog(ctx, formatter)
        typed = self.make_parser(ctx).parse_args(ctx.meta["rangeband.args"])[0]
        chosen = typed.get("ruleset") or default_ruleset()
        for name in [chosen] if isinstance(chosen, str) else chosen or ():
            formatter.write(f"\n{inputs_text(load_ruleset(name, typed.get('plugins') or ()))}\n")
        if not chosen:
            formatter.write("\nWith -r RULESET, this help also lists that ruleset's inputs.\n")
