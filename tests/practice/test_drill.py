import datetime
import os
import random
import shutil
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from ginreplay.analysis.review import Reviewer
from ginreplay.engine import Effort, engine_for
from ginreplay.game.melds import deadwood
from ginreplay.game.moves import IllegalMoveError, Move
from ginreplay.game.round import Choice
from ginreplay.game.rules import Rules
from ginreplay.logs import replay_text
from ginreplay.practice import drill as drill_module
from ginreplay.practice.drill import COMES_BACK_AFTER, MOST_NEW, Drill, StaleQuestionError, mistakes
from ginreplay.practice.history import HistoryError, history_path, merge_history, read_history
from ginreplay.practice.puzzles import deal_puzzle
from ginreplay.verdicts.leaks import Leak
from ginreplay.views.drill import origin_words, plan_words, return_words, tally_words

QUICK = Reviewer(Effort(depth=0))
DEAL = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n"
CARELESS = "".join(f"Round 1\n{DEAL}{turns}" for turns in ["5h 2s\n4d Tc\n", "7c 7h\n", "7c Kd\n4s Qh\n"])
CARELESS += f"Round 1\n{DEAL}7c Kd\n2d Qh knock\n"
RELEASED = Path(__file__).parent / "released/drills-1.json"
TOKYO = datetime.timezone(datetime.timedelta(hours=9))


class Clock:
    """Each look at it takes a second."""

    def __init__(self, day=0):
        self.go_to(day)

    def go_to(self, day):
        self.time = datetime.datetime(2026, 11, 1, 8, tzinfo=TOKYO) + datetime.timedelta(days=day)

    def __call__(self):
        self.time += datetime.timedelta(seconds=1)
        return self.time


@pytest.fixture
def found(panel):
    return lambda log, name="log": mistakes(QUICK.matches(replay_text(log, name), panel, pytest.fail))


def answer(drill, rightly):
    """Play the best move or the worst."""
    question = drill.question()
    ranked = engine_for(question.position.rules).evaluate(question.position, QUICK.effort).ranked
    return drill.answer(question.id, ranked[0 if rightly else -1].move)


def solve(drill):
    while drill.question():
        answer(drill, rightly=True)


def test_the_costliest_come_first_and_each_once(found):
    costs = [mistake.decision.cost for mistake in found(CARELESS)]
    assert len(costs) > COMES_BACK_AFTER + 1 and costs == sorted(costs, reverse=True)
    assert len(found(CARELESS * 2)) == len(costs)


def test_assisted_moves_are_not_the_players_own(found):
    assert found(f"{DEAL}5h 2s\n") and not found(f"{DEAL}5h 2s assisted\n")


def test_one_leak_alone(found):
    drill = Drill(found(CARELESS), QUICK, Leak.EARLY_KNOCK, fresh=1)
    assert drill.plan == (0, 1, 1)
    answers = [answer(drill, rightly=True) for _ in range(2)]
    assert [each.decision.evaluation.leak(each.trap) for each in answers] == [Leak.EARLY_KNOCK] * 2


def test_other_suits_change_every_card_and_no_verdict(found):
    own = found(CARELESS)
    drill = Drill(own, QUICK, fresh=0)
    for mistake in own:
        then, shown = mistake.decision, drill.question().position
        assert all(card is not real for card, real in zip(shown.hand, then.position.hand, strict=True))
        assert deadwood(shown.hand) == deadwood(then.position.hand)
        solved = answer(drill, rightly=True)
        again = QUICK.decision(Choice(1, None, shown, solved.trap), ())
        assert (solved.origin, again.severity, again.loss) == (
            mistake,
            then.severity,
            pytest.approx(then.loss, abs=1e-3),
        )
    assert drill.question() is None


