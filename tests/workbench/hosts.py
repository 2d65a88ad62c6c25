"""The ways to put the workbench on loopback."""

import os
import re
import subprocess
from contextlib import contextmanager

from helpers import PROGRAM
from publish.site_host import publishing


@contextmanager
def serving(folder, *arguments, **environment):
    """Runs `rangeband serve` in a folder, and gives the address that it prints."""
    inherited = {name: value for name, value in os.environ.items() if name != "RANGEBAND_RULESET"}
    command = [*PROGRAM, "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, cwd=folder, env=inherited | environment, stdout=subprocess.PIPE, text=True) as run:
        try:
            yield re.search(r"http://\S+", run.stdout.readline())[0]
        finally:
            run.terminate()


# Every browser test runs against each of these. They take the same arguments, and give the page's address.
HOSTS = {"serve": serving, "site": publishing}
