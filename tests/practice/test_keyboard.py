"""What `record` and `coach` ask only at a terminal, and what `play` and `drill` refuse without one."""

import builtins
import sys

import pytest

from ginreplay.cli.prompt import Prompt
from ginreplay.cli.run import Run
from ginreplay.cli.screen import NoTerminalError, need_terminal
from ginreplay.logs import RulesChoice
from ginreplay.store import saved_games

DEAL = "As 2s 3s 7h 7d 9c Tc Jc Kd Qh 7c"


@pytest.fixture
def typing(monkeypatch, capsys):
    """Type lines at `record`, and return the prompts that it gave."""

    def run(*lines, rules=None):
        prompts, waiting = [], [*lines, "quit"]
        monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
        monkeypatch.setattr(builtins, "input", lambda prompt: prompts.append(prompt) or waiting.pop(0))
        Prompt(Run(ascii=False), rules or RulesChoice()).converse(None)
        return prompts

    return run


@pytest.mark.parametrize(("answers", "jokers"), [(["44"], 3), (["43"], 2), ([""], 2), (["45", "44"], 3), ([], 2)])
def test_the_stocks_size_is_asked_for_once_and_gives_the_rules(typing, replayed, answers, jokers):
    prompts = typing(*answers, DEAL, "joker", "joker", DEAL)
    (match,) = replayed(saved_games()[0])
    assert sum("43 or 44" in prompt for prompt in prompts) == 1
    assert (match.rules.jokers, len(match.rounds)) == (jokers, 2)


def test_it_is_not_asked_when_the_rules_are_given(typing):
    assert typing(rules=RulesChoice(settings={"jokers": 3})) == ["Deal> "]


@pytest.mark.parametrize(("answer", "games"), [([""], 1), (["what?", "y"], 1), (["n", "", DEAL], 2), ([DEAL], 2)])
def test_an_unfinished_match_is_offered(typing, replayed, answer, games):
    typing("", DEAL)
    assert "Go on with it?" in typing(*answer, "5d Qh")[0]
    assert len(saved_games()) == games and replayed(saved_games()[-1])[0].rounds[0].turn == 2


@pytest.mark.parametrize("redirected", ["stdin", "stdout", "stderr"])
def test_the_table_is_never_drawn_into_a_file(monkeypatch, capsys, redirected):
    monkeypatch.setenv("TERM", "xterm")
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(getattr(sys, name), "isatty", lambda: True)
    need_terminal("play", "")
    monkeypatch.setattr(getattr(sys, redirected), "isatty", lambda: False)
    with pytest.raises(NoTerminalError):
        need_terminal("play", "")
