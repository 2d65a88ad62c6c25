"""The workbench's own page, with a worker behind it in place of a server.

Everything but the page, its manifest and the service worker lies in a folder that is named after its contents.
So no cache between the host and the player can mix an old site with a new one.
"""

import json
import re
from collections.abc import Mapping
from importlib import resources
from string import Template

from rangeband_publish import pyodide
from rangeband_publish.folder import digest
from rangeband_publish.sources import files_of

_HERE = resources.files(__package__)
_ARCHIVE = "python.zip"
_MANIFEST = "manifest.json"
_ICON_SIZES = (192, 512)
_DIGITS = 12


def page_files(title: str, python: bytes, copied: bool) -> dict[str, bytes]:
    """By their names in the site. The page comes last, so that it never names a file that is not yet there."""
    assets = _static("rangeband_workbench") | _static("rangeband_publish")
    assets[_ARCHIVE] = python
    runtime = pyodide.downloads(copied)
    startup = (_HERE / "browser/startup.py").read_text("utf-8")
    contents = {"pyodide": runtime, "archive": (_ARCHIVE, len(python)), "startup": startup}
    assets["js/site/contents.js"] = f"export default {json.dumps(contents, indent=1)};\n".encode()

    version = f"app-{_digest_of(assets)[:_DIGITS]}/"
    page = _page(assets.pop("index.html").decode(), version)
    files = {version + name: content for name, content in assets.items()}
    files[_MANIFEST] = _manifest(title, version)
    kept = {"page": page, "version": version, "files": [*files, *(address for address, _ in runtime.values())]}
    files["service-worker.js"] = f"const SITE = {json.dumps(kept)};\n\n{_template('service-worker.js')}".encode()
    return files | {"index.html": page.encode()}


def _static(package: str) -> dict[str, bytes]:
    files = files_of(package)
    names = sorted(name for name in files if name.endswith((".css", ".html", ".js", ".png", ".svg")))
    return {name.partition("/static/")[2]: files[name].read_bytes() for name in names if "/static/" in name}


def _digest_of(files: Mapping[str, bytes]) -> str:
    return digest(json.dumps({name: digest(content) for name, content in files.items()}).encode())


def _template(name: str) -> str:
    return (_HERE / "templates" / name).read_text("utf-8")


def _page(workbench: str, version: str) -> str:
    page = re.sub(r'\b(href|src)="(?=[\w/-]+\.\w+")', rf'\1="{version}', workbench)
    head = Template(_template("head.html")).substitute(version=version, manifest=_MANIFEST)
    return page.replace("<title>", f"{head}<title>", 1).replace("<main", f"{_template('loading.html')}<main", 1)


def _manifest(title: str, version: str) -> bytes:
    icons = [
        {"src": f"{version}icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in _ICON_SIZES
    ]
    colours = {"background_color": "#f4f1ea", "theme_color": "#b8431a"}
    manifest = {"name": title, "start_url": "./", "scope": "./", "display": "standalone", "icons": icons, **colours}
    return json.dumps(manifest, indent=1).encode()
