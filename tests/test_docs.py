"""Every example in the docs runs. The `bash` blocks install things, so .ci/run runs those."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import ginreplay
from ginreplay import testing
from ginreplay.advisors.plugins import HOOKS
from ginreplay.verdicts.leaks import Leak

ROOT = Path(__file__).parent.parent
PAGES = {page.name: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
FULL_SCREEN_OR_SLOW = ("app", "play", "drill", "record", "coach", "train")  # Their own tests run these.
MOST_ROUNDS = 8  # An example's many rounds are there for its figures; a few show that it runs.


def blocks(language):
    return [
        pytest.param(block, id=f"{name}-{number}")
        for name, text in PAGES.items()
        for number, block in enumerate(re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S), 1)
    ]


def help_examples():
    examples = re.findall(r"^    (ginreplay .*)", PAGES.get("commands.md", ""), re.M)
    return [example for example in dict.fromkeys(examples) if example.split()[1] not in FULL_SCREEN_OR_SLOW]


@pytest.fixture(autouse=True)
def like_a_checkout(tmp_path):
    for folder in ("sample_logs", "plugins"):
        shutil.copytree(ROOT / folder, tmp_path / folder)


@pytest.mark.parametrize("block", [*blocks("sh"), *help_examples()])
def test_commands(cli, block):
    for line in block.splitlines():
        piped, _, command = line.rpartition(" | ")
        command, _, saved = re.sub(r"--rounds \d+", f"--rounds {MOST_ROUNDS}", command).partition(" > ")
        program, *arguments = shlex.split(command, comments=True)
        assert program == "ginreplay"
        typed = shlex.split(piped)[-1].replace("\\n", "\n") if piped else None
        output = cli(*arguments, input=typed).stdout
        assert Path(arguments[arguments.index("--output") + 1]).stat().st_size if "--output" in arguments else output
        if saved:
            Path(saved.strip()).write_text(output, "utf-8")


@pytest.mark.parametrize("block", blocks("python"))
def test_code(block, capsys):
    exec(block, {"__name__": "example"})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", block)


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            assert (folder / target).exists(), f"{name} links to {target}"
            headings = re.findall(r"^#+ (.*)", PAGES.get(Path(target).name or name, ""), re.M)
            assert not anchor or anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-").lower() for each in headings]
    assert all(f"(docs/{name})" in PAGES["README.md"] for name in PAGES if name != "README.md")


def test_the_guide_shows_the_plugin_that_is_written(cli):
    cli("plugins", "new", "low-cards")
    advisor = Path("low-cards/ginreplay_low_cards.py").read_text()
    assert advisor in PAGES["plugins.md"]
    assert len(advisor.splitlines()) < 30


def test_hooks_and_leaks_are_documented():
    assert len(HOOKS) == 2
    assert all(f"| `{hook}` |" in PAGES["plugins.md"] for hook in HOOKS)
    assert all(f"`{leak}`" in PAGES["reasons.md"] for leak in Leak)


@pytest.mark.parametrize("module", [ginreplay, testing])
def test_every_public_name_is_documented(module):
    for name in module.__all__:
        assert re.search(rf"^\| `(testing\.)?{name}\b", PAGES["api.md"], re.M), name
        doc = getattr(module, name).__doc__
        assert doc and not doc.startswith(f"{name}("), f"{name} has no docstring of its own"
