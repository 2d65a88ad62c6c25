"""The last hook, which runs after each volley on the totals of its measures."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rangeband.contract import check_measures
from rangeband.dice.questions import Dice, Repeat
from rangeband.dice.tree import Leaf, Tree
from rangeband.engine.measures import Measures, Vector, reported
from rangeband.engine.stages import Pairs, Stages, pairs_of, shot_of
from rangeband.hookspecs import Wanted
from rangeband.model import Effect, Totals


class Ending(NamedTuple):
    """What the effects of one call come to. `then` is yet to be run, and ends in a further effect."""

    added: Pairs = ()
    totals: Pairs = ()
    kept: Pairs = ()
    then: Repeat | None = None

    def applied(self, measures: Measures, vector: Vector) -> Vector:
        if self.added:
            vector = measures.combine([vector, *(measures.vector({name: more}) for name, more in self.added)])
        return measures.replaced(vector, self.totals) if self.totals else vector


class Conclusion:
    """`read` are the measures that some plugin always reads, and `derived` says what others are made from."""

    def __init__(self, stages: Stages) -> None:
        self._stages = stages
        self.takes_the_shot = stages.hooks.takes("conclude", "shot")
        self.read: set[str] = set()
        self.derived: dict[str, Sequence[str]] = {}
        plugins = {each.plugin_name for each in stages.hooks.call.conclude.get_hookimpls()}
        deriving = set()
        for plugin, declared in stages.hooks.declarations.items():
            if not callable(declared.concludes_from):
                self.read.update(declared.concludes_from)
            elif (derived := declared.concludes_from(stages.rules)) is None:
                plugins.discard(plugin)
            else:
                self.derived |= {name: [*self.derived.get(name, ()), *derived[name]] for name in derived}
                deriving.add(plugin)
        self.runs = bool(plugins)
        self.changes_only_derived = plugins <= deriving
        needed = {*self.derived, *self.reads(self.derived)}
        self.read_in_rolls = tuple(name for name in stages.measures.names if name in needed)

    def reads(self, wanted: Iterable[str]) -> tuple[str, ...]:
        """The measures whose totals the hook needs, for the odds of these."""
        read = self.read.union(*(self.derived.get(name, ()) for name in wanted))
        return tuple(name for name in self._stages.measures.names if name in read)

    def shot(self, values: Mapping[str, Any]) -> Pairs:
        return pairs_of(values) if self.takes_the_shot else ()

    def tree(self, shot: Pairs, totals: Pairs, kept: Pairs, last: bool, wanted: Wanted) -> Tree:
        """Its leaves' keys are `Ending`s."""
        return self._stages.tree("conclude", self._run, shot, totals, kept, last, wanted)

    def totals(self, vector: Vector) -> Pairs:
        """What the hook is given when the dice are thrown."""
        named = zip(self._stages.measures.names, vector, strict=True)
        return tuple([pair for pair in named if pair[0] in self.read_in_rolls])

    def _run(self, shot: Pairs, totals: Pairs, kept: Pairs, last: bool, wanted: Wanted, dice: Dice) -> Leaf:
        read = Totals({name: reported(total) for name, total in totals})
        given = {"shot": shot_of(shot), "totals": read, "kept": dict(kept), "last": last, "wanted": wanted}
        names = self._stages.measures.names
        effects: list[Effect] = []
        waiting: Repeat | None = None
        for effect in reversed(self._stages.hooks.call.conclude(rules=self._stages.rules, **given, dice=dice)):
            effects += _finished(waiting, names, dice)
            effects.append(effect)
            waiting = effect.then
        if wanted is None:
            effects += _finished(waiting, names, dice)
            waiting = None
        note = " ".join(effect.note for effect in effects if effect.note)
        return Leaf("conclude", Effect(note=note), self._stages.measures.nothing, ending(effects, waiting))


def ending(effects: Iterable[Effect], then: Repeat | None = None) -> Ending:
    added: Pairs = ()
    totals: dict[str, int] = {}
    kept: Pairs = ()
    for effect in effects:
        added += pairs_of(effect.measures)
        totals.update((name, int(total)) for name, total in effect.totals.items())
        kept += pairs_of(effect.kept)
    return Ending(added, pairs_of(totals), kept, then)


def last_effect(then: Callable[[Any], Any] | None, state: object, measures: Collection[str]) -> Effect:
    """What an effect's `then` ended in, checked as a hook's own answer is."""
    result = then(state) if then else state
    if type(result) is not Effect or result.then:
        raise TypeError(f"an Effect's then must end in an Effect with no then, not {result!r}")
    check_measures(result.measures, measures)
    check_measures(result.totals, measures)
    return result


def _finished(repeat: Repeat | None, measures: Collection[str], dice: Dice) -> list[Effect]:
    if repeat is None:
        return []
    state = dice.repeat(repeat.step, repeat.state, repeat.times)
    return [last_effect(repeat.then, state, measures)]
