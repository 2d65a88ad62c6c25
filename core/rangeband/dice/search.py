"""Every branch of a hook, for the odds."""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any

from rangeband.dice.budget import SLOW, Budget, TooLarge
from rangeband.dice.chains import Chains
from rangeband.dice.questions import OWN_DICE, Answers, Asked, Dice, Question, Repeat
from rangeband.dice.store import Store
from rangeband.dice.sums import Sum
from rangeband.dice.throws import ByFace, Pool, Reading
from rangeband.dice.weights import Weights, lowest_terms, mix
from rangeband.errors import PluginError, RangebandError

Run = Callable[[Dice], Any]

_RUN = 400  # Steps of work in one run of a hook.
_PROBES = 40  # Random branches from which to guess how many there are.
_ADVICE = "Ask dice.read for just what is used, add up equal throws with dice.sum, and loop with dice.repeat."
_ADVICE_FOR = {
    Reading: "Read fewer totals at once.",
    Pool: "Read the pool with dice.by_face, or score each die with dice.sum.",
    Sum: "Throw it fewer times, or keep fewer and smaller scores.",
    ByFace: "Throw fewer dice, or carry fewer values from face to face.",
}


class Blaming:
    """Names the hook in the faults of its own functions, which run after it has stopped."""

    def __init__(self, who: str) -> None:
        self._who = who

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error is None:
            return
        if isinstance(error, TooLarge):
            error.blame("hook", self._who, _ADVICE)
        elif isinstance(error, Exception) and not isinstance(error, RangebandError):
            cause = f"the function that reads its dice failed: {type(error).__name__}: {error}"
            raise PluginError(f"{self._who}: {cause}") from error


def attempt(run: Run, dice: Dice, answers: Answers) -> Any:
    """What `run` returns when `dice` give these answers, or else its next question, as an `Asked`."""
    try:
        result = run(dice)
    except Asked as asked:
        if asked.dice is not dice:
            raise RuntimeError(OWN_DICE) from None
        return asked.with_traceback(None)
    if dice.asked < len(answers):
        raise RuntimeError("it asked for fewer dice when run again, so it is not pure")
    return result


class Search:
    """One query's exploring. `weighed` holds the answers to questions that it, or an earlier one, has put."""

    def __init__(self, budget: Budget, weighed: Store) -> None:
        self.budget = budget
        self._weighed = weighed

    @cached_property
    def chains(self) -> Chains:
        return Chains(self.budget, lambda run, asked: _Branches(self, run).after(asked, ()))

    def results(self, run: Run) -> Weights[Any]:
        """How many ways `run` returns each of its results."""
        first = attempt(run, Dice(), ())
        return lowest_terms(_Branches(self, run).after(first, ())) if type(first) is Asked else {first: 1}

    def answers(self, question: Question) -> Weights[Any]:
        """How many ways each answer comes up."""
        if isinstance(question, Repeat):
            return self.chains.after(question.step, question.state, question.times)
        return self._weigh(question)

    def _weigh(self, question: Reading | Pool | Sum | ByFace) -> Weights[Any]:
        key = (type(question).__name__, question.key())
        found: Weights[Any] | None = self._weighed.get(key)
        if found is None:
            try:
                if isinstance(question, Sum) and question.times != 1:
                    found = question.weights(self.budget, self._weigh(question.once()))
                else:
                    found = question.weights(self.budget)
            except TooLarge as error:
                error.blame("roll", f"the roll for {' and '.join(question.labels)}", _ADVICE_FOR[type(question)])
                raise
            self._weighed.keep(key, found, size_of(found))
        return found


class _Branches:
    """One hook or step, run again for each answer to each of its questions."""

    def __init__(self, search: Search, run: Run) -> None:
        self._search = search
        self._run = run
        self._runs = 0

    def after(self, asked: Asked, answers: Answers) -> Weights[Any]:
        budget = self._search.budget
        weights = self._search.answers(asked.question)
        budget.spend(len(weights) * (_RUN + 20 * len(answers)))
        if self._runs <= SLOW // _RUN < self._runs + len(weights):
            budget.foresee(self._guess_work())
        self._runs += len(weights)
        results: Weights[Any] = {}
        cases = []
        for answer, weight in budget.paced(weights.items()):
            further = (*answers, (asked.asked, answer))
            result = attempt(self._run, Dice(further), further)
            if type(result) is Asked:
                cases.append((weight, self.after(result, further)))
            else:
                results[result] = results.get(result, 0) + weight
        if cases and results:
            cases.append((sum(results.values()), results))
        return mix(cases, budget) if cases else results

    def _guess_work(self) -> int:
        """Knuth's estimate of the size of a tree: follow random branches, multiplying the choices on the way."""
        rng, work = Random(0), 0
        for _ in range(_PROBES):
            answers: Answers = ()
            branches = 1
            while type(asked := attempt(self._run, Dice(answers), answers)) is Asked:
                choices = list(self._search.answers(asked.question))
                branches *= len(choices)
                work += branches * (_RUN + 20 * len(answers))
                self._search.budget.foresee(work // _PROBES)
                answers = (*answers, (asked.asked, rng.choice(choices)))
        return work // _PROBES


def size_of(weights: Weights[Any]) -> int:
    """The memory that some weights take, in small entries."""
    return 5 + len(weights) * (1 + max(weights.values()).bit_length() // 1000)
