import re
from collections import Counter
from functools import cache
from statistics import median

import pytest

from ginreplay import Card, Move, Score, evaluate, review, testing
from ginreplay.analysis.review import Reviewer
from ginreplay.engine import Effort
from ginreplay.game.dealer import Dealer
from ginreplay.game.moves import IllegalMoveError
from ginreplay.verdicts.leaks import Leak
from ginreplay.verdicts.principles import Principle, advice
from ginreplay.verdicts.reasons import draw_maps, why_best, why_card, why_worse
from tests import players
from tests.players import THREE, TWO
from tests.verdicts.facts import check_reason

CARD = r"(?:10|[2-9AJQK])[♠♥♦♣]"
RUN_OR_SET = '6s 7s Qs Ks 8h 9h Qh 9d Td Qd Kc --discards "2h 3s 2s 5c 3c 6h 5h 4d 3h Tc Ts 7d" --jokers-drawn 1'


@cache
def flagged(rules):
    matches = review(players.log(players.rounds(players.imperfect(1, slips=0.5), 45, rules)), depth=1)
    return [decision for match in matches for decision in match.rounds[0].decisions if decision.reason]


def reason(text, action, card=None):
    """Why the best move beats this one, however small the gap."""
    position = testing.position(text)
    evaluation = evaluate(position, depth=1)
    return why_worse(position, evaluation, evaluation.option(Move(action, card and Card(card))))


def hint(text):
    position = testing.position(text)
    return why_best(position, evaluate(position))


@pytest.mark.parametrize("rules", [TWO, THREE], ids=str)
def test_every_fact_is_true(rules):
    decisions = flagged(rules)
    for decision in decisions:
        check_reason(decision)
        assert len(re.findall(r"\.(?: |$)", decision.reason.text)) <= 2
        for fact in decision.reason.facts:
            assert set(re.findall(CARD, fact.text)) <= set(map(str, fact.cards))
    leaks = Counter(decision.reason.leak for decision in decisions)
    assert len(decisions) > 100
    assert len(leaks) >= 9
    assert leaks[Leak.OTHER] <= 0.05 * len(decisions)


@pytest.mark.parametrize("rules", [TWO, THREE], ids=str)
def test_a_draw_that_stands_out_is_named(rules):
    cases = 0
    for decision in flagged(rules):
        if decision.played.action == decision.best.action == "discard" and decision.loss < 4:
            draws = why_card(decision.position, decision.evaluation, decision.played.card).draws
            usual = median(draw.gain for draw in draws)
            top = max(draw.gain for draw in draws) - usual
            if top >= 3:
                cases += 1
                large = [str(draw.card) for draw in draws if draw.gain - usual >= 0.8 * top]
                assert any(card in decision.reason.text.replace("Joker", "joker") for card in large)
    assert cases >= 20


def test_a_run_draw_is_compared_with_the_pair_like_for_like():
    text = reason(RUN_OR_SET, "discard", "7s").text
    assert "keeping 7♠ adds 5♠ and 8♠, and keeping K♠ adds K♥ and K♦" in text


def test_deadwood_is_not_the_reason_where_it_is_not_the_cause():
    found = reason('3s 5s Ts Js 2h 2d Td Qd 2c 5c Qc --discards "As 8h 7d"', "discard", "3s")
    assert "4♠" in found.text and "Q♥" in found.text
    assert "deadwood" not in found.text


def test_a_hint_is_explained_against_the_first_move_that_would_be_flagged():
    found = hint("7s 8s 9s Ts Js 2h 3d 7h 7d 3h 2d --discards Kc,Qd,6c,6s,Ad")
    assert found.text.startswith("With A♦ gone, keeping 3♦ leaves 3 outs (3♠, 4♦, 3♣) for gin, against 4 outs")
    assert found.text.endswith("Throwing 3♦ or 2♦ comes to much the same.")


