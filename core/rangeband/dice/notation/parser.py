"""Reading dice notation. docs/rulesets.md is its reference."""

import re
from typing import Any, NamedTuple

from rangeband import limits
from rangeband.dice.notation.die import Die, standard_die
from rangeband.dice.notation.terms import Term
from rangeband.exact import plain_marks
from rangeband.names import quoted

EXPECTED = "expected dice such as 2d6+3, 4d6kh3, 2d6r1, 6d10>=8 or d6!"

_PURPOSES = {
    **dict.fromkeys(["kh", "kl", "k", "dh", "dl"], "keep"),
    **dict.fromkeys(["rr<=", "rr>=", "rr", "r<=", "r>=", "r"], "reroll"),
    **dict.fromkeys(["!>=", "!<=", "!"], "explode"),
    **dict.fromkeys([">=", "<="], "count"),
    "min": "raise low faces",
    "max": "lower high faces",
}
_OPTION = re.compile(rf"({'|'.join(_PURPOSES)})((?<==)-[0-9]+|[0-9]*)")
_TERM = re.compile(
    rf"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f|)(?P<options>(?:{_OPTION.pattern})*)(?:[x*](?P<times>[1-9][0-9]*))?"
)
_BARE_COMPARISON = r"([<>])([0-9]+)"


class Parsed(NamedTuple):
    text: str  # Tidied.
    terms: tuple[Term, ...]
    bonus: int


def parse(text: str, empty: bool) -> Parsed:
    """Raises `ValueError`, with the cause. With `empty`, an option may pick out all of the dice or faces, or none."""
    typed = plain_marks(text).lower()
    if len(typed) > limits.FORMULA_LENGTH or re.search(r"[0-9]{10}|[0-9]\s+[0-9]", typed):
        raise ValueError(f"{EXPECTED}, got {quoted(text)}")
    typed = "".join(typed.split())
    terms, bonus, tidy = [], 0, ""
    for piece in re.split(r"(?<=[^=])(?=[+-])", typed):
        sign, body = (piece[0], piece[1:]) if piece.startswith(("+", "-")) else ("+", piece)
        if re.fullmatch(r"[0-9]+", body):
            bonus += int(sign + body)
        elif found := _TERM.fullmatch(body):
            try:
                term = _term(found, sign, empty)
            except ValueError as error:
                raise ValueError(f"{quoted(text)}: {error}") from None
            if term.count:
                terms.append(term)
            body = found["count"] + term.die.name + body[found.end("sides") :].replace("*", "x")
        elif _TERM.fullmatch(re.sub(_BARE_COMPARISON, r"\1=\2", body)):
            raise ValueError(_two_readings(typed))
        else:
            raise ValueError(f"{EXPECTED}, got {quoted(text)}")
        tidy += sign + body
    if sum(term.count for term in terms) > limits.DICE:
        raise ValueError(f"{quoted(text)} is past the limit of {limits.DICE} dice in one roll")
    return Parsed(tidy.removeprefix("+"), tuple(terms), bonus)


def _two_readings(typed: str) -> str:
    """Some dice rollers take `>4` to include the 4, and others do not."""

    def beyond(found: re.Match[str]) -> str:
        return f">={int(found[2]) + 1}" if found[1] == ">" else f"<={int(found[2]) - 1}"

    included, excluded = re.sub(_BARE_COMPARISON, r"\1=\2", typed), re.sub(_BARE_COMPARISON, beyond, typed)
    return f"dice rollers read {quoted(typed)} in two ways: write {quoted(included)} or {quoted(excluded)}"


def _term(found: re.Match[str], sign: str, empty: bool) -> Term:
    count, die = int(found["count"] or 1), standard_die(found["sides"])
    if not count and not empty:
        raise ValueError("roll at least one die")
    fields: dict[str, Any] = {}
    purposes = set()
    for option, digits in _OPTION.findall(found["options"]):
        purpose = _PURPOSES[option]
        if purpose in purposes:
            raise ValueError(f"says how to {purpose} twice")
        purposes.add(purpose)
        if purpose == "keep":
            fields |= _keeping(option, int(digits or 1), count, empty)
        elif option == "!":
            fields |= _exploding(int(digits or limits.EXPLOSIONS), die)
        else:
            fields |= _by_face(option, digits, die, empty)
    return Term(count, die, int(sign + (found["times"] or "1")), **fields)


def _keeping(option: str, number: int, count: int, empty: bool) -> dict[str, Any]:
    drops = option.startswith("d")
    most = count - 1 if drops else count
    if not empty and not 1 <= number <= most:
        verb = "drop" if drops else "keep"
        raise ValueError(f"{verb} 1 to {most} of the dice" if most else "dropping its one die leaves nothing")
    number = min(number, count)
    return {"keep": count - number if drops else number, "keeps_lowest": option in ("kl", "dh")}


def _exploding(depth: int, die: Die) -> dict[str, Any]:
    if not 1 <= depth <= limits.EXPLOSIONS:
        raise ValueError(f"a depth is from !1 to the limit of !{limits.EXPLOSIONS}")
    top = int(die.faces[-1])
    return {"explode": range(top, top + 1), "depth": depth}


def _by_face(option: str, digits: str, die: Die, empty: bool) -> dict[str, Any]:
    """The options that name a face, or all the faces from it up or down."""
    bottom, top = int(die.faces[0]), int(die.faces[-1])
    if not digits or not (empty or bottom <= int(digits) <= top):
        raise ValueError(f"{option} needs a face from {bottom} to {top}")
    face = int(digits)
    faces = range(bottom if "<" in option else face, (top if ">" in option else face) + 1)
    match option.rstrip("<>="):
        case "min":
            return {"least": face}
        case "max":
            return {"most": face}
        case "!":
            return {"explode": faces, "depth": limits.EXPLOSIONS}
        case "r":
            return {"reroll": faces}
        case "rr":
            if bottom in faces and top in faces:
                raise ValueError("it would reroll every face, for ever")
            return {"reroll": faces, "rerolls_again": True}
        case _:
            return {"successes": faces}
