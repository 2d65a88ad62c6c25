"""Keeping this computer's paths out of a site."""

import os
import re
from pathlib import Path

import rangeband as rb


def require_no_path(file: str | Path, content: bytes) -> None:
    """Refuse a file that names its own folder, the working one or the user's home. No site has those."""
    text = content.decode(errors="replace")
    for folder in (Path(file).absolute().parent, Path.cwd(), Path(os.path.expanduser("~"))):
        if len(folder.parts) < 2:
            continue
        spelled = r"[/\\]+".join(re.escape(part.rstrip("/\\")) for part in folder.parts)
        if found := re.search(rf"(?<![\w.]){spelled}(?![\w-])", text):
            raise rb.InputError(f"{file}: holds a path of this computer, {found[0]}. Take it out, and publish again.")
