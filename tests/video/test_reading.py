"""The rules' reading of marks. The marks are made from a simulated film's truth, so no picture is drawn."""

from itertools import cycle

import numpy as np
import pytest

from benchmarks.films.judging import NAMES, Judge, story, true_stills
from benchmarks.films.tables import Film, Table, invent_table
from ginreplay import LogError, Rules, read_log
from ginreplay.logs import RulesChoice
from ginreplay.video.doubts import Questions
from ginreplay.video.finder import Mark
from ginreplay.video.reading import Reading

TWO = RulesChoice(Rules())


def stories(rounds):
    return [story(round) for round in rounds]


def kinds(reading):
    return [doubt.kind for doubt in reading.doubts]


def changed(stills, change):
    """With each mark changed, or left out if it becomes None. A mark that lasts is still one object."""
    new = {id(mark): change(mark) for still in stills for mark in still.marks}
    return [each._replace(marks=tuple(filter(None, (new[id(mark)] for mark in each.marks)))) for each in stills]


def doubt_of(reading, kind):
    return next(doubt for doubt in reading.doubts if doubt.kind == kind)


@pytest.mark.parametrize(
    "table",
    [
        Table(),
        Table(pile="spread", bands=("hand", "piles", "aside"), order="melds", centred=True, lays_melds=True),
        Table(screen=(720, 1600), per_row=4, drawn="apart", pile="messy", jokers="pile", stock="dealt"),
        Table(draws_itself=True, lifts=True, face_down=True, jokers="shown", arc=0.25, stock="whole"),
        Table(pile="squeezed", stock="stacked", troubles=0.3),
    ],
)
def test_every_move_and_count_is_read_whatever_the_layout(table):
    film = Film(table, seed=5, rounds=2)
    reading = Reading(true_stills(film), TWO)
    [match] = read_log(reading.log)
    assert stories(match.rounds) == stories(film.rounds)
    assert [round.points for round in match.rounds] == [round.points for round in film.rounds]


@pytest.mark.parametrize("seed", range(6))
def test_with_missed_and_misread_marks_the_log_is_legal_and_no_round_is_wrong_in_silence(seed):
    film = Film(invent_table(seed), seed, rounds=1)
    reading = Reading(true_stills(film, noise=0.02))
    assert read_log(reading.log)
    assert Judge(film, reading).tally()["silent"] == 0
    assert read_log(reading.log)


def test_every_answer_to_every_doubt_leaves_a_legal_log():
    film = Film(Table(stock="hidden"), seed=4, rounds=1, late=1)
    stills = true_stills(film, misread={film.rounds[0].position.hand[0].code: "Ks"})
    reading = Reading(stills[:3] + stills[4:])
    assert set(kinds(reading)) >= {"rules", "start", "card", "joker", "turn", "ending"}
    for doubt in reading.doubts:
        for answer in (*doubt.alternatives[:12], doubt.reading):
            reading.answer(doubt, answer)
            assert doubt.id not in [each.id for each in reading.doubts]
            assert read_log(reading.log)
    with pytest.raises(ValueError, match="does not answer"):
        reading.answer(doubt, "perhaps")


def test_one_correction_holds_in_every_round():
    film = Film(Table(), seed=5, rounds=2)
    first, second = (set(round.deal.hand) for round in film.rounds)
    card = min(first & second).code
    other = next(code for code in ("Ks", "Kh", "Kd", "Kc", "Qs", "Qh") if code not in str(stories(film.rounds)))
    reading = Reading(true_stills(film, misread={card: other}), TWO)
    assert [(doubt.round, doubt.reading) for doubt in reading.doubts if doubt.kind == "card"] == [
        (1, other),
        (2, other),
    ]
    assert doubt_of(reading, "card").alternatives[0] == card
    reading.answer(doubt_of(reading, "card"), card)
    assert "card" not in kinds(reading)
    assert stories(reading.rounds) == stories(film.rounds)


