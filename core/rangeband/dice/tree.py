"""A hook as a tree of its questions, grown as it is rolled, so that a later roll seldom has to run it."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from rangeband.dice.budget import Budget, TooLarge
from rangeband.dice.purity import NoRandom
from rangeband.dice.questions import Answers, Asked, Dice, Question, Repeat, Steps, T
from rangeband.dice.search import Blaming, Search, attempt, size_of
from rangeband.dice.store import Store
from rangeband.dice.throws import Note, Roll, Thrower
from rangeband.dice.weights import Weights

Lines = tuple[Roll | Note, ...]

_INDEXED = 20_000  # Dice with no more ways to fall are thrown with one random number, and remembered.
_KEPT = 20_000  # Entries that one tree remembers.
_SHORT = 30  # Questions that are cheap to put again, to reach a new branch.


class Leaf:
    """What a hook returned. `key` is all that the odds need of it, `then` is the tree that follows, and
    `parts` are an attack's parts of the rolls that it shares.
    """

    __slots__ = ("hook", "key", "lines", "parts", "result", "then", "vector")

    def __init__(
        self, hook: str, result: Any, vector: tuple[int, ...], key: Any, then: "Tree | None" = None, parts: Any = ()
    ) -> None:
        self.hook = hook
        self.result = result
        self.vector = vector
        self.key = key
        self.then = then
        self.parts = parts
        self.lines: Lines = ()


class Listed(NamedTuple):
    """The label and the dice of each of a tree's rolls, and the key of each of its leaves."""

    rolls: dict[tuple[str, str], None]
    keys: list[Any]


class Tree:
    """One call of a hook, for every fall of the dice. `who` names the hook in errors, and `store` holds the tree."""

    __slots__ = ("_rolls", "_room", "_run", "_store", "_weights", "explored", "grown", "who")

    def __init__(self, run: Callable[[Dice], Leaf], who: str, store: Store) -> None:
        self._run = run
        self._store = store
        self._room = _KEPT
        self.grown: Fork | Leaf | None = None  # The root, once it has been asked for.
        self.explored: Any = None  # What the odds made of its weights.
        self._weights: Weights[Any] | None = None
        self._rolls: dict[int, Listed | None] = {}
        self.who = who

    @property
    def root(self) -> "Fork | Leaf":
        if self.grown is None:
            with Blaming(self.who):
                self.grown = self.grow(())
        return self.grown

    def grow(self, answers: Answers) -> "Fork | Leaf":
        dice = _Growing(answers)
        with NoRandom(self.who, self._store):
            found = attempt(self._run, dice, answers)
        node: Fork | Leaf = Fork(self, answers, found) if type(found) is Asked else found
        node.lines = tuple(dice.lines)
        return node

    def weights(self, search: Search) -> Weights[Any]:
        """How many ways each leaf's key comes up."""
        if self._weights is None:
            with Blaming(self.who):
                weights = search.results(lambda dice: self._run(dice).key)
            self._store.grow(size_of(weights))
            self._weights = weights
        return self._weights

    def rolls(self, work: int) -> Listed | None:
        """Every roll on any branch, or `None` if finding them takes more than `work` steps."""
        if work not in self._rolls:
            try:
                self._rolls[work] = self._listed(_Listing(Budget(work), self._store))
            except TooLarge:
                self._rolls[work] = None
        return self._rolls[work]

    def _listed(self, search: "_Listing") -> Listed:
        with Blaming(self.who):
            keys = list(search.results(lambda dice: self._run(dice).key))
            # A conclusion may leave steps to be run after it.
            search.chains.settled({key.then._replace(then=None): 1 for key in keys if getattr(key, "then", None)})
        self._store.grow(len(keys))
        return Listed(search.rolls, keys)

    def remember(self, where: dict[Any, Any], key: Hashable, value: object) -> None:
        if self._room > 0:
            self._room -= 1
            self._store.grow(1)
            where[key] = value


