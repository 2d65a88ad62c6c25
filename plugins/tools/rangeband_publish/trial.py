"""Trying a site's Python before anything is written."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import rangeband as rb

_TRY_OUT = "import sys; sys.path.insert(0, sys.argv[1]); import rangeband_site; rangeband_site.try_out()"


def tried(files: Mapping[str, bytes], offered: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """Runs the site's Python with nothing else installed, so that what it lacks is found now and not by a player.

    Gives what lets the site list its rulesets without loading them. `offered` has each one's loose plugins.
    """
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(content)
        command = [sys.executable, "-I", "-S", "-B", "-X", "utf8", "-c", _TRY_OUT, folder]
        ran = subprocess.run(command, input=json.dumps(offered), capture_output=True, encoding="utf-8")
        if ran.returncode:
            said = ran.stderr.replace(folder + os.sep, "").strip().splitlines()
            raise rb.PluginError(
                f"the site would not work, so nothing was written: {said[-1] if said else ran.returncode}\n"
                "A site holds rulesets, their sheets, plugins, and the pure Python packages that those import."
            )
    return {"plugins": offered, "answer": json.loads(ran.stdout)}
