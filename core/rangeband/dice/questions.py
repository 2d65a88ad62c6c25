"""What a hook may ask of the dice. It asks for what it will use, so that the odds have few branches."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from operator import ge, le
from typing import Any, NamedTuple, TypeVar

from rangeband import limits
from rangeband.dice.notation import Notation, Side
from rangeband.dice.sums import Sum
from rangeband.dice.throws import ByFace, Note, Pool, Reading, Roll
from rangeband.errors import LimitError

__all__ = ["OWN_DICE", "Answers", "Asked", "Dice", "Note", "Question", "Repeat", "Roll", "Steps"]

OWN_DICE = "a step must use the dice that it is given"

T = TypeVar("T", bound=Hashable)

# A function from a state and the dice to the next state. A tuple of them runs in order.
Steps = Callable[[Any, "Dice"], Any] | tuple["Steps", ...]


class Repeat(NamedTuple):
    """`step`, run `times` times from `state`. `then` turns the last state into the result.

    A step may return one, in place of asking `dice.repeat`. It is then not run again for each answer.
    """

    step: Steps
    state: Any
    times: int = 1
    then: Callable[[Any], Any] | None = None


Question = Reading | Pool | Sum | ByFace | Repeat
Answers = Sequence[tuple[Hashable, Any]]  # What was asked, leaving out any function, and the answer.


class Asked(BaseException):
    """Stops a hook at its first new question. Not an `Exception`, so that a hook's `except` lets it by."""

    def __init__(self, dice: "Dice", asked: Hashable, question: Question) -> None:
        self.dice = dice
        self.asked = asked
        self.question = question