def test_two_cards_that_are_read_as_one_are_both_asked_about():
    film = Film(Table(), seed=5, rounds=1)
    one, other = (card.code for card in film.rounds[0].deal.hand[:2])
    reading = Reading(true_stills(film, misread={one: other}), TWO)
    assert {doubt.reading for doubt in reading.doubts if doubt.kind == "card"} == {one, other}
    assert stories(reading.rounds) == stories(film.rounds)


def test_a_recording_that_starts_in_mid_round_joins_late_with_the_stock_that_the_pile_tells():
    film = Film(Table(pile="spread"), seed=3, rounds=1, late=5)
    reading = Reading(true_stills(film), TWO)
    joined = reading.rounds[0]
    true = next(event.position for event in film.rounds[0].events if event.turn == 6)
    assert joined.joined
    assert (set(joined.deal.hand), joined.deal.stock, joined.deal.stock_known) == (set(true.hand), true.stock, True)
    assert story(joined) == story(film.rounds[0], after_turn=5)


def test_turns_that_were_not_recorded_are_a_gap():
    film = Film(Table(), seed=5, rounds=2)
    stills = true_stills(film)
    reading = Reading(stills[:6] + stills[11:], TWO)
    assert doubt_of(reading, "turn").reading == "gap"
    assert "Holding:" in reading.log
    assert reading.rounds[0].points == film.rounds[0].points
    assert story(reading.rounds[1]) == story(film.rounds[1])


def test_a_count_that_is_not_shown_is_asked_for():
    film = Film(Table(stock="hidden"), seed=5, rounds=1)
    reading = Reading(true_stills(film), TWO)
    assert reading.rounds[0].points is None
    assert doubt_of(reading, "count").reading == "unknown"
    reading.answer(doubt_of(reading, "count"), str(film.rounds[0].joker_deadwood))
    assert reading.rounds[0].points == film.rounds[0].points


def test_a_count_that_stops_at_the_first_joker_tells_the_rules():
    film = Film(Table(), seed=5, rounds=2, rules=Rules.preset("three-jokers"))
    assert doubt_of(Reading(true_stills(film)), "rules").reading == "three-jokers"


def test_a_few_cards_are_no_game():
    stills = [still._replace(marks=still.marks[:7]) for still in true_stills(Film(Table(), seed=5, rounds=1))]
    with pytest.raises(LogError, match="no game of gin rummy"):
        Reading(stills)


def test_a_count_answers_for_its_own_round_alone():
    reading = Reading(true_stills(Film(Table(stock="hidden"), seed=5, rounds=2)), TWO)
    reading.answer(doubt_of(reading, "count"), "3")
    assert [round.joker_deadwood for round in reading.rounds] == [3, None]
    assert doubt_of(reading, "count").round == 2


def test_an_answer_that_is_no_longer_allowed_is_asked_again():
    questions = Questions(1, {Questions(1, {}).id("count"): "30"})
    assert (questions.ask("count", 0, "unknown", range(31)), questions.doubts) == ("30", [])
    assert questions.ask("count", 0, "unknown", range(20)) == "unknown"
    assert [doubt.kind for doubt in questions.doubts] == ["count"]


def test_a_knock_that_is_played_face_down_just_before_the_recording_stops_is_read():
    film = Film(Table(pile="spread", face_down=True, stock="hidden"), seed=5, rounds=1)
    stills = true_stills(film)
    last = max(number for number, still in enumerate(stills[1:], 1) if len(still.marks) > len(stills[number - 1].marks))
    assert stories(Reading(stills[: last + 2], TWO).rounds) == stories(film.rounds)


def with_picture(film, card, seen_as, across, down, sure):
    """The film's marks, and a false one on the face of a card. `sure` gives its chance in each still, in turn."""
    stills = true_stills(film)
    for number, (still, chance) in enumerate(zip(stills, cycle(sure))):
        for mark in still.marks:
            if mark.chances.argmax() == NAMES.index(card.code):
                x, y, chances = mark.x + across * mark.size, mark.y + down * mark.size, np.eye(53)[seen_as]
                false = mark._replace(x=x, y=y, card=chance, chances=chances)
                stills[number] = still._replace(marks=(*still.marks, false))
    return stills


