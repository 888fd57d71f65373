"""Rounds, scores and matches in a text log, and what an error costs."""

import pytest

from ginreplay.game.rules import Rules, Score
from ginreplay.logs import LogError, MoveRecord, RoundRecord, RulesChoice, read_records
from ginreplay.logs.pointing import Source
from ginreplay.logs.records import Heading
from ginreplay.logs.replay import Replay

HAND = "Hand: As 2s 3s 7h 7d 7c 9c Tc Jc Qh\n"
DEAL = HAND + "Upcard: Kd\n"
KNOCK = DEAL + "5d Qh knock\n"  # With deadwood 5.
WIN = KNOCK + "Joker deadwood: 15\n"  # 10-0.
GIN = DEAL + "4s Qh gin\nJoker deadwood: 35\n"  # 60-0.
TIE = KNOCK + "Joker deadwood: 5\n"


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        (WIN * 2, [(20, 0)]),
        (f"{DEAL}joker\njoker\ufeffRound 1\n{WIN}", [(0, 10), (10, 0)]),
        (GIN * 2 + WIN, [(120, 0), (10, 0)]),
        (f"{WIN}Round 1\n{WIN}", [(10, 0), (10, 0)]),
        (f"{WIN}Score: 0-0\n{WIN}", [(10, 0), (10, 0)]),
        (f"{WIN}Round 2\nScore: 0-0\n{WIN}", [(10, 0), (10, 0)]),
        (f"{WIN}Score: 10-0\nScore: 0-0\n{WIN}", [(10, 0), (10, 0)]),
        (f"{TIE}Score: 0-0\n{WIN}", [(10, 0)]),
        (f"Player: A\n{WIN}Player: B\n{WIN}", [(10, 0), (10, 0)]),
        (f"Player: A\n{WIN}Player: A\nRules: two-jokers\nDate: 2026-12-20\n{WIN}", [(20, 0)]),
        (f"{WIN}Rules: three-jokers\n{WIN}", [(10, 0), (15, 5)]),
        (f"Score: 95-90\n{WIN}{WIN}", [(105, 90), (10, 0)]),
        (f"{WIN}Score: 10-0\nRound 1\nScore: 5-5\n{WIN}", [(10, 0), (15, 5)]),
        (f"{WIN}Player: B\nScore: 5-5\n{WIN}", [(10, 0), (15, 5)]),
        (f"{GIN}{GIN}Score: 120-0\nScore: 5-5\n{WIN}", [(120, 0), (15, 5)]),
        (f"{GIN}{GIN}Round 3\nScore: 120-0\n{WIN}", [(120, 0), (10, 0)]),
        (f"{WIN}Round 2\nScore: 10-0\n{WIN}", [(20, 0)]),
        (f"{DEAL}Score: 5-5\n5d Qh knock\nJoker deadwood: 15", [(15, 5)]),
        (KNOCK + GIN * 3, [None]),
        (f"{DEAL}draw 4s\n{WIN}", [None]),
        (f"{DEAL}draw 4s\nScore: 7-7\n{WIN}", [(17, 7)]),
        (f"{KNOCK}Score: 0-0\n{WIN}", [None, (10, 0)]),
        (f"{KNOCK}Score: 0-0\nRound 2\n{WIN}", [(10, 0)]),
    ],
)
def test_where_matches_start_and_how_they_stand(text, scores, replayed):
    log = replayed.text(text)
    assert (log.problems, log.scores) == ([], scores)


def test_headers_carry_over(replayed):
    first, second = replayed.text(f"Player: A\nDate: 2026-12-20\nRules: three-jokers\n{WIN}Round 1\n{WIN}").matches
    assert (second.player, second.date, second.rules) == ("A", first.date, Rules.preset("three-jokers"))


