"""Parts of the docs that are made from the product. `--rewrite` brings them up to date."""

import json
import re

import pytest
from typer.main import get_command

from ginreplay.cli import app
from ginreplay.views.model.shapes import review_schema


@pytest.fixture
def keep_current(request, root):
    def check(name, wanted):
        if request.config.getoption("rewrite"):
            (root / name).write_text(wanted, "utf-8")
        assert (root / name).read_text("utf-8") == wanted, f"{name} is out of date: run this test with --rewrite"

    return check


def command_names(group, *before):
    for name, command in group.commands.items():
        yield from command_names(command, *before, name) if hasattr(command, "commands") else [(*before, name)]


def test_the_command_reference(cli, keep_current):
    page = ["# Commands\n\nThis page is made from each command's `--help`. Options follow the command's name.\n"]
    for words in [(), *command_names(get_command(app))]:
        help = cli(*words, "--help").stdout
        assert "Example" in help
        page.append(f"## {' '.join(words) or 'ginreplay'}\n\n```text\n{help}```\n")
    keep_current("docs/commands.md", "\n".join(page))


def test_the_review_schema(keep_current):
    keep_current("docs/schemas/review.schema.json", json.dumps(review_schema(), indent=2) + "\n")


def test_the_readmes_sample_output(cli, keep_current, root, monkeypatch):
    monkeypatch.chdir(root)
    readme = (root / "README.md").read_text("utf-8")
    output = cli(*re.search(r"^python3 run (review \S+)", readme, re.M)[1].split()).stdout
    assert "Bad discard" in output
    assert "Missed knock" in output
    keep_current("README.md", re.sub(r"(?<=```text\n).*?(?=```)", lambda _: output, readme, count=1, flags=re.S))