@pytest.mark.parametrize(
    ("joker", "across", "down", "sure"), [(False, 4, 5, [0.6, 0.99]), (True, 0, 4, [0.8]), (True, 4, 0, [0.99])]
)
def test_a_part_of_a_cards_picture_is_not_taken_for_a_card(joker, across, down, sure):
    film = Film(Table(step=1.06, card=80), seed=5, rounds=1)
    [round] = film.rounds
    drawn = min(set(round.position.hand) - set(round.deal.hand))
    unused = next(number for number, name in enumerate(NAMES) if name not in str(story(round)))
    reading = Reading(with_picture(film, drawn, 52 if joker else unused, across, down, sure), TWO)
    clean = Reading(true_stills(film), TWO)
    assert stories(reading.rounds) == [story(round)]
    assert (reading.log, kinds(reading)) == (clean.log, kinds(clean))


def test_an_upcard_that_is_faint_until_it_is_taken_is_still_the_upcard():
    film = Film(Table(), seed=2843, rounds=1)
    stills, upcard = true_stills(film), NAMES.index(film.rounds[0].deal.upcard.code)
    on_the_pile = next(mark for still in stills for mark in still.marks if mark.chances.argmax() == upcard)
    faint = on_the_pile._replace(card=0.6)
    stills = changed(stills, lambda mark: faint if mark is on_the_pile else mark)
    assert stories(Reading(stills, TWO).rounds) == stories(film.rounds)


def test_the_count_takes_in_the_places_whose_cards_are_missed():
    film = Film(Table(), seed=5, rounds=1)
    [round], stills = film.rounds, true_stills(film)
    played = {*round.position.hand, *round.position.discards}
    turned = [mark for mark in stills[-1].marks if mark.chances.argmax() < 52]
    turned = [id(mark) for mark in turned if NAMES[mark.chances.argmax()] not in {card.code for card in played}]
    missed = turned[2:-2:4]
    assert len(missed) >= 4
    stills = changed(stills, lambda mark: None if id(mark) in missed else mark)
    assert Reading(stills, TWO).rounds[0].joker_deadwood == round.joker_deadwood


@pytest.mark.parametrize(("pile", "asked"), [("top", True), ("spread", False)])
def test_one_card_on_a_pile_that_shows_them_all_is_the_deal(pile, asked):
    reading = Reading(true_stills(Film(Table(pile=pile), seed=5, rounds=1)), TWO)
    assert ("start" in kinds(reading)) == asked


def test_a_faint_joker_in_another_place_does_not_date_the_clear_one():
    film = Film(Table(), seed=9, rounds=1)
    stills = true_stills(film)
    first = next(number for number, still in enumerate(stills) if len(still.marks) > 10) + 1
    faint = stills[first].marks[0]._replace(x=1000, y=60, card=0.65, chances=np.eye(53)[52])
    stills[first] = stills[first]._replace(marks=(*stills[first].marks, faint))
    assert stories(Reading(stills, TWO).rounds) == stories(film.rounds)


def test_a_jack_in_the_hand_that_looks_like_a_joker_is_a_jack():
    film = Film(Table(), seed=4, rounds=1)
    jack = next(NAMES.index(card.code) for card in film.rounds[0].deal.hand if card.rank == 11)

    def half_a_joker(mark):
        return mark._replace(chances=0.3 * mark.chances + 0.7 * np.eye(53)[52]) if mark.chances[jack] > 0.5 else mark

    assert stories(Reading(changed(true_stills(film), half_a_joker), TWO).rounds) == stories(film.rounds)


