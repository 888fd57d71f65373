"""`python -m ginreplay`."""

import sys
from pathlib import Path

from ginreplay.cli import main

# `-m` puts the current folder on the path, where a plugin lying about would be found and run unasked.
sys.path[:] = [folder for folder in sys.path if folder != str(Path.cwd())]
main()
