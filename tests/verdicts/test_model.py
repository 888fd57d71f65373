"""The model that every view draws, and the terminal's drawing of it."""

import json
import subprocess
import sys

import pytest
from pydantic import TypeAdapter

from ginreplay import review, testing
from ginreplay.analysis.hints import hint_at
from ginreplay.engine import Effort, files
from ginreplay.logs import Problem
from ginreplay.views.model import basics, matches
from ginreplay.views.model.decisions import decision_model, decision_shown
from ginreplay.views.model.hints import hint_model
from ginreplay.views.model.matches import match_json, match_model, review_model
from ginreplay.views.model.shapes import HintJson, ReviewJson
from ginreplay.views.model.totals import Totals

DEAL = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n"
# The queen should go on every turn from the second to the fourth, and a card that would meld goes instead.
STUBBORN = "Hand: As 2s 3s 4s 7h 8h 9h 5d 6d Qc\nUpcard: Kh\nKs -\n5c 6d\n6c 5d\n7d 6c\n"


def flat(text):
    return " ".join(text.split())


def review_of(reviewed, problems=(), one_turn=False):
    totals = Totals()
    return review_model([match_model(totals.add(match)) for match in reviewed], totals, problems, one_turn)


def first_round(log, **options):
    return review_of(review(log, depth=1), **options)["matches"][0]["rounds"][0]


def without_shown(model):
    if isinstance(model, dict):
        return {name: without_shown(part) for name, part in model.items() if name not in ("shown", "end")}
    return list(map(without_shown, model)) if isinstance(model, list) else model


@pytest.fixture(scope="module")
def full_match(root):
    return review(root / "sample_logs/full-match.txt", depth=1)


def test_the_pages_model_is_the_json_with_words_added(full_match):
    model = review_of(full_match)
    assert TypeAdapter(ReviewJson).validate_python(json.loads(json.dumps(model)), strict=True) == model
    assert without_shown(model["matches"]) == list(map(match_json, full_match))


def test_a_hints_model_fits_its_type_and_explains_every_move():
    model = hint_model(hint_at(testing.position("As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d --discards Kd"), Effort(depth=1)))
    assert TypeAdapter(HintJson).validate_python(model, strict=True) == model
    assert all(option["shown"]["reason"] for option in model["options"])
    assert all(bool(option["shown"]["draws"]) == (option["action"] == "discard") for option in model["options"])


@pytest.mark.parametrize(("depth", "maps", "reasons"), [(None, 10, 1), (1, 4, 0), (0, 0, 0)])
def test_a_quick_review_spends_its_time_on_the_flags(depth, maps, reasons):
    _, sound, flagged = review_of(review(f"{DEAL}7c Kd\n5d Tc", depth=depth))["matches"][0]["rounds"][0]["decisions"]
    discards = [option["shown"] for option in sound["options"] if option["action"] == "discard"]
    assert [bool(shown["draws"]) for shown in discards] == [True] * maps + [False] * (10 - maps)
    assert bool(sound["options"][sound["shown"]["best"]]["shown"]["reason"]) == reasons
    assert sum(bool(option["shown"]["draws"]) for option in flagged["options"]) == 11
    assert flagged["options"][flagged["shown"]["played"]]["shown"]["reason"] == flagged["reason"]


def test_the_model_needs_no_terminal_and_no_engine():
    script = "import sys; from ginreplay.views.model import hints, matches; "
    script += "print({'rich', 'typer', 'numpy', 'numba'} & sys.modules.keys())"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize("advisor", ["classic", "engine"])
def test_verdicts_do_not_depend_on_the_advisors(cli, cli_json, root, advisor):
    log = root / "sample_logs/first-review.txt"
    decisions = cli_json("review", log, "--advisor", advisor)["matches"][0]["rounds"][0]["decisions"]
    [blunder] = (each for each in decisions if each["severity"] == "blunder")
    assert (blunder["turn"], blunder["fault"], bool(blunder["reason"])) == (3, "discard", True)
    assert {(each["fault"], each["reason"]) for each in decisions if each["severity"] == "info"} == {(None, None)}
    body, _, footer = cli("review", log, "--advisor", advisor).stdout.partition("Costliest moves")
    assert (body.count("BLUNDER"), footer.count("(blunder)")) == (1, 1)