def test_an_unclear_date_is_not_the_date_before_it(replayed):
    log = replayed.text(f"Date: 2026-12-20\n{WIN}Date: 01/02/2026\nRound 1\n{WIN}")
    assert ([warning.line for warning in log.problems], log.matches[1].date) == ([6], None)


def test_a_wrong_score_is_a_warning_and_play_goes_on_from_it(replayed):
    log = replayed.text(f"{WIN}Score: 12-0\n{WIN}")
    [warning] = log.problems
    assert (warning.level, warning.line, log.scores) == ("warning", 5, [(22, 0)])
    assert warning.message == "the score is written as 12-0, but the rounds give 10-0"


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (f"{WIN}Score: 15-5", "--rules three-jokers"),
        (f"{KNOCK}Score: 15-5", "--rules three-jokers"),
        (f"Rules: three-jokers\n{WIN}{GIN}Score: 70-0", "--rules two-jokers"),
        (f"{GIN}Score: 55-0\n{WIN}Score: 65-0", "--set gin_bonus=20"),
        (f"{TIE}Score: 0-25", "--set tie=undercut"),
        (f"Score: 90-0\n{WIN}Score: 100-0\n{WIN}Score: 10-0", "--set points_to_win=100"),
        (f"{GIN}{GIN}{WIN}Score: 130-0", "--set points_to_win=150"),
    ],
)
def test_scores_that_disagree_name_the_rules_that_fit(text, advice, replayed):
    [warning] = replayed.text(text).problems
    assert warning.message.endswith(advice.split()[1]) and "--" not in warning.describe()
    assert warning.describe(in_terminal=True).endswith(f"try {advice}")


def test_no_rules_are_named_unless_they_fit_every_score(replayed):
    [warning] = replayed.text(f"{GIN}Score: 55-0\n{GIN}Score: 115-0").problems
    assert "fit" not in warning.message


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"{KNOCK}Score: 10-0", 15),
        (f"{WIN}{KNOCK}Round 3\nScore: 10-27\n{WIN}", 3),
        (f"Rules: three-jokers\n{KNOCK}Score: 9-5", 9),
        (f"{KNOCK}Score: 90-0", None),
        (f"{KNOCK}{KNOCK}Score: 10-0", None),
    ],
)
def test_a_missing_count_comes_from_the_scores_or_stays_unknown(text, count, replayed):
    rounds = replayed.text(text).rounds
    assert rounds[min(1, len(rounds) - 1)].joker_deadwood == count


def test_a_bad_round_is_kept_as_far_as_it_goes_and_costs_no_other(replayed):
    log = replayed.text(f"{WIN}{DEAL}5d Qh\nQh 5d\nnonsense\n{WIN}{DEAL}nonsense\nKd Kd\nScore: 40-0\n{WIN}")
    assert [problem.line for problem in log.problems] == [8, 16]
    assert [len(round.choices) for round in log.rounds] == [2, 2, 2, 0, 2]
    assert [round.deal.score for round in log.rounds] == [(0, 0), (10, 0), None, None, (40, 0)]


def test_a_round_with_no_readable_hand_still_starts_its_match(replayed):
    log = replayed.text(f"{WIN}Rules: three-jokers\nHand: As Zz\nUpcard: Kd\n{WIN}")
    assert ([error.line for error in log.problems], log.scores) == ([6], [(10, 0), None])
    assert log.matches[1].rules.name == "three-jokers"


