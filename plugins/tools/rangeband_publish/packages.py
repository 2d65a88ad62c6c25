"""The installed Python that some rulesets need in a browser: their plugins, the workbench, and what those import."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import metadata, resources
from pathlib import Path

import rangeband as rb
from rangeband_publish.privacy import require_no_path
from rangeband_publish.registry import RULESETS, entry_points_for, is_bundled, records_of
from rangeband_publish.sources import files_of, imports_of, is_compiled, top_of

_ANSWERING = "rangeband_site.py"
_PAGE = "rangeband_workbench/static/"
# What rangeband's own packages import only for the server, files, charts or speed.
_UNUSED = ("filelock", "flask", "gmpy2", "matplotlib", "numpy", "waitress", "werkzeug")
_UNUSED_BY_LIBRARIES = ("markdown_it", "pygments")  # rich measures wide scripts without them.
_PURE_WITHOUT_SPEEDUPS = ("markupsafe",)


class Packages:
    """`files` are by their names in a `site-packages` folder. `loose` is each loose plugin's source."""

    def __init__(self, rulesets: Sequence[rb.Ruleset], loose: Mapping[str, bytes], everything: bool) -> None:
        self.files = {_ANSWERING: resources.files(__package__).joinpath("browser/answering.py").read_bytes()}
        self.warnings: list[str] = []
        self._seen: set[str] = set()
        self._authored: dict[str, Path] = {}  # Where each file of a plugin's package lies.
        self._libraries: dict[str, metadata.Distribution] = {}
        self._providers = metadata.packages_distributions()

        entries = entry_points_for(rulesets, everything)
        self._registered = {top_of(entry.module) for entry in entries}
        bundled = {top_of(entry.module) for entry in entries if is_bundled(entry)}
        for package in ("rangeband_workbench", *sorted(bundled)):
            self._add(package, "rangeband", bundled=True)
        for package in sorted(self._registered - bundled):
            self._add(package, "A ruleset")
        for path, source in loose.items():
            self._follow(path, source)
        self._keep_only(rulesets)
        for name in self._authored.keys() & self.files.keys():
            require_no_path(self._authored[name], self.files[name])
        self.files |= records_of(entries, self._libraries.values())

    def _add(self, package: str, importer: str, bundled: bool = False) -> None:
        """`bundled` says that rangeband's own code wants it."""
        if package in self._seen:
            return
        self._seen.add(package)
        files = files_of(package)
        if any(map(is_compiled, files)) and package not in _PURE_WITHOUT_SPEEDUPS:
            self.warnings.append(f"{package} is left out, as it is not pure Python. {importer} imports it.")
            return
        contents = {name: file.read_bytes() for name, file in files.items() if _is_shipped(name)}
        self.files |= contents
        providers = [name for name in self._providers.get(package, ()) if name != "rangeband"]
        if providers and package not in self._registered:
            for name in providers:
                self._add_library(metadata.distribution(name))
            return
        if not bundled:
            self._authored |= files
        for name, content in contents.items():
            if name.endswith(".py"):
                self._follow(name, content, bundled)

    def _follow(self, file: str, source: bytes, bundled: bool = False) -> None:
        for module in imports_of(source):
            if not (bundled and top_of(module) in _UNUSED):
                self._add(top_of(module), file, bundled)

    def _add_library(self, library: metadata.Distribution) -> None:
        """A library says what it needs. Its imports would also name all that it can merely work with."""
        self._libraries[library.name] = library
        for package in self._required_by(library):
            if package not in _UNUSED_BY_LIBRARIES:
                self._add(package, library.name)

    def _required_by(self, library: metadata.Distribution) -> Iterator[str]:
        for requirement in library.requires or ():
            if not re.search(r"\bextra\b", requirement):
                with suppress(metadata.PackageNotFoundError):  # It is for another system or Python.
                    name = metadata.distribution(re.split(r"[^\w.-]", requirement)[0]).name
                    yield from (package for package, names in self._providers.items() if name in names)

    def _keep_only(self, rulesets: Sequence[rb.Ruleset]) -> None:
        """A package may hold several rulesets. Those that nobody asked for stay behind, with their sheets."""
        wanted = {layer.file: layer for rules in rulesets for layer in rules.layers if not layer.own}
        kept: dict[str, bytes] = {}
        for entry in metadata.entry_points(group=RULESETS):
            folder, file = entry.module.replace(".", "/"), f"{entry.name}.toml"
            if file in wanted:
                kept |= _layer_files(folder, wanted[file])
            elif self.files.pop(f"{folder}/{file}", None) is not None:
                with suppress(rb.RangebandError):
                    for name in _layer_files(folder, rb.load_ruleset(entry.name).layers[-1]):
                        self.files.pop(name, None)
        self.files |= kept


def _layer_files(folder: str, layer: rb.Layer) -> dict[str, bytes]:
    """An installed ruleset's own file, and those that were read for it."""
    texts = {layer.file: layer.text}
    if layer.folder:
        texts |= {rb.relative_path(path, layer.folder.path): text for path, text in layer.folder.texts.items()}
    files = {posixpath.normpath(posixpath.join(folder, name)): text.encode() for name, text in texts.items()}
    if not all(name.startswith(f"{folder.partition('/')[0]}/") for name in files):
        raise rb.InputError(f"{layer.file}: names a file outside its package. Move it there, and publish again.")
    return files


def _is_shipped(name: str) -> bool:
    return not (name.startswith(_PAGE) or is_compiled(name))
