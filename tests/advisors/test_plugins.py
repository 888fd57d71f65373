import json
import subprocess
import sys
from itertools import product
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


UNPRINTABLE = "class Odd(Exception):\n    def __str__(self):\n        raise RuntimeError"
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
    "reports a number too long to print": (
        {"body": "def review_decision(self, d):\n    yield Finding(kind='k', message='', data={'x': [10**5000]})"},
        "too large to print",
    ),
    "skips a finding's checks": (
        {"body": "def review_decision(self, d):\n    yield Finding.model_construct(kind='k', message=5)"},
        "message: Input should be a valid string",
    ),
    "never stops reporting": (
        {"body": "def review_round(self, r):\n    while True:\n        yield Finding(kind='k', message='')"},
        "more than 10,000 findings",
    ),
    "raises what cannot be printed": ({"before": f"{UNPRINTABLE}\nraise Odd"}, "Odd, which cannot be printed"),
    "raises that in a review": (
        {"before": UNPRINTABLE, "body": "def review_round(self, r):\n    raise Odd"},
        "Odd, which cannot be printed",
    ),
    "raises a number too long to print": ({"before": "raise KeyError(10**5000)"}, "KeyError, which cannot be printed"),
    "exits with one": ({"before": "sys.exit(10**5000)"}, "SystemExit, which cannot be printed"),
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


DEAL = "hand='As 2s 3s 7h 7d 9c Tc Jc Kd Ah', upcard='7c'"
BAD_ROUNDS = [
    "LogError(ValueError('x'), 1)",
    "LogError('x', '1')",
    "LogError('x', 10**5000)",
    "LogError('x', 1, mend=5)",
    "LogError('x', 1, word=5)",
    "LogError('x', 1, level='fatal')",
    "LogError('x', 1, partial='round')",
    "type('Quiet', (LogError,), {'__init__': lambda self: None})()",
    f"RoundRecord({DEAL}, line=10**5000)",
    f"RoundRecord({DEAL}).model_copy(update={{'line': 'one'}})",
    f"RoundRecord({DEAL}, moves=[MoveRecord.model_construct(action='draw', card=7)])",
    "RoundRecord.model_construct()",
]


@pytest.mark.parametrize("item", BAD_ROUNDS)
def test_a_readers_bad_value_is_one_message(cli, plugin, log, item):
    reader = f"class R:\n    name = 'r'\n    def recognises(s, t): return True\n    def read(s, t): yield {item}"
    plugin("bad", before=reader, hook="@hookimpl\ndef ginreplay_readers():\n    return [R]")
    result = cli("check", log, "--plugins-dir", "mine", "--json", status=3)
    [error] = json.loads(result.stdout)["errors"]
    assert "reader 'r' of plugin 'bad' failed" in error["message"]


@pytest.mark.parametrize("default", ["10**5000", "float('nan')", "Odd()", "b'\\xff'"])
def test_a_default_that_json_cannot_hold_is_still_listed(cli, plugin, default):
    plugin("odd", f"level: object = {default}", before=UNPRINTABLE)
    listed = json.loads(cli("plugins", "list", "--plugins-dir", "mine", "--json").stdout, parse_constant=pytest.fail)
    assert listed["plugins"][-1]["advisors"][0]["settings"][0]["name"] == "level"


def test_a_plugin_cannot_move_the_page(cli, plugin, log, tmp_path):
    (tmp_path / "a/b").mkdir(parents=True)
    plugin("mover", "def review_round(self, r):\n    os.chdir('a/b')", before="import os\nos.chdir('a')")
    cli("review", log, "--plugins-dir", "mine", "--depth", 0, "--html", "page.html")
    assert list(tmp_path.rglob("page.html")) == [tmp_path / "page.html"]


def test_nothing_that_a_plugin_prints_reaches_the_json(plugin, log):
    noise = """
        import io, os, subprocess
        def noise(when):
            subprocess.run([sys.executable, "-c", f"print('child {when}')"])
            os.write(1, f"descriptor {when}".encode())
            sys.__stdout__.write(f"original {when}")
            sys.stdout = io.TextIOWrapper(sys.stdout.buffer)
            print("wrapped", when, flush=True)
        noise("loading")"""
    plugin("noisy", "def review_round(self, r):\n    noise('reviewing')", before=dedent(noise))
    command = [sys.executable, "-m", "ginreplay", "review", log, "--depth", "0", "--plugins-dir", "mine", "--json"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert json.loads(result.stdout)["complete"] is True
    for way, when in product(["child", "descriptor", "original", "wrapped"], ["loading", "reviewing"]):
        assert f"{way} {when}" in result.stderr


def write_files(folder, files):
    for name, code in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(code)


def reporter(name, helper):
    """A plugin that reports its helper's WORD, as imported when it loads and again when it is called."""
    return (
        dedent(f"""
        from ginreplay import *
        from {helper} import WORD
        class Mine(Advisor):
            name = {name!r}
            def review_round(self, round):
                from {helper} import WORD as again
                yield Finding(kind="word", message=f"{{WORD}} {{again}}")
        """)
        + HOOK
    )


@pytest.mark.parametrize("helper", ["_util", "util", "_tools.words"])
def test_each_folder_has_its_own_helpers(cli_json, log, tmp_path, helper):
    file = helper.replace(".", "/") + ".py"
    project = '[project.entry-points.ginreplay]\n{0} = "{0}_advisor"'
    files = {f"{name}/{file}": f"WORD = {name!r}" for name in ("one", "two", "three", "four/src")}
    files |= {"one/a.py": reporter("a", helper), "two/b.py": reporter("b", helper)}
    files |= {"three/c_advisor.py": reporter("c", helper), "three/pyproject.toml": project.format("c")}
    files |= {"four/src/d_advisor.py": reporter("d", helper), "four/pyproject.toml": project.format("d")}
    write_files(tmp_path, files)
    folders = [word for name in ("one", "two/b.py", "three", "four") for word in ("--plugins-dir", name)]
    found = findings(cli_json("review", log, "--depth", 0, *folders))
    words = {each["advisor"]: each["message"] for each in found if each["kind"] == "word"}
    assert words == {"a": "one one", "b": "two two", "c": "three three", "d": "four/src four/src"}


def test_a_helper_that_another_module_hides_is_named(cli, tmp_path):
    write_files(tmp_path, {"mine/_stat.py": "WORD = 1", "mine/_json.py": "", "mine/a.py": reporter("a", "_stat")})
    assert "its helper _stat has the name of" in cli("plugins", "list", "--plugins-dir", "mine", status=3).stderr


def test_a_single_file_loads_alone_and_once(cli, cli_json, plugin, log):
    plugin("good", NOTE)
    plugin("other", NOTE)
    ran = advisors(cli_json("review", log, "--depth", 0, "--plugins-dir", "mine/good.py"))
    assert ran & {"good", "other"} == {"good"}
    listed = cli_json("plugins", "list", "--plugins-dir", "mine/good.py", "--plugins-dir", "mine")["plugins"]
    assert [each["name"] for each in listed].count("good") == 1
    assert "neither a folder" in cli("check", log, "--plugins-dir", log, status=2).stderr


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
