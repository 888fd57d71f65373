"""Every sentence that sums up a round, held against that round's own verdicts, over simulated imperfect play."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from ginreplay import Match, Score, read_log, review
from ginreplay.game.dealer import Dealer
from ginreplay.logs import write_match
from ginreplay.views.model.matches import match_json
from ginreplay.views.model.rounds import round_shown
from ginreplay.views.model.totals import Totals
from tests import players
from tests.players import THREE, TWO

NUMBER = r"[-+]?\d+(?:\.\d+)?"
SCORES = [Score(0, 0), Score(0, 0), Score(95, 95), Score(60, 92), Score(90, 30), Score(98, 99)]


@cache
def rounds(rules):
    """Each as (its verdicts as the JSON has them, its sentences, its match). A fifth have some moves assisted."""
    slipping, found = players.imperfect(4, slips=0.25), []

    def choose(position):
        return slipping(replace(position, score=None))  # So it passes up knocks that the score calls for.

    for number in range(1, 43):
        played = Dealer(rules, 7, number).play_out(choose, SCORES[number % len(SCORES)])
        log = write_match(Match(rules, rounds=[played], score=played.deal.score.plus(played.points)))
        if number % 5 == 0:
            log = re.sub(r"(?m)^.*discard [2-9]\w.*$", r"\g<0> assisted", log)
        [match] = review(log, depth=0)
        found.append((match_json(match)["rounds"][0], round_shown(match.rounds[0]), match))
    return found


def numbers(text):
    return [float(each) for each in re.findall(NUMBER, text)]


def turns_in(summary, opening):
    found = re.search(rf"{opening} on turns? ([^.]*)\.", summary)
    spans = re.findall(r"(\d+)(?: to (\d+))?", found[1]) if found else []
    return [turn for first, last in spans for turn in range(int(first), int(last or first) + 1)]


def knock_lead(decision):
    """How far the best knock is ahead of the best way to play on, in the measure that decides."""
    measure = "win_chance" if decision["basis"] == "match" else "value"
    knock, wait = (
        max(option[measure] for option in decision["options"] if (option["action"] == "knock") == knocks)
        for knocks in (True, False)
    )
    return knock - wait


def is_missed(decision):
    return decision["fault"] in ("missed-knock", "missed-gin")


def own(round):
    return [decision for decision in round["decisions"] if not decision["assisted"]]


@pytest.mark.parametrize("rules", [TWO, THREE], ids=str)
def test_every_chance_to_knock_is_counted_and_the_missed_ones_come_first(rules):
    seen = Counter()
    for round, shown, _ in rounds(rules):
        passed = {
            each["turn"]: each
            for each in round["decisions"]
            if each["played"]["action"] != "knock" and any(option["action"] == "knock" for option in each["options"])
        }
        if not passed:
            assert shown["knocks"] is None
            continue
        summary = shown["knocks"]["summary"]
        assert summary.startswith(
            f"You could have knocked {len(passed)} times." if len(passed) > 1 else "You could have knocked once."
        )
        missed, close, far = (turns_in(summary, each) for each in ("missed (?:a knock|knocks)", "close call", "better"))
        assert missed == [turn for turn, each in passed.items() if is_missed(each)]
        assert sorted(missed + close + far) == list(passed)
        assert [row["turn"] for row in shown["knocks"]["rows"]] == missed + close + far
        assert all(knock_lead(passed[turn]) < 0 for turn in far)
        assert all(knock_lead(passed[turn]) > -1.5 for turn in close)
        assert shown["knocks"]["notable"] == bool(missed or close)
        seen.update(missed=len(missed), close=len(close), far=len(far))
    assert min(seen.values()) >= 2, seen


@pytest.mark.parametrize("rules", [TWO, THREE], ids=str)
def test_hindsight_calls_an_error_only_what_was_flagged(rules):
    errors = Counter()
    for round, shown, _ in rounds(rules):
        if words := shown["hindsight"]:
            decision = [each for each in round["decisions"] if each["turn"] == numbers(words)[0]][-1]
            assert ("was an error" in words) == is_missed(decision)
            assert ("waiting was the better bet" in words) == (decision["best"]["action"] != "knock")
            assert ("would have scored" in words) == (decision["basis"] == "points")
            better, worse = numbers(words)[-2:]
            assert better >= worse
            errors[is_missed(decision)] += 1
    assert errors[True] and errors[False]


@pytest.mark.parametrize("rules", [TWO, THREE], ids=str)
def test_the_ledger_and_the_totals_tell_the_same_loss_in_the_measure_that_graded(rules):
    seen = Counter()
    for round, shown, match in rounds(rules):
        close, ledger = round["win_chances"]["close"], shown["ledger"]
        lost = sum(each["win_loss"] if close else min(each["loss"], each["cost"]) for each in own(round))
        totals = Totals()
        totals.add(match)
        [total] = (line for line in totals.lost_words() if " lost" in line) if own(round) else [shown["lost"]]
        for words in (shown["lost"], ledger["verdict"], total):
            assert numbers(words)[0] == pytest.approx(lost, abs=0.052)
            assert ("inning chance" in words, "oints" in words) == (close, not close)

        rows = {row["name"]: row["points"] for row in ledger["rows"]}
        result = 100 * round["win_chances"]["after"] if close else round["points"]["player"] - round["points"]["joker"]
        assert rows["Choices"] == pytest.approx(-lost, abs=0.052)
        assert sum(rows.values()) == pytest.approx(ledger["total"]) == pytest.approx(result, abs=0.06)
        luck = sum(points for name, points in rows.items() if name.startswith("Luck"))
        assert numbers(ledger["verdict"])[1] == pytest.approx(abs(luck))
        assert ("bad luck" in ledger["verdict"]) == (luck < 0)
        if not close:
            parts = (round["ledger"][name] for name in ("deal", "draws", "jokers", "residual"))
            assert luck == pytest.approx(sum(parts), abs=0.2)

        grades = Counter(each["severity"] for each in own(round))
        assert numbers(shown["counts"]["words"]) == [grades["blunder"], grades["mistake"], grades["inaccuracy"]]
        assert bool(totals.unflagged_words()) == (set(grades) == {"info"})
        for flag in shown["flags"]:
            costs = [round["decisions"][place]["win_loss" if close else "cost"] for place in flag["decisions"]]
            assert numbers(flag["verdict"].partition("cost")[2])[0] == pytest.approx(sum(costs), abs=0.052)
        if advised := rows.get("Choices: assisted"):
            assert numbers(ledger["verdict"])[2] == pytest.approx(-advised) and shown["lost"].startswith("Unaided")
        errors = sum(each["assisted"] and each["severity"] != "info" for each in round["decisions"])
        assert [numbers(line) for line in totals.lost_words() if " error" in line] == ([[errors]] if errors else [])
        seen.update(close=close, far=not close, advised=bool(advised))
    assert min(seen.values()) >= 1, seen


@pytest.mark.parametrize("rules", [TWO, THREE], ids=str)
def test_the_rivals_sentence_tells_both_sides_points_and_where_they_parted(rules):
    seen = Counter()
    for round, shown, _ in rounds(rules):
        rival, words = round["rival"], shown["rival"]["words"]
        [engine] = read_log(rival["log"])[0].rounds
        lead = round["points"]["player"] - round["points"]["joker"]
        own_words, engine_words, *_ = words.split(". ")
        assert own_words == f"You {lead:+}"
        if "very same moves" in words:
            assert (rival["parted"], engine.points.lead) == (None, lead)
        elif engine.points:
            assert numbers(engine_words) == [engine.events[-1].turn, engine.points.lead]
            said = [each in engine_words for each in ("went gin", "undercut", "second joker")]
            assert said == [engine.ending == each for each in ("gin", "undercut", "joker")]
        else:
            assert numbers(engine_words)[-1] == pytest.approx(rival["value"], abs=0.052)
            assert ("playing on" in engine_words) == (not engine.over)
        assert turns_in(words.replace(", where", "."), "differed") == ([rival["parted"]] if rival["parted"] else [])
        luckier = bool(rival["parted"]) and lead > rival["value"]
        assert ("luckier" in words) == luckier
        seen.update(scored=bool(engine.points), unscored=not engine.points, luckier=luckier, not_luckier=not luckier)
    assert min(seen.values()) >= 2, seen


def flat(result):
    return " ".join(result.stdout.split())


def test_the_first_sample_counts_its_missed_knock(cli, root):
    output = flat(cli("review", root / "sample_logs/first-review.txt"))
    assert "You could have knocked 3 times. You missed a knock on turn 4." in output
    assert "engine's error" not in output
    assert "(blunder) [J♥ Q♥ K♥] [7♠ 7♥ 7♦ 7♣] A♥ A♦ 3♥ 3♦" in output


def test_a_close_finish_is_told_in_winning_chance_alone(cli, root):
    log = root / "sample_logs/close-finish.txt"
    output = flat(cli("review", log))
    assert "You missed knocks on turns 1 and 2." in output
    assert "A knock on turn 1 would have kept the match going, at 100-100." in output
    assert "points" not in output.lower() and "expected" not in output
    assert "engine's error" in flat(cli("review", log, "--all"))


def test_a_match_that_was_never_close_has_no_chart_unless_all_is_asked_for(cli):
    gin = "Hand: As 2s 3s 7h 7d 9c Tc Jc Qc Kd\nUpcard: 7c\n7c Kd gin\nJoker deadwood: 2\n"
    charts = [
        "Chance to win the match" in cli("review", "-", "--depth", 0, *options, input=start + gin * 2).stdout
        for start, options in [("", []), ("", ["--all"]), ("Score: 60-95\n", [])]
    ]
    assert charts == [False, True, True]


def test_the_summary_lists_findings_with_their_advisor(cli, root):
    output = flat(cli("review", root / "sample_logs/first-review.txt", "--advisor", "classic", "--depth", 0))
    assert re.search(r"Advisors' findings Info Round 1 · Turn 1, the upcard · differs: .*?\[classic]", output)
