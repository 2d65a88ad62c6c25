"""Every way that an attack can fall, told apart only by the measures that bear on the fight."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

import rangeband as rb
from rangeband_encounters import Aimed, Outcome
from rangeband_fights.limits import MOST_OUTCOMES, ODDS_WORK


class Asked(dict[str, int]):
    """An outcome's measures. It notes in `missed` each one that is asked for and was left out."""

    def __init__(self, measures: Mapping[str, int], missed: set[str]) -> None:
        super().__init__(measures)
        self._missed = missed

    def __missing__(self, name: str) -> int:
        self._missed.add(name)
        return 0

    def get(self, name: str, default: Any = None) -> Any:
        if name not in self:
            self._missed.add(name)
        return super().get(name, default)


def outcomes(aimed: Aimed, tallies: Sequence[str], bearing: Sequence[str]) -> Iterator[tuple[int, Outcome]]:
    """Each with its weight. Its volleys have the `tallies`, and its own measures are those `bearing` on the shooter."""
    odds = aimed.prepared.odds(work=ODDS_WORK)
    if len(aimed.volleys) == 1:
        for measures, weight in _joint(odds, [*tallies, *bearing]):
            blow = {name: measures[name] for name in tallies}
            yield weight, Outcome({name: measures[name] for name in bearing}, [blow])
        return
    (own, _), *others = _joint(odds, bearing)
    volleys = [_joint(aimed.only(volley).odds(work=ODDS_WORK), tallies) for volley in aimed.volleys]
    if prod(map(len, volleys)) > MOST_OUTCOMES:
        raise rb.LimitError("its volleys can fall in too many ways")
    falls = [(prod(ways for _, ways in each), [measures for measures, _ in each]) for each in product(*volleys)]
    if others or not _add_up_to(odds, tallies, falls):
        raise rb.LimitError("its volleys depend on each other")
    for weight, blows in falls:
        yield weight, Outcome(own, blows)


def _add_up_to(odds: rb.Odds, tallies: Sequence[str], falls: Sequence[tuple[int, list[dict[str, int]]]]) -> bool:
    """Whether the volleys, taken apart, have the whole action's odds. A roll that they share would change them."""
    apart = Counter[tuple[int | None, ...]]()
    for weight, blows in falls:
        apart[tuple(sum(blow[name] for blow in blows) for name in tallies)] += weight
    whole = odds.joint(tallies)
    over, whole_over = apart.total(), sum(whole.values())
    return all(apart[totals] * whole_over == weight * over for totals, weight in whole.items())


def _joint(odds: rb.Odds, measures: Sequence[str]) -> list[tuple[dict[str, int], int]]:
    names = list(dict.fromkeys(measures))
    joint = odds.joint(names)
    if len(joint) > MOST_OUTCOMES:
        raise rb.LimitError("it can fall in too many ways")
    return [({name: value or 0 for name, value in zip(names, key, strict=True)}, ways) for key, ways in joint.items()]
