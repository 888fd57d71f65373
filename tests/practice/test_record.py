import datetime
from pathlib import Path

import pytest

from ginreplay.game.rules import Rules, Score
from ginreplay.logs import LogError
from ginreplay.practice.errors import ChangedError
from ginreplay.practice.game import Game
from ginreplay.practice.recorder import Recorder
from ginreplay.storage import drafts_of, write_atomically
from ginreplay.store import saved_games
from ginreplay.views.prompt import prompt_words

GAME = Path("game.txt")
HAND = "As 2s 3s 7h 7d 9c Tc Jc Kd Qh"
DEAL = f"Hand: {HAND}\nUpcard: 7c\n"
KEYS = [HAND, "7c", "7c", "Kd", "5d", "Qh", "joker", "8h", "", "4s", "5d", "knock"]
TURNS = "take 7c discard Kd\ndraw 5d discard Qh\ndraw joker\ndraw 8h discard 8h\ndraw 4s discard 5d gin\n"


@pytest.fixture
def recorder():
    with Game.open(GAME) as game:
        yield Recorder(game)


def test_short_answers_make_an_ordinary_log(record, cli, midday):
    shown = record([*KEYS, "14"]).stdout
    assert (
        GAME.read_text()
        == f"Format: 2\nDate: {datetime.date.today()}\nRules: two-jokers\n{DEAL}{TURNS}Joker deadwood: 14\n"
    )
    assert "[A♠ 2♠ 3♠]" in shown and "39-0" in shown and "Value" not in shown
    cli("check", GAME)


def test_with_no_file_named_it_is_a_new_saved_game(cli, replayed):
    for _ in range(2):
        cli("record", input=DEAL + TURNS)
    assert [replayed(path)[0].rounds[0].ending for path in saved_games()] == ["gin", "gin"]


@pytest.mark.parametrize(("answer", "count"), [("14", 14), ("39-0", 14), ("Joker deadwood: 3", 3), ("", None)])
def test_after_a_knock_comes_the_count_or_the_score_or_neither(record, replayed, answer, count):
    record([*KEYS, answer, f"{HAND} 7c"])
    first, second = replayed(GAME)[0].rounds
    assert (first.joker_deadwood, second.deal.upcard.code) == (count, "7c")


def test_the_prompt_asks_for_what_is_due(recorder):
    asked = []
    for line in [*KEYS[:6], "knock", ""]:
        recorder.enter(line)
        asked.append(prompt_words(recorder))
    assert asked == [
        "Upcard> ",
        "Turn 1, card taken or drawn> ",
        "Turn 1, discard> ",
        "Turn 2, card drawn (or knock)> ",
        "Turn 2, discard (Enter: 5♦)> ",
        "Turn 3, card drawn (or knock)> ",
        "Joker's deadwood or new score (Enter skips)> ",
        "Deal> ",
    ]


@pytest.mark.parametrize(
    ("after", "slip", "cause"),
    [
        (0, "As 2s 3s", "3 cards"),
        (0, HAND.replace("2s", "2x"), "not a card"),
        (0, "Rules: four-jokers", "no rules called"),
        (0, "undo", "nothing to undo"),
        (0, "knock", "not part of a round"),
        (1, "Format: 3", "format 3"),
        (1, "As", "appears twice"),
        (3, "", "upcard just taken"),
        (4, "Kd", "was discarded"),
        (4, "gin", "not gin"),
        (6, "nearly knocked", "unclear"),
        (5, "Ks", "not in the hand"),
        (5, "[/bob]\x1b[2J", "not a move"),
        (12, "99", "at most"),
        (12, "3-0", "no Joker's deadwood"),
    ],
)
def test_a_typed_slip_is_refused_and_changes_nothing(recorder, after, slip, cause):
    for line in KEYS[:after]:
        recorder.enter(line)
    with pytest.raises(LogError, match=cause):
        recorder.enter(slip)
    for line in [*KEYS[after:], "14"]:
        recorder.enter(line)
    assert GAME.read_text().endswith(f"two-jokers\n{DEAL}{TURNS}Joker deadwood: 14\n")


@pytest.mark.parametrize("next_deal", [DEAL, f"Round 2\n{DEAL}", f"{HAND}\n7c\n", f"Score: 5-0\n{HAND} 7c\n"])
@pytest.mark.parametrize("slip", ["5d Ks", "[/bob]\x1b[2J", "Kd -", "fix 9 2d -"])
def test_a_piped_round_stops_at_its_bad_line_and_later_rounds_are_read(record, replayed, slip, next_deal):
    rest = f"8h -\nScore:\n2h 3h 4h 5h 6h 9h Th Jh Kh Ah -\nHolding: {HAND}\n2d Qh knock\nJoker deadwood: 9\n"
    said = record(f"{DEAL}7c Kd\n{slip}\n{rest}{next_deal}{TURNS}", status=1).stderr
    assert said.count("<stdin>:") == 1 and "<stdin>:4: " in said and "round is skipped" in said and "\x1b" not in said
    assert [(round.ending, round.turn) for round in replayed(GAME)[0].rounds] == [("unfinished", 2), ("gin", 5)]