def test_counts_agree_with_the_decisions_and_leave_out_assisted_moves(cli, cli_json):
    log = f"{DEAL}7c Kd\n5d Tc\n4s 7h assisted\n"
    [match] = cli_json("review", "-", input=log)["matches"]
    assert [each["severity"] for each in match["rounds"][0]["decisions"]] == ["info", "info", "blunder", "blunder"]
    assert match["counts"] == {"blunder": 1, "mistake": 0, "inaccuracy": 0}
    assert "1 blunder, 0 mistakes and 0 inaccuracies." in cli("review", "-", input=log).stdout


def test_knocks_that_were_never_close_are_left_out_unless_all_is_asked_for(cli, root, full_match):
    chances = {each.turn: each for each in full_match[0].rounds[0].decisions if each.evaluation.best_knock}
    del chances[max(chances)]  # The gin that ended the round.
    arguments = "review", root / "sample_logs/full-match.txt", "--round", 1, "--depth", 1
    short, long = flat(cli(*arguments).stdout), cli(*arguments, "--all").stdout
    assert "could have knocked" not in short
    assert "knocked 22 times. Playing on was clearly better on turns 9, 10 and 13 to 32." in flat(long)
    rows = long.partition("Undercut\n")[2].partition("\n\n")[0].splitlines()
    assert [int(row.split()[0]) for row in rows] == list(chances)


def test_an_error_repeated_on_consecutive_turns_reads_as_one(cli):
    round = first_round(STUBBORN)
    [flag] = (flag for flag in round["shown"]["flags"] if len(flag["decisions"]) > 1)
    decisions = [round["decisions"][place] for place in flag["decisions"]]
    assert {each["best"]["card"] for each in decisions} == {"Qc"}
    cost = sum(each["loss"] for each in decisions)
    title = f"Turns 2 to 4 · {flag['grade'].upper()}: Bad discard 3 turns running, total cost {cost:.1f} points"
    output = flat(cli("review", "-", "--depth", 1, input=STUBBORN).stdout)
    assert title in output
    assert output.count("Better Discard Q♣") == 1
    assert flat(cli("review", "-", "--depth", 1, "--all", input=STUBBORN).stdout).count("Better Discard Q♣") >= 3


def test_an_assisted_repeat_stays_out_of_the_players_own_error():
    [match] = review(STUBBORN.replace("7d 6c", "7d 6c assisted"), depth=1)
    assert [[each.turn for each in flag.decisions] for flag in match.rounds[0].flags][-2:] == [[2, 3], [4]]


def test_knocks_that_were_as_good_as_playing_on_are_not_called_worse(cli):
    # No card is left that gives gin, so knocking leads. The thresholds keep that from being flagged.
    log = "Holding: 4d 5d 6d 9h 9s 9c Jh Qh Kh Ac\nGone: 3d 7d 9d Th\nStock: 39\nJokers drawn: 1\n7s -\n2h -"
    output = flat(cli("review", "-", "--thresholds", "50,60,70", input=log).stdout)
    assert "You could have knocked 2 times. Knocking was a close call on turns 1 and 2." in output


def test_errors_with_different_cures_or_a_turn_apart_stay_apart(full_match):
    flagged = [each for round in full_match[0].rounds for each in round.decisions if each.fault]
    flags = [flag for round in full_match[0].rounds for flag in round.flags]
    assert [each for flag in flags for each in flag.decisions] == flagged
    assert len(flags) < len(flagged)
    for flag in flags:
        first = flag.decisions[0]
        assert [(each.turn, each.best) for each in flag.decisions] == [
            (first.turn + later, first.best) for later in range(len(flag.decisions))
        ]


def test_a_move_that_is_called_best_is_not_shown_beside_a_better_one(full_match):
    near = [each for round in full_match[0].rounds for each in round.decisions if each.loss < 0.05]
    assert any(each.played != each.best for each in near)
    for decision in near:
        shown = decision_shown(decision)
        verdict = "Best" if decision.played == decision.best else "As good as the best"
        assert (shown["grade"], shown["verdict"], shown["better"]) == ("best", verdict, None)


def test_between_equals_the_best_move_leaves_the_lower_deadwood(full_match):
    ties = 0
    for decision in (each for round in full_match[0].rounds for each in round.decisions):
        best = decision.evaluation.best
        equals = [option.deadwood for option in decision.options if best.value - option.value < 0.001]
        if decision.evaluation.basis == "points":
            assert best.deadwood == min(equals)
            ties += len(set(equals)) > 1
    assert ties


def test_the_better_move_says_that_it_plays_on():
    decision = testing.decision("As 2s 3s 7h 7d 7c 9c Tc Jc 5d Qh --discards Kd", "Qh knock")
    assert decision_model(decision)["shown"]["better"] == "Discard Q♥ and play on"