def test_a_hint_tells_of_a_knock_only_where_that_is_not_far_behind(cli_json):
    far = cli_json("hint", "As 2s 3s 7h 7d 7c 9c Tc Jc 5d Qh", "--discards", "Kd")
    assert "knock" not in far["reason"] and "gin bonus" in far["knock_reason"]
    near = "6h 7h 8h 2c 3c 4c Qh Qd Qc Ah 5s --discards 2s 6s 7s 9s 3h 4h Th Jh 8d Jd 7c Tc Kc --rules three-jokers"
    assert "Before the first joker a draw is nearly free" in hint(near).text


@pytest.mark.parametrize(
    ("hand", "gone", "card", "start"),
    [
        ("9s 9h 9d Ts Th Tc 6s 6d Jd Jc Qc", "7h,2c,4d", "Jc", "Keeping J♣ adds 2 outs (10♦, K♣)"),
        ("9s 9h 9d Ts Th Tc 6s 6d Jd Jc Qc", "7h,2c,4d", "Qc", "Q♣ is not as loose as it looks"),
        ("3h 4h 5h 4s 5s 6s 7s 3d 4d 5c 6c", "Kc,3s,Qd", "4d", "Keeping 4♦ adds 3 outs (2♦, 5♦, 3♣)"),
    ],
)
def test_a_hint_answers_for_the_card_asked_about(cli, hand, gone, card, start):
    output = " ".join(cli("hint", hand, "--discards", gone, "--why", card).stdout.split())
    assert output.partition(". ")[2].startswith(start)
    assert "lone card" not in output


def test_only_cards_of_one_rank_are_called_a_pair():
    effects = set()
    for decision in flagged(TWO):
        if decision.played.action == decision.best.action == "discard":
            draws = why_card(decision.position, decision.evaluation, decision.played.card)
            for draw in draws.key:
                if found := re.search(rf"(pair|run) with ({CARD})", draws.effect(draw)):
                    assert (found[2][:-1] == str(draw.card)[:-1]) == (found[1] == "pair")
                    effects.add(found[1])
    assert effects == {"pair", "run"}


def test_a_card_that_gives_gin_in_both_hands_is_an_out_of_neither():
    found = reason(
        "5c 6c 7c As Ad Ac 2s 2h 2c 3c 8s --discards 9s Ts Js 3h --rules three-jokers --stock 27", "discard", "3c"
    )
    assert "2♦" not in found.text


def test_the_fifth_card_of_a_run_is_spare():
    found = hint('9s Ts Js Qs Ks Ad Ac 2d 3h 3c 4h --discards "Jc 8c 6d 7s 8d Td 5c" --jokers-drawn 1')
    assert "is spare" in found.text
    assert found.principle.text == "Gin is four, three and three, so a fifth card in a run is spare."


def test_there_is_no_time_to_improve_with_an_empty_stock():
    text = "As 2s 3s 7h 7d 7c 9c Tc Jc 5d --jokers-drawn 1"
    gone = " ".join(players.codes(testing.position(text).unseen))
    assert hint(f"{text} --discards {gone}").text == (
        "A knock with deadwood 5 is undercut 100% of the time. "
        "If you play on, the second joker costs only your deadwood, 5."
    )


