"""`python3 run site DIR`."""

import argparse
import sys
from pathlib import Path

from static_site import BuildError
from static_site.build import build


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 run site", description="Build the app as a folder of static files.")
    parser.add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder, or an earlier build")
    folder = parser.parse_args().folder
    try:
        build(folder)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    print(f"The site is in {folder}. Copy that folder to any web host.")


main()
