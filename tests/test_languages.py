import gzip
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from rich.cells import cell_len

from ginreplay import language
from ginreplay.engine.workers import in_parallel
from ginreplay.language import speaking, tr, trn
from tests import made_up
from tools import translations
from tools.translations import Sentence

HAND = "As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d --discards Kd"
JAPANESE = re.compile("[ぁ-ヿ一-鿿]")


@pytest.fixture(autouse=True)
def samples(root, tmp_path):
    shutil.copytree(root / "sample_logs", tmp_path, dirs_exist_ok=True)


@pytest.fixture(scope="module")
def made_up_folder(tmp_path_factory):
    return made_up.add_to(tmp_path_factory.mktemp("locale"))


def test_every_translation_is_whole():
    """If this fails, `python3 run translations` updates the files and lists what to translate."""
    in_code, files = translations.sentences_in_code(), translations.catalogues()
    assert files
    assert [fault for file in files for fault in translations.faults(translations.read(file), in_code)] == []


def test_a_faulty_translation_is_named_and_left_in_english(tmp_path, monkeypatch):
    file = tmp_path / "locale/de/ginreplay.po"
    names = ("Right {card}", "Renamed {card}", "Unclosed {card}", "Empty", "Gone")
    translations.update(file, dict.fromkeys([*map(Sentence, names), Sentence("a game", "{count} games")], False))
    catalogue = translations.read(file)
    for name, german in zip(names, ("Richtig {card}", "Umbenannt {karte}", "Offen {card", "", "Weg"), strict=True):
        catalogue[name].string = german
    catalogue["a game"].string = ("ein Spiel", "{count} Spiele")
    translations.write(file, catalogue)

    in_code = dict.fromkeys([*map(Sentence, (*names[:-1], "New")), Sentence("a game", "{count} games")], False)
    assert list(translations.faults(translations.read(file), in_code)) == [
        "stale: Gone",
        "different fields: Renamed {card}",
        "different fields: Unclosed {card}",
        "missing: Empty",
        "missing: New",
    ]
    translations.compile_all(tmp_path / "locale")
    monkeypatch.setattr(language, "LOCALE_FOLDER", tmp_path / "locale")
    with speaking("de"):
        assert [tr(name, card=7) for name in names[:4]] == ["Richtig 7", "Renamed 7", "Unclosed 7", "Empty"]
        assert [trn("a game", "{count} games", count) for count in (1, 2)] == ["ein Spiel", "2 Spiele"]


