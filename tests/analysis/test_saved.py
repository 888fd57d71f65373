import gzip
import os
import subprocess
import sys

import pytest

from ginreplay import Advisor, Finding, read_log, review
from ginreplay.analysis import review as reviewing
from ginreplay.analysis import saved
from ginreplay.analysis.review import Reviewer
from ginreplay.engine import Effort

ROUND = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n7c Kd\n5d Tc\n"
OTHER = ROUND.replace("5d Tc", "5d Qh")


@pytest.fixture
def folder(own_cache):
    return own_cache / "analysis"


@pytest.fixture
def analysed(folder, monkeypatch):
    """The rounds that the engine has been given."""
    rounds, analyse = [], reviewing.analyse

    def spy(round, *arguments):
        rounds.append(round)
        return analyse(round, *arguments)

    monkeypatch.setattr(reviewing, "analyse", spy)
    return rounds


def test_a_second_review_is_the_same_and_analyses_nothing(cli, root, analysed):
    logs = root / "sample_logs/every-ending.txt", root / "sample_logs/close-finish.txt"
    logs += (root / "tests/logs/released/format-2.txt",)
    first = cli("review", *logs, "--json", "--depth", 1).stdout
    assert len(analysed) == first.count('"points_lost"')
    analysed.clear()
    assert cli("review", *logs, "--json", "--depth", 1).stdout == first
    assert analysed == []


def test_only_a_new_game_is_analysed(cli, analysed):
    cli("stats", "-", input=ROUND)
    cli("stats", "-", input=f"{ROUND}\nRules: two-jokers\nScore: 0-0\n{OTHER}")
    assert [round.choices[-1].move.card.code for round in analysed] == ["Tc", "Qh"]


def test_a_copy_with_other_lines_names_and_notes_shares_the_analysis(cli_json, analysed):
    cli_json("review", "-", input=ROUND)
    copy = cli_json("review", "-", input="Player: Aki\n\n" + ROUND.replace("5d Tc", "5d Tc  # oops"))
    [round] = copy["matches"][0]["rounds"]
    assert (len(analysed), round["decisions"][-1]["line"], round["notes"]) == (1, 6, [{"turn": 2, "text": "oops"}])


@pytest.mark.parametrize(
    ("log", "options"),
    [
        (ROUND, ["--depth", 1]),
        (ROUND, ["--rollouts", 2]),
        (ROUND, ["--rules", "three-jokers"]),
        (ROUND, ["--set", "points_to_win=50"]),
        ("Score: 20-0\n" + ROUND, []),
        (ROUND.replace("5d Tc", "6d Tc"), []),
        (ROUND.replace("5d Tc", "5d Tc assisted"), []),
        (ROUND.replace("5d Tc", "joker\n5d Tc"), []),
        (ROUND.replace("5d Tc", "Gone: 4s\n5d Tc"), []),
    ],
)
def test_whatever_changes_the_analysis_changes_its_key(cli, analysed, log, options):
    cli("review", "-", input=ROUND)
    cli("review", "-", *options, input=log)
    assert len(analysed) == 2


def test_a_count_added_later_moves_the_winning_chance(folder):
    knocked = OTHER.replace("5d Qh", "5d Qh knock")
    chances = [review(knocked + count)[0].rounds[0].win_chances.after for count in ("", "Joker deadwood: 40")]
    assert chances[0] is None
    assert chances[1] > 0.5


def test_another_engine_analyses_afresh(analysed, monkeypatch):
    review(ROUND, depth=0)
    info = saved.engine_info
    monkeypatch.setattr(saved, "engine_info", lambda rules: info(rules)._replace(fingerprint="another"))
    review(ROUND, depth=0)
    assert len(analysed) == 2


def test_new_wording_of_reasons_analyses_afresh(analysed, monkeypatch, tmp_path):
    wording = tmp_path / "package/verdicts/reasons/wording.py"
    wording.parent.mkdir(parents=True)
    monkeypatch.setattr(saved, "_PACKAGE", tmp_path / "package")
    monkeypatch.setattr(saved, "code_fingerprint", saved.code_fingerprint.__wrapped__)
    for version in ("old", "old", "new"):
        wording.write_text(version)
        review(ROUND, depth=0)
    assert len(analysed) == 2