def test_a_missed_position_comes_back_later_in_other_suits(found):
    drill = Drill(found(CARELESS), QUICK, fresh=0)
    first = drill.question()
    missed = answer(drill, rightly=False)
    assert return_words(missed) == "It will come back in this sitting."
    assert drill.tally == (drill.plan.total, 1, 0, drill.plan.total)
    for _ in range(COMES_BACK_AFTER):
        assert answer(drill, rightly=True).origin != missed.origin
    assert drill.question().again and drill.question().position.hand != first.position.hand
    back = answer(drill, rightly=True)
    assert (back.origin, return_words(back)) == (missed.origin, "It will come back tomorrow.")


def test_a_sitting_ends_and_what_was_solved_is_not_asked_again_that_day(found):
    own, clock = found(CARELESS), Clock()
    drill = Drill(own, QUICK, fresh=0, clock=clock)
    solve(drill)
    count = len(own)
    assert tally_words(drill) == (
        f"{count} of {count} positions right at the first try; all right in the end. "
        f"Next due: {count} positions in 2 days."
    )
    assert Drill(own, QUICK, fresh=0, clock=clock).question() is None
    assert plan_words(Drill(own, QUICK, clock=Clock(day=2)).plan).startswith(f"{count} due today and ")


def test_a_backlog_waits_for_later_sittings_and_keeps_new_mistakes_out(found, monkeypatch):
    own = found(CARELESS)
    solve(Drill(own[:3], QUICK, fresh=0, clock=Clock()))
    monkeypatch.setattr(drill_module, "LONGEST_SITTING", 2)
    assert Drill(own, QUICK, fresh=0, clock=Clock(day=9)).plan == (2, 0, 0)


def test_an_answer_counts_only_in_its_own_sitting():
    clock = Clock()
    left = Drill([], QUICK, Leak.BROKEN_MELD, fresh=3, clock=clock)
    answer(left, rightly=True)
    solve(Drill([], QUICK, Leak.UPCARD, fresh=2, clock=clock))
    again = Drill([], QUICK, Leak.BROKEN_MELD, left.started, fresh=3, clock=clock)
    assert (again.tally, again.question()) == ((3, 1, 1, 2), left.question())


def test_the_drill_goes_on_when_the_clock_is_put_back(found):
    own, clock = found(CARELESS), Clock(day=400)
    solve(Drill(own, QUICK, fresh=0, clock=clock))
    clock.go_to(1)
    drill = Drill(own, QUICK, fresh=0, clock=clock)
    assert drill.tally.left == len(own)
    assert return_words(answer(drill, rightly=True)) == "It will come back in 2 days."
    answer(drill, rightly=False)
    clock.go_to(0)
    solve(drill)
    assert Drill(own, QUICK, started=drill.started, fresh=0, clock=clock).tally == drill.tally


@pytest.mark.parametrize(("hour", "due"), [(3, 0), (5, 1)])
def test_a_day_of_practice_ends_at_four_in_the_morning(found, hour, due):
    own, clock = found(CARELESS)[:1], Clock()
    clock.time = datetime.datetime(2026, 11, 1, 23, 59, tzinfo=TOKYO)
    drill = Drill(own, QUICK, fresh=0, clock=clock)
    answer(drill, rightly=False)
    clock.time += datetime.timedelta(minutes=2)
    assert return_words(answer(drill, rightly=True)) == "It will come back tomorrow."
    clock.time = datetime.datetime(2026, 11, 2, hour, tzinfo=TOKYO)
    assert Drill(own, QUICK, fresh=0, clock=clock).plan.due == due


def test_an_answer_names_only_a_leak_that_it_showed():
    drill = Drill([], QUICK, Leak.DEAD_CARDS, fresh=2, clock=Clock())
    assert "leak" not in origin_words(answer(drill, rightly=True))
    worst = origin_words(answer(drill, rightly=False))
    assert Leak.BROKEN_MELD.label in worst and Leak.DEAD_CARDS.label not in worst


