"""The entry points that a site needs, and records of its packages written afresh, since an installer's hold paths."""

import re
from collections.abc import Iterable, Sequence
from importlib import metadata

import rangeband as rb

RULESETS = "rangeband.rulesets"
_PLUGINS = "rangeband.plugins"
_TABLES = "rangeband.tables"
_TOOLS = "rangeband.hooks"
_LICENCE = re.compile("licen[cs]e|copying|notice", re.IGNORECASE)


def is_bundled(entry: metadata.EntryPoint) -> bool:
    return entry.dist is not None and entry.dist.name == "rangeband"


def entry_points_for(rulesets: Sequence[rb.Ruleset]) -> list[metadata.EntryPoint]:
    """Those that the rulesets use, and the bundled tables and tools that a house rule may bring into play."""
    files = {layer.file for rules in rulesets for layer in rules.layers if not layer.own}
    listed = {name for rules in rulesets for name in rules.listed_plugins}
    tables = {table for rules in rulesets for table in rules.data}
    hooks = {name for rules in rulesets for plugin in rules.plugins.values() for name in dir(plugin)}

    def is_needed(entry: metadata.EntryPoint) -> bool:
        if entry.group == RULESETS:
            return f"{entry.name}.toml" in files
        if entry.group == _PLUGINS:
            return entry.name in listed
        if is_bundled(entry):
            return True
        if entry.group == _TABLES:
            return entry.name in tables
        return any(hook.startswith(f"{entry.name}_") for hook in hooks)

    installed = metadata.entry_points()
    groups = (RULESETS, _PLUGINS, _TABLES, _TOOLS)
    return [entry for group in groups for entry in installed.select(group=group) if is_needed(entry)]


def records_of(entries: Sequence[metadata.EntryPoint], libraries: Iterable[metadata.Distribution]) -> dict[str, bytes]:
    """For each distribution: its name, its version, its licences, and those of `entries` that are its own."""
    files = {}
    for distribution in (*libraries, *(entry.dist for entry in entries if entry.dist)):
        name, version = distribution.name, distribution.version
        folder = f"{re.sub(r'[-_.]+', '_', name).lower()}-{version}.dist-info"
        if f"{folder}/METADATA" in files:
            continue
        files[f"{folder}/METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n".encode()
        if own := [entry for entry in entries if entry.dist and entry.dist.name == name]:
            lines = [f"[{entry.group}]\n{entry.name} = {entry.value}\n" for entry in own]
            files[f"{folder}/entry_points.txt"] = "".join(lines).encode()
        for file in distribution.files or ():
            if file.parts[0].endswith(".dist-info") and _LICENCE.match(file.name):
                files[f"{folder}/licenses/{file.name}"] = file.read_binary()
    return files