@pytest.mark.parametrize("bad", [f"Hand: {HAND} 2x\nUpcard: 7c\n", f"Rules: four-jokers\n{DEAL}"])
def test_the_turns_of_a_refused_deal_go_into_no_round(record, replayed, bad):
    record(f"{DEAL}7c Kd\n{bad}5d Qh\nRules: two-jokers\n{DEAL}{TURNS}", status=1)
    assert [(round.ending, round.turn) for round in replayed(GAME)[0].rounds] == [("unfinished", 2), ("gin", 5)]


def test_each_line_is_on_disk_at_once_and_undo_retraces_them(recorder):
    def on_disk():
        return GAME.read_text() if GAME.exists() else None

    steps = []
    for line in KEYS:
        steps.append(on_disk())
        recorder.enter(line)
    assert steps[:2] == [None, None] and len(set(steps[2:])) == len(steps[2:])
    for step in reversed(steps):
        recorder.enter("undo")
        assert on_disk() == step


def test_a_forgotten_card_and_a_comment(record):
    record([f"{HAND} 7c", "?", "5d Qh # a guess"])
    assert GAME.read_text().endswith("? -\ndraw 5d discard Qh  # a guess\n")


@pytest.mark.parametrize(
    "name",
    [
        "messy/title-and-bullets.md",
        "messy/notepad-utf16.txt",
        "messy/japanese-names-shift-jis.txt",
        "messy/sentences.txt",
        "../logs/released/format-1.txt",
        "../logs/released/format-2.txt",
        *(f"typed/{name}.txt" for name in ("emoji", "headings", "japanese-labels", "keycap", "value-below")),
        *(f"misread/{name}.txt" for name in ("markdown-table", "score-in-round-line", "two-labels", "upcard-taken")),
    ],
)
def test_a_whole_log_piped_in_is_the_same_game(record, game_in, root, name):
    log = root / "tests/data" / name
    record(log.read_bytes())
    assert game_in(GAME) == game_in(log)


@pytest.mark.parametrize(
    "log",
    [
        f"{DEAL}take 7c\n\ndiscard Kd\n\ndraw 5d\n\n\ndiscard Qh\n",
        f"{DEAL}draw 5d\n\nRound 2\n\n{DEAL}",
        "Upcard: 7c\nHand:\nAs 2s 3s 7h 7d\n9c Tc Jc Kd Qh\ndraw ?\ndiscard it",
        f"{DEAL}\n| Turn | Draw | Discard | Result |\n|--|--|--|--|\n| 1 | 7c | Kd |\n\n| 2 | 5d | Qh | knock |\n",
        f"Hand: {HAND}\nUpcard: 7c (taken)\ndiscard Kd\n",
        f"Stock: 20\nHolding: {HAND}\nGone: 5d\nKh 8h 6s -\n",
        f"Player: Aki#2\nScore: 20-30\n{DEAL}Aki#2 takes 7c\nAki#2 discards Kd\n",
    ],
)
def test_a_piped_log_may_be_spaced_and_split_as_any_log(record, game_in, log):
    Path("log.txt").write_text(log)
    record(log)
    assert game_in(GAME) == game_in("log.txt")


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (["1. 5d Qh", "2. 8h -", "1. 6s -"], "numbered 1, but was taken as turn 3"),
        (["1. 5d Qh", "2. joker", "3. 8h -", "4. 6s -"], None),
        (["#1 5d Qh"], "# starts a comment"),
    ],
)
def test_a_turns_number_is_not_passed_over(record, lines, warning):
    said = record([f"{HAND} 7c", *lines]).stderr
    assert warning in said if warning else "warning" not in said


def test_a_blank_line_throws_back_a_card_drawn_in_words(record):
    record([f"{HAND} 7c", "draw 5d", "", "draw 8h", ""])
    assert GAME.read_text().endswith("draw 5d discard 5d\ndraw 8h discard 8h\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_continuing_keeps_the_users_bytes(record, replayed, encoding):
    own = f"# 電車で\n{DEAL}7c Kd\n5d   # ひいた".replace("\n", "\r\n").encode(encoding)
    GAME.write_bytes(own)
    record(KEYS[5:])
    assert GAME.read_bytes().startswith(own)
    assert GAME.read_bytes().decode(encoding).endswith("\r\ndraw 4s discard 5d gin\r\n")
    assert replayed(GAME)[0].rounds[0].ending == "gin"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"milk\neggs\n", "line 1"),
        (f"{DEAL}5d Ks\n".encode(), "line 3: Ks is not in the hand"),
        (b'{"format": 1, "rounds": []}', "JSON log"),
        (f"round,hand,upcard,draw,discard\n1,{HAND},7c,,\n".encode(), "CSV log"),
        (b"\x89PNG....", "picture"),
        (f"# \xe9\n{DEAL}".encode() + b"# \xe9\n", "encoding"),
    ],
)
def test_what_cannot_be_continued_is_left_alone(record, content, cause):
    GAME.write_bytes(content)
    assert cause in record(KEYS, status=1).stderr
    assert GAME.read_bytes() == content


