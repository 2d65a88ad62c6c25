"""Finding a ruleset's files and plugins, following `extends`."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from importlib import resources
from pathlib import Path
from typing import Any

from rangeband import limits
from rangeband.discovery import PLUGINS, RULESETS, installed, load_entry_point, load_file
from rangeband.errors import InputError, PluginError, RulesetError
from rangeband.files import beside, note_read, read_text, relative_path
from rangeband.names import find_name, listed, quoted, unknown
from rangeband.rules.layers import Folder, Layer
from rangeband.ruleset import Ruleset
from rangeband.toml_files import parse_toml, read_toml

CONFIG = "rangeband.toml"
ENVIRONMENT = "RANGEBAND_RULESET"


def load_ruleset(source: str | os.PathLike[str] | None = None, plugins: Iterable[object] = ()) -> Ruleset:
    """Load an installed ruleset by name, or a `.toml` file, or with no `source` the `default_ruleset`.

    `plugins` run after the ruleset's own. Each is a module, an object, or the path of a Python file.
    """
    name = os.fspath(source or default_ruleset() or "")
    if not name:
        raise InputError(
            f"no ruleset chosen. Give -r, set {ENVIRONMENT}, or put ruleset = '...' in {CONFIG}. "
            f"Installed: {listed(installed(RULESETS))}."
        )
    name = find_name(name, installed(RULESETS)) or name
    layers = _chain(name)
    active = _plugins(layers, None)
    for plugin in plugins:
        if isinstance(plugin, str | os.PathLike):
            note_read(plugin)
            active[os.fspath(plugin)] = load_file(plugin)
        else:
            active[getattr(plugin, "__name__", type(plugin).__name__)] = plugin
    return Ruleset(name, layers, active)


def parse_ruleset(text: str, bases: Mapping[str, Ruleset], name: str = "house.toml") -> Ruleset:
    """A ruleset from text that is not trusted with the machine: no file is read and no code is loaded.

    It may extend only one of `bases`, and name only their plugins.
    """
    data = parse_toml(text, name)
    layers = [Layer(name, data, own=True, text=text)]
    lenders = bases.values() if "plugins" in data else ()  # `bases` may load each only when it is looked up.
    offered = {key: plugin for base in lenders for key, plugin in base.plugins.items()}
    extends = _extends(layers[0])
    if extends is None:
        return Ruleset(name, layers, _plugins(layers, offered))
    if (found := find_name(extends, bases)) is None:
        raise RulesetError([layers[0].problem(("extends",), unknown("ruleset", extends, bases))])
    layers = [*bases[found].layers, *layers]
    return Ruleset(name, layers, _plugins(layers, offered) if "plugins" in data else bases[found].listed_plugins)


def default_ruleset() -> str | None:
    """The ruleset that the environment chooses, or else the nearest config file."""
    if chosen := os.environ.get(ENVIRONMENT, "").strip():
        try:
            return _locate(chosen, Path())
        except ValueError as error:
            raise InputError(f"{ENVIRONMENT}: {error}") from None
    for folder in (Path.cwd(), *Path.cwd().parents):
        if os.path.isfile(config := folder / CONFIG):
            data = read_toml(config)
            for key in data:
                if find_name(key, ["ruleset"]) is None:
                    raise InputError(f"{config}: {unknown('key', key, ['ruleset'])}")
            for chosen in data.values():
                if not isinstance(chosen, str):
                    raise InputError(f"{config}: ruleset: expected a name or a path, got {quoted(chosen)}")
                try:
                    return _locate(chosen, Path(relative_path(folder)))
                except ValueError as error:
                    raise InputError(f"{config}: ruleset: {error}") from None
    return None


def _is_path(name: str) -> bool:
    return name.lower().endswith(".toml")


def _locate(typed: str, folder: Path | None) -> str:
    """An installed ruleset's name, or the path of a file. Only a user's file has a `folder` to look in."""
    if folder is not None and _is_path(typed):
        path = beside(folder, typed)
        if not os.path.isfile(path):
            raise ValueError(f"no such file: {path}")
        return path
    name = find_name(typed, installed(RULESETS))
    if name is None:
        if folder is not None and os.path.isfile(path := beside(folder, typed)):
            read_text(path)  # Names what kind of file it is, if it is not even text.
            if path.lower().endswith((".csv", ".tsv")):
                raise ValueError(f"{typed} is a spreadsheet: a ruleset names it, as sheets.weapons.file = '{typed}'")
        hint = "" if folder is None else " A file's name must end in .toml."
        raise ValueError(unknown("ruleset", typed, installed(RULESETS)) + hint)
    return name


def _read(name: str) -> Layer:
    own = _is_path(name)
    file = name if own else f"{name}.toml"
    with nullcontext(Path(name)) if own else _installed_file(name, file) as path:
        text = read_text(path)
    return Layer(file, parse_toml(text, file), own, text, Folder(path.parent, {}))


def _installed_file(name: str, file: str) -> AbstractContextManager[Path]:
    package = load_entry_point(RULESETS, name)
    with suppress(ValueError, TypeError, AttributeError):
        if (found := resources.files(package).joinpath(file)).is_file():
            return resources.as_file(found)
    raise PluginError(f"ruleset {name!r}: its entry point must be a package that holds {file}")


def _extends(layer: Layer) -> str | None:
    extends = layer.data.get("extends")
    if extends is None or isinstance(extends, str):
        return extends
    raise RulesetError([layer.problem(("extends",), f"expected one name or path, got {quoted(extends)}")])


def _chain(name: str) -> list[Layer]:
    """The ruleset's files, its furthest base first."""
    try:
        layers = [_read(_locate(name, Path()))]
    except ValueError as error:
        raise InputError(str(error)) from None

    def identity(layer: Layer) -> tuple[bool, str]:
        return layer.own, os.path.realpath(layer.file) if layer.own else layer.file

    while (extends := _extends(last := layers[-1])) is not None:
        try:
            base = _read(_locate(extends, Path(last.file).parent if last.own else None))
            if identity(base) in map(identity, layers):
                raise ValueError(f"goes round in a circle: {' > '.join(each.file for each in (*layers, base))}")
            if len(layers) > limits.EXTENDS_DEPTH:
                raise ValueError(f"deeper than the limit of {limits.EXTENDS_DEPTH} files")
        except ValueError as error:
            raise RulesetError([last.problem(("extends",), str(error))]) from None
        layers.append(base)
    return layers[::-1]


def _plugins(layers: Sequence[Layer], offered: Mapping[str, object] | None) -> dict[str, Any]:
    """The plugins that the last file to say so names, from those `offered` or else those installed."""
    layer = next((layer for layer in reversed(layers) if "plugins" in layer.data), layers[-1])
    names = layer.data.get("plugins", [])
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise RulesetError([layer.problem(("plugins",), f"expected a list of names, got {quoted(names)}")])
    known = installed(PLUGINS) if offered is None else offered
    active = {}
    for typed in names:
        if (name := find_name(typed, known)) is None:
            hint = " A Python file loads only with --plugin." if typed.endswith(".py") else ""
            raise RulesetError([layer.problem(("plugins",), unknown("plugin", typed, known) + hint)])
        active[name] = load_entry_point(PLUGINS, name) if offered is None else offered[name]
    return active