def test_a_sitting_goes_on_from_its_start_alone(found):
    own, clock = found(CARELESS), Clock()
    whole = Drill(own, QUICK, Leak.UPCARD, fresh=2, clock=clock)
    for rightly in (False, False, True, False, True, True, True, True):
        if not whole.question():
            break
        again = Drill(own, QUICK, Leak.UPCARD, whole.started, fresh=2, clock=clock)
        assert (again.question(), again.tally, again.plan) == (whole.question(), whole.tally, whole.plan)
        answer(whole, rightly)
    assert whole.tally.left == 0


@pytest.mark.parametrize("fresh", [0, 1])
def test_an_answer_is_taken_once_and_only_if_it_is_legal(found, fresh):
    drill = Drill(found(f"{DEAL}7c 7h\n"), QUICK, fresh=fresh)
    question = drill.question()
    with pytest.raises(IllegalMoveError):
        drill.answer(question.id, Move("take"))
    answer(drill, rightly=False)
    with pytest.raises(StaleQuestionError):
        drill.answer(question.id, question.position.legal_moves[0])
    assert len(read_history()) == 1


def test_the_history_survives_a_renamed_log_and_another_engine(found, panel):
    solve(Drill(found(CARELESS, "old.txt"), QUICK, fresh=0, clock=Clock()))
    reordered = CARELESS.replace("As 2s 3s 7h 7d", "7d 7h 3s 2s As")
    deeper = mistakes(Reviewer(Effort(depth=1)).matches(replay_text(reordered, "new.txt"), panel, pytest.fail))
    assert Drill(deeper, QUICK, fresh=0, clock=Clock(day=1)).plan.total == 0
    later = Drill(deeper, QUICK, fresh=0, clock=Clock(day=2))
    assert later.plan == (len(deeper), 0, 0) and "From new.txt, round 1" in origin_words(
        answer(later, True), with_file=True
    )


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_history_opens_whole(found, version):
    history_path().parent.mkdir(parents=True)
    shutil.copy(RELEASED.with_name(f"drills-{version}.json"), history_path())
    assert [attempt.right for attempt in read_history()] == [False, True, True, False]
    own = found(f"{DEAL}5h 2s\n")
    drill = Drill(own, QUICK, fresh=0, clock=Clock(day=1))
    assert drill.plan == (2, 0, 0)  # The puzzle that was missed, and the discard. The upcard was solved at once.
    assert [answer(drill, rightly=True).origin is None for _ in range(2)] == [True, False]


def test_an_imported_history_is_merged_and_counts_once(found):
    answer(Drill(found(CARELESS), QUICK, fresh=0, clock=Clock(day=3)), rightly=True)
    own = read_history()
    for _ in range(2):
        merge_history(RELEASED.read_bytes())
    merge_history(history_path().read_bytes())
    assert len(read_history()) == 5 and read_history()[-1:] == own


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no drill history"),
        (b'{"format": 1, "answers": [{}]}', "no drill"),
        (b'{"format": 3}', "format 3"),
    ],
)
def test_a_history_that_cannot_be_read_is_never_overwritten(content, cause):
    with pytest.raises(HistoryError, match=cause):
        merge_history(content)
    history_path().parent.mkdir(parents=True, exist_ok=True)
    history_path().write_bytes(content)
    for use in (lambda: Drill([], QUICK), lambda: merge_history(RELEASED.read_bytes())):
        with pytest.raises(HistoryError, match=cause):
            use()
    assert history_path().read_bytes() == content


def test_a_player_with_no_games_gets_puzzles_and_a_missed_one_returns():
    drill = Drill([], QUICK, Leak.UPCARD, clock=Clock())
    assert plan_words(drill.plan) == "10 fresh puzzles"
    assert answer(drill, rightly=True).days_until_due is None
    answer(drill, rightly=False)
    assert Drill([], QUICK, clock=Clock(day=1)).plan.due == 1
    assert Drill([], QUICK, Leak.DEAD_CARDS, clock=Clock(day=1)).plan.due == 0


