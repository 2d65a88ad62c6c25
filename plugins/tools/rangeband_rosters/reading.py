"""A unit from its table in a roster."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import rangeband as rb
from rangeband_rosters.units import LONGEST_NAME, Mount, Unit, numbered

KEYS = ("weapons", "ammo", "side", "routine")


def read_unit(rules: rb.Ruleset, name: str, table: object, file: str) -> Unit:
    """A unit from its table in `file`, checked against the rules."""
    with placed(file, name):
        if not name.strip() or len(name) > LONGEST_NAME:
            raise rb.InputError(f"expected a name of 1 to {LONGEST_NAME} characters")
        if not isinstance(table, Mapping):
            raise rb.InputError("expected a table, as in [units.NAME]")
        inputs = dict(table)
        one, several, ammo = _take(inputs, "weapon"), _take(inputs, "weapons"), _take_own(rules, inputs, "ammo")
        side, routine = (_words(key, _take_own(rules, inputs, key)) for key in ("side", "routine"))
        if one is not None and several is not None:
            raise rb.InputError("has both weapon and weapons: list them all under weapons")
        mounts = [_mount(rules, entry, ammo) for entry in _entries(several if one is None else one)]
        if ammo is not None and not mounts:
            raise _mistake("ammo", "the unit has no weapon")
        return Unit(name, _checked(rules, inputs), numbered(mounts), side or name, routine)


def sideless(rules: rb.Ruleset, names: Iterable[str]) -> list[str]:
    """Those inputs that are of neither shooter nor target, and so count when their unit shoots."""
    place = "at" if "figures" in rules.inputs else None  # Where a unit stands on a map counts both ways.
    return [name for name in names if rules.inputs[name].of == "situation" and name != place]


def check_sides(rules: rb.Ruleset, unit: Unit, names: Iterable[str]) -> None:
    """Refuse an input that could never count."""
    if "weapon" in rules.inputs and not unit.mounts:
        for name in sideless(rules, names):
            raise _mistake(
                name,
                f"would never count, as {unit.name} has no weapon. "
                f'For it to count in shots at a unit, give inputs.{name} the line of = "target" in the ruleset.',
            )


@contextmanager
def placed(file: str, name: str) -> Iterator[None]:
    """Put the file and the unit before each mistake."""
    try:
        yield
    except rb.LimitError as error:
        raise rb.LimitError(f"{file}: units.{name}: {error}") from None
    except rb.InputError as error:
        found = error.problems or [rb.Problem("", (), str(error))]
        problems = (rb.Problem(file, ("units", name[:LONGEST_NAME], *each.keys), each.message) for each in found)
        raise rb.InputError.of(problems, error.about) from None


def _mistake(key: str, message: str) -> rb.InputError:
    return rb.InputError.of([rb.Problem("", (key,), message)], key)


def _words(key: str, value: object) -> str:
    if value is not None and (type(value) not in (str, int) or len(str(value)) > LONGEST_NAME):
        raise _mistake(key, f"expected text in quotes, of {LONGEST_NAME} characters at most")
    return "" if value is None else str(value).strip()


def _entries(weapons: object) -> Sequence[object]:
    if isinstance(weapons, str):
        return [name.strip() for name in weapons.split(",")]
    return weapons if isinstance(weapons, list) else [] if weapons is None else [weapons]


def _mount(rules: rb.Ruleset, entry: object, shared_ammo: object) -> Mount:
    inputs = dict(entry) if isinstance(entry, Mapping) else {"weapon": entry}
    typed, ammo = _take(inputs, "weapon"), _take_own(rules, inputs, "ammo")
    if typed is None:
        raise _mistake("weapons", "expected each as a name, or as { weapon = 'NAME', ... }")
    if "weapon" not in rules.inputs:
        raise _mistake("weapon", "these rules have no weapons")
    weapon = rules.inputs.read({"weapon": typed})["weapon"]
    inputs = _checked(rules, inputs)
    for name in inputs:
        if rules.inputs[name].of == "target":
            raise rb.InputError(f"{weapon}: {name} belongs to the unit, not to one of its weapons")
    ammo = shared_ammo if ammo is None else ammo
    if ammo is None:
        stock = getattr(rules.weapons[weapon], "ammo", None)
        return Mount(weapon, weapon, inputs, stock, rules.stand_ins([("weapons", weapon, "ammo")]))
    if type(ammo) is not int or not 0 <= ammo <= rb.limits.NUMBER:
        raise _mistake(
            "ammo",
            f"expected a whole number of rounds, from 0 to {rb.limits.NUMBER:,}, without quotes. "
            "For one weapon of several, write { weapon = 'NAME', ammo = 10 } under weapons.",
        )
    return Mount(weapon, weapon, inputs, ammo)


def _take(table: dict[str, Any], key: str) -> Any:
    found = rb.find_name(key, table)
    return None if found is None else table.pop(found)


def _take_own(rules: rb.Ruleset, table: dict[str, Any], key: str) -> Any:
    """One of a roster's own keys, unless the ruleset has an input of that name."""
    return None if key in rules.inputs else _take(table, key)


def _checked(rules: rb.Ruleset, inputs: Mapping[str, Any]) -> dict[str, Any]:
    for key in inputs:
        if rules.inputs.find(key) is None or "." in key:
            raise _mistake(key, rb.unknown("key", key, dict.fromkeys([*rules.inputs, *KEYS])))
    rules.inputs.read(inputs)
    return {rules.inputs.find(key) or key: value for key, value in inputs.items()}
