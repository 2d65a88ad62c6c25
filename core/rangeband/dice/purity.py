"""Refusing a hook that rolls dice of its own. Its one result would be remembered, and passed off as certain."""

import dis
import random
import threading
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from rangeband.errors import PluginError

ROLLS_NOTHING = "rolls nothing"  # The name of a thread that is known to leave the generator alone.

_MODULES = {"random", "secrets"}


def own_dice(who: str) -> PluginError:
    return PluginError(
        f"{who}: it uses random numbers of its own, so it could not be explained, repeated or given odds. "
        "Take `dice` in a hook that rolls, and ask that: dice.total('d20', 'the attack')."
    )


class NoRandom:
    """Catches a use of Python's shared generator, as by a library. Another thread might be using it honestly.

    Reading the generator is slow, so one of these inside another leaves that to the outer one.
    """

    def __init__(self, who: str, remembered: dict[Any, Any]) -> None:
        self._who = who
        self._remembered = remembered
        self._before: object = None

    def __enter__(self) -> None:
        if not _open and sum(thread.name != ROLLS_NOTHING for thread in threading.enumerate()) == 1:
            self._before = random.getstate()
        if _open or self._before:
            _open[id(self._remembered)] = self

    def __exit__(self, kind: object, *_: object) -> None:
        if self._before:
            suspects = [each for each in _open.values() if each._who]
            _open.clear()
            if suspects and random.getstate() != self._before:
                for each in suspects:
                    each._remembered.clear()  # Or the next query would be given this one's luck.
                if not kind:
                    raise own_dice(" or ".join(dict.fromkeys(each._who for each in suspects)))


_open: dict[int, NoRandom] = {}  # While the generator is watched, the latest of these for each ruleset.


def batch() -> NoRandom:
    """Makes the queries inside a `with` quicker. Nothing there may use `random`, which is checked once, at the end."""
    return NoRandom("", {})


@lru_cache(maxsize=64)  # Each ruleset with a changed value has the same hooks again.
def first_naming_random(hooks: tuple[Callable[..., Any], ...]) -> Callable[..., Any] | None:
    """The first hook that names a source of random numbers, itself or through anything in its own package."""
    seen: set[int] = set()  # What one hook has cleared is clear for the rest.
    return next((hook for hook in hooks if _names_random(hook, seen)), None)


def _names_random(hook: Callable[..., Any], seen: set[int]) -> bool:
    package = _package(hook)
    waiting: list[Any] = [getattr(hook, "__func__", hook)]
    while waiting:
        found = waiting.pop()
        if id(found) in seen:
            continue
        if _is_random(found):
            return True
        if not isinstance(found, FunctionType | type) or _package(found) != package:
            continue
        seen.add(id(found))
        if isinstance(found, type):
            waiting += vars(found).values()
            continue
        codes = list(_codes(found.__code__))
        names = {name for code in codes for name in code.co_names}
        if not _MODULES.isdisjoint(names) and any(map(_imports_random, codes)):
            return True
        waiting += _named(names, found, package)
    return False


def _named(names: set[str], function: FunctionType, package: str) -> list[object]:
    named = [function.__globals__[name] for name in names & function.__globals__.keys()]
    for module in [each for each in named if isinstance(each, ModuleType) and _package(each) == package]:
        named += [vars(module)[name] for name in names & vars(module).keys()]
    return named


def _is_random(value: object) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__.rpartition(".")[2] in _MODULES
    if isinstance(value, type):
        return issubclass(value, random.Random)
    if isinstance(value, FunctionType):
        return value.__module__ in _MODULES
    return isinstance(value, random.Random) or isinstance(getattr(value, "__self__", None), random.Random)


def _imports_random(code: CodeType) -> bool:
    return any(each.opname == "IMPORT_NAME" and each.argval in _MODULES for each in dis.get_instructions(code))


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _package(value: Any) -> str:
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return str(name).partition(".")[0]
