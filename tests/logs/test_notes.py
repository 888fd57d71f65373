"""A note changes its own place in a log, and nothing else."""

import pytest

from ginreplay.logs import LogError, convert_text, replay_bytes
from ginreplay.logs.notes import with_note

HAND = "4h 5h 6h 9s 9d Jc Qc Kc 2d 8s"
DEAL = f"Hand: {HAND}\nUpcard: 9h\n"
NOTED = f"# mine\r\n名前: 髙橋\r\n{DEAL}pass # old\r\ndraw 5s # older\r\ndiscard 5s\r\nKh 8c 6s - # last\r\n3c -"
OWN_TABLE = f"""match,hand,upcard,draw,discard,knock,joker_deadwood,notes
Club final vs Ken,{HAND},9h,9h,8s,,,
# I was tired here
,,,Td,Td,knock,,
,,,,,,17,lucky count
"""
PLAIN_TABLE = f'My games\r\nHand; Upcard; Draw; Discard; Mood\r\n"{HAND}";9h;9h;8s;"a;\r\nb"\r\n;;Td;Td\r\n'
MARKDOWN = f"{DEAL}| Draw | Discard | Notes | Mood |\n|-|-|-|-|\n| 9h | 8s | hm | glum |\n| Td | Td |  | ok |\n"
JSON = f"""// mine
{{"format": 1, "rounds": [{{"hand": "{HAND}", "upcard": "9h", "moves": [
  {{"action": "take", "note": "hm"}}, {{ "action": "discard", "card": "8♠" }},
  {{"action": "draw", "card": "10d",}},
]}}]}}"""


@pytest.fixture
def note_on(replayed):
    return lambda data, turn, note: with_note(data, replayed(replay_bytes(data, "log")).rounds[-1], turn, note)


@pytest.mark.parametrize("to", ["text", "csv", "json"])
@pytest.mark.parametrize(("turn", "note"), [(1, "新 #1"), (1, ""), (3, '=a, "b"'), (4, "new")])
def test_a_note_is_changed_in_any_format(to, turn, note, replayed, note_on):
    text = f"{NOTED}\r\n{NOTED}"
    data = (text if to == "text" else convert_text(text, "log", to)[0]).encode("cp932")
    before, changed = replayed(replay_bytes(data, "log")), note_on(data, turn, note)
    after = replayed(replay_bytes(changed, "log"))
    notes = {number: words for number, words in {1: "old; older", 4: "last", turn: note}.items() if words}
    assert ([round.notes for round in after.rounds], after.games) == ([before.rounds[0].notes, notes], before.games)
    assert changed.startswith(data[: len(data) // 2])


@pytest.mark.parametrize(
    ("text", "turn", "changes"),
    [
        (OWN_TABLE, 1, {"8s,,,": '8s,,,"a, b"'}),
        (OWN_TABLE, 2, {"lucky count": '"a, b"'}),
        (PLAIN_TABLE, 1, {"Mood": "Mood;notes", 'b"': 'b";a, b'}),
        (PLAIN_TABLE, 2, {"Mood": "Mood;notes", "Td;Td": "Td;Td;;a, b"}),
        (MARKDOWN, 1, {"hm": "a, b"}),
        (MARKDOWN, 2, {"|  |": "| a, b |"}),
        (JSON, 1, {'"hm"': '""', '"8♠"': '"8♠", "note": "a, b"'}),
        (JSON, 2, {'"10d"': '"10d", "note": "a, b"'}),
        (f"{DEAL}1. +9♥ -8♠\n# tea\n2. 10d -", 1, {"-8♠": "-8♠  # a, b"}),
        (f"{DEAL}9h 8s\noops\nTd - # kept\n", 1, {"9h 8s": "9h 8s  # a, b"}),
        (f"{DEAL}9h 8s\ndraw 5d keep Qc\n", 1, {"9h 8s": "9h 8s  # a, b"}),
        (f"{DEAL}9h 8s\nTd Ks # kept\n", 1, {"9h 8s": "9h 8s  # a, b"}),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_only_the_notes_own_place_changes(text, turn, changes, encoding, note_on):
    expected = text
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert note_on(text.encode(encoding), turn, "a, b") == expected.encode(encoding)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (f"{DEAL}| Draw | Discard |\n| 5s | 5s |".encode(), "no room"),
        (f"名前: あき\n{DEAL}5s -".encode("cp932"), "encoding"),
        (DEAL.encode(), "no such turn"),
        (f"{DEAL}draw 5d keep Qc\n".encode(), "no such turn"),
    ],
)
def test_a_note_that_has_no_place_is_refused(data, cause, note_on):
    with pytest.raises(LogError, match=cause):
        note_on(data, 1, "Zoë")
