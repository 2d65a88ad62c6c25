"""The `rangeband` program's first moments. It stands outside the package so that it runs before any import."""

import gc
import sys


def main() -> None:
    # Importing and exact odds make many objects and little garbage, so collecting often only takes time.
    gc.set_threshold(100_000)
    try:
        from rangeband import cli

        cli.main()
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
    finally:
        gc.freeze()  # Python would otherwise search them all once more as it exits.
