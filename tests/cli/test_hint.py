import json

import pytest

from ginreplay import DECK, Card, evaluate

HAND = "As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d"
DEAL = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n"


def test_it_leads_with_the_answer(cli):
    assert cli("hint", HAND, "--discards", "Kd").stdout.startswith("Discard Q♥, and do not knock yet.\n")


def test_given_only_a_hand_it_first_says_what_it_assumed(cli):
    assert cli("hint", *HAND.split()).stdout.startswith("Assuming a stock of 43 with 2 jokers")


def test_eleven_cards_get_every_discard_and_knock(cli_json):
    hint = cli_json("hint", HAND, "--discards", "Kd")
    assert hint["best"] == {"action": "discard", "card": "Qh"}
    assert [option["action"] for option in hint["options"]] == ["discard"] * 11 + ["knock"] * 2
    best = hint["options"][0]
    assert (best["deadwood"], best["gin_outs"], best["value"]) == (
        5,
        ["4s", "7s", "8c", "Qc"],
        pytest.approx(42.8, abs=0.2),
    )


@pytest.mark.parametrize(
    ("arguments", "moves"),
    [
        (["As 2s 3s 7h 7d 9c Tc Jc Kd Qh", "--upcard", "7♣"], ["take", "draw"]),
        (["As 2s 3s 7h 7d 7c 9c Tc Jc 5d"], ["draw", "knock"]),
        (["As 2s 3s 7h 7d 9c Tc Jc Kd Qh"], ["draw"]),
    ],
)
def test_ten_cards(cli, cli_json, arguments, moves):
    options = cli_json("hint", *arguments)["options"]
    assert [(option["action"], "card" in option) for option in options] == [(move, False) for move in moves]
    assert moves[0] in cli("hint", *arguments).stdout.lower()


@pytest.mark.parametrize(
    ("turns", "moves"),
    [
        ("", ["take", "draw"]),
        ("7c Kd", ["draw", "knock"]),
        ("7c Kd\njoker", ["draw"]),
        ("take 7c", ["discard"] * 10 + ["knock"] * 2),
    ],
)
def test_the_position_at_a_logs_end(cli_json, turns, moves):
    assert [option["action"] for option in cli_json("hint", "--log", "-", input=DEAL + turns)["options"]] == moves


@pytest.mark.parametrize(("turns", "cause"), [("7c Kd knock", "round is over"), ("7c 5d", "not in the hand")])
def test_a_log_that_allows_no_hint(cli, turns, cause):
    assert cause in cli("hint", "--log", "-", input=DEAL + turns, status=1).stderr


def test_the_stream_answers_every_line_and_survives_bad_ones(cli):
    good = {"hand": HAND.split(), "discards": ["Kd"], "stock": 30, "score": {"player": 5, "joker": 0}}
    lines = [
        json.dumps(good),
        "{",
        json.dumps({**good, "discard": []}),
        json.dumps({"hand": ["As"]}),
        "[]",
        json.dumps(good),
    ]
    answers = list(map(json.loads, cli("hint", "-", "--json", input="\n".join(lines), status=1).stdout.splitlines()))
    assert [list(answer) == ["error"] for answer in answers] == [False, True, True, True, True, False]
    assert answers[0] == answers[-1]
    assert (answers[0]["approximate"], answers[0]["position"]["stock"]) == (True, 30)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ([], 2, "give a hand"),
        ([HAND, "--log", "x"], 2, "give a hand"),
        (["--log", "x", "--stock", 9], 2, "--stock goes only with a hand"),
        ([HAND, "--set", "knock_limit=ten"], 2, "must be a number"),
        ([HAND, "--rules", "four"], 2, "no rules called"),
        ([HAND, "--depth", 3], 2, "--depth"),
        (["As 2s"], 1, "2 cards, not 10 or 11"),
        ([HAND, "--discards", "As"], 1, "As appears twice"),
        ([HAND, "--discards", "Zz"], 1, "Zz"),
        ([HAND, "--discards", "Kd joker"], 1, "--jokers-drawn 1"),
        ([HAND, "--score", "lots"], 1, "not a score"),
    ],
)
def test_bad_input_gets_its_cause(cli, arguments, status, cause):
    result = cli("hint", *arguments, status=status)
    assert cause.lower() in result.stderr.lower()
    assert result.stdout == ""


