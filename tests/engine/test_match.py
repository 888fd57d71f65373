"""Play at a close score. Losses here are in percentage points of the chance to win the match."""

import json
import random
from dataclasses import replace
from itertools import product
from statistics import fmean

import pytest

from ginreplay import Card, Move, Position, Score, evaluate, testing
from ginreplay.engine import Effort, engine_for
from ginreplay.engine.candidates import Candidates, states_of
from ginreplay.engine.search import Search
from ginreplay.game.dealer import Dealer
from ginreplay.game.rules import PRESETS
from ginreplay.logs.positions import read_position
from ginreplay.verdicts.findings import Thresholds
from tests import oracles, players
from tests.players import THREE, TWO, cards

THREE_MELDS = "2d 3d 4d 8h 8s 8c Js Qs Ks Ac 9h"


@pytest.mark.parametrize("rules", [TWO, THREE])
def test_a_point_never_harms_the_side_that_has_it(rules):
    engine, scores = engine_for(rules), range(rules.points_to_win)
    for player, joker in product(scores, scores):
        here = engine.win_chance(Score(player, joker))
        assert 0 <= engine.win_chance(Score(player, joker + 1)) <= here <= engine.win_chance(Score(player + 1, joker))


def test_a_score_is_close_from_the_time_that_one_bad_round_could_lose_the_match():
    engine = engine_for(TWO)
    assert [engine.is_close(Score(20, joker)) for joker in (0, 20, 60, 80)] == [False, False, True, True]


def test_only_the_points_still_needed_matter():
    usual, long = engine_for(TWO), engine_for(replace(TWO, points_to_win=301))
    for score in (Score(100, 100), Score(40, 90), Score(0, 0)):
        later = score.plus(Score(200, 200))
        assert long.win_chance(later) == pytest.approx(usual.win_chance(score))
        assert long.is_close(later) == usual.is_close(score)
    near, far = (
        evaluate(f"{THREE_MELDS} --score {score}", depth=1) for score in ("90-95", "290-295 --set points_to_win=301")
    )
    assert [option.win_chance for option in far.options] == pytest.approx([each.win_chance for each in near.options])


def test_a_tie_past_the_target_is_played_off():
    engine = engine_for(THREE)
    assert engine.win_chance(Score(120, 120)) == engine.win_chance(Score(99, 99))
    assert (engine.win_chance(Score(120, 119)), engine.win_chance(Score(119, 120))) == (1, 0)


@pytest.mark.parametrize(
    ("rules", "close", "not_close"),
    [
        (TWO, [(100, 100), (90, 90), (40, 90), (0, 80)], [(0, 0), (98, 0), (50, 20)]),
        (THREE, [(99, 99), (90, 90), (80, 95)], [(0, 0), (30, 30), (99, 0), (0, 99)]),
    ],
)
def test_the_score_alone_sets_the_basis(rules, close, not_close):
    for score in close + not_close:
        round = Dealer(rules, 0, 1).play_out(players.good, Score(*score))
        evaluations = [evaluate(choice.position, depth=0) for choice in round.choices]
        assert {each.basis for each in evaluations} == {"match" if score in close else "points"}
        if score in close:
            assert all(each.best.win_chance == max(o.win_chance for o in each.options) for each in evaluations)


@pytest.mark.parametrize(("rules", "score"), [(TWO, Score(90, 92)), (THREE, Score(95, 93))])
@pytest.mark.parametrize(("unseen", "depth"), [(1, 1), (2, 2), (3, None)])
def test_a_search_that_reaches_the_end_gives_the_exact_chance(rules, score, unseen, depth):
    luck, engine = random.Random(unseen), engine_for(rules)

    def worth(player, joker):
        return engine.win_chance(score.plus(Score(player, joker)))

    for _ in range(4):
        hand = oracles.dense_hand(luck, 10)
        rest = luck.sample(sorted(set(oracles.DECK) - set(hand)), 42)
        drawn = luck.randint(0, 1)
        position = Position(cards(hand), discards=cards(rest[unseen:]), jokers_drawn=drawn, rules=rules, score=score)
        exact = oracles.play_on(rules, frozenset(hand), frozenset(rest[:unseen]), drawn, worth)
        assert evaluate(position, depth=depth).option(Move("draw")).win_chance == pytest.approx(exact, abs=5e-4)


