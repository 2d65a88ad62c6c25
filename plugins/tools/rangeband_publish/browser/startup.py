"""Compiling each module only once. A site runs this as `sitecustomize`, before Pyodide imports its own library.

Compiling is most of the wait for a first answer, and zipimport would do it twice over. The site can hold no bytecode,
since the Python that publishes it is not the browser's. So the browser keeps what it compiles, for the next visit.
"""

import gc
import marshal
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from typing import Any
from zipimport import zipimporter

KEPT = "/bytecode"  # The worker puts the last visit's here, and takes this one's away.

_compiled: dict[str, bytes] = {}
_saved = 0


def _code_of(name: str, compile_it: Any) -> Any:
    if name in _compiled:
        return marshal.loads(_compiled[name])
    code = compile_it(name)
    _compiled[name] = marshal.dumps(code)
    return code


class _FromZip(zipimporter):
    def get_code(self, fullname: str) -> Any:
        return _code_of(fullname, super().get_code)

    def get_filename(self, fullname: str) -> str:
        ending = "/__init__.py" if self.is_package(fullname) else ".py"
        return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"


class _FromFile(SourceFileLoader):
    def get_code(self, fullname: str) -> Any:
        return _code_of(fullname, super().get_code)


def save() -> bool:
    """Write what has been compiled, if there is any more of it."""
    global _saved
    if len(_compiled) == _saved:
        return False
    with open(KEPT, "wb") as file:
        marshal.dump(_compiled, file)
    _saved = len(_compiled)
    return True


def _start() -> None:
    global _saved
    gc.disable()  # Importing makes many objects and no garbage. The worker turns it on again.
    with open(KEPT, "rb") as file:
        if kept := file.read():
            _compiled.update(marshal.loads(kept))
    _saved = len(_compiled)
    sys.path_hooks[:] = [_FromZip, FileFinder.path_hook((_FromFile, [".py"]))]
    sys.path_importer_cache.clear()


if __name__ == "sitecustomize":
    _start()