def test_other_thresholds_regrade_saved_analysis(cli_json, analysed):
    strict = "review", "-", "--thresholds", "0.001,0.002,0.003"
    cli_json("review", "-", "--thresholds", "100,200,300", input=ROUND)
    regraded = cli_json(*strict, input=ROUND)
    assert len(analysed) == 1
    assert regraded == cli_json(*strict, "--no-cache", input=ROUND)
    assert regraded["matches"][0]["counts"]["blunder"] >= 1


def test_plugins_run_every_time(folder):
    class Counting(Advisor):
        name = "counting"
        calls: int = 0

        def review_round(self, round):
            self.calls += 1
            yield Finding(kind="call", message=str(self.calls))

    advisor = Counting()
    messages = [review(ROUND, depth=0, advisors=[advisor])[0].rounds[0].findings[-1].message for _ in range(2)]
    assert messages == ["1", "2"]


def test_it_can_be_bypassed(cli, folder, analysed):
    cli("review", "-", "--no-cache", input=ROUND)
    review(ROUND, cache=False)
    assert not folder.exists()
    review(ROUND)
    cli("review", "-", "--no-cache", input=ROUND)
    assert len(analysed) == 4


DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[:-20],
    "one bit flipped": lambda data: data[:200] + bytes([data[200] ^ 1]) + data[201:],
    "not compressed": lambda data: b"hello",
    "another round's": lambda data: gzip.compress(b'["other", 0]\n' + gzip.decompress(data).partition(b"\n")[2]),
    "another shape": lambda data: gzip.compress(gzip.decompress(data).partition(b"\n")[0] + b"\n[]"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_replaced(cli, folder, analysed, damage):
    first = cli("review", "-", "--json", "--depth", 0, input=ROUND).stdout
    [file] = folder.iterdir()
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    for _ in range(2):
        assert cli("review", "-", "--json", "--depth", 0, input=ROUND).stdout == first
    assert len(analysed) == 2


def test_a_folder_that_cannot_be_written_only_costs_time(cli, folder):
    folder.write_text("a file is in the way")
    result = cli("review", "-", "--depth", 0, input=ROUND)
    assert (result.stdout, result.stderr) == (cli("review", "-", "--depth", 0, "--no-cache", input=ROUND).stdout, "")


def test_the_oldest_files_go_when_the_folder_is_full(folder, monkeypatch):
    folder.mkdir(parents=True)
    for age in range(1, 4):
        (folder / f"{age}-days-old").write_bytes(bytes(100_000))
        os.utime(folder / f"{age}-days-old", (1e9 - age * 86400,) * 2)
    monkeypatch.setattr(saved, "MOST_BYTES", 200_000)
    monkeypatch.setattr(saved, "_SAVES_BETWEEN_TRIMS", 1)
    review(ROUND, depth=0)
    assert sorted(file.suffix or file.name for file in folder.iterdir()) == [".gz", "1-days-old"]


def test_points_lost_are_known_only_once_every_round_is_saved(root, analysed):
    [match] = read_log(root / "sample_logs/full-match.txt")
    reviewer = Reviewer(Effort(depth=0), cached=True)
    lost = [reviewer.round(round).lost for round in match.rounds[:-1]]
    assert reviewer.saved_loss(match) is None
    lost.append(reviewer.round(match.rounds[-1]).lost)
    assert reviewer.saved_loss(match) == pytest.approx(sum(lost))
    assert len(analysed) == 5


@pytest.mark.parametrize("depth", [0, 1])
def test_a_second_stats_imports_no_numba(cli, root, depth):
    arguments = ["stats", str(root / "sample_logs/every-ending.txt"), "--json", "--depth", str(depth)]
    first = cli(*arguments).stdout
    command = [sys.executable, "-X", "importtime", "-m", "ginreplay", *arguments]
    second = subprocess.run(command, capture_output=True, text=True, check=True)
    assert second.stdout == first
    assert "ginreplay.analysis.saved" in second.stderr
    assert "numba" not in second.stderr
