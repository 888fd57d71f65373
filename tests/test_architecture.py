import ast
from graphlib import TopologicalSorter

import pytest

ORDER = [
    *("language", "shell", "storage", "game", "logs", "store", "engine", "video", "verdicts"),
    *("advisors", "analysis", "practice", "views", "app", "cli"),
]


def imported_parts(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{file} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("package", ORDER)
def test_a_package_imports_only_those_before_it(root, package):
    files = [*(root / "ginreplay" / package).rglob("*.py"), *(root / "ginreplay").glob(f"{package}.py")]
    assert files
    for file in files:
        used = {".".join(parts[1:2]) for parts in imported_parts(file) if parts[0] == "ginreplay"}
        assert used <= set(ORDER[: ORDER.index(package) + 1]), file


def test_no_module_imports_itself_through_others(root):
    """Imports for the type checker, and those inside functions, count too."""
    files = {
        ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__"): file
        for file in (root / "ginreplay").rglob("*.py")
    }

    def module_of(parts):
        return name if (name := ".".join(parts)) in files else ".".join(parts[:-1])

    imports = {name: set(map(module_of, imported_parts(file))) & files.keys() for name, file in files.items()}
    assert "ginreplay.app.library" in imports["ginreplay.app.messages"]
    TopologicalSorter(imports).prepare()  # Raises CycleError, which names the modules.


def test_the_example_plugins_use_only_the_public_api(root):
    import ginreplay

    files = list((root / "plugins").glob("*/*.py"))
    assert files
    for file in files:
        used = {".".join(parts[1:]) for parts in imported_parts(file) if parts[0] == "ginreplay"}
        assert used <= {*ginreplay.__all__, "testing"}, file
