"""Finding what is installed. Bundled plugins, rulesets and commands are found as anyone else's are."""

import os
import sys
from collections import defaultdict
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

from rangeband.errors import PluginError

PLUGINS = "rangeband.plugins"
RULESETS = "rangeband.rulesets"


@cache
def _entry_points() -> dict[str, dict[str, list[EntryPoint]]]:
    """Ours, by group and by name."""
    everything = entry_points()
    found: dict[str, dict[str, list[EntryPoint]]] = defaultdict(dict)
    for group in everything.groups:
        for entry in everything.select(group=group) if group.startswith("rangeband.") else ():
            found[group].setdefault(entry.name, []).append(entry)
    return found


def installed(group: str) -> list[str]:
    """The names in an entry point group, sorted. Nothing is imported."""
    return sorted(_entry_points()[group])


def provider(group: str, name: str) -> str:
    """The distribution that registers `name`."""
    return " and ".join(map(_distribution, _entry_points()[group][name]))


def load_entry_point(group: str, name: str) -> Any:
    """Import one of the `installed` names. A failure stops only the caller, and says whose it is."""
    entry, *rivals = _entry_points()[group][name]
    if rivals:
        raise PluginError(f"{name!r} in {group} is registered by {provider(group, name)}: uninstall one")
    try:
        return entry.load()
    except (Exception, SystemExit) as error:
        raise PluginError(
            f"{name!r} in {group}, from {_distribution(entry)}, will not load: {type(error).__name__}: {error}"
        ) from error


def _distribution(entry: EntryPoint) -> str:
    return f"{entry.dist.name} {entry.dist.version}" if entry.dist else entry.value


def load_file(path: str | os.PathLike[str]) -> Any:
    """Import a loose plugin. This runs the file, so only a user's own request may lead here."""
    spec = spec_from_file_location(f"rangeband_loose_{Path(path).stem}", path)
    if not os.path.isfile(path) or spec is None or spec.loader is None:
        raise PluginError(f"plugin {path}: expected a Python file")
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise PluginError(f"plugin {path} will not load: {type(error).__name__}: {error}") from error
    return module
