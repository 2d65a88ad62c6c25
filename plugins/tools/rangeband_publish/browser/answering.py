"""The workbench's answers inside a site, where this file is `rangeband_site.py`, beside the folder of rules."""

import json
import os
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

import rangeband as rb
from rangeband_workbench import Shelf, Timer, answer

SECONDS = 20  # Of one question. More than the server's, since a phone is slower and keeps nobody else waiting.
_HERE = Path(__file__).parent


@cache
def _site() -> tuple[Shelf, object]:
    listing = json.loads((_HERE / "rulesets.json").read_text("utf-8"))
    return _shelf_of(listing["plugins"]), listing["answer"]


def reply(name: str, asked: str, pause: Callable[[float], bool]) -> str:
    """Both are JSON text. `pause` lets other questions be answered, and then says whether this one was dropped."""
    shelf, listed = _site()
    timer = Timer(time.monotonic, SECONDS, pause)
    return json.dumps(listed if name == "rulesets" else answer(shelf, name, json.loads(asked), timer))


def _shelf_of(plugins: Mapping[str, Sequence[str]]) -> Shelf:
    """The first answer need not wait for every game to load."""
    (_HERE / "rules").mkdir(exist_ok=True)
    os.chdir(_HERE / "rules")
    return Shelf.on_demand(list(plugins), lambda name: rb.load_ruleset(name, plugins[name]))


def try_out() -> None:
    """For `publish`: read the rulesets on offer, roll a shot in each, and print the list of them."""
    shelf = _shelf_of(json.load(sys.stdin))
    with redirect_stdout(sys.stderr):
        for name in shelf.rulesets:
            try:
                _try_ruleset(shelf, name)
            except rb.RangebandError as error:
                sys.exit(" ".join(f"{name}: {error}".split()))
        listed = answer(shelf, "rulesets", {})
    print(json.dumps(listed))


def _try_ruleset(shelf: Shelf, name: str) -> None:
    """Once it has loaded, only a missing module or file is the site's own fault. The page shows any other."""
    rules = shelf.find(name)
    try:
        rules.resolve(answer(shelf, "form", {"ruleset": name}).get("first_shot", {}), seed=1)
    except rb.RangebandError as error:
        if isinstance(error.__cause__, ImportError | OSError):
            raise
