"""A data folder that stands for one device, used through the commands, the app's requests and a game's file."""

import json
import zipfile
from pathlib import Path

from ginreplay.app import App
from ginreplay.storage import games_folder
from ginreplay.store import all_games, new_name, saved_games, write

DEAL = "Hand: 4h 5h 6h 9s 9d Jc Qc Kc 2d 8s\nUpcard: 9h\n"
OTHER_DEAL = "Hand: As 2s 3s 7h 7d 7c 9c Tc Jc Qh\nUpcard: 5d\n"
GIN = DEAL + "take 9h discard 8s\ndraw Td discard Td\ndraw 7h discard 2d gin\n"


class Device:
    def __init__(self, name, monkeypatch, cli):
        self.folder, self._monkeypatch, self._cli = Path(name).absolute(), monkeypatch, cli
        self._exports = 0

    def use(self):
        self._monkeypatch.setenv("GINREPLAY_DATA", str(self.folder))

    def run(self, *arguments, **options):
        self.use()
        return self._cli(*arguments, **options)

    def ask(self, request, **fields):
        self.use()
        reply = json.loads(App(plugins=()).respond_json(json.dumps({"ask": request, **fields})))
        assert "failure" not in reply, reply
        return reply

    def save(self, text, name=None, played=True):
        """As a game in progress does. Returns its name."""
        self.use()
        name = name or new_name("follow")
        write(games_folder() / name, text.encode(), played)
        return name

    def put(self, name, text):
        """As a release or an editor does."""
        path = self.folder / "games" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def export(self):
        self._exports += 1
        file = f"{self.folder.name}-{self._exports}.zip"
        self.run("export", file)
        return file

    def take(self, *files, status=0):
        """Import, and return what the player is told."""
        return " ".join(self.run("import", *files, status=status).output.split())

    @property
    def games(self):
        self.use()
        return [path.read_bytes().decode() for path in saved_games()]

    @property
    def deleted(self):
        self.use()
        return [game.path.read_bytes().decode() for game in all_games() if game.info.deleted]


def layout_1(file, games, changed=1e9):
    """An export as the first releases wrote it, of (name, text) pairs."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in games:
            archive.writestr(f"games/{name}", text)
        contents = {"layout": 1, "changed": {f"games/{name}": changed for name, _ in games}}
        archive.writestr("ginreplay.json", json.dumps(contents))
    return file