class Dice:
    """The dice of a hook. A hook is run again for each new question, and must then ask the same things.

    `dice` is notation such as "2d6+1", and `label` says what the roll is for.
    """

    __slots__ = ("_answers", "_watches", "asked", "lines")

    def __init__(self, answers: Answers = ()) -> None:
        self._answers = answers
        self._watches: tuple[tuple[Collection[str], dict[str, Any]], ...] = ()
        self.asked = 0
        self.lines: list[Roll | Note] = []  # Since the last answer that was already known.

    def total(self, dice: str | Notation, label: str) -> int:
        """The total."""
        return self._read(((label, dice),), "total", _unchanged)

    def at_least(self, dice: str | Notation, number: int, label: str) -> bool:
        """Whether the total reaches `number`."""
        return bool(self._read(((label, dice),), (">=", number), partial(le, number)))

    def at_most(self, dice: str | Notation, number: int, label: str) -> bool:
        """Whether the total is `number` or less."""
        return bool(self._read(((label, dice),), ("<=", number), partial(ge, number)))

    def read(self, dice: str | Notation, function: Callable[[int], T], label: str) -> T:
        """What `function` makes of the total: a table's row, say."""
        return self._read(((label, dice),), "read", function)

    def judge(self, rolls: Mapping[str, str | Notation], function: Callable[..., T]) -> T:
        """What `function` makes of several totals. `rolls` maps each label to its dice, in order."""
        return self._read(tuple(rolls.items()), "read", function)

    def pool(
        self, count: int, sides: int, function: Callable[[tuple[int, ...]], T], label: str, by: Side = "shooter"
    ) -> T:
        """What `function` makes of the faces, highest first. Pass `tuple` for the faces themselves."""

        def question() -> Pool:
            Notation.parse(f"{count}d{sides}")  # For its limits. A leading 0 keeps d66 from being tens and units.
            return Pool(label, count, Notation.parse(f"d0{sides}").by(by), function)

        answer: T = self._ask((label, count, sides), question)
        return answer

    def sum(
        self,
        dice: str | Notation,
        times: int,
        label: str,
        score: Callable[[Any], Any] | None = None,
        reroll: Callable[[Any], object] | None = None,
    ) -> Any:
        """The sum of `score(total)` over so many throws. A throw for which `reroll(total)` holds is made again, once.

        A score is a whole number, or a tuple of them that are added up side by side.
        """
        return self._ask((label, dice, times), lambda: Sum(label, _parsed(dice), counted(times), score, reroll))

    def by_face(self, pools: Mapping[str, tuple[int, str | Notation]], step: Callable[..., T], state: T) -> T:
        """Run `step(state, face, *counts)` for each face, highest first. `pools` maps each label to `(count, die)`."""

        def question() -> ByFace:
            parsed = [(label, counted(count), _parsed(die)) for label, (count, die) in pools.items()]
            return ByFace(tuple(parsed), step, state)

        answer: T = self._ask((tuple(pools.items()), state), question)
        return answer

    def repeat(self, step: Steps, state: T, times: int = 1) -> T:
        """The state after running `step(state, dice)` so many times. The odds merge equal states as they go."""
        if self._watches:
            return self._run(step, state, times)
        answer: T = self._ask((state, times), lambda: Repeat(step, state, counted(times)))
        return answer

    def note(self, label: str, text: str, source: str = "") -> None:
        """Add a line to the explanation, after the rolls so far. `source` is the file that the rule is in."""
        if self.asked >= len(self._answers):
            self.lines.append(Note(label, text, source))

    @contextmanager
    def watching(self, labels: Collection[str]) -> Iterator[Mapping[str, Any]]:
        """Gives the total of each roll with one of these labels that is made meanwhile, by another plugin too."""
        before = self._watches
        totals: dict[str, Any] = {}
        self._watches = (*before, (labels, totals)) if labels else before
        try:
            yield totals
        finally:
            self._watches = before

    def _read(self, rolls: tuple[tuple[str, Any], ...], how: Hashable, read: Callable[..., T]) -> T:
        def question() -> Reading:
            return Reading(tuple([(label, _parsed(dice)) for label, dice in rolls]), read)

        answer: T = self._ask((rolls, how), question)
        return answer

    def _run(self, step: Steps, state: T, times: int) -> T:
        """Run the steps on these very dice, one after another."""
        for _ in self._passes(counted(times)):
            if isinstance(step, tuple):
                for each in step:
                    state = self._run(each, state, 1)
                continue
            state = step(state, self)
            if type(state) is Repeat:
                last = self.repeat(state.step, state.state, state.times)
                state = state.then(last) if state.then else last
        return state

    def _passes(self, times: int) -> Iterable[int]:
        return range(times)

    def _ask(self, asked: Hashable, question: Callable[[], Any]) -> Any:
        if not self._watches:
            return self._answer(asked, question)
        plain = question()
        labels = frozenset(label for label in plain.labels for watched, _ in self._watches if label in watched)
        if not labels:
            return self._answer(asked, question)
        answer, totals = self._answer(asked, lambda: plain.watched(labels))
        for watched, seen in self._watches:
            for label, total in totals:
                if label in watched:
                    seen[label] = seen[label] + total if label in seen else total
        return answer

    def _answer(self, asked: Hashable, question: Callable[[], Question]) -> Any:
        if self.asked < len(self._answers):
            before, answer = self._answers[self.asked]
            if before != asked:
                raise RuntimeError("it asked for different dice when run again, so it is not pure")
            self.asked += 1
            return answer
        if self.asked >= limits.ROLLS_IN_A_HOOK:
            raise RuntimeError(
                f"it rolled more than the limit of {limits.ROLLS_IN_A_HOOK} times. Loop with dice.repeat or dice.sum."
            )
        raise Asked(self, asked, question())


def counted(times: int) -> int:
    """How many times something is done. Fewer than none is none."""
    if not isinstance(times, int):
        raise TypeError(f"expected a whole number of times, got {times!r}")
    if times > limits.REPEATS:
        raise LimitError(f"{times:,} repeats or throws are past the limit of {limits.REPEATS:,}")
    return max(0, int(times))


def _parsed(dice: str | Notation) -> Notation:
    return dice if isinstance(dice, Notation) else Notation.parse(dice)


def _unchanged(total: Any) -> int:
    return total  # type: ignore[no-any-return]
