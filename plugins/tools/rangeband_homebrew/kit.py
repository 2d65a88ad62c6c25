"""A pytest kit for a plugin or a ruleset: subclass `RulesetTests`, and name the ruleset."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, zip_longest
from math import log, sqrt
from random import Random
from typing import Any

import rangeband as rb
from rangeband_homebrew.examples import run_examples

_FALSE_ALARM = 1e-9


class RulesetTests:
    """Tries the ruleset's examples and any further `shots`. `plugins` are extra ones, as for `load_ruleset`."""

    ruleset: str
    plugins: Sequence[object] = ()
    shots: Sequence[Mapping[str, Any]] = ()
    fresh_rolls = 30
    rolls = 3000

    def rules(self) -> rb.Ruleset:
        return rb.load_ruleset(self.ruleset, self.plugins)

    def test_examples_hold(self) -> None:
        rules = self.rules()
        assert rules.examples, f"{rules.name} has no [[examples]] of its own"
        differences = run_examples(rules)
        assert not differences, "\n".join(map(str, differences))

    def test_hooks_are_pure(self) -> None:
        """With nothing remembered, every hook answers the same again, whatever has run in between."""
        rules = self.rules()
        trials = [(inputs, seed) for inputs in self._legal_shots(rules) for seed in range(self.fresh_rolls)]
        first = [_calls(rules, inputs, seed) for inputs, seed in trials]
        for (inputs, seed), before in reversed(list(zip(trials, first, strict=True))):
            for one, other in zip_longest(before, _calls(rules, inputs, seed)):
                plugin, hook, _ = one or other
                assert one == other, f"plugin {plugin!r}, hook {hook} is not pure: {one} became {other}, for {inputs}"

    def test_odds_agree_with_rolls(self) -> None:
        """Seeded rolls stay as near the exact odds as the Dvoretzky-Kiefer-Wolfowitz bound says they must."""
        rules, allowed = self.rules(), sqrt(log(2 / _FALSE_ALARM) / (2 * self.rolls))
        for inputs in self._legal_shots(rules):
            exact = self.rules().odds(inputs).measures
            prepared, rng = rules.prepare(inputs), Random(0)
            rolled = [prepared.roll(rng).measures for _ in range(self.rolls)]
            rolled += [rules.traced(id).resolve(inputs, seed=seed).measures for seed in range(self.fresh_rolls)]
            for name, chances in exact.items():
                seen = Counter(measures[name] for measures in rolled)
                assert seen.keys() <= chances.keys(), f"{name} rolled a value that the odds leave out, for {inputs}"
                gaps = accumulate(seen[value] / len(rolled) - float(chance) for value, chance in chances.items())
                assert max(map(abs, gaps)) <= allowed, f"{name} does not roll as its odds say, for {inputs}"

    def _legal_shots(self, rules: rb.Ruleset) -> list[Mapping[str, Any]]:
        shots = [*(example.inputs for example in rules.examples if not example.expect.get("refused")), *self.shots]
        assert shots, "there is nothing to try: give the ruleset an example, or this class some shots"
        return shots


def _calls(rules: rb.Ruleset, inputs: Mapping[str, Any], seed: int) -> list[tuple[str, str, str]]:
    calls: list[rb.HookCall] = []
    rules.traced(calls.append).resolve(inputs, seed=seed)
    return [(call.plugin, call.hook, re.sub(r" at 0x\w+", "", repr(call.result))) for call in calls]
