"""The option `odds --until`."""

from collections.abc import Callable, Mapping
from typing import Any

import click

import rangeband as rb
from rangeband import cli
from rangeband_until.actions import until


def _until(values: Mapping[str, Any], query: cli.Query, answer: Callable[[cli.Query], cli.Reply]) -> cli.Reply:
    reply = answer(query)
    if values["until"] is None:
        return reply
    with cli.progress("Repeating the action"):
        result = until(reply.result, values["until"])
        return reply._replace(more=(*reply.more, result), extra={**reply.extra, "until": rb.as_json(result)})


_HELP = "Also repeat the action until, say, 'damage >= 20' holds of the running totals."
until_option = cli.Extension([click.Option(["--until"], metavar="EXPR", help=_HELP)], _until)
