"""A hook as a tree of its questions, grown as needed. Rolling walks one branch, and the odds walk them all."""

from collections.abc import Callable, Hashable
from typing import Any

from rangeband.dice.budget import Budget
from rangeband.dice.notation import Throw
from rangeband.dice.questions import Answers, Asked, Dice, Question, Roll
from rangeband.dice.weights import Weights, lowest_terms, mix
from rangeband.errors import PluginError, RangebandError

_RUN = 400  # Steps of work in one run of a hook.
_INDEXED = 20_000  # Dice with no more ways to fall are thrown with one random number, and remembered.
_WEIGHED = 500  # Questions whose weights are remembered, and the most answers that one may have.
_KEPT = 20_000  # Entries that one tree remembers.


class Leaf:
    """What a hook returned. `key` is all that the odds need of it, and `then` the stage that follows."""

    __slots__ = ("key", "result", "then", "vector")

    def __init__(self, result: Any, vector: tuple[int, ...], key: Hashable, then: "Tree | None" = None) -> None:
        self.result = result
        self.vector = vector
        self.key = key
        self.then = then


class Tree:
    """One call of a hook, for every fall of the dice. `who` names the hook in errors.

    `weighed` holds the answers to questions that this tree, or another, has already put.
    """

    __slots__ = ("_run", "_weights", "room", "root", "weighed", "who")

    def __init__(self, run: Callable[[Dice], Leaf], who: str, weighed: dict[Question, Weights[Any]]) -> None:
        self.weighed = weighed
        self._run = run
        self._weights: Weights[Any] | None = None
        self.who = who
        self.room = _KEPT
        self.root = self.grow(())

    def grow(self, answers: Answers) -> "Fork | Leaf":
        dice = Dice(answers)
        try:
            leaf = self._run(dice)
        except Asked as asked:
            return Fork(self, answers, *asked.args)
        if dice.asked < len(answers):
            raise PluginError(f"{self.who}: it asked for fewer dice when run again, so it is not pure")
        return leaf

    def weights(self, budget: Budget) -> Weights[Any]:
        """How many ways each leaf's key comes up."""
        if self._weights is None:
            self._weights = lowest_terms(_explore(self.root, budget))
        return self._weights


def _explore(node: "Fork | Leaf", budget: Budget) -> Weights[Any]:
    if isinstance(node, Leaf):
        return {node.key: 1}
    answers = node.blaming(node.weights, budget)
    budget.spend(len(answers) * (_RUN + 20 * len(node.answers)))
    leaves: Weights[Any] = {}
    deeper = []
    for answer, weight in budget.paced(answers.items()):
        if isinstance(child := node.grown(answer), Leaf):
            leaves[child.key] = leaves.get(child.key, 0) + weight
        else:
            deeper.append((weight, _explore(child, budget)))
    return mix([*deeper, *([(sum(leaves.values()), leaves)] if leaves else [])], budget) if deeper else leaves


class Fork:
    """A question, with a branch for each answer."""

    __slots__ = ("_asked", "_children", "_tree", "answers", "question", "seen", "ways")

    def __init__(self, tree: Tree, answers: Answers, asked: Hashable, question: Question) -> None:
        self._tree = tree
        self._asked = asked
        self._children: dict[Hashable, Fork | Leaf] = {}
        self.answers = answers
        self.question = question
        self.seen: dict[int, tuple[tuple[Roll, ...], Fork | Leaf]] = {}
        ways = question.ways()
        self.ways = ways if ways <= _INDEXED else 0

    def weights(self, budget: Budget) -> Weights[Any]:
        weighed = self._tree.weighed
        answers = weighed.get(self.question)
        if answers is None:
            answers = self.question.weights(budget)
            if len(weighed) >= _WEIGHED:
                weighed.clear()
            if len(answers) <= _WEIGHED:
                weighed[self.question] = answers
        return answers

    def grown(self, answer: Hashable) -> "Fork | Leaf":
        """A branch that is not kept: the odds visit it only once."""
        return self._tree.grow((*self.answers, (self._asked, answer)))

    def child(self, answer: Hashable) -> "Fork | Leaf":
        node = self._children.get(answer)
        if node is None:
            node = self.grown(answer)
            self._remember(self._children, answer, node)
        return node

    def throw(self, throw: Throw) -> tuple[tuple[Roll, ...], "Fork | Leaf"]:
        rolls, answer = self.blaming(self.question.throw, throw)
        return rolls, self.blaming(self.child, answer)

    def fall(self, index: int) -> tuple[tuple[Roll, ...], "Fork | Leaf"]:
        """The dice fallen in the way numbered `index`, of `ways`."""
        rest = index

        def faces(count: int, sides: int, label: str) -> list[int]:
            nonlocal rest
            rest, here = divmod(rest, sides**count)
            return [here // sides**place % sides + 1 for place in range(count)]

        fallen = self.throw(faces)
        self._remember(self.seen, index, fallen)
        return fallen

    def blaming(self, function: Callable[[Any], Any], argument: object) -> Any:
        """Call what runs a hook's own function after the hook has stopped, and name the hook if it fails."""
        try:
            return function(argument)
        except RangebandError:
            raise
        except Exception as error:
            raise PluginError(
                f"{self._tree.who}: the function that reads its dice failed: {type(error).__name__}: {error}"
            ) from error

    def _remember(self, store: dict[Any, Any], key: Hashable, value: object) -> None:
        if self._tree.room > 0:
            self._tree.room -= 1
            store[key] = value
