import json
import sys
from textwrap import dedent, indent

import pytest

from ginreplay import Advisor, Move, testing

HAND = "As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d"
HOOK = "@hookimpl\ndef ginreplay_advisors():\n    return [Mine]\n"
NOTE = "def review_decision(self, decision):\n    yield Finding(kind='note', message=f'turn {decision.turn} [/b]')"


@pytest.fixture(autouse=True)
def restore_the_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])


@pytest.fixture
def log(root):
    return root / "sample_logs/first-review.txt"


@pytest.fixture
def plugin(tmp_path):
    def write(file, body="", *, name=None, before="", hook=HOOK):
        (tmp_path / "mine").mkdir(exist_ok=True)
        advisor = f"class Mine(Advisor):\n    name = {name or file!r}\n{indent(dedent(body), '    ')}\n"
        (tmp_path / "mine" / f"{file}.py").write_text(
            f"import sys\nfrom ginreplay import *\n{before}\n{advisor}\n{hook}"
        )

    return write


def findings(document):
    rounds = [round for match in document["matches"] for round in match["rounds"]]
    return [finding for round in rounds for each in [*round["decisions"], round] for finding in each["findings"]]


def advisors(document):
    return {finding["advisor"] for finding in findings(document)}


BAD_PLUGINS = {
    "raises on import": ({"before": "1 / 0"}, "ZeroDivisionError"),
    "exits on import": ({"before": "sys.exit(4)"}, "tried to exit with 4"),
    "is not Python": ({"before": "def ("}, "SyntaxError: invalid syntax (bad.py, line 3)"),
    "has an untyped setting": ({"body": "limit = 3"}, "a setting needs its type"),
    "keeps public state": ({"body": "def review_round(self, r):\n    self.n = 1"}, "'_seen: int = 0' (bad.py, line 7)"),
    "raises in its hook": ({"hook": HOOK.replace("return [Mine]", "raise KeyError('x')")}, "KeyError"),
    "returns an instance": ({"hook": HOOK.replace("[Mine]", "[Mine()]")}, "type Mine among its Advisor classes"),
    "returns no list": ({"hook": HOOK.replace("[Mine]", "Mine")}, "the class Mine, not a list"),
    "forgets its decorator": ({"hook": HOOK.replace("@hookimpl\n", "")}, "lacks its @hookimpl"),
    "forgets its hook": ({"hook": ""}, "neither hook"),
    "misspells its hook": ({"hook": HOOK.replace("advisors", "advisers")}, "ginreplay_advisers"),
    "takes a name in use": ({"name": "knock"}, "'knock' is already used by ginreplay"),
    "has no name": ({"name": " "}, "needs a line such as"),
    "needs a setting": ({"body": "level: int"}, "level: Field required"),
    "raises in a review": ({"body": "def review_decision(self, d):\n    yield 1 / 0"}, "failed at 'Ah 3h"),
    "exits in a review": ({"body": "def review_round(self, r):\n    sys.exit()"}, "tried to exit"),
    "yields the wrong type": (
        {"body": "def review_decision(self, d):\n    yield 'bad'"},
        "type str among its findings",
    ),
    "invents a severity": (
        {"body": "def review_decision(self, d):\n    yield Finding(kind='k', severity='awful', message='')"},
        "severity",
    ),
    "reports what JSON cannot hold": (
        {"body": "def review_decision(self, d):\n    yield Finding(kind='k', message='', data={'x': float('nan')})"},
        "finite",
    ),
    "alters the decision": ({"body": "def review_decision(self, d):\n    d.position.hand = ()"}, "FrozenInstanceError"),
    "alters a card": ({"body": "def review_decision(self, d):\n    d.position.hand[0].rank = 5"}, "cannot be changed"),
}