def test_best_moves_lose_little_by_an_independent_engine(root):
    losses, errors = [], []
    for case in map(json.loads, (root / "tests/data/positions-match.jsonl").read_text().splitlines()):
        evaluation = evaluate(read_position(case["position"], PRESETS[case["rules"]]), depth=1)
        chances = {
            Move(option["action"], Card(option["card"]) if option.get("card") else None): option["win_chance"]
            for option in case["options"]
        }
        true = {move: 100 * (max(chances.values()) - chance) for move, chance in chances.items()}
        losses.append(true[evaluation.best.move])
        for option in evaluation.options:
            if true[option.move] < 3:
                errors.append(abs(100 * (evaluation.best.win_chance - option.win_chance) - true[option.move]))
    assert fmean(losses) <= 0.03
    assert fmean(errors) <= 0.25


def test_throwing_gin_away_is_an_error_even_when_the_match_is_all_but_won():
    for score in ("98-0", "998-0 --set points_to_win=1000"):
        evaluation = evaluate(f"As 2s 3s 4s 7h 7d 7c 9c Tc Jc Qh --score {score}")
        assert evaluation.basis == "points"
        assert evaluation.match_gap(evaluation.option(Move("knock", Card("As")))) > Thresholds.usual(TWO).inaccuracy
        assert evaluation.match_gap(evaluation.option(Move("knock", Card("Qh")))) == 0


def test_a_knock_that_cannot_win_the_match_brings_no_chances():
    assert {option.win_chance for option in evaluate(f"{THREE_MELDS} --score 20-0").options} == {None}


def test_rollouts_are_in_winning_chance():
    position = f"{THREE_MELDS} --discards Kd --score 40-90"
    rolled, searched = evaluate(position, rollouts=40), evaluate(position, depth=2)
    wait = rolled.best_wait
    assert 0 < wait.rollout.standard_error < 0.003
    assert wait.win_chance == pytest.approx(searched.option(wait.move).win_chance, abs=0.006)
    assert wait.value == pytest.approx(searched.option(wait.move).value, abs=0.5)


@pytest.mark.parametrize("score", [None, Score(100, 100), Score(60, 85)])
def test_the_plan_for_the_upcard_is_the_move_advised_after_taking(score):
    # In deal 23, a harder look at the upcard alone would pick another discard.
    finished = replace(testing.position("2d 3d 4d 8h 8s Js Qs Ks Ac 9h --upcard 8c"), score=score)
    for deal in (finished, *(Dealer(TWO, 5, number).deal(score).position for number in (0, 1, 23))):
        take, then = evaluate(deal).option(Move("take")), evaluate(deal.after(Move("take"))).best
        assert Move("knock" if take.then_knock else "discard", take.then_discard) == then.move


def test_the_table_agrees_with_play_and_luck_is_taken_out():
    engine, score = engine_for(TWO), Score(90, 90)

    def results(plays_at):
        for number in range(60):
            evaluator = engine.evaluator(Effort(depth=1))

            def choose(position, evaluator=evaluator):
                return evaluator.quick([(replace(position, score=plays_at), None)])[0].best

            yield evaluator.adjusted_win_chance(Dealer(TWO, 8, number).play_out(choose, score), precise=True)

    for_match, for_points = fmean(results(score)), fmean(results(None))
    # Sixty raw results would have a standard error of 0.04.
    # The table is measured without look-ahead, so it may be a little low.
    assert -0.004 < for_match - engine.win_chance(score) < 0.01
    assert for_points < for_match - 0.01


def test_playing_on_is_never_certain_however_the_net_errs():
    engine, position = engine_for(TWO), testing.position(f"{THREE_MELDS} --score 90-90")
    goal, states = engine.goal(position.score), states_of(position)
    search = Search(goal.net)
    valued = [each._replace(value=each.value + 20) for each in search.hands(states, 1)]
    top = max(each.value for each in valued)
    candidates = Candidates(search, position, states, valued)
    candidates.refine(Effort(depth=1), None)
    chances = sorted(goal.chance(each.value) for each in candidates.ranked if not each.knocks)
    gaps = [(each.value - top) * goal.chance_per_point for each in sorted(valued, key=lambda v: v.value)]
    assert chances[-1] < 1
    assert [chance - chances[-1] for chance in chances] == pytest.approx(gaps)


def test_of_two_discards_that_cannot_be_told_apart_the_less_deadwood_is_advised(monkeypatch):
    monkeypatch.setattr(Candidates, "_look_harder", lambda *_: None)
    position = testing.position(f"{THREE_MELDS} --discards Kd")
    search, states = Search(engine_for(TWO).net), states_of(position)
    valued = search.hands(states, 0)
    for lead, thrown in [(0.01, "9h"), (0.05, "Ac")]:
        values = {1: 90.0, 9: 90.0 + lead}
        close = [each._replace(value=values.get(each.deadwood, 0.0)) for each in valued]
        candidates = Candidates(search, position, states, close)
        candidates.refine(Effort(), None)
        assert candidates.ranked[0].move == Move("discard", Card(thrown))