class _Listing(Search):
    """A search that notes the rolls that it is asked about."""

    def __init__(self, budget: Budget, weighed: Store) -> None:
        super().__init__(budget, weighed)
        self.rolls: dict[tuple[str, str], None] = {}

    def answers(self, question: Question) -> Weights[Any]:
        if not isinstance(question, Repeat):
            self.rolls.update(dict.fromkeys(question.named))
        return super().answers(question)


class Fork:
    """A question, with a branch for each answer. `lines` are the notes that the hook made on its way here."""

    __slots__ = ("_answers", "_asked", "_children", "_tree", "lines", "question", "seen", "ways")

    def __init__(self, tree: Tree, answers: Answers, asked: Asked) -> None:
        self._tree = tree
        self._answers = answers
        self._asked = asked.asked
        self.question = asked.question
        self._children: dict[Hashable, Fork | Leaf] = {}
        self.lines: Lines = ()
        self.seen: dict[int, tuple[Lines, Fork | Leaf]] = {}
        ways = 0 if isinstance(asked.question, Repeat) else asked.question.ways()
        self.ways = ways if ways <= _INDEXED else 0

    def throw(self, throw: Thrower, budget: Budget | None) -> tuple[Lines, "Fork | Leaf"]:
        """Dice with few ways to fall need no budget."""
        lines: Lines
        try:
            if budget is None and not isinstance(self.question, Repeat):
                lines, answer = self.question.throw(throw)
            else:
                dice = _Thrown(throw, budget or Budget())
                answer, lines = dice.answer(self.question), tuple(dice.lines)
            child = self._children.get(answer)
            if child is None:
                child = self._tree.grow((*self._answers, (self._asked, answer)))
                self._tree.remember(self._children, answer, child)
        except Exception:
            with Blaming(self._tree.who):
                raise
        return lines + child.lines, child

    def fall(self, index: int) -> tuple[Lines, "Fork | Leaf"]:
        """The dice fallen in the way numbered `index`, of `ways`."""
        rest = index

        def faces(count: int, sides: int, label: str) -> list[int]:
            nonlocal rest
            rest, here = divmod(rest, sides**count)
            return [here // sides**place % sides + 1 for place in range(count)]

        fallen = self.throw(faces, None)
        self._tree.remember(self.seen, index, fallen)
        return fallen


class _Growing(Dice):
    """Steps that run once are put question by question, so that the tree remembers them too."""

    __slots__ = ()

    def repeat(self, step: Steps, state: T, times: int = 1) -> T:
        if times == 1 and self.asked < _SHORT:
            return self._run(step, state, 1)
        return super().repeat(step, state, times)

    def _run(self, step: Steps, state: T, times: int) -> T:
        if isinstance(step, tuple) and not self._watches:
            for place, each in enumerate(step):
                if self.asked >= _SHORT:
                    return super().repeat(step[place:], state)
                state = self._run(each, state, 1)
            return state
        return super()._run(step, state, times)


class _Thrown(Dice):
    """Dice that are thrown as soon as they are asked for. The budget counts steps and throws."""

    __slots__ = ("_budget", "_throw")

    def __init__(self, throw: Thrower, budget: Budget) -> None:
        super().__init__()
        self._throw = throw
        self._budget = budget

    def answer(self, question: Question) -> Any:
        self.asked += 1
        if isinstance(question, Repeat):
            return self._run(question.step, question.state, question.times)
        rolls, answer = question.throw(self._throw)
        self._budget.spend(sum([len(roll.faces) for roll in rolls]) // 4 + 1)
        self.lines += rolls
        return answer

    def repeat(self, step: Steps, state: T, times: int = 1) -> T:
        return self._run(step, state, times)

    def _passes(self, times: int) -> Iterable[int]:
        self._budget.spend(times)
        return self._budget.paced(range(times))

    def _answer(self, asked: Hashable, question: Callable[[], Question]) -> Any:
        return self.answer(question())
