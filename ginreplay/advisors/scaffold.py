"""Writing a new plugin package."""

import errno
import re
from pathlib import Path
from string import Template

from ginreplay.advisors.plugins import load_plugins
from ginreplay.advisors.settings import AdvisorChoiceError
from ginreplay.storage import write_atomically

_TEMPLATES = Path(__file__).parent / "template"


def write_plugin(name: str, parent: Path) -> list[Path]:
    """Write the package into a new folder, and return its files."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", name):
        raise AdvisorChoiceError("a name is letters and digits, joined by dashes, and starts with a letter")
    if any(info.name == name for info in load_plugins(built_in_only=True)[0].advisors):
        raise AdvisorChoiceError(f"'{name}' is a built-in advisor")
    if (folder := parent / name).exists():
        raise FileExistsError(errno.EEXIST, "it already exists, and is left as it is", str(folder))
    # The prefix and the suffix keep names such as `random` and `move` from shadowing anything.
    module = f"ginreplay_{name.lower().replace('-', '_')}"
    words = {"name": name, "module": module, "advisor": re.sub("[-_]", "", name.title()) + "Advisor"}
    files = {"pyproject": "pyproject.toml", "advisor": f"{module}.py", "test": f"test_{module}.py"}
    for template, file in files.items():
        write_atomically(folder / file, Template((_TEMPLATES / f"{template}.txt").read_text("utf-8")).substitute(words))
    return [folder / file for file in files.values()]