@pytest.mark.parametrize(("parts", "cause"), BAD_PLUGINS.values(), ids=BAD_PLUGINS)
def test_a_bad_plugin_costs_only_itself(cli, plugin, log, parts, cause):
    plugin("bad", **parts)
    plugin("good", NOTE)
    result = cli("review", log, "--plugins-dir", "mine", "--depth", 0, "--json", status=3)
    document = json.loads(result.stdout)
    [error] = document["errors"]
    assert "plugin 'bad'" in error["message"]
    assert cause in error["message"]
    assert document["complete"] is False
    assert {"good", "discard"} <= advisors(document)
    assert result.stderr.count("plugin 'bad'") == 1
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("moves", "cause"), [("[Move('take')]", "illegal move"), ("['Qh']", "type str among its moves")]
)
def test_bad_advice_is_refused(cli_json, plugin, moves, cause):
    plugin("bad", f"def rank_moves(self, position):\n    return {moves}".replace("'take'", "'discard', Card('Kc')"))
    hint = cli_json("hint", HAND, "--plugins-dir", "mine", status=3)
    assert (hint["best"]["action"], hint["advice"]) == ("discard", [])
    assert cause in hint["errors"][0]["message"]
    arena = cli_json("arena", "bad", "classic", "--rounds", 2, "--plugins-dir", "mine", status=3)
    assert [each["name"] for each in arena["advisors"]] == ["engine", "classic"]


def test_an_advisor_that_never_ranks_a_move_gets_no_score(cli, cli_json, plugin):
    plugin("mute", "def rank_moves(self, position):\n    sorted(position.legal_moves)")
    plugin("typo", "def rank_move(self, position):\n    return []")
    arena = cli_json("arena", "mute", "--rounds", 2, "--plugins-dir", "mine", status=3)
    assert ([each["name"] for each in arena["advisors"]], len(arena["errors"])) == (["engine"], 1)
    assert cli("plugins", "list", "--plugins-dir", "mine").stdout.count("It does nothing") == 1


def test_naming_the_advisor_of_a_broken_plugin_is_not_wrong_usage(cli, plugin, log):
    plugin("bad", name="clever", before="1 / 0")
    assert "ZeroDivisionError" in cli("check", log, "--plugins-dir", "mine", "--advisor", "clever", status=3).stderr


def test_a_stray_print_goes_to_standard_error(cli, plugin, log):
    plugin("chatty", "def review_round(self, round):\n    print('hello', round.ending)", before="print('loading')")
    result = cli("review", log, "--plugins-dir", "mine", "--depth", 0, "--json")
    assert json.loads(result.stdout)["complete"] is True
    assert "loading\nhello knock\n" in result.stderr


def test_debug_shows_the_traceback_and_bad_input_outranks_a_bad_plugin(cli, plugin, log):
    plugin("bad", before="1 / 0")
    assert 'bad.py", line 3' in cli("check", log, "--plugins-dir", "mine", "--debug", status=3).stderr
    cli("check", log, "missing.txt", "--plugins-dir", "mine", status=1)


@pytest.mark.parametrize("method", ["recognises", "read"])
def test_a_bad_reader_leaves_the_log_to_the_others(cli_json, plugin, log, method):
    reader = "class R:\n    name = 'r'\n    def recognises(s, t): return True\n    def read(s, t): return []\n"
    reader += f"    def {method}(s, t): 1 / 0"
    plugin("bad", before=reader, hook="@hookimpl\ndef ginreplay_readers():\n    return [R]")
    document = cli_json("check", log, "--plugins-dir", "mine", status=3)
    assert document["matches"][0]["score"] == {"player": 11, "joker": 0}


def test_nothing_is_run_unasked(cli_json, plugin, log, tmp_path, monkeypatch):
    plugin("good", NOTE)
    monkeypatch.chdir(tmp_path / "mine")
    assert "good" not in advisors(cli_json("review", log, "--depth", 0))
    assert "good" not in advisors(cli_json("review", log, "--depth", 0, "--plugins-dir", ".", "--no-plugins"))


