"""Builds the static site: the app, with its Python running in the browser. See docs/architecture.md."""

from pathlib import Path

HERE = Path(__file__).parent
PACKAGE = HERE.parent / "ginreplay"


class BuildError(Exception):
    """Why the site cannot be built, in words for whoever is building it."""
