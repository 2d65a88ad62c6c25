"""One ruleset's plugins: the pipeline's hooks, and those that each tool adds."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib import import_module
from types import GeneratorType
from typing import Any, NamedTuple

import pluggy

from rangeband import hookspecs, model
from rangeband.contract import RETURNS, Contract
from rangeband.discovery import installed, load_entry_point
from rangeband.errors import Keys, PluginError
from rangeband.guard import GuardedManager, blame
from rangeband.names import unknown

TOOLS = "rangeband.hooks"


class HookCall(NamedTuple):
    """One plugin's answer to one hook, for a trace."""

    plugin: str
    hook: str
    result: object


class Hooks:
    """The given plugins and no others, in their order. `data` is the ruleset's merged TOML, for `declare`."""

    def __init__(
        self,
        plugins: Mapping[str, object],
        trace: Callable[[HookCall], object] | None = None,
        data: Mapping[str, Any] = model.NOTHING,
    ) -> None:
        self._plugins = plugins
        self._trace = trace
        self._contract = Contract()
        self._tools: dict[tuple[str, int], pluggy.HookRelay] = {}
        manager = GuardedManager(hookspecs, self._check)
        for name, plugin in plugins.items():
            if not manager.register(name, plugin, lambda hook: _tool_of(hook) is None):
                raise PluginError(f"plugin {name!r} has no hooks: mark each with @rangeband.hookimpl")
        self.call = manager.call
        self.without = cache(manager.without)
        self.declarations: dict[str, model.Declaration] = {}
        self.call.declare(data=data)
        self.declarations = {name: self.declarations[name] for name in plugins if name in self.declarations}

    def validate(self, rules: Any) -> list[tuple[Keys, str]]:
        """The mistakes that each plugin finds in its own tables."""
        found = []
        for name, declared in self.declarations.items():
            try:
                found += [(tuple(keys), text) for keys, text in declared.validate(rules)] if declared.validate else []
            except Exception as error:
                raise blame(name, "declare", error) from error
        return found

    def names(self) -> list[str]:
        """The pipeline's hooks that some plugin implements."""
        return [hook for hook in RETURNS if getattr(self.call, hook).get_hookimpls()]

    def answered(self, hook: str, wrappers: bool = False) -> list[str]:
        """The plugins that answer the hook themselves and, if asked, those that wrap it."""
        hooked = getattr(self.call, hook).get_hookimpls()
        return list({each.plugin_name: None for each in hooked if wrappers or not each.wrapper})

    def takes(self, hook: str, argument: str) -> bool:
        return any(argument in each.argnames + each.kwargnames for each in getattr(self.call, hook).get_hookimpls())

    def who(self, hook: str) -> str:
        names = list(map(repr, self.answered(hook, wrappers=True)))
        return f"plugin {' or '.join(names)}, hook {hook}" if names else f"hook {hook}"

    def unanswered(self, hook: str) -> PluginError:
        return PluginError(f"{self.who(hook)}: expected {RETURNS[hook].__name__}, but no plugin gave one")

    def of_tool(self, tool: str, defaults: object = None) -> pluggy.HookRelay:
        """A tool's hooks. Its own implementations, in `defaults`, lie under every plugin's."""
        key = (tool, id(defaults))
        if key not in self._tools:
            self._tools[key] = self._gather(tool, defaults)
        return self._tools[key]

    def _gather(self, tool: str, defaults: object) -> pluggy.HookRelay:
        if tool not in installed(TOOLS):
            raise PluginError(f"{TOOLS}: {unknown('tool', tool, installed(TOOLS))}")
        specs = load_entry_point(TOOLS, tool)
        check = getattr(specs, "checked", lambda hook, result: result)

        def checked(hook: str, result: Any) -> Any:
            # A generator runs now, while its plugin can still be blamed.
            return check(hook, tuple(result) if isinstance(result, GeneratorType) else result)

        def wanted(hook: str) -> bool:
            return _tool_of(hook) == tool

        manager = GuardedManager(specs, lambda _, hook: partial(checked, hook))
        if defaults is not None:
            manager.register(f"the {tool} tool", defaults, wanted)
        for name, plugin in self._plugins.items():
            manager.register(name, plugin, wanted)
            declared = self.declarations.get(name)
            if declared and tool in declared.tools:
                module = declared.tools[tool]
                manager.register(f"{name} ({module})", _imported(name, module), wanted)
        return manager.call

    def _check(self, plugin: str, hook: str) -> Callable[[Any], Any]:
        check = self._contract.check(plugin, hook)

        def noted(result: Any) -> Any:
            result = check(result)
            if hook == "declare":
                self.declarations[plugin] = result
            if self._trace:
                self._trace(HookCall(plugin, hook, result))
            return result

        return noted if hook == "declare" or self._trace else check


def _tool_of(hook: str) -> str | None:
    """A tool's hooks begin with its name, so they are known for its own without importing it."""
    if hook in RETURNS:
        return None
    return next((tool for tool in installed(TOOLS) if hook.startswith(f"{tool}_")), None)


def _imported(plugin: str, module: str) -> object:
    try:
        return import_module(module)
    except Exception as error:
        raise blame(plugin, "declare", error) from error
