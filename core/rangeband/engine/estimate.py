"""Odds estimated by rolling the same hooks many times."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import sqrt
from random import Random
from typing import TYPE_CHECKING

from rangeband import limits
from rangeband.dice.weights import Weights
from rangeband.engine.odds import Odds
from rangeband.engine.stages import Vector, settled
from rangeband.errors import InputError, LimitError

if TYPE_CHECKING:
    from rangeband.engine.prepared import Prepared


_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations.


class Estimate(Odds):
    """Odds estimated from `samples` seeded rolls. `interval` and `mean_interval` say how far to trust them."""

    exact = False

    def __init__(
        self, prepared: "Prepared", events: Sequence[str], samples: int, seed: int, target: str | None = None
    ) -> None:
        super().__init__(prepared, events, target)
        most = min(limits.SAMPLES, limits.SAMPLED_ATTACKS // max(1, len(prepared.action.attacks)))
        if samples < 2:
            raise InputError(f"samples: expected 2 or more, got {samples}")
        if samples > most:
            raise LimitError(f"samples: {samples:,} is past the limit of {most:,} for this action")
        self.samples = samples
        self.seed = seed
        self._counts: dict[str | None, Counter[Vector]] = {}

    def run(self, progress: Callable[[int], object] = int) -> None:
        """Roll the samples now, and tell `progress` how many more are done as it goes."""
        if self._counts:
            return
        rng = Random(self.seed)
        counts: dict[str | None, Counter[Vector]] = {name: Counter() for name in (None, *self.prepared.targets)}
        batch = max(1, 20_000 // max(1, len(self.prepared.action.attacks)))
        for done in range(0, self.samples, batch):
            for _ in range(size := min(batch, self.samples - done)):
                rolled = self.prepared.roll(rng)
                counts[None][tuple(rolled.measures.values())] += 1
                for name, vector in rolled._by_target().items():
                    counts[name][tuple(map(settled, vector))] += 1
            progress(size)
        self._counts.update(counts)

    def interval(self, chance: Fraction) -> tuple[float, float]:
        """Wilson's 95% interval around an estimated chance."""
        spread, seen = _Z * _Z / self.samples, float(chance)
        reach = sqrt(spread * seen * (1 - seen) + spread * spread / 4)
        low, high = ((seen + spread / 2 + side) / (1 + spread) for side in (-reach, reach))
        return (0.0 if chance == 0 else low), (1.0 if chance == 1 else high)

    def mean_interval(self, measure: str) -> tuple[float, float]:
        """The 95% interval around an estimated mean, by the normal approximation."""
        found = self.distribution(measure)
        mean = found.mean
        variance = sum(weight * (value - mean) ** 2 for value, weight in found.weights.items()) / (self.samples - 1)
        reach = _Z * sqrt(variance / self.samples)
        return float(mean) - reach, float(mean) + reach

    def _for_target(self, name: str) -> Odds:
        self.run()
        estimate = Estimate(self.prepared, (), self.samples, self.seed, name)
        estimate._counts = self._counts
        return estimate

    def _joint(self, measures: tuple[int, ...]) -> Weights[Vector]:
        self.run()
        joint: Weights[Vector] = Counter()
        for vector, count in self._counts[self.target].items():
            joint[tuple([vector[index] for index in measures])] += count
        return joint
