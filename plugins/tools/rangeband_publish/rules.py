"""The user's own rulesets, sheets and loose plugins, moved into one folder where they need no path."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import rangeband as rb
from rangeband_publish.privacy import require_no_path


class RuleFiles:
    """`files` are named as in the site. `offered` names each ruleset's loose plugins, and `plugins` holds them."""

    def __init__(self, rulesets: Sequence[rb.Ruleset], sheets: Mapping[str, str]) -> None:
        self._sheets = sheets
        self.files: dict[str, bytes] = {}
        self.plugins: dict[str, bytes] = {}
        self._names: dict[str, str] = {}
        # Those on offer are named first, so that a base of the same name is the one to give way.
        names = [self._name(rules.name) if rules.layers[-1].own else rules.name for rules in rulesets]
        self.offered = {name: self._add(rules) for name, rules in zip(names, rulesets, strict=True)}

    def _add(self, rules: rb.Ruleset) -> list[str]:
        base = None
        for layer in rules.layers:
            if layer.own:
                base = self._add_layer(layer, base)
        loose = [name for name in rules.listed_plugins if name in rules.files]
        for path in loose:
            self.plugins[path] = Path(path).read_bytes()
            self._keep(path, self.plugins[path])
        return list(map(self._name, loose))

    def _add_layer(self, layer: rb.Layer, base: str | None) -> str:
        """Its values alone: comments are the author's own notes, and no view shows them."""
        data = self._renamed(layer, layer.data)
        if base:
            data["extends"] = base
        # A line for each table, since that keeps the order of every key.
        text = "".join(f"{rb.toml_key(key)} = {rb.toml_value(value)}\n" for key, value in data.items())
        return self._keep(layer.file, text.encode())

    def _renamed(self, layer: rb.Layer, value: Any) -> Any:
        """The value, with each file that was read for it, such as a sheet, kept and under its new name."""
        if isinstance(value, Mapping):
            return {key: self._renamed(layer, inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [self._renamed(layer, inner) for inner in value]
        if isinstance(value, str) and layer.folder:
            path = rb.beside(layer.folder.path, value)
            if path in layer.folder.texts:
                return self._keep(path, self._sheets.get(path, layer.folder.texts[path]).encode())
            if os.path.isfile(path):  # A later file has removed it from the rules.
                return Path(path).name
        return value

    def _keep(self, path: str, content: bytes) -> str:
        require_no_path(path, content)
        name = self._name(path)
        self.files[f"rules/{name}"] = content
        return name

    def _name(self, path: str) -> str:
        """The file's own name, with a number if another file has that."""
        real = os.path.realpath(path)
        if real not in self._names:
            taken = {name.casefold() for name in self._names.values()}
            file = Path(path)
            name, number = file.name, 1
            while name.casefold() in taken:
                number += 1
                name = f"{file.stem}-{number}{file.suffix}"
            self._names[real] = name
        return self._names[real]
