"""A program written against a release must keep working, so nothing in released_interface.txt may disappear."""

import inspect
import json
import re
from textwrap import dedent

from typer.main import get_command

import ginreplay
from ginreplay import testing
from ginreplay.advisors.plugins import HOOKS
from ginreplay.cli import app
from ginreplay.logs import log_schema
from ginreplay.views.model.shapes import review_schema
from ginreplay.views.stats import CSV_COLUMNS

BUILT_BY_USERS = ("Card", "Move", "Position", "Rules", "Score", "LogError")


def python_names(api_page):
    for module in (ginreplay, testing):
        for name in module.__all__:
            yield (full := f"{module.__name__}.{name}")
            thing = getattr(module, name)
            if inspect.isfunction(thing) or name in BUILT_BY_USERS:
                for place, parameter in enumerate(inspect.signature(thing).parameters.values()):
                    where = "" if parameter.kind == parameter.KEYWORD_ONLY else f"{place}: "
                    yield f"{full}({where}{parameter.name})"
                    if parameter.default is not parameter.empty:
                        yield f"{full}({parameter.name} is optional)"
    for name, attributes in re.findall(r"^\| `([A-Z]\w+)` \|(.*?)\|", api_page, re.M):
        kind = getattr(ginreplay, name)
        real = {*dir(kind), *getattr(kind, "model_fields", ())}
        for attribute in re.findall(r"`(\w+)`", attributes):
            assert attribute in real, f"the API page names {name}.{attribute}"
            yield f"ginreplay.{name}.{attribute}"
    yield from (f"hook {hook}" for hook in HOOKS)


def command_names(command, name):
    yield name
    yield from (f"{name} {flag}" for parameter in command.params for flag in parameter.opts if flag.startswith("-"))
    for word, inner in getattr(command, "commands", {}).items():
        yield from command_names(inner, f"{name} {word}")


def json_fields(value, path):
    yield path
    if isinstance(value, dict):
        for name, part in value.items():
            yield from json_fields(part, f"{path}.{name}")
    elif isinstance(value, list):
        yield from (field for part in value for field in json_fields(part, path))


def test_nothing_public_disappears_or_appears_unlisted(cli_json, root, request):
    samples = root / "sample_logs"
    documents = {
        "review": [samples / "every-ending.txt", samples / "close-finish.txt", "--depth", 0],
        "hint": ["--log", samples / "in-progress.txt", "--advisor", "classic", "--rollouts", 2],
        "check": [samples / "first-review.txt"],
        "stats": [root / "tests/data/matches", "--depth", 0],
        "arena": ["classic", "--rounds", 4],
        "rules": [],
        "plugins list": ["--plugins-dir", root / "plugins"],
        "plugins new": ["mine"],
    }
    now = {*python_names((root / "docs/api.md").read_text("utf-8")), *command_names(get_command(app), "ginreplay")}
    for command, arguments in documents.items():
        now.update(json_fields(cli_json(*command.split(), *arguments), f"json {command}"))
    for schema in (review_schema(), json.loads(log_schema())):
        now.update(f"schema {name}.{field}" for name, each in schema["$defs"].items() for field in each["properties"])
    now.update(f"stats --csv column {place}: {name}" for place, name in enumerate(CSV_COLUMNS))

    listing = root / "tests/released_interface.txt"
    released = set(listing.read_text().splitlines())
    assert released - now == set()
    if request.config.getoption("rewrite"):
        released = now
        listing.write_text("".join(f"{line}\n" for line in sorted(now)))
    assert now - released == set(), "these will be kept for good: to list them, run this test with --rewrite"


def test_the_smallest_plugin_runs(cli_json, tmp_path):
    plugin = '''
        from collections.abc import Iterator

        from ginreplay import Advisor, Decision, Finding, hookimpl


        class LateAces(Advisor):
            """Remarks on an ace thrown late."""

            name = "late-aces"
            after_turn: int = 8

            def review_decision(self, decision: Decision) -> Iterator[Finding]:
                card = decision.played.card
                if card and card.rank == 1 and decision.turn > self.after_turn:
                    yield Finding(kind="late-ace", severity="info", message=f"{card} was cheap to keep")


        @hookimpl
        def ginreplay_advisors() -> list[type[Advisor]]:
            return [LateAces]
    '''
    (tmp_path / "aces.py").write_text(dedent(plugin))
    log = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Ah\nUpcard: 7c\n7c Ah\nAd -"
    document = cli_json("review", "-", "--plugins-dir", ".", "--advisor", "late-aces:after_turn=1", input=log)
    found = [finding for each in document["matches"][0]["rounds"][0]["decisions"] for finding in each["findings"]]
    assert found == [
        {"advisor": "late-aces", "kind": "late-ace", "severity": "info", "message": "A♦ was cheap to keep", "data": {}}
    ]