def test_findings_are_signed_and_shown_as_text(cli, plugin, log):
    plugin("good", NOTE)
    for command in ("review", "replay"):
        assert "note: turn 4 [/b] [good]" in cli(command, log, "--depth", 0, "--plugins-dir", "mine").stdout


def test_one_instance_is_called_in_log_order_on_one_thread(cli_json, plugin, root):
    body = """
        _calls: int = 0
        def review_decision(self, decision):
            self._calls += 1
            yield Finding(kind="call", message=threading.current_thread().name, data={"call": self._calls})"""
    plugin("counter", body, before="import threading")
    found = findings(
        cli_json("review", root / "sample_logs", "--depth", 0, "--plugins-dir", "mine", "--advisor", "counter")
    )
    assert [finding["data"]["call"] for finding in found] == list(range(1, len(found) + 1)) != []
    assert len({finding["message"] for finding in found}) == 1


@pytest.mark.parametrize(
    ("advisor", "message"),
    [
        ("nobody", "the advisors are discard, knock, upcard, engine, classic"),
        ("classic:limit=3", "its settings are knock_at"),
        ("classic:knock_at=few", "valid integer"),
        ("classic:knock_at", "needs a value"),
    ],
)
def test_an_unknown_advisor_or_setting_is_wrong_usage(cli, log, advisor, message):
    assert message in " ".join(cli("review", log, "--advisor", advisor, status=2).stderr.split())


def test_classic_runs_only_when_named(cli_json, log):
    assert "classic" not in advisors(cli_json("review", log, "--depth", 0))
    found = findings(cli_json("review", log, "--depth", 0, "--advisor", "classic"))
    assert {(finding["advisor"], finding["severity"]) for finding in found} == {("classic", "info")}


@pytest.mark.parametrize(
    ("advisor", "action"), [("classic", "knock"), ("classic:knock_at=5", "knock"), ("classic:knock_at=4", "discard")]
)
def test_hint_shows_an_advisors_ranking(cli_json, advisor, action):
    [advice] = cli_json("hint", HAND, "--advisor", advisor)["advice"]
    assert (advice["advisor"], advice["moves"][0]) == ("classic", {"action": action, "card": "Qh"})


def test_the_examples_load_without_being_installed(cli, cli_json, plugin, root):
    plugin("bad", before="1 / 0")
    folders = "--plugins-dir", root / "plugins", "--plugins-dir", "mine"
    listed = {each["name"]: each for each in cli_json("plugins", "list", *folders, status=3)["plugins"]}
    assert listed["most-outs"]["version"] == "1.0.0"
    assert listed["most-outs"]["advisors"][0]["settings"][0]["name"] == "knock_at"
    assert listed["numbered-cards"]["readers"] == ["numbered-cards"]
    assert "ZeroDivisionError" in listed["bad"]["error"]
    assert "knock_at=0" in cli("plugins", "list", *folders[:2]).stdout
    example = root / "plugins/numbered-cards/example.gin"
    assert "draw 4s discard 5d knock" in cli("convert", example, "--to", "text", *folders[:2]).stdout


@pytest.mark.parametrize(("name", "status"), [("../out", 2), ("9lives", 2), ("classic", 2), ("taken", 1)])
def test_a_new_plugin_needs_a_free_name(cli, tmp_path, name, status):
    (tmp_path / "taken").mkdir()
    cli("plugins", "new", name, status=status)
    assert [path.name for path in tmp_path.rglob("*")] == ["taken"]


class Cheat(Advisor):
    name = "cheat"

    def rank_moves(self, position):
        return [Move("knock", position.hand[0])]


class Fickle(Advisor):
    name = "fickle"

    def rank_moves(self, position):
        return position.legal_moves[:: 1 if next(TOSSES) else -1]


TOSSES = iter([True, False] * 100)


@pytest.mark.parametrize(("advisor", "cause"), [(Cheat(), "illegal move"), (Fickle(), "not repeatable")])
def test_check_advisor_catches_faults(advisor, cause):
    with pytest.raises(AssertionError, match=cause):
        testing.check_advisor(advisor)
