"""Follow and Play by their requests alone, with no browser."""

import json

from ginreplay.app import App
from ginreplay.storage import games_folder

HAND = ["4h", "5h", "6h", "9s", "9d", "Jc", "Qc", "Kc", "2d", "8s"]


class Screen:
    """What a tab does: it sends each step with the version that it last saw."""

    def __init__(self, ask, name, state):
        self.ask, self.name, self.state = ask, name, state

    @property
    def table(self):
        return self.state["table"]

    @property
    def about(self):
        return {"game": self.table["game"], "version": self.table["version"]}

    @property
    def path(self):
        return games_folder() / self.table["game"]

    @property
    def turns(self):
        """The lines of the saved log after the last deal."""
        return self.path.read_text("utf-8").rpartition("Upcard:")[2].splitlines()[1:]

    def attempt(self, do, **step):
        self.state = self.ask(self.name, **self.about, step={"do": do, **step})
        return self.state["notice"]

    def do(self, do, **step):
        assert self.attempt(do, **step) is None

    def tap(self, cards):
        for card in cards.split():
            self.do("tap", card=card)


def restarted(screen):
    """The same game in another process, which remembers nothing."""
    app = App()

    def ask(name, **fields):
        return json.loads(app.respond_json(json.dumps({"ask": name, **fields})))

    return Screen(ask, screen.name, ask(screen.name.replace("/act", "/open"), game=screen.table["game"]))


def win_by_39(screen):
    screen.tap("9h 8s 7h")
    screen.do("knock")
    screen.do("count", count=14)
