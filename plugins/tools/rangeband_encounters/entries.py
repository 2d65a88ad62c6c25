"""The parts of a game file's text: its head, and an entry for each action."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Literal

import attrs

import rangeband as rb
from rangeband_encounters.text import comments, dotted_lines, lines

FORMAT = 2
MOST_BYTES = 60_000_000
ACTION = "\n[[actions]]"
UNDONE = "\n[[undone]]"

_TOLD = ("says", "command", "inputs", "dice", "facts", "result")
_FORMAT_LINE = re.compile(r"""^([ \t]*["']?format["']?[ \t]*=[ \t]*)\w+(.*\n)""", re.MULTILINE)
_RULESET_LINE = re.compile(r"""^([ \t]*["']?ruleset["']?[ \t]*=[ \t]*)("([^"\\\n]|\\.)+"|'[^'\n]+')""", re.MULTILINE)
_PLUGINS_LINE = re.compile(r"^[ \t]*plugins[ \t]*=[ \t]*\[[^\]]*\][ \t]*\n?", re.MULTILINE)


@attrs.frozen
class Head:
    """All that comes before the first action. `plugins` are the loose ones that the game is played with."""

    format: int
    ruleset: str
    units: dict[str, Any]
    start: dict[str, Any]
    plugins: list[str] = attrs.Factory(list)


@attrs.frozen
class Record:
    """One action as it happened. It gave the state the values in `changes`, in place of those in `was`.

    An action from format 1 has no `was`, and no `working` to explain its numbers.
    """

    command: Literal["attack", "aim", "reload", "advance", "set", "ground"]
    inputs: dict[str, Any]
    says: str
    changes: dict[str, Any]
    dice: str = ""
    facts: dict[str, Any] = attrs.Factory(dict)
    result: dict[str, int] = attrs.Factory(dict)
    working: list[str] = attrs.Factory(list)
    was: dict[str, Any] | None = None


def versioned(name: str, text: str) -> dict[str, Any]:
    """A game's tables. Raises `InputError` if it is no game, or newer than this program."""
    data = rb.parse_toml(text, name, MOST_BYTES)
    if type(version := data.get("format")) is not int or version < 1:
        raise rb.InputError(f"{name}: not a game file, as it has no format version. `encounter new` starts one.")
    if version > FORMAT:
        raise rb.InputError(f"{name}: has format {version}, which is newer than this rangeband reads ({FORMAT})")
    return data


@lru_cache(maxsize=8)
def read_head(name: str, text: str) -> Head:
    return rb.structure(versioned(name, text), Head, f"{name}: damaged")


def brought_up_to_date(head: str, plugins: list[str]) -> str:
    """A head in today's format. If there are `plugins`, it names those in place of any that it did."""
    if plugins:
        head = _PLUGINS_LINE.sub("", head, count=1)
    named = lines({"plugins": plugins}) if plugins else ""
    return _FORMAT_LINE.sub(lambda line: f"{line[1]}{FORMAT}{line[2]}{named}", head, count=1)


def with_ruleset(head: str, ruleset: str) -> str:
    return _RULESET_LINE.sub(lambda line: line[1] + rb.toml_value(ruleset), head, count=1)


def entry(record: Record, header: str = ACTION, replacing: str = "") -> str:
    """An action's text. It keeps the comments of the entry that it is `replacing`."""
    text = lines({key: getattr(record, key) for key in _TOLD if getattr(record, key) or key in ("says", "inputs")})
    if record.working:
        text += "working = [\n" + "".join(f"  {rb.toml_value(line)},\n" for line in record.working) + "]\n"
    text += dotted_lines(record.changes, "changes") or "changes = {}\n"
    if record.was is not None:
        text += dotted_lines(record.was, "was") or "was = {}\n"
    return f"{header}\n{text}{comments(replacing)}"


def read_entry(text: str, place: str) -> Record:
    """The action whose entry this is."""
    (records,) = rb.parse_toml(text, place, MOST_BYTES).values()
    return rb.structure(records[0], Record, place)


def newest_first(actions: str) -> Iterator[str]:
    """Each entry in that text. No value has a line break in it, so a header is never part of one."""
    end = len(actions)
    while (start := actions.rfind(ACTION, 0, end)) >= 0:
        yield actions[start:end]
        end = start
