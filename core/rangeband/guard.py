"""A pluggy manager that checks each hook as it is registered, and names the plugin and the hook in every fault."""

import inspect
from collections.abc import Callable, Generator, Mapping
from functools import wraps
from types import ModuleType
from typing import Any

import pluggy

from rangeband.errors import PluginError, RangebandError
from rangeband.names import unknown

PROJECT = "rangeband"

# Takes a plugin's name and a hook's. Gives the function of an answer that returns the one to keep, or raises.
Check = Callable[[str, str], Callable[[Any], Any]]


def blame(plugin: str, hook: str, error: Exception) -> PluginError:
    return PluginError(f"plugin {plugin!r}, hook {hook}: {type(error).__name__}: {error}")


class GuardedManager:
    """The hooks that `specs` declares. `call` is pluggy's relay, and `specs` maps each hook to its arguments."""

    def __init__(self, specs: ModuleType, check: Check) -> None:
        self._manager = pluggy.PluginManager(PROJECT)
        self._manager.add_hookspecs(specs)
        self._check = check
        self.call = self._manager.hook
        callers = vars(self.call)
        self.specs = {hook: callers[hook].spec.argnames for hook in vars(specs) if hook in callers}

    def register(self, name: str, plugin: object, wanted: Callable[[str], bool]) -> int:
        """Add those of a plugin's hooks whose names are `wanted`. Gives how many it has in all."""
        guarded, marked = ModuleType(name), 0
        for attribute in [each for each in dir(plugin) if not each.startswith("__")]:
            options = self._manager.parse_hookimpl_opts(plugin, attribute)
            if options is not None:
                marked += 1
                if wanted(hook := options.get("specname") or attribute):
                    setattr(guarded, attribute, self._guarded(name, hook, getattr(plugin, attribute), options))
            elif attribute in self.specs and inspect.isroutine(getattr(plugin, attribute)):
                raise PluginError(f"plugin {name!r}, hook {attribute}: it lacks @rangeband.hookimpl")
        try:
            self._manager.register(guarded, name)
        except (pluggy.PluginValidationError, NameError):  # Python 3.14 evaluates annotations for pluggy's message.
            self._check_arguments(name, guarded)
            raise
        return marked

    def without(self, hook: str, argument: str) -> pluggy.HookCaller:
        """The hook, leaving out each plugin that takes this argument in it."""
        plugins = [each.plugin for each in getattr(self.call, hook).get_hookimpls() if argument in each.argnames]
        return self._manager.subset_hook_caller(hook, plugins)

    def _check_arguments(self, name: str, guarded: ModuleType) -> None:
        unchecked = pluggy.PluginManager(PROJECT)
        unchecked.register(guarded, name)
        for hook, caller in vars(unchecked.hook).items():
            arguments = [argument for each in caller.get_hookimpls() for argument in each.argnames]
            for argument in arguments:
                if argument not in self.specs[hook]:
                    cause = unknown("argument", argument, self.specs[hook])
                    raise PluginError(f"plugin {name!r}, hook {hook}: {cause}")

    def _guarded(
        self, name: str, hook: str, function: Callable[..., Any], options: Mapping[str, Any]
    ) -> Callable[..., Any]:
        if hook not in self.specs:
            raise PluginError(f"plugin {name!r}: {unknown('hook', hook, self.specs)}")
        if options.get("hookwrapper"):
            raise PluginError(f"plugin {name!r}, hook {hook}: use wrapper=True, not hookwrapper=True")
        guard = self._guard_wrapper if options.get("wrapper") else self._guard
        return wraps(function)(guard(name, hook, function))

    def _guard(self, plugin: str, hook: str, function: Callable[..., Any]) -> Callable[..., Any]:
        check = self._check(plugin, hook)

        def guarded(*args: Any, **kwargs: Any) -> Any:
            try:
                result = function(*args, **kwargs)
                return None if result is None else check(result)
            except RangebandError:
                raise
            except Exception as error:
                raise blame(plugin, hook, error) from error

        return guarded

    def _guard_wrapper(self, plugin: str, hook: str, function: Callable[..., Any]) -> Callable[..., Any]:
        first_counts = getattr(self.call, hook).spec.opts["firstresult"]
        yields = inspect.isgeneratorfunction(function)
        check = self._check(plugin, hook)

        def guarded(*args: Any, **kwargs: Any) -> Generator[None, Any, Any]:
            try:
                if not yields:
                    raise TypeError("a wrapper must yield")
                inner, result = yield from _wrapped(function(*args, **kwargs))
                if result is None or (first_counts and result is inner):
                    return result
                if first_counts:
                    return check(result)
                return [check(each) for each in result if each is not None]
            except RangebandError:
                raise
            except Exception as error:
                raise blame(plugin, hook, error) from error

        return guarded


def _wrapped(wrapper: Generator[None, Any, Any]) -> Generator[None, Any, Any]:
    """Run a plugin's wrapper around the inner hooks, and see that it passes a result on. Gives theirs, and its own."""
    next(wrapper)
    try:
        try:
            inner = yield
        except RangebandError as error:
            inner = error
            wrapper.throw(error)
        else:
            wrapper.send(inner)
    except StopIteration as stop:
        if stop.value is None and inner is not None:
            raise TypeError("a wrapper must return the result") from None
        return inner, stop.value
    raise TypeError("a wrapper must yield only once")