def test_an_upcard_that_is_never_clear_is_borne_out_by_lying_in_the_hand():
    film = Film(Table(), seed=2843, rounds=1)
    upcard = NAMES.index(film.rounds[0].deal.upcard.code)
    stills = changed(true_stills(film), lambda mark: mark._replace(card=0.88) if mark.chances[upcard] > 0.5 else mark)
    assert stories(Reading(stills, TWO).rounds) == stories(film.rounds)


def test_a_deal_that_comes_card_by_card_is_not_in_doubt():
    film = Film(Table(pile="spread", stock="dealt", slide=0), seed=5, rounds=1)
    stills = changed(
        true_stills(film), lambda mark: mark._replace(chances=mark.chances + np.roll(mark.chances, 1) / 99)
    )
    assert "start" not in kinds(Reading(stills, TWO))


def test_a_knock_that_finds_a_joker_on_top_of_the_stock_counts_nothing():
    film = Film(Table(), seed=85, rounds=1, rules=Rules.preset("three-jokers"))
    [round] = Reading(true_stills(film), RulesChoice(film.rules)).rounds
    assert (story(round), round.joker_deadwood) == (story(film.rounds[0]), 0)


def test_a_knock_with_eleven_tells_the_rules_though_a_joker_is_missed():
    film = Film(Table(), seed=18, rounds=1)
    assert film.rounds[0].deadwood == 11
    stills = true_stills(film)
    first = min(stills[-1].marks, key=lambda mark: (mark.chances[52] < 0.5, mark.y, mark.x))
    stills = changed(stills, lambda mark: mark._replace(chances=np.roll(mark.chances, 1)) if mark is first else mark)
    assert doubt_of(Reading(stills), "rules").reading == "two-jokers"


def test_throw_backs_are_read_from_the_hand_alone_while_the_pile_is_hidden():
    film = Film(Table(drawn="last", stock="hidden"), seed=9, rounds=1)
    stills = true_stills(film)
    pile = min((mark for still in stills[:2] for mark in still.marks), key=lambda mark: mark.y)
    hidden = changed(stills, lambda mark: None if mark.y == pile.y else mark)
    moves, read = (story(round)[:-2] for round in (film.rounds[0], Reading(stills[:4] + hidden[4:], TWO).rounds[0]))
    assert read[: len(moves)] == moves


def test_a_joker_that_lies_under_the_last_one_is_counted():
    film = Film(Table(), seed=162, rounds=1)
    stills = true_stills(film)
    jokers = sorted(
        (mark for mark in max(stills, key=lambda each: len(each.marks)).marks if mark.chances[52] > 0.5),
        key=lambda mark: mark.x,
    )
    [round] = Reading(changed(stills, lambda mark: None if mark is jokers[0] else mark)).rounds
    assert (round.deal.rules.name, round.joker_deadwood) == ("two-jokers", film.rounds[0].joker_deadwood)


def test_a_logo_is_no_joker_that_was_drawn_before_the_recording():
    film = Film(Table(), seed=5, rounds=1)
    stills = true_stills(film)
    logo = Mark(1200, 60, 60, 0.99, np.eye(53)[52], np.eye(53)[52])
    reading = Reading([each._replace(marks=(*each.marks, logo)) for each in stills], TWO)
    assert stories(reading.rounds) == stories(film.rounds)


def test_a_deal_that_is_much_like_the_last_hand_is_a_new_round():
    rules = Rules.preset("three-jokers")
    film = Film(Table(pile="spread", stock="hidden"), seed=9144, rounds=2, rules=rules)
    last, new = set(film.rounds[0].position.hand), set(film.rounds[1].deal.hand)
    assert len(last & new) == 4
    # Any mark might also be a card that the new deal lacks, so the old round could seem to go on.
    others = np.eye(53)[[NAMES.index(card.code) for card in sorted(last - new)[:3]]].sum(0) / 200
    stills = changed(true_stills(film), lambda mark: mark._replace(chances=mark.chances + others))
    assert stories(Reading(stills, RulesChoice(rules)).rounds) == stories(film.rounds)
