"""Several sums as the digits of one number, so that adding two such numbers adds them all."""

from collections.abc import Sequence
from operator import mul


class Digits:
    """For sums that stay between `lows` and `highs`, however many numbers are added on the way."""

    def __init__(self, lows: Sequence[int], highs: Sequence[int]) -> None:
        self._lows = lows
        self._sizes = [high - low + 1 for low, high in zip(lows, highs, strict=True)]
        self._places = [1]
        for size in self._sizes[:-1]:
            self._places.append(self._places[-1] * size)
        self._least = self.pack(lows)

    def pack(self, sums: Sequence[int]) -> int:
        return sum(map(mul, sums, self._places))

    def unpack(self, number: int) -> tuple[int, ...]:
        sums = []
        number -= self._least
        for low, size in zip(self._lows, self._sizes, strict=True):
            number, digit = divmod(number, size)
            sums.append(low + digit)
        return tuple(sums)
