"""Any run of actions, corrections and undos leaves a file that replays to the game in memory."""

import datetime
import os
import random
from collections import Counter
from pathlib import Path

import pytest

from ginreplay.game.cards import DECK, JOKER
from ginreplay.game.match import Match
from ginreplay.game.rules import Rules, Score
from ginreplay.logs import read_matches
from ginreplay.logs.labels import Entry
from ginreplay.logs.records import FORGOTTEN
from ginreplay.logs.turn import Turn
from ginreplay.practice import actions
from ginreplay.practice.errors import GameError, LaterTurnError
from ginreplay.practice.game import Game

GAME = Path("game.txt")
RUNS = int(os.environ.get("RUNS", "4"))
STEPS = 120
# Random hands can knock under these, and matches are short.
RULES = Rules(knock_limit=30, points_to_win=60), Rules.preset("three-jokers", knock_limit=30)
NEAR_GIN = [card for card in DECK if card.rank <= 5]


def facts_of(match):
    """All that a match holds but the numbers of its lines."""
    if not match:
        return None
    rounds = [
        (each.number, each.deal, [event._replace(line=None) for event in each.events], each.notes, each.points)
        for each in match.rounds
    ]
    return match.rules, match.player, match.date, match.score, rounds


def last_match_in(path):
    items = list(read_matches([path])) if path.exists() else []
    matches = [item for item in items if isinstance(item, Match)]
    assert [item for item in items if item not in matches and item.level == "error" and not item.no_log] == []
    return matches[-1] if matches else None


def typed(kind, value):
    return actions.Typed(entries=(Entry(kind, value),))


def some_turn(chance, game):
    drawn = chance.choice([*chance.sample(DECK, 6), JOKER, FORGOTTEN])
    if drawn in (JOKER, FORGOTTEN):
        return Turn(drawn=drawn)
    discard = chance.choice([drawn, drawn, chance.choice(game.round.deal.hand)])
    return Turn(drawn=drawn, discard=discard, knock=chance.random() < 0.1, joker_first=chance.random() < 0.1)


def some_correction(chance, game):
    number, round = chance.randint(1, game.round.turn), chance.choice([None, None, 0])
    hand = [*game.round.deal.hand[1:], chance.choice(DECK)]
    return chance.choice(
        [
            actions.Correct(turns={number: [some_turn(chance, game)]}, round=round),
            actions.Correct(turns={number: [some_turn(chance, game), some_turn(chance, game)]}),
            actions.Correct(turns={number: []}),
            actions.Correct(hand=hand),
            actions.Correct(rules=chance.choice(RULES)),
            actions.Correct(catch_ups={1: None}),
            actions.Correct(catch_ups={1: actions.Standing(hand=hand, stock=chance.randint(10, 30))}, round=round),
            actions.Correct(upcard=chance.choice([*DECK, FORGOTTEN])),
            actions.Correct(score=Score(chance.randrange(50), 7), round=round),
            actions.Note(text=chance.choice(["", "hm", "lucky # me; 運", "a\nHand: As"]), turn=number, round=round),
        ]
    )


def due_action(chance, game):
    cards = chance.sample(NEAR_GIN, 11)
    if game.due == "deal":
        deal = actions.NewDeal(hand=cards[:10], upcard=chance.choice([cards[10], cards[10], FORGOTTEN]))
        return chance.choice(
            [deal, deal, typed("hand", tuple(cards[:10])), actions.Restate(hand=cards[:10], gone=cards[10:], stock=30)]
        )
    if game.due == "upcard":
        return typed("upcard", chance.choice(DECK))
    if game.due == "count":
        return chance.choice(
            [actions.Count(count=chance.randint(1, 12)), actions.ScoreIs(score=Score(chance.randrange(40), 0))]
        )
    position = game.round.position
    draw = actions.Tap(card=chance.choice([*position.unseen, *[JOKER, FORGOTTEN] * 3]), insist=True)
    if game.due == "draw":
        return chance.choice([draw] * 8 + [actions.Take(), actions.Knock()])
    card = chance.choice(position.hand)
    return chance.choice([draw] * 3 + [actions.Discard(), actions.Discard(card=card)] * 3 + [actions.Knock(card=card)])


def some_action(chance, game):
    luck = chance.random()
    if luck < 0.6 or not game.round:
        return due_action(chance, game)
    if luck < 0.8:
        return some_correction(chance, game)
    if luck < 0.9:
        return actions.Undo(steps=chance.randint(1, 3))
    position = game.round.position
    return chance.choice(
        [
            actions.Restate(hand=[*position.hand[:9], chance.choice(position.unseen)]),
            actions.Restate(
                hand=position.hand[:10], gone=chance.sample(position.unseen, 1), jokers_drawn=chance.randrange(2)
            ),
            actions.Restate(hand=chance.sample(DECK, 10), new_round=True),
            actions.NewDeal(hand=chance.sample(DECK[1:], 10), upcard=DECK[0]),
            actions.SetRules(rules=chance.choice(RULES)),
            actions.StartAt(score=Score(chance.randrange(70), 5)),
            typed("player", chance.choice(["Aki", "Mika"])),
            typed("date", datetime.date(2026, 1, 2)),
            actions.Comment(text="tea"),
            actions.SeeAdvice(),
            actions.SeeAdvice(),
        ]
    )


def act_at_random(seed, steps):
    """Returns how often each kind of action was accepted."""
    chance, accepted = random.Random(seed), Counter()
    game = Game.open(GAME)
    try:
        if not game.saved:
            game.apply(actions.SetRules(rules=RULES[0]))
        for _ in range(steps):
            action, before = some_action(chance, game), (facts_of(game.match), game.version)
            game.helped = chance.random() < 0.1
            try:
                game.apply(action)
                accepted[type(action)] += 1
            except GameError as error:
                assert (facts_of(game.match), game.version) == before
                if isinstance(error, LaterTurnError) and error.remedy:
                    game.apply(error.remedy)
            assert facts_of(last_match_in(GAME)) == facts_of(game.match), (seed, action)
            if game.saved and chance.random() < 0.15:
                game.close()
                closed, game = game, Game.open(GAME)
                assert (facts_of(game.match), game.due, game.upcoming) == (
                    facts_of(closed.match),
                    closed.due,
                    closed.upcoming,
                )
    finally:
        game.close()
    return accepted


@pytest.fixture(autouse=True)
def quick_saves(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)


def test_the_file_replays_to_the_game_in_memory():
    accepted = Counter()
    for seed in range(RUNS):
        GAME.unlink(missing_ok=True)
        accepted += act_at_random(seed, STEPS)
    assert all(accepted[kind] for kind in (actions.Correct, actions.Undo, actions.Count, actions.Restate, actions.Note))


def logs_to_continue(root):
    for path in sorted([*(root / "tests/data/messy").iterdir(), *(root / "tests/logs/released").glob("*.txt")]):
        GAME.write_bytes(path.read_bytes())
        try:
            Game.open(GAME).close()
        except GameError:
            continue  # CSV and JSON.
        yield path


def test_so_does_a_log_that_somebody_else_wrote(root):
    continued = [act_at_random(path.name, 2 * RUNS) for path in logs_to_continue(root)]
    assert len(continued) >= 10


def test_any_log_can_be_undone_step_by_step(root):
    for path in logs_to_continue(root):
        with Game.open(GAME) as game:
            for _ in range(4 * RUNS):
                if game.saved:
                    game.apply(actions.Undo())
                    assert facts_of(last_match_in(GAME)) == facts_of(game.match), path
