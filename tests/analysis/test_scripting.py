import pytest

import ginreplay as gin

HAND = gin.parse_cards("As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d")
LOG = "Hand: As 2s 3s 7h 7d 9c Tc Jc Kd Qh\nUpcard: 7c\n7c Kd knock\nJoker deadwood: 14\n"


@pytest.mark.parametrize(
    ("call", "error", "mend"),
    [
        (lambda: gin.deadwood("As 2s 3s"), TypeError, "parse_cards"),
        (lambda: gin.Position("As 2s 3s"), TypeError, "parse_cards"),
        (lambda: gin.Position(HAND, discards=["Kd"]), TypeError, "parse_cards"),
        (lambda: gin.evaluate(HAND), TypeError, "takes a Position"),
        (lambda: gin.evaluate(gin.Position(HAND), depth=3), ValueError, "depth"),
        (
            lambda: gin.evaluate(gin.Position(HAND)).option(gin.Move("discard", "Qh")),
            gin.IllegalMoveError,
            "not a legal",
        ),
        (lambda: gin.gin_outs(HAND, ()), ValueError, "ten cards, not 11"),
        (lambda: gin.review(LOG, advisors=["classic"]), TypeError, "instances"),
        (lambda: gin.read_log(LOG + "draw 5d"), gin.LogError, ":5: "),
    ],
)
def test_a_wrong_guess_gets_its_mend(call, error, mend):
    with pytest.raises(error, match=mend):
        call()


def test_plain_values_stand_for_rules_and_scores():
    assert gin.read_log(LOG, rules="three-jokers")[0].score == (14, 10)
    assert gin.Position(HAND, score=(95, 90)).score.lead == 5


def test_warnings_are_pythons():
    with pytest.warns(UserWarning, match="written as 9-0"):
        gin.read_log(LOG + "Score: 9-0")


def test_an_advisor_can_be_passed_in():
    class Ending(gin.Advisor):
        name = "ending"

        def review_round(self, round):
            yield gin.Finding(kind="end", message=round.ending, data={"upcard": round.deal.upcard})

    [finding] = gin.review(LOG, advisors=[Ending()])[0].rounds[0].findings
    assert (finding.advisor, finding.message, finding.data) == ("ending", "knock", {"upcard": "7c"})