def test_rounds_are_not_judged_by_rules_that_cannot_be_read(replayed):
    text = f"{WIN}Rules: tree-jokers\n{WIN}Rules: two-jokers\n{GIN}"
    assert (len(replayed.text(text).errors), replayed.text(text).scores) == (1, [(10, 0), (60, 0)])
    chosen = replayed.text(text, rules=Rules())
    assert (chosen.errors, len(chosen.rounds)) == ([], 3)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{DEAL}5d Qh\nwhat a hand\n", 4, "'what' is not a move"),
        (f"{DEAL}5d Qh\nNote: hm\n", 4, "'note' is not a label"),
        (f"{DEAL}5d Qh\nRules: three-jokers\n4s 5d", 4, "middle of a round"),
        (f"{HAND}5d Qh", 2, "the upcard is missing"),
        (f"{HAND}Upcard: As", 2, "As appears twice"),
        ("Hand: As 2s", 1, "2 cards, not 10"),
        (f"{WIN}Round 2\nUpcard: Kd\n5d Qh", 6, "no hand"),
        (f"{DEAL}take 5d discard Qh", 3, "the upcard is Kd, not 5d"),
        (f"{DEAL}5d Qh gin", 3, "deadwood 5"),
        (f"{DEAL}? Qh", 3, "thrown straight back"),
        (f"{DEAL}?\n5d Qh", 3, "thrown straight back"),
        (f"{DEAL}5d ?", 3, "must be known"),
        (f"{DEAL}5d Qh\npass", 4, "only the upcard"),
        (f"{DEAL}5d Qh\nJoker deadwood: 3", 4, "only after a knock"),
        (f"{WIN}Joker deadwood: 16", 5, "already given on line 4"),
        (f"{WIN}4s 5d", 5, "ended the round on line 3"),
        (f"{WIN}Score: lots", 5, "not a score"),
        (f"Format: 3\n{WIN}", 1, "format 3"),
        (f"{HAND}Hand: 4h 5h 6h 8h 9h Th Jh Kh 2d 3d\nUpcard: Kd", 2, "two-player"),
        (f"{DEAL}Opponent's hand: hidden", 3, "two-player"),
        (f"{DEAL}You draw the 5d.\nYou discard the Qh.\nBob draws 4s.", 5, "two-player"),
        ("Ann draws 5d\nBob draws 6d", 2, "two-player"),
        (f"{DEAL}Ann draws 5d\nBob draws 6d\nAnn draws 7d", 5, "two-player"),
        (f"{DEAL}5d Qh\nOpponent draw 4s", 4, "two-player"),
    ],
)
def test_errors_name_their_line_and_cause(text, line, cause, replayed):
    [error] = replayed.text(text).problems
    assert (error.level, error.line) == ("error", line)
    assert cause in error.message


@pytest.mark.parametrize(
    "text",
    [
        f"Gin\n===\n{WIN}That went well.\nMood: fine\n",
        f"Upcard: Kd\n{HAND}5d Qh knock, Joker deadwood: 15",
        "Round 1: Hand: As 2s 3s 7h 7d 7c 9c Tc Jc Qh; Upcard: Kd\npass\n+ 5d\n- Qh\nknock\nJoker deadwood: 15",
        "Hand:\nAs 2s 3s\n7h 7d 7c\n9c Tc Jc Qh\nUpcard: Kd\nMika draws 5d\nMika knocks with Qh\nJoker deadwood 15",
        f"Format: 1\nDate:\nScore: ?\n```\n{WIN}```\nRound 2\n{HAND}",
        f"\x1b[32m{WIN}\x1b[0m",
    ],
)
def test_other_layouts_give_the_same_round(text, replayed):
    log = replayed.text(text)
    assert (log.errors, log.games) == ([], replayed.text(WIN).games)


@pytest.mark.parametrize("name", ["Aki", "Aki#7", "Jo", "Jack", "Dealer", "Dr. A. Smith"])
def test_sentences_may_be_about_the_player_and_about_you(name, replayed):
    turns = f"You draw 6d\n{name} discards it\nYou draw 5d\n{name} knocks with the Qh\n"
    log = replayed.text(f"Player: {name}\n{name}'s {DEAL}{turns}Joker deadwood: 15")
    assert (log.problems, log.scores) == ([], [(10, 0)])


def test_prose_between_rounds_is_skipped_with_a_bounded_number_of_warnings(replayed):
    log = replayed.text(WIN + "so it goes\n" * 500 + WIN)
    assert (len(log.warnings), log.scores) == (11, [(20, 0)])


