"""Options that another package adds to `attack` or `odds`, such as `--encounter`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import click

from rangeband.engine.odds import Odds
from rangeband.engine.resolution import Resolution
from rangeband.model import NOTHING, Action
from rangeband.rules.ruleset import Ruleset

OPTIONS = "rangeband.options"


class Query(NamedTuple):
    """What the user asked. An extension may change it, and may supply `rules` already loaded."""

    ruleset: str | None
    plugins: tuple[str, ...]
    inputs: Mapping[str, Any]
    defaults: Mapping[str, Any] = NOTHING
    rules: Ruleset | None = None
    recast: Callable[[Action], Action] | None = None


class Reply(NamedTuple):
    """The answer. `remarks` are printed after it, and `extra` joins its JSON."""

    result: Resolution | Odds
    remarks: tuple[str, ...] = ()
    extra: Mapping[str, Any] = NOTHING


class Extension(NamedTuple):
    """The entry point `odds.plot` in `rangeband.options` is loaded only when `odds` is given `--plot`.

    `run` gets the values of `options`, the query, and the function that answers a query.
    """

    options: Sequence[click.Option]
    run: Callable[[Mapping[str, Any], Query, Callable[[Query], Reply]], Reply]
