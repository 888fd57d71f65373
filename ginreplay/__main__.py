"""Where the `ginreplay` command and `python -m ginreplay` start."""

import os
import sys


def main() -> None:
    try:
        from ginreplay import cli  # Here, because Ctrl-C may come during the imports.

        cli.main()
    except KeyboardInterrupt:
        os._exit(130)  # Without waiting for a thread that is compiling. Files are written atomically.


if __name__ == "__main__":
    # `-m` puts the current folder on the path, where a plugin lying about would be found and run unasked.
    sys.path[:] = [folder for folder in sys.path if folder != os.getcwd()]  # noqa: PTH109 (pathlib is slow to import)
    main()