@pytest.mark.parametrize(
    ("environment", "arguments", "japanese"),
    [
        ("", "rules", False),
        ("LANG=ja_JP.UTF-8", "rules", True),
        ("LANG=fr_FR.UTF-8", "rules", False),
        ("LANG=ja_JP.UTF-8 LC_ALL=C", "rules", False),
        ("LANG=fr_FR.UTF-8 LANGUAGE=fr:ja:en", "rules", True),
        ("LANG=C LANGUAGE=ja", "rules", False),
        ("LANG=ja_JP.UTF-8 GINREPLAY_LANG=en", "rules", False),
        ("GINREPLAY_LANG=ja", "rules", True),
        ("GINREPLAY_LANG=ja", "rules --lang en", False),
        ("GINREPLAY_LANG=ja", "rules --json", False),
        ("", "rules --json --lang ja-JP", True),
        ("GINREPLAY_LANG=ja", "arena engine --rounds 2", False),
        ("LANG=ja_JP.UTF-8", "record", False),
    ],
)
def test_the_choice_of_language(cli, monkeypatch, environment, arguments, japanese):
    for name in ("GINREPLAY_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for setting in environment.split():
        monkeypatch.setenv(*setting.split("="))
    output = cli(*arguments.split(), input="Hand: As 2s\n", status=int("record" in arguments)).output
    assert output
    assert bool(JAPANESE.search(str(json.loads(output)) if "--json" in arguments else output)) == japanese


def test_an_unknown_language_is_refused_with_the_choices(cli):
    assert "en or ja" in cli("rules", "--lang", "jp", status=2).stderr


def test_worker_threads_speak_the_callers_language():
    with speaking("ja"):
        assert set(in_parallel(lambda _: tr("Knock"), range(500), jobs=4)) == {"ノック"}


@pytest.mark.parametrize(
    ("command", "names"),
    [
        ("review every-ending.txt close-finish.txt three-jokers.csv --all", "Aki Simulated"),
        ("review first-review.txt --html page.html", ""),
        ("replay first-review.txt", "knock"),
        (f"hint {HAND} --why 5d", ""),
        (f"hint {HAND} --score 95-90 --rollouts 4", ""),
        ("stats every-ending.txt close-finish.txt full-match.txt", "Aki"),
        ("strategy", ""),
        ("check every-ending.txt", "Aki"),
        ("import first-review.txt", ""),
        (
            "rules",
            "jokers scoring difference both knock_limit gin_bonus undercut_bonus tie push undercut points_to_win",
        ),
    ],
)
def test_no_command_has_a_word_outside_the_catalogue(cli, monkeypatch, made_up_folder, command, names):
    """The run in English comes first, so that whatever it caches would show."""
    monkeypatch.setattr(language, "LOCALE_FOLDER", made_up_folder)
    cli(*shlex.split(command))
    output = cli(*shlex.split(command), "--lang", made_up.CODE).output
    assert re.search("[а-я]", output)
    assert made_up.latin_words(output) <= set(names.split())


def test_no_error_in_a_log_has_a_word_outside_the_catalogue_and_the_log(cli_json, monkeypatch, made_up_folder, root):
    monkeypatch.setattr(language, "LOCALE_FOLDER", made_up_folder)
    folders = [root / "tests/data" / name for name in ("broken", "misread", "typed")]
    cli_json("check", *folders, status=1)
    found = cli_json("check", *folders, "--lang", made_up.CODE, status=1)
    assert len(found["errors"]) > 15
    for problem in found["errors"] + found["warnings"]:
        log = Path(problem["source"]).read_text("utf-8", "replace").lower()
        words = made_up.latin_words(f"{problem['message']} {problem.get('mend') or ''}")
        assert {word for word in words if word.lower() not in log} <= {"cp", "Shift-JIS"}, problem


def test_what_is_stored_or_tested_by_programs_is_the_same_in_any_language(cli, cli_json, monkeypatch, tmp_path):
    def outputs(code):
        monkeypatch.setenv("GINREPLAY_CACHE", str(tmp_path / code))
        [match] = cli_json("review", "first-review.txt", "--lang", code)["matches"]
        return (
            [(each["severity"], each["leak"], each["loss"]) for each in match["rounds"][0]["decisions"]],
            match["rounds"][0]["rival"]["log"],
            [gzip.decompress(file.read_bytes()) for file in (tmp_path / code / "analysis").iterdir()],
            [cli("convert", "every-ending.txt", "--to", to, "--lang", code).stdout for to in ("text", "csv", "json")],
            cli("stats", "first-review.txt", "--csv", "--lang", code).stdout,
        )

    cli("hint", *HAND.split())  # The kernels load from the usual cache.
    english = outputs("en")
    assert all(english)
    assert outputs("ja") == english


def test_japanese_fits_80_columns_and_breaks_where_a_reader_would(cli):
    lines = cli("review", "full-match.txt", "--lang", "ja").stdout.splitlines()
    assert max(map(cell_len, lines)) <= 80
    assert not [
        line for line in lines if re.match(r"\s*(?:[、。）」]|\.\d)", line) or re.search(r"[（「]$|\d\.$", line)
    ]
    ledgers = [line for line in lines if "収支" in line]
    assert ledgers and all("期待値" in line for line in ledgers)

    table = cli("hint", *HAND.split(), "--lang", "ja").stdout.split("\n\n")[-1].splitlines()
    assert len({cell_len(re.match(r".*?(?:期待値|\+\d+\.\d)", row)[0]) for row in table}) == 1
