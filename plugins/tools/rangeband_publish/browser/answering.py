"""The workbench's answers inside a site, where this file is `rangeband_site.py`, beside the folder of rules."""

import json
import os
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from contextvars import Context
from pathlib import Path

import rangeband as rb
from rangeband_workbench import Shelf, answer

SECONDS = 20  # Of one question. More than the server's, since a phone is slower and keeps nobody else waiting.
_TURN = 0.05  # Seconds, after which a question lets others in and asks whether it is still wanted.
_HERE = Path(__file__).parent


class Stopped(rb.RangebandError):
    """Not a `LimitError`, which an estimate or the next cell of a chart might get round."""


class Answers:
    """Questions and replies are JSON text."""

    def __init__(self) -> None:
        listing = json.loads((_HERE / "rulesets.json").read_text("utf-8"))
        self._listed = listing["answer"]
        self._shelf = _shelf_of(listing["plugins"])

    def reply(self, name: str, asked: str, pause: Callable[[], bool]) -> str:
        """`pause` lets other questions be answered, and then says whether this one was dropped."""
        if name == "rulesets":
            return json.dumps(self._listed)
        # Questions take turns, so each needs context variables of its own, as it would have in a thread.
        return json.dumps(Context().run(answer, self._shelf, name, json.loads(asked), in_turns(pause)))


def in_turns(pause: Callable[[], bool]) -> Callable[[], bool]:
    """One question's `should_stop`, which counts only the time of its own turns."""
    used = 0.0
    began = time.monotonic()

    def should_stop() -> bool:
        nonlocal used, began
        if (turn := time.monotonic() - began) < _TURN:
            return False
        used += turn
        if used > SECONDS:
            raise Stopped(
                f"This takes longer than the site's limit of {SECONDS} seconds. The command line allows more."
            )
        if pause():
            return True
        began = time.monotonic()
        return False

    return should_stop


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
