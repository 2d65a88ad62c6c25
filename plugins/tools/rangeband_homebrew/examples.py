"""Running a ruleset's `[[examples]]`."""

import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import rangeband as rb

SECONDS = 10  # Of processor time. Each example is bounded, but a file may hold thousands.


class Difference(NamedTuple):
    """An example that did not give what it expects."""

    example: str
    key: str
    expected: str
    found: str

    def __str__(self) -> str:
        return f"example {self.example!r}: {self.key} is {self.found}, but it expects {self.expected}"


def run_examples(rules: rb.Ruleset) -> list[Difference]:
    """What differs. Examples that cannot be run at all raise one `RulesetError`."""
    differences: list[Difference] = []
    problems: list[rb.Problem] = []
    deadline = time.process_time() + SECONDS
    for number, example in enumerate(rules.examples, 1):
        if time.process_time() > deadline:
            raise rb.LimitError(
                f"{rules.name}: examples: the first {number - 1} took more than the limit of {SECONDS} s"
            )
        try:
            differences += _differences(rules, example)
        except rb.RulesetError as error:
            problems += error.problems
        except (rb.InputError, rb.LimitError) as error:
            for cause in error.problems or [error]:
                problems.append(rules.problem(("examples", str(number)), f"in {example.name!r}, {cause}"))
    if problems:
        raise rb.RulesetError(problems)
    return differences


def _differences(rules: rb.Ruleset, example: rb.Example) -> Iterator[Difference]:
    expect = dict(example.expect)
    if not expect:
        raise rb.InputError("expect: is empty, so the example could never fail")
    refused = expect.pop("refused", False)
    try:
        prepared = rules.prepare(example.inputs)
    except rb.Refusal as refusal:
        if refused is not True and refused != refusal.rule:
            yield Difference(example.name, "refused", _text(refused), f"{refusal.rule!r} ({refusal.reason})")
        return
    if refused is not False:
        yield Difference(example.name, "refused", _text(refused), "false")
    readers = _readers(prepared, example)
    for typed, expected in expect.items():
        if (key := rb.find_name(typed, readers)) is None:
            raise rb.InputError(f"expect: {rb.unknown('key', typed, [*readers, 'refused'])}")
        if isinstance(expected, str) and expected.endswith("%"):
            raise rb.InputError(f"expect: {key}: a percentage is rounded, so give the exact fraction, as in '5/12'")
        if not _agrees(found := readers[key](), expected):
            yield Difference(example.name, key, _text(expected), _text(found))


def _readers(prepared: rb.Prepared, example: rb.Example) -> dict[str, Callable[[], Any]]:
    """How to find each thing that an example may expect. A measure is its mean, or with dice its value."""
    attacks = prepared.attacks
    rolled = None if example.dice is None else prepared.resolve(dice=example.dice)

    def measure(name: str) -> Callable[[], Any]:
        return lambda: rolled.measures[name] if rolled else prepared.odds().means[name]

    def fact(name: str) -> Callable[[], Any]:
        return lambda: [attack.facts.get(name) for attack in attacks]

    readers: dict[str, Callable[[], Any]] = {"attacks": lambda: len(attacks)}
    if prepared.rules.has_range:
        readers["band"] = lambda: [attack.band.name for attack in attacks]
    if prepared.targets:
        readers["target"] = lambda: [attack.target for attack in attacks]
    readers |= {name: measure(name) for name in prepared.rules.measures}
    readers |= {name: fact(name) for attack in attacks for name in attack.facts}
    return readers


def _agrees(found: Any, expected: Any) -> bool:
    """One expected value stands for every attack, and a list gives one for each."""
    if isinstance(found, list):
        each = expected if isinstance(expected, list) else [expected] * max(1, len(found))
        return len(found) == len(each) and all(map(_agrees, found, each))
    if isinstance(found, bool) or isinstance(expected, bool):
        return found is expected
    if isinstance(found, int | Fraction):
        try:
            return found == rb.parse_number(_text(expected))
        except ValueError:
            return False
    return found is not None and rb.find_name(_text(expected), [found]) is not None


def _text(value: Any) -> str:
    if isinstance(value, list):
        texts = list(map(_text, value))
        return texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"
    if isinstance(value, bool):
        return str(value).lower()
    return rb.fraction_text(value) if isinstance(value, int | Fraction) else str(value)