@pytest.mark.parametrize(
    ("position", "played", "principle"),
    [
        ("As 2s 3s 7h 7d 7c 9c Tc Kd 4h Qs --discards 5d", "2s", Principle.KEEP_MELDS),
        ("8s 8h 8d Ah 4c 6h 6c 7h Jc Qh Qc --taken 6c", "8s", Principle.KEEP_MELDS),
        ("2c 3c 4c 5c 6s 6h 6d 6c As 8s 9s --discards 2s Ah 2h 8h Qh Kh 3d 5d 7c Tc Qc", "6h", Principle.KEEP_MELDS),
        ("3c 4c 5c 6c 7c 6s 6h 6d 5d 8s 8h --discards 2s Ah 2h Qh Kh 3d Tc", "8h", Principle.SPARE_FIFTH),
        ("Qs Qh Qd 2d 4h 6c 9d Td Ks 8h 3s --discards 5s", "Td", Principle.LONE_FIRST),
        ("Ts Js Qs Ks 4h 4d 4c 7h 8h Ad 3d --discards Kc", "8h", Principle.GIN_OUTS),
        ("Jc Qc Kc 9s 9h 9d 4d 4c 5c 7h 7d --discards As", "5c", Principle.RUN_OVER_PAIR),
        ("2d 3d 4d 5d 6d 6h 9s 9c Qs Ah Kc --discards 4c", "6h", Principle.BORROW),
        ("3h 3d 3c Ac 5h 6s 7d 8d 9h Qd Kc --discards Js", "5h", Principle.NEIGHBOURS),
        ("Ah Ad Ac 5h 5d 5c 7s 7h 7d 2c Kd --discards 9s --jokers-drawn 1", "2c", Principle.THROW_HIGH),
        ("9c Tc Jc 4d 5d 7d 2h 2s Ks 8h Ah --discards Qh", "7d", Principle.NEED_FOUR),
        ("4s 4d 4c 9s 9h 9c Ah 2h 2d Qs Qh --discards 7d --jokers-drawn 1", "Ah", Principle.SPARE_DRAW),
    ],
)
def test_each_habit_has_its_principle(position, played, principle):
    assert reason(position, "discard", played).principle == principle


def test_a_longer_meld_is_told_as_the_player_sees_it():
    gone = "4s 5s 9s Ts Js Ks 7h 8h 9h Th 8d 6c 7c Jc Qc Kc"
    found = reason(f"Ah 2h 3h As Ad Ac 2d 3c 5h Td Jh --discards {gone}", "discard", "5h")
    assert "not just 2♥ 3♥ 4♥." not in found.text
    assert "4♥" in found.text


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        (
            "Th Jh Qh 4s 4h 4c 3c Td Tc Jc 5c --discards 2s 8s Qs Ks 5h 6h 8h Ad 8d 9d Qd Ac 7c 8c",
            ("discard", "5c"),
            "you can meld 3♣ 4♣ 5♣ instead",
        ),
        (
            "2h 2d 2c Th Td Tc As 3d 4s Kh Kd --discards Ks 6h Jh 6d 8d 9d Qc --score 90-90",
            ("discard", "As"),
            "to knock with next turn",
        ),
        (
            "6h 7h 8h 2c 3c 4c Qh Qd Qc Ah 5s --discards 2s 6s 7s 9s 3h 4h Th Jh 8d Jd 7c Tc Kc --rules three-jokers",
            ("knock", "5s"),
            "Before the first joker a draw is nearly free",
        ),
    ],
)
def test_the_deciding_fact_is_told(position, move, words):
    assert words in reason(position, *move).text


def test_the_upcard_is_a_free_swap():
    found = reason("3s 5d 8h 9h Jc Kd Ks 2c 6s Qd --upcard 4c", "draw")
    assert found.text.startswith("4♣ is a better card for you than") and "uses up no draw" in found.text
    assert found.principle.text.startswith("Take the upcard unless")


def test_facts_are_true_at_a_close_score():
    choose, kinds = players.imperfect(2, slips=0.6), set()
    for number, score in enumerate([Score(100, 100), Score(40, 90), Score(90, 90)] * 4):
        round = Dealer(TWO, 3, number).play_out(choose, score)
        for decision in Reviewer(Effort(depth=1)).round(round).decisions:
            if decision.reason:
                check_reason(decision)
                kinds.update(fact.kind for fact in decision.reason.facts)
    assert "knock-loses-match" in kinds


def test_deadwood_that_loses_the_match_is_said_to():
    found = reason("2h 2d 2c 4h 4d 4c 5s 5h 5c Ac Ts --discards 6c --jokers-drawn 1 --score 90-99", "discard", "Ac")
    assert "the second joker would lose you the match with deadwood 10" in found.text


def test_a_knock_that_can_lose_the_match_is_said_to():
    found = reason("3s 3d 3c 5s 5h 5d 5c As 4s 4c --discards Kd --jokers-drawn 1 --stock 20 --score 90-99", "knock")
    assert found.text.startswith("At 90-99, a knock with deadwood 9 loses the match at once 45% of the time.")
    assert found.principle == Principle.NO_FATAL_KNOCK


