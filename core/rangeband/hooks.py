"""A ruleset's plugins behind one typed facade, which names the plugin and the hook in every fault."""

import inspect
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from functools import wraps
from types import ModuleType
from typing import Any, NamedTuple, get_args

import attrs
import pluggy

from rangeband import hookspecs, model
from rangeband.errors import Keys, PluginError, RangebandError
from rangeband.exact import Number
from rangeband.names import quoted, unknown
from rangeband.rules.tables import Input

_RETURNS: dict[str, type] = {
    "declare": model.Declaration,
    "plan": model.Action,
    "range_bands": model.Band,
    "classify_range": model.Band,
    "modifiers": model.Modifier,
    "set_up": model.Setup,
    "shared_roll": model.Shared,
    "roll": model.Outcome,
    "damage": model.Effect,
    "conclude": model.Effect,
}
_SEVERAL = ("range_bands", "modifiers")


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
        self._measures: set[str] = {"hits"}
        self._subjects: set[str] = {""}
        self.call.declare()
        self.declarations = {name: self.declarations[name] for name in plugins if name in self.declarations}
        for declared in self.declarations.values():
            self._measures.update(declared.measures)
            self._subjects.update(declared.subjects)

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
        return [hook for hook in _RETURNS if getattr(self.call, hook).get_hookimpls()]

    def takes(self, hook: str, argument: str) -> bool:
        return any(argument in each.argnames + each.kwargnames for each in getattr(self.call, hook).get_hookimpls())

    def who(self, hook: str) -> str:
        names = [repr(each.plugin_name) for each in getattr(self.call, hook).get_hookimpls()]
        return f"plugin {' or '.join(names)}, hook {hook}" if names else f"hook {hook}"

    def unanswered(self, hook: str) -> PluginError:
        return PluginError(f"{self.who(hook)}: expected {_RETURNS[hook].__name__}, but no plugin gave one")

    def _register(self, name: str, plugin: object) -> None:
        guarded = ModuleType(name)
        for attribute in dir(plugin):
            options = self._manager.parse_hookimpl_opts(plugin, attribute)
            if options is None:
                if attribute in _RETURNS and inspect.isroutine(getattr(plugin, attribute)):
                    raise PluginError(f"plugin {name!r}, hook {attribute}: it lacks @rangeband.hookimpl")
                continue
            hook = options.get("specname") or attribute
            if hook not in _RETURNS:
                raise PluginError(f"plugin {name!r}: {unknown('hook', hook, _RETURNS)}")
            if options.get("hookwrapper"):
                raise PluginError(f"plugin {name!r}, hook {hook}: use wrapper=True, not hookwrapper=True")
            guard = self._guard_wrapper if options.get("wrapper") else self._guard
            function = getattr(plugin, attribute)
            setattr(guarded, attribute, wraps(function)(guard(name, hook, function)))
        if not any(map(callable, vars(guarded).values())):
            raise PluginError(f"plugin {name!r} has no hooks: mark each with @rangeband.hookimpl")
        try:
            self._manager.register(guarded, name)
        except pluggy.PluginValidationError as error:
            raise PluginError(" ".join(str(error).split())) from None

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
        wanted = _RETURNS[hook]
        if hook in _SEVERAL:
            if not isinstance(result, Iterable):
                raise TypeError(f"expected a list of {wanted.__name__}, got {quoted(result)}")
            result = tuple(self._check(plugin, wanted, each) for each in result)
        else:
            self._check(plugin, wanted, result)
        if self._trace:
            self._trace(HookCall(plugin, hook, result))
        return result

    def _check(self, plugin: str, wanted: type, value: Any) -> Any:
        if type(value) is not wanted:
            raise TypeError(f"expected {wanted.__name__}, got {quoted(value)}")
        if isinstance(value, model.Declaration):
            for field, kind in (("measures", model.Measure), ("subjects", model.Subject), ("values", Input)):
                if not all(isinstance(each, kind) for each in getattr(value, field).values()):
                    raise TypeError(f"each of its {field} must be {kind.__name__}")
            self.declarations[plugin] = value
            return value
        for name, amount in getattr(value, "measures", model.NOTHING).items():
            if name not in self._measures:
                raise ValueError(unknown("measure", name, sorted(self._measures)))
            if not isinstance(amount, int):
                raise TypeError(f"the measure {name} must be a whole number, got {quoted(amount)}")
        if not isinstance(getattr(value, "note", ""), str):
            raise TypeError("a note is text")
        if wanted in _FURTHER:
            _FURTHER[wanted](value)
        if isinstance(value, model.Modifier):
            if value.subject not in self._subjects:
                raise ValueError(unknown("subject", value.subject, sorted(self._subjects - {""})))
            return value if value.source else attrs.evolve(value, source=f"plugin {plugin}")
        return value


def _require(holds: bool, what: str) -> None:
    if not holds:
        raise TypeError(what)


def _check_setup(setup: model.Setup) -> None:
    hash((setup.to_hit, setup.on_hit))
    _require(
        all(isinstance(fact, int | str) for fact in setup.facts.values()), "a fact is a whole number, a flag or text"
    )
    _require(isinstance(setup.summary, str), "a summary is text")
    _require(all(isinstance(keys, tuple) for keys in setup.uses), "each of uses is a tuple of keys")


def _check_action(action: model.Action) -> None:
    _require(
        isinstance(action.attacks, Sequence) and set(map(type, action.attacks)) <= {model.Attack},
        "attacks is a list of Attack",
    )
    _require(
        not isinstance(action.notes, str) and all(isinstance(note, str) for note in action.notes),
        "notes is a list of text",
    )


def _check_modifier(line: model.Modifier) -> None:
    _require(isinstance(line.value, int), f"the value of the modifier {line.id} must be a whole number")
    _require(
        isinstance(line.label, str) and line.phase in get_args(model.Phase),
        "a modifier needs a label and a known phase",
    )


_FURTHER: dict[type, Callable[[Any], object]] = {
    model.Action: _check_action,
    model.Band: lambda band: _require(isinstance(band.limit, Number), "a band's limit is an int or a Fraction"),
    model.Modifier: _check_modifier,
    model.Setup: _check_setup,
    model.Shared: lambda shared: hash(tuple(shared.parts)),
    model.Outcome: lambda outcome: hash(outcome.detail),
}


def _blame(plugin: str, hook: str, error: Exception) -> PluginError:
    return PluginError(f"plugin {plugin!r}, hook {hook}: {type(error).__name__}: {error}")