def test_assisted_marks_its_whole_turn_and_no_other(replayed):
    [round] = replayed.text(f"{DEAL}joker\ndraw 5d\ndiscard Qh assisted\n6d -\n4s 5d\ngin assisted").rounds
    assert [choice.assisted for choice in round.choices] == [True, True, False, True]


def test_a_log_without_a_deal_says_that_this_is_all_that_is_wrong(replayed):
    assert [error.no_log for error in replayed.text(f"Player: A\n{HAND}").errors] == [True]


class OneRound:
    name = "one-round"

    def recognises(self, text):
        return text.startswith("{mine}")

    def read(self, text):
        moves = [MoveRecord(action="draw", card="5♦"), MoveRecord(action="knock", card="Qh")]
        yield RoundRecord(hand=HAND[5:], upcard="Kd", moves=moves, joker_deadwood=15)
        raise LogError("the rest is torn off", 2)


def test_other_readers_are_asked_first(replayed):
    log = replayed.text("{mine}\n...", [OneRound()])
    assert log.rounds[0].points == (10, 0)
    assert [error.describe() for error in log.errors] == ["log:2: the rest is torn off\n  ..."]
    assert replayed.text(WIN, [OneRound()]).scores == [(10, 0)]


@pytest.mark.parametrize(
    "error",
    [LogError(ValueError("x"), 1), LogError("x", "1"), LogError("x", 10**5000), LogError("x", word=3)],
    ids=range(4),
)
def test_a_readers_error_that_cannot_be_shown_is_the_readers_fault(error, replayed):
    reader = OneRound()
    reader.read = lambda text: [error]
    with pytest.raises(TypeError, match="of a LogError must be"):
        replayed.text("{mine}", [reader])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{WIN}Rules: three-jokers", 5, "no round follows"),
        (f"{WIN}Score: 11-0\nRound 2\nScore: 10-0\n{WIN}", 7, "11-0 on line 5"),
        (f"{KNOCK}Joker dedwood: 15", 4, "perhaps 'Joker deadwood'"),
        (f"{WIN}{HAND}", 5, "the upcard is missing"),
    ],
)
def test_a_line_that_has_no_effect_gets_a_warning(text, line, cause, replayed):
    [warning] = replayed.text(text).problems
    assert (warning.level, warning.line) == ("warning", line)
    assert cause in warning.message


def test_a_copy_of_a_replay_goes_on_by_itself():
    [record] = read_records(WIN)
    replay = Replay(Source("log"), RulesChoice())
    assert replay.add(record) == []
    other = replay.copy()
    [warning] = other.add(record.model_copy(update={"score": Score(105, 0)}))
    assert "the rounds give 20-0" in warning.message
    assert (len(replay.match.rounds), replay.upcoming(Heading())) == (1, (Rules(), (10, 0), 2, None, False))
    assert (len(other.match.rounds), other.upcoming(Heading())) == (2, (Rules(), (0, 0), 1, None, True))


@pytest.mark.parametrize(
    "turns",
    [
        "5d Qh # knock",
        "| Draw | Discard | Notes |\n| 5d | Qh | Knock! |",
    ],
)
def test_an_ending_that_is_only_a_note_draws_a_warning(cli_json, turns):
    [warning] = cli_json("check", "-", input=f"{DEAL}{turns}")["warnings"]
    assert "only a note" in warning["message"]
    assert not cli_json("check", "-", input=f"{DEAL}{turns.replace('nock', 'nock next time?')}")["warnings"]


def test_a_word_before_i_is_not_a_second_player(cli_json):
    [error] = cli_json("check", "-", input=f"{DEAL}I drew 4s and threw 4s\nFinally I drew 5d\nI threw Qh", status=1)[
        "errors"
    ]
    assert (error["line"], error["message"]) == (4, "'finally' is not a move")
