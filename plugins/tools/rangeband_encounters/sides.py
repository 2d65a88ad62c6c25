"""A unit's value whose input does not say that it is `of` the shooter or the target.

It counts in that unit's own shots, as a skill should. But one that would spoil a shot at its unit may have been meant
to, as cover is. Nothing can tell, so that shot is refused and the value is never dropped.
"""

from collections.abc import Iterator
from typing import Any

import rangeband as rb
from rangeband_encounters.aimed import Aimed
from rangeband_encounters.model import UnitInPlay
from rangeband_rosters import sideless

_ALWAYS_THE_SHOOTERS = ("modifier", "distance")
_WORK = 200_000


def check_nothing_is_dropped(aimed: Aimed) -> None:
    order, rules = aimed.order, aimed.forces.rules
    for unit in order.targets:
        for name, value in unsided(aimed, unit):
            # A shot that has a value of its own leaves no doubt, nor does a rating that every unit has.
            is_said = name in order.inputs or name in order.defaults or rules.inputs[name].default
            if not is_said and unit.name in aimed.prepared.targets and _would_spoil(aimed, name, value):
                raise rb.InputError(
                    f"{name}: {unit.name} has it, but the rules do not say whether it counts in shots at a unit or "
                    f'by it. Give inputs.{name} the line of = "target" or of = "shooter", or give it for this shot.',
                    about=name,
                )


def unsided(aimed: Aimed, unit: UnitInPlay) -> Iterator[tuple[str, Any]]:
    """Those from the roster or the referee. A condition's are its own unit's."""
    given = {**aimed.forces.mustered(unit.name).inputs, **unit.overruled}
    for name in sideless(aimed.forces.rules, given):
        if name not in _ALWAYS_THE_SHOOTERS:
            yield name, given[name]


def _would_spoil(aimed: Aimed, name: str, value: Any) -> bool:
    """Whether the shot would hit less often with that value, or do less harm, or be refused."""
    order = aimed.order
    try:
        changed = aimed.forces.rules.prepare(aimed.inputs, {**order.defaults, name: value}, aimed.recast, order.own)
        with_it, without = (prepared.odds(work=_WORK).means for prepared in (changed, aimed.prepared))
    except (rb.Refusal, rb.LimitError):
        return True
    harms = [measure for measure in ("hits", *aimed.forces.of_targets) if measure in without]
    changes = [with_it[measure] - without[measure] for measure in harms]
    return next((change < 0 for change in changes if change), False)
