"""A ruleset's plugins behind one typed facade, which names the plugin and the hook in every fault."""

import inspect
from collections.abc import Callable, Generator, Mapping
from functools import wraps
from types import ModuleType
from typing import Any, NamedTuple

import pluggy

from rangeband import hookspecs, model
from rangeband.contract import RETURNS, Contract
from rangeband.errors import Keys, PluginError, RangebandError
from rangeband.names import unknown


class HookCall(NamedTuple):
    """One plugin's answer to one hook, for a trace."""

    plugin: str
    hook: str
    result: object


class Hooks:
    """One pluggy manager, holding only the given plugins, in their order."""

    def __init__(self, plugins: Mapping[str, object], trace: Callable[[HookCall], object] | None = None) -> None:
        self._manager = pluggy.PluginManager("rangeband")
        self._manager.add_hookspecs(hookspecs)
        self._trace = trace
        self.declarations: dict[str, model.Declaration] = {}
        for name, plugin in plugins.items():
            self._register(name, plugin)
        self.call = self._manager.hook
        self._contract = Contract()
        self.call.declare()
        self.declarations = {name: self.declarations[name] for name in plugins if name in self.declarations}

    def validate(self, rules: Any) -> list[tuple[Keys, str]]:
        """The mistakes that each plugin finds in its own tables."""
        found = []
        for name, declared in self.declarations.items():
            try:
                found += [(tuple(keys), text) for keys, text in declared.validate(rules)] if declared.validate else []
            except Exception as error:
                raise _blame(name, "declare", error) from error
        return found

    def names(self) -> list[str]:
        """The hooks that some plugin implements."""
        return [hook for hook in RETURNS if getattr(self.call, hook).get_hookimpls()]

    def takes(self, hook: str, argument: str) -> bool:
        return any(argument in each.argnames + each.kwargnames for each in getattr(self.call, hook).get_hookimpls())

    def who(self, hook: str) -> str:
        names = [repr(each.plugin_name) for each in getattr(self.call, hook).get_hookimpls()]
        return f"plugin {' or '.join(names)}, hook {hook}" if names else f"hook {hook}"

    def unanswered(self, hook: str) -> PluginError:
        return PluginError(f"{self.who(hook)}: expected {RETURNS[hook].__name__}, but no plugin gave one")

    def _register(self, name: str, plugin: object) -> None:
        guarded = ModuleType(name)
        for attribute in dir(plugin):
            options = self._manager.parse_hookimpl_opts(plugin, attribute)
            if options is None:
                if attribute in RETURNS and inspect.isroutine(getattr(plugin, attribute)):
                    raise PluginError(f"plugin {name!r}, hook {attribute}: it lacks @rangeband.hookimpl")
                continue
            hook = options.get("specname") or attribute
            if hook not in RETURNS:
                raise PluginError(f"plugin {name!r}: {unknown('hook', hook, RETURNS)}")
            if options.get("hookwrapper"):
                raise PluginError(f"plugin {name!r}, hook {hook}: use wrapper=True, not hookwrapper=True")
            guard = self._guard_wrapper if options.get("wrapper") else self._guard
            function = getattr(plugin, attribute)
            offered = inspect.signature(getattr(hookspecs, hook)).parameters
            for argument, parameter in inspect.signature(function).parameters.items():
                if argument not in offered and parameter.default is parameter.empty:
                    raise PluginError(f"plugin {name!r}, hook {hook}: {unknown('argument', argument, offered)}")
            setattr(guarded, attribute, wraps(function)(guard(name, hook, function)))
        if not any(map(callable, vars(guarded).values())):
            raise PluginError(f"plugin {name!r} has no hooks: mark each with @rangeband.hookimpl")
        self._manager.register(guarded, name)

    def _guard(self, plugin: str, hook: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(*args: Any, **kwargs: Any) -> Any:
            try:
                return self._checked(plugin, hook, function(*args, **kwargs))
            except RangebandError:
                raise
            except Exception as error:
                raise _blame(plugin, hook, error) from error

        return guarded

    def _guard_wrapper(self, plugin: str, hook: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(*args: Any, **kwargs: Any) -> Generator[None, Any, Any]:
            try:
                if not inspect.isgeneratorfunction(function):
                    raise TypeError("a wrapper must yield")
                wrapper = function(*args, **kwargs)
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
                    result = stop.value
                else:
                    raise TypeError("a wrapper must yield only once")
                if result is None and inner is not None:
                    raise TypeError("a wrapper must return the result")
                if getattr(self.call, hook).spec.opts["firstresult"]:
                    return self._checked(plugin, hook, result)
                return [self._checked(plugin, hook, each) for each in result if each is not None]
            except RangebandError:
                raise
            except Exception as error:
                raise _blame(plugin, hook, error) from error

        return guarded

    def _checked(self, plugin: str, hook: str, result: Any) -> Any:
        if result is None:
            return None
        result = self._contract.checked(plugin, hook, result)
        if hook == "declare":
            self.declarations[plugin] = result
        if self._trace:
            self._trace(HookCall(plugin, hook, result))
        return result


def _blame(plugin: str, hook: str, error: Exception) -> PluginError:
    return PluginError(f"plugin {plugin!r}, hook {hook}: {type(error).__name__}: {error}")
