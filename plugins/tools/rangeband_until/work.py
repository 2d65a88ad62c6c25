"""A bound on the work of one question, so that a hopeless one is refused quickly."""

import rangeband as rb


class Work:
    """Steps that may still be taken. A step is about what it costs to follow one outcome of one action."""

    def __init__(self, steps: int, refusal: str) -> None:
        self.left = steps
        self.refusal = refusal

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise rb.LimitError(self.refusal)

    def expect(self, steps: int) -> None:
        """Refuse now if that many steps are still to come."""
        if steps > self.left:
            raise rb.LimitError(self.refusal)