def test_a_folder_is_no_log(record):
    GAME.mkdir()
    assert "not a file" in record(KEYS, status=1).stderr


def test_the_rules_asked_for_are_written_and_hold_for_the_match(record, replayed):
    record(KEYS[:4], "--rules", "three-jokers", "--set", "gin_bonus=5")
    assert "is under three-jokers" in record(KEYS[4:], "--rules", "two-jokers", status=1).stderr
    record([*KEYS[4:], "14"])
    (match,) = replayed(GAME)
    assert (match.rules, match.score) == (Rules.preset("three-jokers", gin_bonus=5), Score(19, 0))


def test_one_file_has_one_writer(recorder, record, tmp_path):
    recorder.enter(f"{HAND} 7c")
    assert "open in another ginreplay" in record(KEYS[2:], status=1).stderr
    assert list(tmp_path.iterdir()) == [tmp_path / GAME]
    recorder.game.close()
    record(KEYS[2:])


def test_an_edit_made_meanwhile_is_not_overwritten(recorder):
    recorder.enter(f"{HAND} 7c")
    GAME.write_text(edited := GAME.read_text() + "# mine\n")
    with pytest.raises(ChangedError, match="another program"):
        recorder.enter("5d")
    assert GAME.read_text() == edited


def test_a_failed_save_changes_nothing(recorder, full_disk, tmp_path):
    recorder.enter(f"{HAND} 7c")
    before = GAME.read_text()
    full_disk()
    with pytest.raises(OSError, match="No space"):
        recorder.enter("5d")
    assert GAME.read_text() == recorder.game.sheet.text == before
    assert list(tmp_path.iterdir()) == [tmp_path / GAME]
    full_disk(False)
    recorder.enter("5d")
    assert GAME.read_text() == f"{before}draw 5d\n"


def test_a_draft_left_by_a_kill_is_cleared_away(record, tmp_path, monkeypatch):
    with monkeypatch.context() as killed_before_renaming:
        killed_before_renaming.setattr(Path, "replace", lambda *_: None)
        killed_before_renaming.setattr(Path, "unlink", lambda *_: None)
        write_atomically(GAME, DEAL)
        write_atomically(Path("other.txt"), DEAL)
    record(KEYS)
    (others_draft,) = drafts_of(Path("other.txt"))
    assert {path.name for path in tmp_path.iterdir()} == {GAME.name, others_draft.name}


def test_a_failed_save_stops_a_pipe(record, full_disk):
    GAME.write_text(DEAL)
    full_disk()
    assert record(KEYS[2:], status=1).stderr == "game.txt: No space left on device\n"
    assert GAME.read_text() == DEAL


def test_a_read_only_file_stays_so(record):
    GAME.write_text(DEAL)
    GAME.chmod(0o444)
    assert "Permission denied" in record(KEYS[2:], status=1).stderr
    assert GAME.read_text() == DEAL


def test_a_character_that_the_file_cannot_hold_is_refused():
    GAME.write_bytes(f"# café\n{DEAL}".encode("cp1252"))
    with Game.open(GAME) as game, pytest.raises(LogError, match="encoding"):
        Recorder(game).enter("# ♠")


def test_the_coach_advises_as_hint_does_and_marks_every_move(record, cli, replayed):
    advice = record(KEYS[:5], command="coach").stdout
    assert cli("hint", "--log", GAME).stdout.splitlines()[0] in advice
    record([*KEYS[5:], "14"], command="coach")
    (round,) = replayed(GAME)[0].rounds
    assert round.points == Score(39, 0)
    assert [choice.assisted for choice in round.choices] == [True] * 5


def test_the_coach_says_when_its_engine_is_for_other_rules(record):
    assert "no engine has been fitted" in record(KEYS[:2], "--set", "gin_bonus=3", command="coach").stderr


@pytest.mark.parametrize(
    ("command", "lines"),
    [
        ("record", ["pass  # remember this", "5d Qh"]),
        ("record", ["5d Qh", "As 2s 3s 7h 7d 9c Tc Jc Kd 4s", "y  # remember this"]),
        ("record", ["5d Qh", "4h 5h 6h 9s 9d 2c Qc Kc 2d 8s", "Upcard: 9h  # remember this"]),
        ("coach", ["y  # remember this"]),
        ("coach", ["5d  # remember", "y  # this"]),
    ],
)
def test_a_note_is_kept_on_a_line_that_names_no_move(record, command, lines):
    record([HAND, "7c", *lines], command=command)
    assert (GAME.read_text().count("remember"), GAME.read_text().count("this")) == (1, 1)
