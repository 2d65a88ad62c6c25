"""A command whose help lists the chosen ruleset's inputs, and which other packages may add options to."""

from typing import Any

import click

from rangeband.cli.extensions import OPTIONS, Extension
from rangeband.discovery import installed, load_entry_point
from rangeband.errors import InputError, PluginError
from rangeband.load import default_ruleset, load_ruleset
from rangeband.reports.layout import paragraphs, wrap
from rangeband.reports.tables import columns
from rangeband.ruleset import Ruleset

_TYPED = "rangeband.typed"
_CHOICES_LISTED = 100


class RulesCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta[OPTIONS] = self._extensions(ctx, args)
        options = [param for param in self.get_params(ctx) if isinstance(param, click.Option) and not param.is_flag]
        ctx.meta[_TYPED] = typed = _every_value(options, args)
        for option in options:
            # click would keep the last, and drop the others in silence.
            if not option.multiple and len(typed[option.opts[-1]]) > 1:
                raise InputError(f"{option.opts[-1]} is given twice")
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        added = [option for each in ctx.meta.get(OPTIONS, {}).values() for option in each.options]
        return [*self.params, *added, *super().get_params(ctx)[len(self.params) :]]

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_epilog(ctx, formatter)
        typed = ctx.meta[_TYPED]
        chosen = typed.get("--ruleset") or list(filter(None, [default_ruleset()]))
        for name in chosen:
            formatter.write(f"\n{_inputs_text(load_ruleset(name, typed.get('--plugin', ())))}\n")
        if not chosen:
            formatter.write("\nWith -r RULESET, this help also lists that ruleset's inputs.\n")

    def _extensions(self, ctx: click.Context, args: list[str]) -> dict[str, Extension]:
        given = {argument.partition("=")[0] for argument in args}
        helping = not given.isdisjoint(ctx.help_option_names)
        extensions = {}
        for entry in installed(OPTIONS):
            command, _, option = entry.partition(".")
            if command == self.name and (helping or f"--{option}" in given):
                try:
                    extensions[option] = load_entry_point(OPTIONS, entry)
                except PluginError:
                    if not helping:
                        raise
        return extensions


def _every_value(options: list[click.Option], args: list[str]) -> dict[str, Any]:
    """All that was typed for each option, as text, by its long name."""
    twins: list[click.Parameter] = [
        click.Option([*option.opts, f"option_{index}"], multiple=True, nargs=option.nargs)
        for index, option in enumerate(options)
    ]
    reader = click.Command(None, params=twins, add_help_option=False)
    found = reader.make_context(None, args.copy(), resilient_parsing=True, ignore_unknown_options=True).params
    return {option.opts[-1]: found.get(f"option_{index}") or () for index, option in enumerate(options)}


def _inputs_text(rules: Ruleset) -> str:
    rows = [[name, _input_text(rules, name)] for name in rules.inputs]
    return paragraphs(
        [*wrap(f"Inputs of {rules.name}, as key=value:"), *columns(rows, "<<")],
        wrap(", ".join(rules.measures), "Measures, for --event: ", 2),
    )


def _input_text(rules: Ruleset, name: str) -> str:
    """What an input takes, and its default."""
    spec = rules.inputs[name]
    expected = rules.inputs.expected(name)
    if spec.type == "choice" and len(spec.choices) <= _CHOICES_LISTED:
        expected = f"{'any' if spec.many else 'one'} of: {', '.join(spec.choices)}"
    sentences = [spec.help, f"{expected[:1].upper()}{expected[1:]}."]
    if spec.default not in (None, ()):
        sentences.append(f"Default: {rules.inputs.text(name, spec.default)}.")
    if rules.origin("inputs", name, "default").stand_in:
        sentences.append("(stand-in)")
    if spec.required:
        sentences.append("Required.")
    return " ".join(sentences)
