"""The `rangeband` program: finding a command, and turning each kind of failure into its exit status."""

import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from rangeband.cli import listings
from rangeband.cli.options import WANTS_JSON
from rangeband.cli.output import echo, echo_error, echo_json
from rangeband.discovery import installed, load_entry_point
from rangeband.errors import PluginError, RangebandError, Refusal
from rangeband.files import keeping_what_is_read
from rangeband.names import unknown
from rangeband.reports.layout import wrap
from rangeband.reports.report import as_json

COMMANDS = "rangeband.commands"


class _Program(click.Group):
    """Another package's command is imported only when it is called, or for help."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*self.commands, *installed(COMMANDS)})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.commands:
            return self.commands[cmd_name]
        if cmd_name not in installed(COMMANDS):
            raise click.UsageError(unknown("command", cmd_name, self.list_commands(ctx)), ctx)
        try:
            command = load_entry_point(COMMANDS, cmd_name)
            if not isinstance(command, click.Command):
                raise PluginError(f"{cmd_name!r} in {COMMANDS} is not a click command")
        except PluginError as error:
            return _broken(cmd_name, error)
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except Refusal as refusal:
            if ctx.meta.get(WANTS_JSON):
                echo_json(as_json(refusal))
            else:
                echo("\n".join(wrap(refusal.reason, "Refused: ")))
            ctx.exit(1)
        except BrokenPipeError:
            _reader_left()


def _broken(name: str, error: PluginError) -> click.Command:
    @click.command(name, help="(broken: run it to see why)", context_settings={"ignore_unknown_options": True})
    @click.argument("arguments", nargs=-1)
    def command(arguments: object) -> None:
        raise error

    return command


@click.group(
    cls=_Program,
    commands=[listings.rulesets, listings.plugins],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="rangeband", message="rangeband %(version)s")
def _program() -> None:
    """Tabletop ranged combat: explain a shot, roll it, or get its exact odds.

    \b
    rangeband attack -r RULESET weapon=rifle distance=100m
    rangeband attack -r RULESET --help    lists that ruleset's inputs
    """


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Exit 0 when done, 1 when the rules refuse or a check finds a difference, and 2 for bad input."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with keeping_what_is_read():
            status = _program.main(arguments, "rangeband", standalone_mode=False) or 0
        sys.stdout.flush()
    except BrokenPipeError:
        _reader_left()
    except click.ClickException as error:
        error.show()
        status = 2
    except (click.Abort, KeyboardInterrupt):
        echo("Stopped.", error=True)
        status = 130
    except Exception as error:
        ours = isinstance(error, RangebandError)
        if os.environ.get("RANGEBAND_TRACEBACK"):
            if not ours:
                raise
            if error.__cause__:  # A plugin's own exception.
                sys.excepthook(type(error.__cause__), error.__cause__, error.__cause__.__traceback__)
        text = str(error)
        if not ours:
            text = f"unexpected {type(error).__name__}: {error}. RANGEBAND_TRACEBACK=1 shows where."
        echo_error(text)
        status = 2
    sys.exit(status)


def _reader_left() -> NoReturn:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or the flush at exit would complain.
    sys.exit(141)