def test_puzzles_are_mixed_in_by_what_their_leaks_cost(found, monkeypatch):
    by_leak = {mistake.decision.leak: mistake for mistake in found(CARELESS)}
    costs = {Leak.EARLY_KNOCK: 9.0, Leak.UPCARD: 1.0}
    own = [by_leak[leak]._replace(decision=replace(by_leak[leak].decision, cost=cost)) for leak, cost in costs.items()]
    solve(Drill(own, QUICK, fresh=0, clock=Clock()))
    puzzle, asked = deal_puzzle(Leak.UPCARD, Rules(), 0), []
    monkeypatch.setattr(drill_module, "deal_puzzle", lambda leak, *_: asked.append(leak) or puzzle)
    clock = Clock(day=1)
    for _ in range(200):
        Drill(own, QUICK, clock=clock).question()
    assert set(asked) == set(costs) and 165 <= asked.count(Leak.EARLY_KNOCK) <= 195


@pytest.mark.parametrize(
    ("leak", "rules"),
    [
        (Leak.DEAD_CARDS, "two-jokers"),
        (Leak.WEAKER_DRAW, "two-jokers"),
        (Leak.EARLY_KNOCK, "two-jokers"),
        (Leak.LATE_KNOCK, "three-jokers"),
        (Leak.HIGH_CARDS, "three-jokers"),
    ],
)
def test_a_puzzle_has_one_right_answer_and_shows_its_leak(leak, rules):
    puzzle = deal_puzzle(leak, Rules.preset(rules), 1)
    evaluation = engine_for(puzzle.position.rules).evaluate(puzzle.position, Effort())
    runner_up, trap = (
        Reviewer().decision(Choice(1, None, puzzle.position, move), ())
        for move in (evaluation.ranked[1].move, puzzle.trap)
    )
    assert evaluation.best.move == puzzle.answer and runner_up.fault and trap.leak == leak


class KilledError(BaseException):
    pass


def test_a_month_of_drills(found, monkeypatch):
    """The learner is slow with one position, and knows each other from its second showing. Saves are cut short."""
    own = found(f"{CARELESS}Round 1\n{DEAL}5h 2s\n4d Tc\n6d Jc\n8s As\n5s 7h\n9d 3s\n6c 9c\n")
    assert len(own) > MOST_NEW
    chance, clock, real_replace = random.Random(1), Clock(), Path.replace
    days_asked, confirmed, kills = {}, 0, 0

    def sometimes_killed(draft, target):
        luck = chance.random()
        if luck > 0.07:
            real_replace(draft, target)
        if luck < 0.14:
            raise KilledError

    monkeypatch.setattr(Path, "replace", sometimes_killed)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    slow = None
    for day in range(30):
        clock.go_to(day)
        drill = Drill(own, QUICK, fresh=0, clock=clock)
        while question := drill.question():
            position = question.id.partition("/")[2]
            slow = slow or position
            has_seen_verdict = any(attempt.position == position for attempt in read_history())
            knows = question.again or (has_seen_verdict and position != slow)
            days_asked.setdefault(position, set()).add(day)
            try:
                answer(drill, knows)
                confirmed += 1
            except KilledError:
                kills += 1
                assert len(read_history()) in (confirmed, confirmed + 1)
                confirmed = len(read_history())
                drill = Drill(own, QUICK, started=drill.started, fresh=0, clock=clock)
        assert len(read_history()) == confirmed

    assert kills > 5 and len(days_asked) == len(own)
    assert days_asked.pop(slow) == set(range(30))
    for days in map(sorted, days_asked.values()):
        gaps = [later - earlier for earlier, later in pairwise(days)]
        assert gaps[0] == 1 and gaps == sorted(gaps) and gaps[-1] >= 7 and 3 <= len(days) <= 7


def test_a_position_that_is_missed_after_midnight_is_due_that_same_night(found):
    own, clock = found(CARELESS)[:1], Clock()
    clock.time = datetime.datetime(2026, 11, 2, 1, tzinfo=TOKYO)
    answer(Drill(own, QUICK, fresh=0, clock=clock), rightly=False)
    clock.time += datetime.timedelta(hours=2)
    assert Drill(own, QUICK, fresh=0, clock=clock).plan.due == 1
