"""The hooks that roll for an attack, each as a tree that rolling and the odds share."""

from collections.abc import Callable, Collection, Hashable, Mapping
from functools import partial
from typing import Any, NamedTuple

from rangeband import limits
from rangeband.dice.questions import Dice, Repeat
from rangeband.dice.store import Store
from rangeband.dice.tree import Fork, Leaf, Tree
from rangeband.engine.measures import Measures
from rangeband.errors import LimitError, PluginError
from rangeband.hooks import Hooks
from rangeband.hookspecs import Wanted
from rangeband.model import NOTHING, Deal, Effect, Outcome, Setup, Shared, Shot
from rangeband.rules.rulebook import Rulebook

Pairs = tuple[tuple[str, Any], ...]  # A mapping, in a form that can be a key.

_HOOKS = ("opening_roll", "shared_roll", "roll", "damage")
_ROOM = 300_000  # Small entries that a ruleset remembers of its dice: some tens of megabytes.
_TREE = 20  # The entries that an unexplored tree is worth.
_NO_SHOT = Shot(NOTHING)


class AttackKind:
    """All that the dice hooks can tell of an attack. Attacks that agree on it have the very same one."""

    __slots__ = ("kept", "on_hit", "shot", "to_hit")

    def __init__(self, to_hit: Hashable, on_hit: Hashable, kept: Pairs, shot: Pairs) -> None:
        self.to_hit, self.on_hit, self.kept, self.shot = to_hit, on_hit, kept, shot


class _Part(NamedTuple):
    """An attack's part of a shared roll, for plugins that keep something from that roll or may make it again."""

    value: Hashable
    kept: Pairs
    spec: Hashable
    place: int


