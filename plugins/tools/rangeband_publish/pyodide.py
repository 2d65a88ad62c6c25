"""The one Pyodide that a site runs on, from its CDN or from a copy."""

from pathlib import Path

import rangeband as rb

VERSION = "314.0.8"
PYODIDE = f"pyodide@{VERSION}"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"

# What the worker calls each file, its name, and its bytes. A host that compresses gives no length to show progress by.
_FILES = {
    "loader": ("pyodide.mjs", 17_758),
    "runtime": ("pyodide.asm.mjs", 1_250_259),
    "wasm": ("pyodide.asm.wasm", 9_597_892),
    "library": ("python_stdlib.zip", 2_545_550),
    "lock": ("pyodide-lock.json", 119_077),
}


def downloads(copied: bool) -> dict[str, tuple[str, int]]:
    """Each file's address and size."""
    return {role: (_in_site(name) if copied else CDN + name, size) for role, (name, size) in _FILES.items()}


def copy_of(folder: Path) -> dict[str, bytes]:
    """The files that a site needs, by their names there."""
    advice = f"Run npm install {PYODIDE}, and give node_modules/pyodide."
    contents = {}
    for name, _ in _FILES.values():
        try:
            contents[name] = (folder / name).read_bytes()
        except OSError as error:
            raise rb.InputError(f"--pyodide: {folder / name}: {error.strerror}. {advice}") from None
    if f'"{VERSION}"'.encode() not in contents["pyodide.mjs"]:
        raise rb.InputError(f"--pyodide: {folder} holds another version than {VERSION}. {advice}")
    return {_in_site(name): content for name, content in contents.items()}


def _in_site(name: str) -> str:
    # Some hosts do not know .mjs for a script, and a browser then refuses it.
    return f"pyodide-{VERSION}/{name.replace('.mjs', '.js')}"
