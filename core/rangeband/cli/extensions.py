"""Options that another package adds to a command, such as `--encounter`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import click

from rangeband.model import NOTHING, Action
from rangeband.ruleset import Ruleset

OPTIONS = "rangeband.options"

Q = TypeVar("Q")


class Query(NamedTuple):
    """What the user asked. An extension may change it, and may supply `rules` already loaded.

    `changes` are the values given with `--set`.
    """

    ruleset: str | None
    plugins: tuple[str, ...]
    inputs: Mapping[str, Any]
    defaults: Mapping[str, Any] = NOTHING
    rules: Ruleset | None = None
    recast: Callable[[Action], Action] | None = None
    changes: Mapping[str, str] = NOTHING
    own: Sequence[Mapping[str, Any]] = ()


class Reply(NamedTuple):
    """The answer. `more` results and `remarks` are printed after it, and `extra` joins its JSON."""

    result: Any
    remarks: tuple[str, ...] = ()
    extra: Mapping[str, Any] = NOTHING
    more: tuple[Any, ...] = ()


class Extension(NamedTuple):
    """The entry point `odds.plot` in `rangeband.options` is loaded only when `odds` is given `--plot`.

    `run` gets the values of `options`, the command's query, and the function that answers a query.
    """

    options: Sequence[click.Option]
    run: Callable[[Mapping[str, Any], Any, Callable[[Any], Reply]], Reply]


def extended(answer: Callable[[Q], Reply], query: Q) -> Reply:
    """The reply to `query`, through each extension that the running `RulesCommand` was given."""
    context = click.get_current_context()
    for extension in context.meta[OPTIONS].values():
        answer = partial(_through, extension, context.params, answer)
    return answer(query)


def _through(extension: Extension, values: Mapping[str, Any], answer: Callable[[Q], Reply], query: Q) -> Reply:
    return extension.run(values, query, answer)