class Stages:
    """One ruleset's dice hooks. `store` holds whatever has been worked out from them."""

    def __init__(self, rules: Rulebook, hooks: Hooks) -> None:
        self.rules = rules
        self.hooks = hooks
        self.measures = Measures(rules.measures)
        self.store = Store(_ROOM)
        self.take_the_shot = hooks.takes("roll", "shot") or hooks.takes("damage", "shot")
        self._who = {hook: hooks.who(hook) for hook in (*_HOOKS, "conclude")}
        self.who_rolls = " or ".join(who for hook, who in self._who.items() if hook in hooks.names())
        self._marks_parts = hooks.takes("roll", "kept") or hooks.takes("roll", "again")
        self.roll_throws = hooks.takes("roll", "dice") or hooks.takes("roll", "again")
        self._damages_again = hooks.takes("damage", "again")
        self._skips = any(hooks.takes(hook, "wanted") for hook in _HOOKS)
        # A wrapper that knows nothing of what is wanted may read any measure that the hooks inside it give.
        wrappers = [each for hook in _HOOKS for each in getattr(hooks.call, hook).get_hookimpls() if each.wrapper]
        self._wraps_shared = any(each.wrapper for each in hooks.call.shared_roll.get_hookimpls())
        self._all_wanted = any("wanted" not in each.argnames for each in wrappers)

    def wanted(self, measures: Collection[str]) -> Wanted:
        """What to tell the hooks, for the odds of these measures. If none listens, it is as for rolling."""
        if not self._skips:
            return None
        return frozenset(self.measures.names if self._all_wanted else measures)

    def kind(self, setup: Setup, shot: Pairs) -> AttackKind:
        return self._kind(setup.to_hit, setup.on_hit, tuple(setup.kept.items()), shot)

    def keeping(self, kind: AttackKind, kept: Pairs) -> AttackKind:
        """The same attack, after an opening roll that kept this."""
        return self._kind(kind.to_hit, kind.on_hit, kind.kept + kept, kind.shot) if kept else kind

    def tree(self, hook: str, run: Callable[..., Leaf], *given: Hashable) -> Tree:
        """The tree of `run(*given, dice)`."""
        key = (hook, *given)
        found: Tree | None = self.store.get(key)
        return found or self.store.keep(key, Tree(partial(run, *given), self._who[hook], self.store), _TREE)

    def opening(self, spec: Hashable, wanted: Wanted = None) -> Tree:
        """Its leaves' keys hold the measures, the number of attacks, and what is kept."""
        return self.tree("opening_roll", self._opening, spec, wanted)

    def shared(self, spec: Hashable, wanted: Wanted = None) -> Tree:
        """Its leaves' keys hold the measures and the parts."""
        return self.tree("shared_roll", self._shared, spec, wanted)

    def deal_in(self, shared: Tree) -> Deal | None:
        """The `Deal` that a shared roll answers with at once, unless a plugin may make more of it than its sums."""
        if self._marks_parts or self._wraps_shared or type(root := shared.root) is not Fork:
            return None
        deal = getattr(getattr(root.question, "read", None), "__self__", None)
        if type(deal) is not Deal or not deal.counts.keys() <= self.measures.sums:
            return None
        return deal if deal.hands and all(ranks for _, ranks in deal.hands) else None

    def roll(self, kind: AttackKind, parts: Pairs, wanted: Wanted = None) -> Tree:
        """Its leaves' keys hold the measures and, for a hit, the tree of its damage."""
        found: Tree | None = self.store.get(("roll", kind, parts, wanted))
        return found or self.tree("roll", self._roll, kind, parts, wanted)

    def certain_roll(self, kind: AttackKind, parts: Pairs, wanted: Wanted) -> Any:
        """The key of the one leaf of `roll`, where that throws nothing itself."""
        return self._roll(kind, parts, wanted, Dice()).key

    def values(self, parts: Pairs) -> dict[str, Any]:
        """An attack's parts of the rolls that it shares, as the plugins gave them."""
        return {name: part.value for name, part in parts} if self._marks_parts else dict(parts)

    def _kind(self, *fields: Any) -> AttackKind:
        found: AttackKind | None = self.store.get(fields)
        return found or self.store.keep(fields, AttackKind(*fields), _TREE)

    def _answer(self, hook: str, answer: Any) -> Any:
        if answer is None:
            raise self.hooks.unanswered(hook)
        return answer

    def _opening(self, spec: Hashable, wanted: Wanted, dice: Dice) -> Leaf:
        call = self.hooks.call.opening_roll
        opening = self._answer("opening_roll", call(rules=self.rules, spec=spec, wanted=wanted, dice=dice))
        if (opening.attacks or 0) > limits.ATTACKS:
            raise LimitError(f"{opening.attacks:,} attacks are past the limit of {limits.ATTACKS:,}")
        vector = self.measures.vector(opening.measures)
        count = opening.attacks and max(0, opening.attacks)
        return Leaf("opening_roll", opening, vector, (vector, count, tuple(opening.kept.items())))

    def _shared(self, spec: Hashable, wanted: Wanted, dice: Dice) -> Leaf:
        call = self.hooks.call.shared_roll
        shared: Shared = self._answer("shared_roll", call(rules=self.rules, spec=spec, wanted=wanted, dice=dice))
        vector, parts = self.measures.vector(shared.measures), tuple(shared.parts)
        if self._marks_parts:
            kept = tuple(shared.kept.items())
            parts = tuple([_Part(part, kept, spec, place) for place, part in enumerate(parts)])
        return Leaf("shared_roll", shared, vector, (vector, parts))

    def _roll(self, kind: AttackKind, parts: Pairs, wanted: Wanted, dice: Dice) -> Leaf:
        outcome = self._outcome(self.hooks.call.roll, kind, parts, wanted, dice)
        measures, then = outcome.measures, None
        if outcome.hit:
            measures = {"hits": 1, **measures}
            kept = pairs_of(outcome.kept)
            then = self.tree("damage", self._damage, kind.on_hit, kind.shot, outcome.detail, kept, wanted)
        vector = self.measures.vector(measures)
        return Leaf("roll", outcome, vector, (vector, then), then, parts)

    def _outcome(self, call: Any, kind: AttackKind, parts: Pairs, wanted: Wanted, dice: Dice) -> Outcome:
        kept, again = dict(kind.kept), None
        if self._marks_parts:
            kept.update(pair for _, part in parts for pair in part.kept)
            again = _Again(self._roll_again, (kind, parts, wanted))
        shot, shared = shot_of(kind.shot), self.values(parts)
        outcome: Outcome | None = call(
            rules=self.rules,
            shot=shot,
            to_hit=kind.to_hit,
            shared=shared,
            kept=kept,
            wanted=wanted,
            again=again,
            dice=dice,
        )
        if outcome is None:
            raise self.hooks.unanswered("roll")
        return outcome

    def _roll_again(self, kind: AttackKind, parts: Pairs, wanted: Wanted, dice: Dice) -> Outcome:
        """A roll that throws nothing itself gets the shared rolls made afresh, for it alone."""
        call, before = self.hooks.without("roll", "again"), dice.asked
        outcome = self._outcome(call, kind, parts, wanted, dice)
        if dice.asked > before or not parts:
            return outcome
        # Without the old faces every attack asks the same, and a returned `Repeat` is worked out only once.
        blank = tuple([(name, part._replace(value=None, kept=())) for name, part in parts])
        found: Any = dice.repeat(lambda state, _: Repeat(self._afresh, state), (kind, blank, wanted))
        hit, measures, note, detail, kept = found
        return Outcome(hit, dict(measures), note, detail, dict(kept))

    def _afresh(self, state: tuple[AttackKind, Pairs, Wanted], dice: Dice) -> Hashable:
        """An outcome's fields, after new shared rolls."""
        kind, parts, wanted = state
        fresh = [(name, self._shared(part.spec, wanted, dice).key[1][part.place]) for name, part in parts]
        new = self._outcome(self.hooks.without("roll", "again"), kind, tuple(fresh), wanted, dice)
        return new.hit, pairs_of(new.measures), new.note if wanted is None else "", new.detail, pairs_of(new.kept)

    def _damage(self, *given: Any) -> Leaf:
        effect = self._effect(self.hooks.call.damage, *given) or Effect()
        vector = self.measures.vector(effect.measures)
        return Leaf("damage", effect, vector, vector)

    def _effect(
        self, call: Any, on_hit: Hashable, shot: Pairs, detail: Hashable, kept: Pairs, wanted: Wanted, dice: Dice
    ) -> Any:
        again = None
        if self._damages_again:
            again = _Again(self._effect, (self.hooks.without("damage", "again"), on_hit, shot, detail, kept, wanted))
        return call(
            rules=self.rules,
            shot=shot_of(shot),
            on_hit=on_hit,
            detail=detail,
            kept=dict(kept),
            wanted=wanted,
            again=again,
            dice=dice,
        )


class _Again(NamedTuple):
    """Runs a hook without the plugins that take `again`. Unlike a closure, it is equal for equal attacks."""

    run: Callable[..., Any]
    given: tuple[Any, ...]

    def __call__(self, dice: Dice) -> Any:
        return self.run(*self.given, dice)


def shot_of(values: Pairs) -> Shot:
    return Shot(dict(values)) if values else _NO_SHOT


def pairs_of(values: Mapping[str, Any]) -> Pairs:
    return tuple(values.items())


def missing_part(place: int) -> PluginError:
    return PluginError(f"hook shared_roll: an attack wants part {place}, which it did not give")