def test_the_upcards_label_gives_nothing_away():
    [take, _] = decision_model(testing.decision("As 2s 3s 7h 7d 7c 9c Tc Jc Qh --upcard 4s", "take"))["options"]
    assert take["shown"]["label"] == "Take the upcard"
    assert take["shown"]["words"] == "Take 4♠, then discard Q♥ and go gin"


def test_the_last_round_ends_on_the_final_score(full_match):
    [match] = review_of(full_match)["matches"]
    last = match["rounds"][-1]["shown"]
    assert (last["score_before"], last["score_after"]) == ("91-28", "122-28")
    chart = match["shown"]["chances"]
    assert [point["score"] for point in chart] == ["0-0", "31-0", "63-0", "63-28", "91-28", "122-28"]
    assert chart[2]["chance"] > chart[3]["chance"]
    assert (chart[-2]["chance"] < 1, chart[-2]["figure"] != "100.0%", chart[-1]["figure"]) == (True, True, "100.0%")


def test_notes_stand_beside_their_turns_graded_or_not(cli):
    log = f"{DEAL}7c Kd  # easy\n? -  # the phone rang\n5d Qh  # [/bold]\x1b[31m\n"
    output = flat(cli("review", "-", "--depth", 0, input=log).stdout)
    places = [output.index(words) for words in ("Turn 1", "easy", "Turn 2", "the phone rang", "Turn 3", "[/bold]")]
    assert places == sorted(places)
    assert "\x1b" not in output
    assert [each["shown"]["notes"] for each in first_round(log)["decisions"]][:2] == [[], ["easy"]]


@pytest.mark.parametrize(
    ("start", "turns", "resumed"),
    [
        ("Holding: As 2s 3s 7h 7d 7c 9c Tc Jc Qh\nStock: 30\n", [1, 2], [1]),
        (f"{DEAL}7c Kd\nHolding: As 2s 3s 7h 7d 7c 9c Tc Jc Qh\nStock: 30\n", [1, 1, 2, 3], [2]),
        ("Hand: As 2s 3s 7h 7d 7c 9c Tc Jc Qh\nUpcard: ?\n", [1, 2], []),
    ],
)
def test_a_partly_written_round_is_graded_where_it_can_be_and_has_no_ledger(cli, start, turns, resumed):
    log = f"{start}5d Qh\n4s 5d gin\nJoker deadwood: 14"
    round = first_round(log)
    assert (round["partial"], round["ledger"], round["points"]) == (True, None, {"player": 39, "joker": 0})
    assert [each["turn"] for each in round["decisions"]] == turns
    assert [each["turn"] for each in round["decisions"] if each["shown"]["before"]] == resumed
    assert "the ledger is left out" in flat(cli("review", "-", input=log).stdout)


def test_a_matchs_ledger_says_when_it_leaves_rounds_out(cli):
    ending = "5d Qh\n4s 5d gin\nJoker deadwood: 14\n"
    log = f"{DEAL}7c Kd\n{ending}Holding: As 2s 3s 7h 7d 7c 9c Tc Jc Qh\nStock: 30\n{ending}"
    assert "The ledger is partial: it covers 1 of the 2 rounds." in flat(cli("review", "-", input=log).stdout)
    assert "partial" not in cli("review", "-", input=f"{DEAL}7c Kd\n{ending}" * 2).stdout


def test_a_round_cut_short_names_its_error():
    [match] = review(f"{DEAL}7c Kd\n\n{DEAL}7c Kd\n", depth=0)
    errors = [Problem(match.source, 4, "bad"), Problem("another log", 9, "bad")]
    rounds = review_of([match], errors)["matches"][0]["rounds"]
    assert [round["shown"]["result"] for round in rounds] == ["Cut short by the error on line 4", "Unfinished"]


def test_a_review_names_a_fitted_engine(cli, cli_json, monkeypatch, tmp_path):
    assert cli_json("review", "-", input=f"{DEAL}7c Kd")["matches"][0]["engine"] == "shipped"

    def fitted(rules):
        return files.engine_info(rules)._replace(fitted=tmp_path)

    monkeypatch.setattr(matches, "engine_info", fitted)
    monkeypatch.setattr(basics, "engine_info", fitted)
    assert cli_json("review", "-", input=f"{DEAL}7c Kd")["matches"][0]["engine"] == "fitted"
    assert "Valued by an engine that was fitted" in cli("review", "-", input=f"{DEAL}7c Kd").stdout
