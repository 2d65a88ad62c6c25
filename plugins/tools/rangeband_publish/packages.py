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

_OURS = "rangeband"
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
        self._third_party = {top_of(entry.module) for entry in entries if not is_bundled(entry)}
        for package in ("rangeband_workbench", *sorted({top_of(entry.module) for entry in entries})):
            self._add(package, "A ruleset")
        for path, source in loose.items():
            self._follow(path, source)
        self._keep_only(rulesets)
        self._require_libraries()
        for name in self._authored.keys() & self.files.keys():
            require_no_path(self._authored[name], self.files[name])
        self.files |= records_of(entries, self._libraries.values())

    def _add(self, package: str, importer: str) -> None:
        if package in self._seen:
            return
        self._seen.add(package)
        files = files_of(package)
        if any(map(is_compiled, files)) and package not in _PURE_WITHOUT_SPEEDUPS:
            self.warnings.append(f"{package} is left out, as it is not pure Python. {importer} imports it.")
            return
        contents = {name: file.read_bytes() for name, file in files.items() if _is_shipped(name)}
        self.files |= contents
        libraries = [name for name in self._providers.get(package, ()) if name != _OURS]
        if libraries and package not in self._third_party:
            for name in libraries:
                self._add_library(metadata.distribution(name))
            return
        self._authored |= files
        # An editable install does not record its packages, so rangeband's own are known by their names.
        ours = package.startswith(_OURS) and package not in self._third_party
        for name, content in contents.items():
            if name.endswith(".py"):
                self._follow(name, content, _UNUSED if ours else ())

    def _follow(self, file: str, source: bytes, unused: Sequence[str] = ()) -> None:
        for package in map(top_of, imports_of(source)):
            if package not in unused:
                self._add(package, file)

    def _add_library(self, library: metadata.Distribution) -> None:
        """A library says what it needs. Its imports would also name all that it can merely work with."""
        self._libraries[library.name] = library
        needed = set(_required_by(library)) - {_OURS}
        for package, providers in self._providers.items():
            if needed.intersection(providers) and package not in _UNUSED_BY_LIBRARIES:
                self._add(package, library.name)

    def _require_libraries(self) -> None:
        """tomlkit is imported only for an edit, so no trial would miss it."""
        if "tomlkit/__init__.py" not in self.files:
            raise rb.PluginError('a site needs tomlkit.\nIn the rangeband folder, run: pip install ".[workbench]"')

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


def _required_by(library: metadata.Distribution) -> Iterator[str]:
    for requirement in library.requires or ():
        if not re.search(r"\bextra\b", requirement):
            with suppress(metadata.PackageNotFoundError):  # It is for another system or Python.
                yield metadata.distribution(re.split(r"[^\w.-]", requirement)[0]).name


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
