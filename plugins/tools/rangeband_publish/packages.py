"""The installed Python that some rulesets need in a browser: their plugins, the workbench, and what those import."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import metadata, resources

import rangeband as rb
from rangeband_publish.privacy import require_no_path
from rangeband_publish.registry import RULESETS, entry_points_for, is_bundled, records_of
from rangeband_publish.sources import files_of, imports_of, is_compiled, top_of, used_by_code

_OURS = "rangeband"
_ANSWERING = "rangeband_site.py"
_PAGE = "rangeband_workbench/static/"
# What rangeband's own packages import only for the server, files, charts or speed.
_UNUSED = ("filelock", "flask", "gmpy2", "matplotlib", "numpy", "waitress", "werkzeug")
_UNUSED_BY_LIBRARIES = ("markdown_it", "pygments")  # rich measures wide scripts without them.
_PURE_WITHOUT_SPEEDUPS = ("markupsafe",)


class Packages:
    """`files` are by their names in a `site-packages` folder. `loose` is each loose plugin's source."""

    def __init__(self, rulesets: Sequence[rb.Ruleset], sheets: Mapping[str, str], loose: Mapping[str, bytes]) -> None:
        self.files = {_ANSWERING: resources.files(__package__).joinpath("browser/answering.py").read_bytes()}
        self.warnings: list[str] = []
        self._seen: set[str] = set()
        self._libraries: dict[str, metadata.Distribution] = {}
        self._providers = metadata.packages_distributions()

        entries = entry_points_for(rulesets)
        self._third_party = {top_of(entry.module) for entry in entries if not is_bundled(entry)}
        for package in ("rangeband_workbench", *sorted({top_of(entry.module) for entry in entries})):
            self._add(package, "A ruleset")
        for path, source in loose.items():
            self._follow(path, source)
        self._keep_only(rulesets, sheets)
        if "tomlkit/__init__.py" not in self.files:  # It is imported only for an edit, so trying the site misses it.
            raise rb.PluginError('a site needs tomlkit.\nIn the rangeband folder, run: pip install ".[workbench]"')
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
        providers = [] if package in self._third_party else self._providers.get(package, [])
        libraries = [metadata.distribution(name) for name in providers if name != _OURS]
        # An editable install is someone's working folder, and not what they have released.
        if not libraries or any(file != libraries[0].locate_file(name) for name, file in files.items()):
            contents = used_by_code(contents)
            for name, content in contents.items():
                require_no_path(files[name], content)
        self.files |= contents
        for library in libraries:
            self._add_library(library)
        # An editable install does not record its packages, so rangeband's own are known by their names.
        is_ours = package.startswith(_OURS) and package not in self._third_party
        for name, content in contents.items():
            if name.endswith(".py") and not libraries:
                self._follow(name, content, _UNUSED if is_ours else ())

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

    def _keep_only(self, rulesets: Sequence[rb.Ruleset], sheets: Mapping[str, str]) -> None:
        """A package may hold several rulesets. Those that nobody asked for stay behind."""
        wanted = {layer.file: layer for rules in rulesets for layer in rules.layers if not layer.own}
        for entry in metadata.entry_points(group=RULESETS):
            folder, file = entry.module.replace(".", "/"), f"{entry.name}.toml"
            self.files.pop(f"{folder}/{file}", None)
            if file in wanted:
                self.files |= _layer_files(folder, wanted[file], sheets)


def _required_by(library: metadata.Distribution) -> Iterator[str]:
    for requirement in library.requires or ():
        if not re.search(r"\bextra\b", requirement):
            with suppress(metadata.PackageNotFoundError):  # It is for another system or Python.
                yield metadata.distribution(re.split(r"[^\w.-]", requirement)[0]).name


def _layer_files(folder: str, layer: rb.Layer, sheets: Mapping[str, str]) -> dict[str, bytes]:
    """An installed ruleset's own file, and those that were read for it."""
    assert layer.folder is not None
    files = {}
    for path, text in {rb.beside(layer.folder.path, layer.file): layer.text, **layer.folder.texts}.items():
        name = posixpath.normpath(posixpath.join(folder, rb.relative_path(path, layer.folder.path)))
        if not name.startswith(f"{folder.partition('/')[0]}/"):
            raise rb.InputError(f"{layer.file}: names a file outside its package. Move it there, and publish again.")
        files[name] = sheets.get(path, text).encode()
        require_no_path(path, files[name])
    return files


def _is_shipped(name: str) -> bool:
    return not (name.startswith(_PAGE) or is_compiled(name))
