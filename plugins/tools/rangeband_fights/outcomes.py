"""Every way that an attack can fall, told apart only by the measures that bear on the fight."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import prod

import rangeband as rb
from rangeband_encounters import Aimed, Outcome
from rangeband_fights.limits import MOST_OUTCOMES, ODDS_WORK


class Unlisted(rb.RangebandError):
    """The name of a measure that was asked for, and that the outcomes were not told apart by."""


class _Measures(Mapping[str, int]):
    """Some of an action's measures. Asking for another raises `Unlisted`."""

    def __init__(self, listed: Mapping[str, int], rules: rb.Ruleset) -> None:
        self._listed, self._every = listed, rules.measures

    def __getitem__(self, name: str) -> int:
        if name in self._every and name not in self._listed:
            raise Unlisted(name)
        return self._listed[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._every)

    def __len__(self) -> int:
        return len(self._every)


def outcomes(aimed: Aimed, bearing: Sequence[str]) -> Iterator[tuple[int, Outcome]]:
    """Each with its weight. Its volleys have what conditions read, and it has the measures `bearing` on the shooter."""
    odds, rules = aimed.prepared.odds(work=ODDS_WORK), aimed.forces.rules
    tallies = [name for name in aimed.forces.conditions.measures if name in aimed.forces.of_targets]
    if len(aimed.volleys) == 1:
        for measures, weight in _joint(odds, [*tallies, *bearing]):
            yield weight, Outcome(_Measures({name: measures[name] for name in bearing}, rules), [measures])
        return
    (own, _), *others = _joint(odds, bearing)
    volleys = [_joint(aimed.only(volley).odds(work=ODDS_WORK), tallies) for volley in aimed.volleys]
    if prod(map(len, volleys)) > MOST_OUTCOMES:
        raise rb.LimitError("its volleys can fall in too many ways")
    falls = [(prod(ways for _, ways in each), [measures for measures, _ in each]) for each in product(*volleys)]
    if others or not _add_up_to(odds, tallies, falls):
        raise rb.LimitError("its volleys depend on each other")
    for weight, blows in falls:
        yield weight, Outcome(_Measures(own, rules), blows)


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
