"""`attack --ask`: physical dice, asked for roll by roll."""

import sys
from collections.abc import Mapping
from typing import NamedTuple

import rangeband as rb
from rangeband import cli

_UNDO = ("u", "undo")

Face = int | str
_RollKey = tuple[str, str, str]  # What it is for, which die, and whose.


class _Typed(NamedTuple):
    """The faces that rolls have used, and those that were typed ahead for later rolls of the same kind."""

    used: tuple[Face, ...]
    ahead: Mapping[_RollKey, tuple[Face, ...]]

    def missing(self, wanted: rb.DiceWanted) -> int:
        return max(0, wanted.count - len(self.ahead.get(_key(wanted), ())))

    def answering(self, wanted: rb.DiceWanted, faces: list[Face]) -> "_Typed":
        held = (*self.ahead.get(_key(wanted), ()), *faces)
        return _Typed(self.used + held[: wanted.count], {**self.ahead, _key(wanted): held[wanted.count :]})


def _key(wanted: rb.DiceWanted) -> _RollKey:
    return wanted.label, wanted.die, wanted.by


def ask(prepared: rb.Prepared) -> rb.Resolution:
    """Roll the action with dice that a person throws and types. It is played from the start for each roll."""
    typed = _Typed((), {})
    before_each_line: list[_Typed] = []
    introduced = False
    while True:
        try:
            resolution = prepared.resolve(dice=typed.used)
        except rb.DiceWanted as wanted:
            if not typed.missing(wanted):
                typed = typed.answering(wanted, [])
                continue
            if not introduced:
                _introduce(prepared)
                introduced = True
            faces = _faces(wanted, typed.missing(wanted), len(prepared.attacks))
            if faces is not None:
                before_each_line.append(typed)
                typed = typed.answering(wanted, faces)
                continue
        else:
            if not before_each_line or _confirmed(typed):
                return resolution
        if before_each_line:
            typed = before_each_line.pop()
        else:
            cli.echo("  There is nothing to take back.", error=True)


def _introduce(prepared: rb.Prepared) -> None:
    cli.echo("Type each roll's faces on one line. 'undo' takes back the last line.", error=True)
    if len(prepared.attacks) > 1:
        cli.echo("The same roll for several attacks may go on one line too.", error=True)


def _faces(wanted: rb.DiceWanted, count: int, attacks: int) -> list[Face] | None:
    """At least `count` faces, or `None` to take back the last line."""
    prompt = wanted.prompt(attacks, count)
    names = [face for face in wanted.faces if isinstance(face, str)]
    choices = f" [{rb.listed(names)}]" if names else ""
    more_attacks = wanted.attack is not None and wanted.attack + 1 < attacks
    while True:
        line = _line(f"{prompt}{choices}: ")
        if line is None:
            raise rb.InputError(f"dice: the input ended while it wanted dice for {wanted.label}")
        try:
            faces = wanted.read(line)
        except rb.InputError as error:
            if line.lower() in _UNDO:
                return None
            cli.echo(f"  {error}. Try again.", error=True)
            continue
        # One attack may make the same roll several times, but never a part of it.
        if len(faces) >= count and (more_attacks or (len(faces) - count) % wanted.count == 0):
            return faces
        cli.echo(f"  expected {count} {'face' if count == 1 else 'faces'}, got {len(faces)}. Try again.", error=True)


def _confirmed(typed: _Typed) -> bool:
    """Give a person the chance to take back the last line, since the result may be recorded at once."""
    for (label, _, _), faces in typed.ahead.items():
        if faces:
            cli.echo(f"  Not needed for {label}: {' '.join(map(str, faces))}", error=True)
    while sys.stdin.isatty():
        line = _line("That is every roll. Enter for the result, or 'undo': ")
        if not line or line.lower() in _UNDO:
            return not line
    return True


def _line(prompt: str) -> str | None:
    cli.echo(prompt, error=True, end="")
    line = sys.stdin.readline()
    return line.strip() if line else None