def test_the_reason_is_about_the_runner_up(cli_json):
    assert cli_json("hint", HAND, "--discards", "Kd")["reason"].endswith("Throwing Q♥ or 5♦ comes to much the same.")
    reason = cli_json("hint", HAND, "--discards", "Kd", "--jokers-drawn", 1, "--stock", 20)["reason"]
    assert "Q♥ rather than 5♦ leaves deadwood 5, not 10" in reason


def test_an_upcard_that_gives_gin_says_so(cli_json):
    assert (
        cli_json("hint", HAND.removesuffix("5d"), "--upcard", "4s")["answer"] == "Take 4♠, then discard Q♥ and go gin."
    )


@pytest.mark.parametrize(
    "arguments",
    [
        [*HAND.split(), "--discards", "Kd", "4s"],
        ["--discards", "Kd,4s", *HAND.split()],
        [HAND, "--discards", "Kd", "--discards", "4s"],
        ["--jobs", 1, "--ascii", *HAND.split(), "--discards=Kd", "4s"],
        [HAND, "--discards", "", "--rules=two-jokers", "--discards", "Kd", "4s"],
        ["Hand:", *HAND.split()[:-1], "--advisor", "classic", "5d", "--discards", "Kd 4s"],
    ],
)
def test_discards_never_slip_into_the_hand(cli_json, arguments):
    position = cli_json("hint", *arguments, "--depth", 0)["position"]
    assert (position["hand"], position["discards"]) == (HAND.split(), ["Kd", "4s"])


def test_a_file_in_place_of_the_hand_is_a_log(cli_json, root):
    log = root / "sample_logs/in-progress.txt"
    assert cli_json("hint", log) == cli_json("hint", "--log", log)


def test_ten_cards_alone_assume_a_stock_that_can_occur(cli):
    assert cli("hint", HAND.removesuffix("5d")).stdout.startswith("Assuming a stock of 43 with 2 jokers")


@pytest.mark.parametrize("score", ["0-0", "95-95"])
@pytest.mark.parametrize(("card", "worse"), [("Tc", "Tc"), ("Qh", "5d")])
def test_the_draws_of_why_add_up_to_the_gap(cli_json, card, worse, score):
    hint = cli_json("hint", HAND, "--discards", "Kd", "--score", score, "--depth", 1, "--why", card)
    why, discards = hint["why"], {each["card"]: each for each in hint["options"] if each["action"] == "discard"}
    assert (why["better"], why["worse"]) == ({"action": "discard", "card": "Qh"}, {"action": "discard", "card": worse})
    assert {draw["card"] for draw in why["draws"]} == {card.code for card in DECK} - {*HAND.split(), "Kd"} | {"joker"}
    assert sum(draw["chance"] for draw in why["draws"]) == pytest.approx(1)
    measure, scale = ("value", 1) if score == "0-0" else ("win_chance", 100)
    gap = scale * (discards["Qh"][measure] - discards[worse][measure])
    assert sum(draw["chance"] * draw["gain"] for draw in why["draws"]) == pytest.approx(gap, abs=0.002)


def test_why_prints_the_few_draws_that_matter(cli):
    hand = "As 2s 3s 4s 7h 7d 7c 9h Th Kd Kc"
    output = cli("hint", hand, "--discards", "Ks Kh", "--why", "10♥").stdout
    rows = output.partition("Next card")[2].partition("\n\n")[0].splitlines()[1:]
    assert {row.split()[0] for row in rows[:2]} == {"8♥", "J♥"}
    assert len(rows) < 12


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ([HAND, "--why", "Kd"], 1, "not in the hand"),
        ([HAND, "--why", "Zz"], 1, "Zz"),
        ([HAND, "--taken", "5d", "--why", "5d"], 1, "cannot be discarded"),
        ([HAND.removesuffix("5d"), "--why", "Qh"], 1, "no discard is due"),
        (["-", "--why", "Qh"], 2, "--why goes only with"),
    ],
)
def test_why_needs_a_card_that_can_be_thrown(cli, arguments, status, cause):
    result = cli("hint", *arguments, status=status)
    assert (cause.lower() in result.stderr.lower(), result.stdout) == (True, "")


@pytest.mark.parametrize("start", ["", "ginreplay hint ", "Hand: ", "Dealt: "])
def test_evaluate_reads_a_position_as_hint_does(cli_json, start):
    words = f"{HAND} --discards 4s --discards 7s"
    best = evaluate(start + words).best
    assert [card.code for card in best.gin_outs] == cli_json("hint", *words.split())["options"][0]["gin_outs"]
    assert Card("4s") not in best.gin_outs