def test_a_bad_discard_beside_a_close_knock_is_blamed_on_the_card():
    text = "3h 4h 5h Js Jh Jd Jc Ad 2s 2c 7c --discards Kd 9s 9h 8d 6s --jokers-drawn 1 --rules three-jokers"
    assert reason(text, "discard", "7c").leak == Leak.LATE_KNOCK
    assert reason(text, "discard", "4h").leak == Leak.BROKEN_MELD


def test_dead_cards_are_named_with_their_turns():
    log = """Hand: As 2s 3s 5h 8d 9d Kd Kc Kh Ks
        Upcard: Jc
        4c Kh
        4h Ks
        2c 9d"""
    found = review(log)[0].rounds[0].decisions[-1].reason
    assert found.leak == "dead-cards"
    assert found.text.startswith("With K♥ (turn 1) and K♠ (turn 2) gone")


def test_without_a_history_cards_are_just_gone():
    found = reason("As 2s 3s 4s 7h 7d 7c 9h Th Kd Kc --discards Ks Kh", "discard", "Th")
    assert "2 outs (8♥, J♥)" in found.text
    assert found.text.startswith("With K♠ and K♥ gone")


def test_every_leak_has_advice():
    assert {principle.leak for principle in Principle} == set(Leak) - {Leak.OTHER}
    assert advice(Leak.EARLY_KNOCK, TWO) != advice(Leak.EARLY_KNOCK, THREE)


@pytest.mark.parametrize("extra", ["", "--stock 20", "--rules three-jokers"])
def test_a_draw_map_adds_up_to_the_gap(extra):
    position = testing.position(f"{RUN_OR_SET} {extra}")
    evaluation = evaluate(position, depth=1)
    for card, draws in draw_maps(position, evaluation).items():
        assert draws == why_card(position, evaluation, draws.worse.card)
        assert card in (draws.better.card, draws.worse.card)
        assert draws.cards == (*position.unseen, "joker")
        assert sum(draws.chances) == pytest.approx(1)
        gap = evaluation.option(draws.better).value - evaluation.option(draws.worse).value
        assert sum(draw.chance * draw.gain for draw in draws.draws) == pytest.approx(gap, abs=1e-3)


def test_at_a_close_score_a_draw_stands_out_by_the_same_grades():
    position = testing.position(f"{RUN_OR_SET} --score 100-100")
    evaluation = evaluate(position, depth=1)
    draws = why_card(position, evaluation, Card("7s"))
    a_point = 100 * evaluation.chance_per_point
    assert draws.for_match
    assert a_point != pytest.approx(1, abs=0.2)
    for draw in draws.draws:
        assert (draws.level(draw) > 0) == (draw.gain >= max(draws.usual, 0) + a_point)
    assert draws.scale == pytest.approx(a_point)


def test_the_few_draws_that_matter():
    position = testing.position(RUN_OR_SET)
    draws = why_card(position, evaluate(position), Card("7s"))
    found = {str(draw.card): (draws.level(draw), draws.effect(draw)) for draw in draws.key if draw.card != "joker"}
    assert found == {
        "5♠": (2, "makes 5♠ 6♠ 7♠"),
        "8♠": (2, "makes 6♠ 7♠ 8♠"),
        "K♥": (-2, "makes K♠ K♥ K♣"),
        "K♦": (-2, "makes K♠ K♦ K♣"),
    }
    assert f"favour throwing {draws.better.card}" in draws.summary


@pytest.mark.parametrize(
    ("text", "card"),
    [
        (RUN_OR_SET, "Ac"),
        ("As 2s 3s 7h 7d 7c 9c Tc Jc 5d", "5d"),
        ("As 2s 3s 7h 7d 7c 9c Tc Jc 5d Kh --taken Kh", "Kh"),
    ],
)
def test_only_a_legal_discard_has_a_map(text, card):
    position = testing.position(text)
    with pytest.raises(IllegalMoveError):
        why_card(position, evaluate(position, depth=1), Card(card))
