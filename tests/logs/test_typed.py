"""Logs as people type them. Each sample stands for a kind, and more of its kind follow."""

import csv
from pathlib import Path

import pytest

DATA = Path(__file__).parent.parent / "data"
SAMPLES = list(csv.DictReader((DATA / "typed.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t"))
CAUSES = {"knock-question.txt": "question mark", "count-in-brackets.txt": "17 could be"}
HAND = "4h 5h 6h 9s 9d Jc Qc Kc 2d 8s"
DEAL = f"Hand: {HAND}\nUpcard: 9h\n"
TURNS = "9h 8s\nTd -\n7h 2d gin\n"
GAME = f"{DEAL}{TURNS}Joker deadwood: 17\n"
HEADED = f"Rules: three-jokers\nScore: 20-30\n{GAME}"


@pytest.fixture
def reads_like(replayed):
    def check(text, twin=GAME):
        log, clean = replayed.text(text), replayed.text(twin)
        assert (log.problems, clean.problems, log.games) == ([], [], clean.games)

    return check


@pytest.mark.parametrize("row", SAMPLES, ids=lambda row: row["file"])
def test_the_samples(row, replayed):
    log = replayed.files(DATA / "typed" / row["file"])
    if row["file"] in CAUSES:
        assert row["must"] != "read" and CAUSES[row["file"]] in log.errors[0].message
    else:
        assert (log.problems, log.games) == ([], replayed.files(DATA / "typed" / row["right"]).games)


@pytest.mark.parametrize("number", ["1️⃣", "1⃣", "1️⃣ ", "- 1️⃣", "Turn 1️⃣", "❶", "➀", "①", "¹", "⑴", "⒈"])
@pytest.mark.parametrize("turn", ["3d 8s", "2s 8s", "As 8s", "♦3 ♠8", "draw 3d discard 8s", "d3 s8"])
def test_a_number_sign_is_no_part_of_a_card(number, turn, replayed, reads_like):
    if number == "Turn 1️⃣" and not turn[0].isdigit():
        number += " "
    reads_like(f"{DEAL}{number}{turn}", DEAL + turn)


@pytest.mark.parametrize("turns", ["9️⃣♥️ 8️⃣♠️\n🔟♦️ -", "9️⃣♥️8️⃣♠️\n1️⃣0️⃣d -", "♥9️⃣ ♠8️⃣\n2️⃣10♦️ -"])
def test_a_keycap_beside_a_suit_is_a_rank(turns, reads_like):
    reads_like(DEAL + turns, f"{DEAL}9h 8s\nTd -")


@pytest.mark.parametrize(
    "text",
    [
        f"# My game\n### Rules: three-jokers\n### Score: 20-30\n## Round 1\n{GAME}",
        f"##Rules: three-jokers ##\n＃＃ スコア：20-30\n{GAME}",
        f"## **Rules:** three-jokers\n## Round 1 (Score: 20-30)\n## Hand: {HAND}\n## Upcard: 9h\n{TURNS}## Count: 17",
        f"## Rules\nthree-jokers\n## Score\n20-30\n## Hand\n{HAND}\n## Upcard\n9h\n## Turns\n{TURNS}## Count\n17",
        f"## Rules of the club\n## Hand 1\n## Score sheet\n## Gin\n{HEADED}",
    ],
)
def test_a_label_in_a_markdown_heading_is_read(text, reads_like):
    reads_like(text, HEADED)


@pytest.mark.parametrize(
    "line",
    [
        *("# Rules: three-jokers", "#Score: 90-95", "# Count: 17", "## 9h 8s", "## 1. 9h 8s", "# Three jokers"),
        *("## Rules: 3-jokrs", "## Count: seventeen", "## Friday: Score: 90-95", "## ジョーカー3枚ルール"),
    ],
)
def test_a_comment_that_would_change_the_game_gets_a_warning(line, replayed):
    [warning] = replayed.text(f"{DEAL}{line}\n{TURNS}").problems
    assert (warning.level, warning.line, "# starts a comment" in warning.message) == ("warning", 3, True)


@pytest.mark.parametrize(
    "ending",
    [
        "knock??",
        "knock ?",
        "knock!?",
        "(knock?)",
        "knock❓",
        "knock❔",
        "knock...?",
        "gin?",
        "ノック？",
        "ノックする？",
        "\nKnock?",
    ],
)
def test_a_question_plays_no_knock(ending, replayed):
    log = replayed.text(f"{DEAL}9h 8s\nTd - {ending}")
    assert ("question mark" in log.errors[0].message, log.rounds[0].ending) == (True, "unfinished")


@pytest.mark.parametrize("ending", ["- [ ] 7h 2d gin", "- [x] 7h 2d\n- [ ] knock"])
def test_a_knock_in_a_box_that_is_not_ticked_gets_a_warning(ending, replayed):
    log = replayed.text(f"{DEAL}- [ ] 9h 8s\n{ending}")
    assert (["not ticked" in each.message for each in log.problems], log.rounds[0].ending) == ([True], "gin")


@pytest.mark.parametrize(
    "ending",
    [
        *("knock ❌", "🚫 knock", "~~knock~~", "ノックしない", "ノックできた", "ノックかも", "\n🤡"),
        *("knock ✗", "☐ knock", "knock 🤔", "ノック🤷"),
    ],
)
def test_what_may_deny_a_move_or_stand_for_one_is_not_dropped(ending, replayed):
    log = replayed.text(f"{DEAL}9h 8s\nTd - {ending}")
    assert log.errors and log.rounds[0].ending == "unfinished"


@pytest.mark.parametrize(
    "text",
    [
        f"🎴 Hand: {HAND} ✨\n👀Upcard: 9h👍🏽\n👉 9h 8s 😀\nTd - 😩😩\n🔥\n7h 2d gin!!🎉🥳\nJoker deadwood: 17 🇯🇵",
        f"Round 1 🔥\n{DEAL}✅ 9h 8s\nTd - 🤦‍♂️\n7h 2d 🎉 gin ❤️\nCount: 17‼️\nScore: 42-0 🏆",
        f"🃏 Hand: {HAND}\n⬆️ Upcard: 9h\n9h 8s 👎\nTd - ✗\n7h 2d gin\n## 🃏 Joker deadwood: 17",
        f"{DEAL}9h 8s :-)\nTd - :(\n7h 2d gin :tada:\nCount: 17 :D",
        f"{DEAL}9h 8s ^^\nTd - 🤔\n7h 2d ジン♪\n⭐⭐⭐\nCount: 17",
        f"hand 🎴,upcard,draw,discard,knock,count\n{HAND} ✨,9h,9h 👍,8s,,\n,,Td,- 😩,,\n,,7h,2d,gin 🎉,17 🎉",
        f"hand,upcard,draw,discard,gin,count\n{HAND},9h,9h,8s,,\n,,Td,Td,,\n,,7h,2d,✅,17",
    ],
)
def test_emoji_say_nothing(text, reads_like):
    reads_like(text)


@pytest.mark.parametrize("turns", ["★\n3d 8s", "★ 3d 8s", "★を引いた\n3d 8s", "🃏 stock\n3d 8s", ":joker: 3d 8s"])
def test_a_jokers_sign_draws_one(turns, reads_like):
    reads_like(DEAL + turns, f"{DEAL}joker\n3d 8s")


def test_rules_behind_a_note_mark_get_a_warning(replayed):
    assert [problem.level for problem in replayed.text(f"※ジョーカー3枚\n{GAME}").problems] == ["warning"]


@pytest.mark.parametrize("ending", ["knock (7)", "gin [17]", "gin 17", "gin +42", "gin (joker had 17)", "ジン（17枚）"])
def test_a_bare_figure_after_the_knock_is_asked_about(ending, replayed):
    [error] = replayed.text(f"{DEAL}9h 8s\nTd -\n7h 2d {ending}").problems
    assert "could be your deadwood" in error.message and "Joker deadwood:" in error.mend


@pytest.mark.parametrize(
    "text",
    [
        f"Rules:\nthree-jokers\nScore:\n20-30\nHand:\n{HAND}\nUpcard:\n9h\n{TURNS}Joker deadwood:\n17",
        f"Rules\n\n3 jokers\n\nScore\n\n20 - 30\n\nHand\n\n{HAND}\n\nUpcard\n\n  9 of hearts\n\n{TURNS}Count\n\n17\n",
        f"**Rules:**\n- three-jokers\nDate:\nScore:\n20-30\nHand:\n{HAND}\nUpcard: # hm\n- 9h\n{TURNS}Count:\n17",
        f"【ルール】\nジョーカー3枚\n【スコア】\n20対30\n【手札】\n{HAND}\n【場札】\n♥9\n{TURNS}カウント：\n17枚",
    ],
)
def test_a_value_may_stand_below_its_label(text, reads_like):
    reads_like(text, HEADED)


def test_so_may_a_name_a_date_and_a_restatement(reads_like):
    labelled = f"Player: Mika\nDate: 2026-11-03\nHolding: {HAND}\nGone: Ks 3h 2c\nStock: 25\nJokers drawn: 1\nTd -"
    reads_like(labelled.replace(": ", ":\n"), labelled)


def test_a_blank_label_takes_no_turn_for_its_value(replayed, reads_like):
    reads_like(f"Holding: {HAND}\nGone:\nTd 8s", f"Holding: {HAND}\nTd 8s")
    assert replayed.text(f"Hand: {HAND}\nUpcard:\n9h 8s").errors[0].line == 2


@pytest.mark.parametrize(
    "rules", ["ジョーカー3枚", "ジョーカー三枚", "３枚ジョーカー", "スリージョーカー", "ジョーカー3枚入り"]
)
def test_the_rules_in_japanese(rules, reads_like):
    reads_like(f"ルール：{rules}\n{GAME}", f"Rules: three-jokers\n{GAME}")
    reads_like(f"ルール：ジョーカー2枚\n{GAME}")


@pytest.mark.parametrize(
    "deal",
    [
        f"【手札】{HAND}【場札】♥9",
        f"［配牌］{HAND}\n＜場札＞♥9",
        f"[Hand] {HAND}\n[Upcard]: 9h",
        f"1戦目\n■最初の手札：{HAND}\n◎めくり札：ハートの9",
        f"◆手札 {HAND}\n★場札：♥9",
        f"（手札）{HAND}\n場札↓\n♥9",
        f"手札（10枚）：{HAND}\nUpcard (1): 9h",
        f"手札は{HAND}です。\n場札はハートの9です。",
    ],
)
def test_labels_in_brackets_and_in_everyday_japanese(deal, reads_like):
    reads_like(f"{deal}\n{TURNS}Count: 17")


@pytest.mark.parametrize(
    "turns",
    [
        "場札をもらって♠8を出す\n♦10ツモ切り\nツモ♥7 打♦2 ジン",
        "1回目：♥9取る→♠8捨て\n2回目：♦10を引いてすぐ捨てた\n3回目：♥7を引いたので♦2を捨ててジンで上がり",
        "♥9を拾い、代わりに♠8を手放した\n※迷った\n山札から♦10をめくって、そのまま捨てました\n♥7ゲット ♦2打 あがり",
        "場から♥9を取って♠8を場に捨てた（笑）\n♦10を引いたけど捨てたw\n引：♥7　捨：♦2 ジン〜",
        "♥9 打♠8※迷った\n♦10 -> 捨てる\n♥7を引き♦2を捨て札にしてノッキングする",
    ],
)
def test_turns_in_everyday_japanese(turns, reads_like):
    reads_like(f"{DEAL}{turns}\nカウント 17")


def test_a_japanese_note_mark_starts_a_note(replayed):
    assert replayed.text(f"{DEAL}場札は取らず♦10を引いて捨てた ※迷った").rounds[0].notes == {1: "迷った"}


ROWS = f"{HAND},9h,9h,8s,,,\n,,Td,Td,,,\n,,7h,2d,gin,17,\n"


@pytest.mark.parametrize(
    "total",
    [
        "TOTAL:,,3,3,1,17,42",
        ",,Sum,,,17,",
        ",,,,合計,17,",
        "Grand total,,,,,,42-0",
        "Average,,,,,8.5,\n計,,,,,17,",
        "合　計,,,,,17,\nMax,,,,,17,",
    ],
)
def test_a_row_of_totals_is_no_turn(total, reads_like):
    header = "hand,upcard,draw,discard,knock,joker_deadwood,score\n"
    reads_like(f"{header}{ROWS}{total}\n{ROWS}", GAME * 2)
    numbered = "".join(f"1,{row}\n" for row in ROWS.splitlines())
    reads_like(f"round,{header}{numbered}Total,,,,,,17,")


def test_nor_is_it_in_a_markdown_table_and_other_words_get_a_warning(reads_like, replayed):
    table = "| Turn | Draw | Discard |\n|-|-|-|\n| 1 | 9h | 8s |\n| 2 | Td | Td |\n| **Total** | 2 | 2 |"
    reads_like(DEAL + table, f"{DEAL}9h 8s\nTd -")
    log = replayed.text(f"hand,upcard,draw,discard,knock,count\n{ROWS}Good game,,,,,")
    assert ([problem.level for problem in log.problems], log.scores) == (["warning"], [(42, 0)])


@pytest.mark.parametrize(
    "heading",
    ["hand", "hand{}", "Hand {}", "hand_{}", "Card {}", "card{}", "c{}", "{}", "手札{}", "{}枚目", "Hand card {}"],
)
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_hand_may_fill_ten_columns(heading, delimiter, reads_like):
    header = ",".join(heading.format(number) for number in range(1, 11))
    blank, spread = "," * 10, HAND.replace(" ", ",")
    text = (
        f"round,{header},upcard,draw,discard,knock,count\n1,{spread},9h,9h,8s\n1,{blank},Td,Td\n1,{blank},7h,2d,gin,17"
    )
    reads_like(text.replace(",", delimiter))


@pytest.mark.parametrize("filled", ["Unnamed: {}", "Column{}"])
def test_even_if_a_program_has_named_the_blank_ones(filled, reads_like):
    header = ",".join(filled.format(number) for number in range(2, 11))
    reads_like(f"hand,{header},upcard,draw,discard\n{HAND.replace(' ', ',')},9h,9h,8s", f"{DEAL}9h 8s")


def test_or_a_column_for_each_suit_under_one_heading(reads_like):
    reads_like(
        "upcard,draw,discard,hand,,,\n9h,9h,8s,♠89,♥456,♦29,♣JQK",
        "Hand: 8s 9s 4h 5h 6h 2d 9d Jc Qc Kc\nUpcard: 9h\n9h 8s",
    )


@pytest.mark.parametrize("ending", ["gin.", "Gin.", "gin!"])
def test_a_cell_may_end_like_a_sentence(ending, reads_like):
    reads_like(f"hand,upcard,draw,discard,knock,count\n{ROWS.replace('gin', ending)}")


@pytest.mark.parametrize("note", ["\x1b[1;31mtoo\x1b[0m high", "too high\0\0", "\x1b[32m too \0 high \x1b[m"])
def test_colour_codes_and_padding_are_no_part_of_a_note(note, replayed):
    text = GAME.replace("Td -", f"Td -  # {note}")
    table = f"hand,upcard,draw,discard,notes\n{HAND},9h,9h,8s,\n,,Td,Td,{note}\n"
    for log in map(replayed.text, (text, table)):
        assert (log.problems, log.rounds[0].notes) == ([], {2: "too high"})


def test_a_player_called_max_heads_no_row_of_totals(replayed):
    rows = f"Max,{HAND},9h,,,,\nMax,,,9h,8s,yes,\nMax,,,,,,14\n"
    [match] = replayed.text(f"player,hand,upcard,draw,discard,knock,joker deadwood\n{rows}").matches
    assert match.rounds[0].joker_deadwood == 14
