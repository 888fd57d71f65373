"""Random taps, corrections, reloads and Backs across several followed games. STEPS=1000 runs the long version."""

import os
import random
from collections import Counter

import pytest

from ginreplay import read_log
from ginreplay.game.cards import DECK
from tests.app.screens import says, settle
from tests.app.tabs import PHONE

STEPS = int(os.environ.get("STEPS", "70"))
SEED = int(os.environ.get("SEED", "1"))
LOW_CARDS = [card.code for card in DECK if card.rank <= 3]  # Any ten of these can soon knock.
SHOWN = """() => {
    const all = (selector, read) => [...document.querySelectorAll(selector)].map(read);
    return {
        held: all(".pad .cell.held", cell => cell.dataset.card).sort(),
        gone: all(".pad .cell.gone", cell => cell.dataset.card).sort(),
        live: all(".pad .cell.live", cell => cell.dataset.card),
        facts: all(".facts > span", fact => fact.textContent),
        chips: all(".chip", chip => chip.dataset.key),
        keys: all("#screen button:not(.cell, .chip)", button => button.dataset.key),
        prompt: document.querySelector(".prompt p").textContent,
    };
}"""


def codes(cards):
    return sorted(card.code for card in cards)


def is_dealing(shown):
    return "to go" in shown["prompt"] or "Now tap the upcard" in shown["prompt"]


class Player:
    def __init__(self, tab, chance):
        self.tab, self.page, self.chance = tab, tab.page, chance

    def look(self):
        settle(self.tab)
        return self.page.evaluate(SHOWN)

    def press(self, key):
        self.tab.tap(self.page.locator(f'[data-key="{key}"]'))

    def choose(self, label):
        self.press("more")
        item = self.page.get_by_role("dialog").get_by_role("button", name=label)
        self.tab.tap(item if item.count() else "Close")

    def play(self):
        shown = self.look()
        if is_dealing(shown):
            wanted = [code for code in LOW_CARDS if code not in shown["held"]]
            cards = self.chance.sample(wanted, min(len(wanted) - 1, self.chance.choice([3, 11, 11])))
            self.tab.outrun(" ".join(f"card-{code}" for code in cards or wanted))
        elif counts := [key for key in shown["keys"] if key and key.startswith("count-")]:
            self.press(self.chance.choice(counts[:15]))
        elif "knock" in shown["keys"] and self.chance.random() < 0.4:
            self.press("knock")
        elif shown["live"]:
            swap = shown["held"] if len(shown["held"]) > 10 and self.chance.random() < 0.3 else []
            self.press(f"card-{self.chance.choice(swap or shown['live'])}")

    def undo(self):
        self.tab.outrun("undo")

    def correct(self):
        chips = [key for key in self.look()["chips"] if key.startswith("turn-")]
        if chips:
            self.press(self.chance.choice(chips))
            self.look()
            self.press(self.chance.choice(["part-drawn", "part-discard"]))
            self.press(f"card-{self.chance.choice(DECK).code}")
            self.press(self.chance.choice(["save", "save", "delete"]))
            for key in ("offer-0", "cancel"):
                if key in self.look()["keys"]:
                    self.press(key)
            if "cancel" in self.look()["keys"]:
                self.press("cancel")

    def leave_the_round(self):
        self.choose("Leave this round")

    def reload(self):
        self.page.reload()

    def another_match(self):
        self.leaving(lambda: self.page.evaluate("location.hash = '#follow=new'"))

    def back(self):
        if self.page.evaluate("navigation.canGoBack"):
            self.leaving(self.page.go_back)

    def forward(self):
        if self.page.evaluate("navigation.canGoForward"):
            self.leaving(self.page.go_forward)

    def leaving(self, go):
        screen = self.page.locator(".follow").element_handle()
        go()
        self.page.wait_for_function("screen => !screen.isConnected", arg=screen)


def check_against_log(shown, path):
    if not path.exists():
        assert is_dealing(shown) and shown["facts"] == ["You 0, Joker 0"] and not shown["chips"]
        return
    match = read_log(path)[-1]
    round = match.rounds[-1]
    turns = {event.turn for event in round.events}
    assert [key for key in shown["chips"] if key.startswith("turn-")] == [f"turn-{n}" for n in sorted(turns)]
    score = round.deal.score if round.points is None and not is_dealing(shown) else match.score
    if score:
        assert shown["facts"][0] == f"You {score.player}, Joker {score.joker}"
    if not round.over and not is_dealing(shown):
        position = round.position
        assert (shown["held"], shown["gone"]) == (codes(position.hand), codes(position.discards))
        assert shown["facts"][1].startswith(f"Stock {position.stock}")


@pytest.mark.server_only
def test_the_screen_agrees_with_the_log_and_no_other_game_changes(visit, served):
    def logs():
        return {path.name: path.read_bytes() for path in (served.data / "games").glob("*.txt")}

    tab, chance = visit("#follow", PHONE), random.Random(SEED)
    tab.tap("43 2 jokers")
    says(tab, "Tap your ten cards")
    player, last_shown, changes = Player(tab, chance), {}, Counter()
    weights = {"play": 20, "undo": 3, "correct": 4, "leave_the_round": 1}
    moves_about = {"reload": 1, "another_match": 1, "back": 2, "forward": 1}
    for _ in range(STEPS):
        [deed] = chance.choices([*weights, *moves_about], [*weights.values(), *moves_about.values()])
        before = logs()
        getattr(player, deed)()
        shown, after = player.look(), logs()
        check_against_log(shown, served.data / "games" / tab.game)
        changed = {name for name in before | after if before.get(name) != after.get(name)}
        assert changed <= (set() if deed in moves_about else {tab.game}), deed
        changes[deed] += len(changed)
        standing = {name: shown[name] for name in ("held", "gone", "facts", "chips", "prompt")}
        if deed in moves_about and tab.game in last_shown:
            assert standing == last_shown[tab.game], deed
        elif deed in moves_about:
            assert not shown["held"]
        last_shown[tab.game] = standing
    assert len(logs()) >= 2 and all(changes[deed] for deed in ("play", "undo", "correct"))
