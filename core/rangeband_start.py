"""The `rangeband` program's first moments. It stands outside the package so that it runs before any import."""

import gc
import sys


def main() -> None:
    # Importing makes many objects and no garbage, so collecting then, or among them later, only takes time.
    gc.disable()
    try:
        from rangeband import cli

        gc.freeze()
        gc.enable()
        cli.main()
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
