"""An importable package's own files, wherever and however it is installed, and what they import."""

import ast
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatch
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

_NO_PART = (".*", "__pycache__", "node_modules", "tests", "test_*.py", "conftest.py", "*.py[coi]", "py.typed")


def files_of(package: str) -> dict[str, Path]:
    """By their names from the folder that it is imported from. One that is not installed has none."""
    if not package.isidentifier() or package.startswith("__") or package in sys.stdlib_module_names:
        return {}
    if (spec := find_spec(package)) is None:
        return {}
    if spec.submodule_search_locations is None:
        return {Path(spec.origin).name: Path(spec.origin)} if spec.origin else {}
    files = {}
    for folder in spec.submodule_search_locations:
        for file in _walk(folder):
            # Any folder at all can be imported as a namespace, so only its modules are surely part of it.
            if spec.origin or file.suffix == ".py":
                files[f"{package}/{file.relative_to(folder).as_posix()}"] = file
    return files


def is_compiled(name: str) -> bool:
    return name.endswith(tuple(EXTENSION_SUFFIXES))


def imports_of(source: bytes) -> Iterator[str]:
    """Every module that is imported by its full name, inside functions too."""
    for node in _nodes(source):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def used_by_code(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """A package's Python, its templates, and the files that it names, as in "*.json". Any other may be private."""
    nodes = [node for name, source in files.items() if name.endswith(".py") for node in _nodes(source)]
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    endings = (".py", *(text.rpartition("*")[2] for text in texts if re.search(r"\.\w+$", text)))
    return {name: content for name, content in files.items() if name.endswith(endings) or "/templates/" in name}


def _nodes(source: bytes) -> Iterator[ast.AST]:
    with suppress(SyntaxError):  # It is never imported, or its ruleset would not have loaded.
        yield from ast.walk(ast.parse(source))


def top_of(module: str) -> str:
    return module.partition(".")[0]


def _walk(top: str) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if _belongs(name) and not Path(folder, name, "pyvenv.cfg").exists()]
        yield from (Path(folder, name) for name in names if _belongs(name) and Path(folder, name).is_file())


def _belongs(name: str) -> bool:
    return not any(fnmatch(name, pattern) for pattern in _NO_PART)
