"""Odds estimated by rolling the same hooks many times."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import sqrt
from random import Random

from rangeband import limits
from rangeband.dice.weights import Weights, tally
from rangeband.engine.distribution import Distribution
from rangeband.engine.measures import Vector
from rangeband.engine.odds import Odds
from rangeband.engine.resolution import Resolution
from rangeband.engine.working import Working
from rangeband.errors import InputError, LimitError

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations.
_BATCH = 20_000  # Attacks between two reports of progress.


def chance_interval(chance: Fraction, samples: int) -> tuple[float, float]:
    """Wilson's 95% interval around a chance that was estimated from so many samples."""
    spread, seen = _Z * _Z / samples, float(chance)
    reach = sqrt(spread * seen * (1 - seen) + spread * spread / 4)
    low, high = ((seen + spread / 2 + side) / (1 + spread) for side in (-reach, reach))
    return (0.0 if chance == 0 else low), (1.0 if chance == 1 else high)


def mean_interval(counts: Distribution) -> tuple[float, float]:
    """The 95% interval around the mean of some samples, by the normal approximation."""
    mean = counts.mean
    variance = sum(count * (value - mean) ** 2 for value, count in counts.weights.items()) / (counts.total - 1)
    reach = _Z * sqrt(variance / counts.total)
    return float(mean) - reach, float(mean) + reach


def most_samples(working: Working) -> int:
    return min(limits.SAMPLES, limits.SAMPLED_ATTACKS // _size(working))


def _size(working: Working) -> int:
    """The attacks in an action, or its steps' worth in attacks. The dice may have a say, so it is rolled once."""
    rolled = Resolution(working, Random(0).random, None)
    steps = limits.ROLLED_STEPS - rolled._budget.left if rolled._budget else 0
    return max(1, len(rolled.prepared.action.attacks), steps // 4)


class Estimate(Odds):
    """Odds estimated from `samples` seeded rolls. `interval` and `mean_interval` say how far to trust them."""

    exact = False

    def __init__(
        self, working: Working, events: Sequence[str], samples: int, seed: int, target: str | None = None
    ) -> None:
        super().__init__(working, events, target)
        if samples < 2:
            raise InputError(f"samples: expected 2 or more, got {samples}")
        if target is None and samples > (most := most_samples(working)):
            raise LimitError(f"samples: {samples:,} is past the limit of {most:,} for this action")
        self.samples = samples
        self.seed = seed
        self._counts: dict[str | None, Counter[Vector]] = {}

    def run(self, progress: Callable[[int], object] = int) -> None:
        """Roll the samples now, and tell `progress` how many more are done as it goes."""
        if self._counts:
            return
        working, random = self._working, Random(self.seed).random
        counts: dict[str | None, Counter[Vector]] = {name: Counter() for name in (None, *working.targets)}
        batch = max(1, _BATCH // _size(working))
        for done in range(0, self.samples, batch):
            for _ in range(size := min(batch, self.samples - done)):
                for name, vector in Resolution(working, random, None)._by_target().items():
                    counts[name][vector] += 1
            progress(size)
        self._counts.update(counts)

    def interval(self, chance: Fraction) -> tuple[float, float]:
        """The 95% interval around an estimated chance."""
        return chance_interval(chance, self.samples)

    def mean_interval(self, measure: str) -> tuple[float, float]:
        """The 95% interval around an estimated mean."""
        return mean_interval(self.distribution(measure))

    def _for_target(self, name: str) -> Odds:
        self.run()
        estimate = Estimate(self._working, (), self.samples, self.seed, name)
        estimate._counts = self._counts
        return estimate

    def _joint(self, names: tuple[str, ...]) -> Weights[Vector]:
        self.run()
        counts, places = self._counts[self.target], list(map(self._measures.names.index, names))
        return tally([tuple([vector[at] for at in places]) for vector in counts], counts.values())
