"""Export and import, between two devices and from the releases."""

import datetime
import json
import os
import random
import time
import zipfile
from itertools import count, permutations
from pathlib import Path

import pytest

from ginreplay.practice import archive
from ginreplay.practice.history import Attempt, read_history, remember
from ginreplay.store import Store, all_games, saved_games
from ginreplay.store.locks import held
from tests.store.devices import DEAL, GIN, OTHER_DEAL, layout_1

EXPORTS = Path(__file__).with_name("exports")
COUNTED = GIN + "Joker deadwood: 14\n"
CHANGES = {
    "more turns": (DEAL, GIN),
    "a note": (GIN, GIN.replace("8s\ndraw", "8s  # too high\ndraw")),
    "a count": (COUNTED, COUNTED.replace("14", "1")),
    "a knock taken back": (GIN, GIN.replace(" gin", "")),
    "the deal": (GIN, GIN.replace("Kc", "Tc")),
}


@pytest.mark.parametrize("order", list(permutations(["before.zip", "played-on.zip", "in-a-folder.zip"])))
def test_the_released_exports_of_one_game_give_one_game(phone, order):
    phone.take(*(EXPORTS / name for name in order))
    [game] = phone.games
    assert game.endswith("Joker deadwood: 17\n")
    assert phone.deleted == []


def test_an_export_of_layout_1_always_opens(phone):
    phone.take(EXPORTS / "layout-1.zip")
    assert phone.games == [DEAL + "take 9h discard 8s\n"]
    assert [attempt.right for attempt in read_history()] == [True]


def test_an_export_of_layout_2_always_opens(phone):
    phone.take(EXPORTS / "layout-2.zip")
    assert (phone.games, phone.deleted) == ([GIN], [OTHER_DEAL])


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("step", [1, -1])
def test_the_later_state_wins_in_either_order_whatever_the_clock(phone, laptop, monkeypatch, change, step):
    earlier, later = CHANGES[change]
    name = phone.save(earlier)
    exports = [phone.export()]
    monkeypatch.setattr(time, "time", lambda: 1e9)
    phone.save(later, name)
    exports.append(phone.export())
    laptop.take(*exports[::step]), phone.take(*exports[::step])
    assert phone.games == laptop.games == [later]
    assert phone.deleted == laptop.deleted == []


@pytest.mark.parametrize("change", [name for name in CHANGES if name != "the deal"])
@pytest.mark.parametrize("step", [1, -1])
def test_in_layout_1_the_clock_decides_and_nothing_is_lost(phone, change, step):
    earlier, later = CHANGES[change]
    exports = [layout_1("1.zip", [("a.txt", earlier)], 1e9), layout_1("2.zip", [("a.txt", later)], 1e9 + 1)]
    told = phone.take(*exports[::step], *exports)
    assert phone.games == [later]
    set_aside = change in ("a count", "a knock taken back")
    assert phone.deleted == [earlier] * set_aside
    assert told.count("two versions") == set_aside


def test_a_released_export_leaves_a_note_that_was_added_since(phone):
    earlier, later = CHANGES["a note"]
    phone.take(layout_1("1.zip", [("a.txt", earlier)]))
    phone.save(later, "a.txt", played=False)
    phone.take("1.zip")
    assert (phone.games, phone.deleted) == ([later], [])


def test_where_both_changed_both_are_kept_and_each_goes_on(phone, laptop):
    name = phone.save(DEAL)
    laptop.take(phone.export())
    phone.save(DEAL + "9h 8s\n", name), laptop.save(DEAL + "9h 2d\n", name)
    assert "both versions are kept" in laptop.take(phone.export())
    phone.save(DEAL + "9h 8s\nTd -\n", name)
    laptop.take(phone.export()), phone.take(laptop.export())
    assert phone.games == laptop.games == [DEAL + "9h 2d\n", DEAL + "9h 8s\nTd -\n"]


def test_a_deleted_game_stays_deleted_and_can_be_restored_anywhere(phone, laptop):
    name = phone.save(DEAL)
    backup = phone.export()
    laptop.take(backup)
    phone.ask("games/delete", game=name)
    assert "stays deleted" in phone.take(backup)
    laptop.save(GIN, name)
    assert "Restore it to see the change" in phone.take(laptop.export())
    assert "deleted on the other device" in laptop.take(phone.export())
    assert (phone.games, phone.deleted) == (laptop.games, laptop.deleted) == ([], [GIN])
    laptop.ask("games/restore", game=name)
    phone.take(laptop.export())
    assert (phone.games, phone.deleted) == ([GIN], [])


def test_an_old_deletion_spares_a_version_that_was_changed_apart(phone, laptop):
    name = phone.save(DEAL)
    laptop.take(phone.export())
    phone.ask("games/delete", game=name)
    while_deleted = phone.export()
    phone.ask("games/restore", game=name)
    phone.save(DEAL + "9h 8s\n", name), laptop.save(DEAL + "9h 2d\n", name)
    laptop.take(phone.export(), while_deleted)
    assert len(laptop.games) == 2


def test_an_erased_game_stays_away_but_no_import_erases_one(phone, laptop):
    phone.put("a.txt", GIN)
    backup = phone.export()
    laptop.take(backup)
    phone.ask("games/delete", game="a.txt"), phone.ask("games/erase", games=["a.txt"])
    phone.take(backup, layout_1("old.zip", [("a.txt", DEAL)])), laptop.take(phone.export())
    assert (phone.games, phone.deleted, laptop.games, laptop.deleted) == ([], [], [], [GIN])


def test_the_drill_histories_are_joined_and_a_damaged_one_is_named(phone, laptop):
    now = datetime.datetime.now(datetime.UTC)
    answers = [Attempt(at=now, position="As 2s 3s 7h 7d 7c 9c Tc Jc Qh 5d", right=right) for right in (True, False)]
    for device, answer in zip((phone, laptop), answers, strict=True):
        device.use()
        remember([answer])
    assert "drill history was left out" in laptop.take(phone.export(), EXPORTS / "damaged-drills.zip")
    assert (len(laptop.games), set(read_history())) == (1, set(answers))
    (laptop.folder / "drills.json").write_text("[1")
    assert "drill history is damaged" in laptop.run("export", "all.zip").stderr
    phone.take("all.zip")
    assert len(phone.games) == 1


def test_a_damaged_or_open_game_is_named_and_the_rest_come_in(phone, laptop):
    name = phone.save(DEAL)
    laptop.take(phone.export())
    phone.save(GIN, name), phone.save(OTHER_DEAL)
    exported = phone.export()
    with held(laptop.folder / "games" / name):
        assert f"{name} is open in a terminal" in laptop.take(exported, status=1)
    with zipfile.ZipFile(exported) as whole, zipfile.ZipFile("bad.zip", "w") as stored:
        for entry in whole.namelist():
            stored.writestr(entry, whole.read(entry))
    Path("bad.zip").write_bytes(Path("bad.zip").read_bytes().replace(b" gin", b" GIN"))
    assert f"{name} is damaged" in laptop.take("bad.zip", status=1)
    assert laptop.games == [DEAL, OTHER_DEAL]


@pytest.mark.parametrize(
    ("contents", "cause"), [('{"layout": 3, "games": 1}', "newer"), ("{}", "not exported by"), (None, "damaged")]
)
def test_an_export_that_is_refused_changes_nothing(phone, contents, cause):
    with zipfile.ZipFile("a.zip", "w") as packed:
        packed.writestr("games/a.txt", DEAL), packed.writestr("ginreplay.json", contents or "")
    if not contents:
        os.truncate("a.zip", 100)
    assert cause in phone.take("a.zip", status=1)
    assert not phone.games


def test_odd_names_and_times_in_an_export_do_no_harm(phone, tmp_path):
    games = [("../../a.txt", DEAL), ("..\\b.txt", GIN), (".DS_Store", "x")]
    phone.take(layout_1("odd.zip", games, changed=1e300))
    assert sorted(str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*.txt")) == [
        str(Path("phone/games", name)) for name in ("a.txt", "b.txt")
    ]
    assert [game.info.played for game in all_games()] == pytest.approx([time.time()] * 2, abs=3600)


def test_whatever_is_exported_imports(phone, laptop, monkeypatch):
    monkeypatch.setattr(archive, "LARGEST_FILE", 1000)
    for name, size in ("a.txt", 900), ("b.txt", 901), ("huge.txt", 1000):
        phone.put(name, DEAL + "#" * size)
    assert "huge.txt is left out" in phone.run("export", "all.zip").stderr
    laptop.take("all.zip")
    assert len(laptop.games) == 2
    monkeypatch.setattr(archive, "_MOST_BYTES", 2000)
    assert "at most" in phone.run("export", "more.zip", status=1).stderr
    assert "at most" in laptop.take("all.zip", status=1)


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_many_entries_of_one_name_do_not_try_every_number(phone, monkeypatch):
    tried, lexists = [], os.path.lexists
    monkeypatch.setattr(os.path, "lexists", lambda path: tried.append(path) or lexists(path))
    phone.take(layout_1("same.zip", [("a.txt", f"{DEAL}# {number}.\n") for number in range(60)]))
    assert len(all_games()) == 60
    assert len(tried) < 60 * 10


def test_export_replaces_no_log_and_import_saves_nothing_unreadable(phone):
    Path("mine.txt").write_text(DEAL), Path("shopping.txt").write_text("eggs")
    phone.run("export", "mine.txt", status=2)
    assert "shopping.txt" in phone.take("shopping.txt", "missing.zip", "mine.txt", status=1)
    assert [path.name for path in saved_games()] == ["mine.txt"]
    with zipfile.ZipFile(phone.export()) as exported:
        assert json.loads(exported.read("ginreplay.json"))["layout"] == 2
        assert exported.read("games/mine.txt") == Path("mine.txt").read_bytes()


@pytest.mark.parametrize("seed", range(int(os.environ.get("EXCHANGES", "12"))))
def test_two_devices_end_with_the_same_games_and_lose_nothing(phone, laptop, seed):
    """Each line that a player writes is unique, so it can be followed. Only its own player takes one away."""
    chance, numbers = random.Random(seed), count()
    exports, written, given_up = [], set(), set()

    def line():
        written.add(text := f"# {next(numbers)}.")
        return text

    def bring(device, data):
        device.use()
        before = {game.path for game in all_games() if not game.info.deleted}
        with Path("x.zip").open("w+b") as file:
            file.write(data)
            report = archive.import_export(file)
        assert not report.failures
        assert before <= set(saved_games()) or "deleted on the other device" in report.summary()

    def exported(device):
        device.use()
        return archive.export().data

    for _ in range(50):
        device = chance.choice([phone, laptop])
        device.use()
        kept, deleted = ([game for game in all_games() if game.info.deleted == wanted] for wanted in (False, True))
        step = chance.choice(["new", *["play", "export", "import"] * 3, "correct", "undo", "rename", "delete", "bin"])
        if step == "new":
            device.save(f"{DEAL}{line()}\n")
        elif step == "export":
            exports.append(exported(device))
        elif step == "import" and exports:
            bring(device, chance.choice(exports[-4:] if chance.random() < 0.7 else exports))
        elif step == "bin" and deleted:
            with Store.open() as store:
                game = store.at(chance.choice(deleted).path)
                if chance.random() < 0.5:
                    store.set_deleted(game, False)
                else:
                    given_up.update(game.path.read_text().splitlines())
                    store.erase(game)
        elif kept and step not in ("import", "bin"):
            path = chance.choice(kept).path
            lines = path.read_text().splitlines()
            if step == "rename":
                path.rename(path.with_name(f"{next(numbers)}.txt"))
            elif step == "delete":
                with Store.open() as store:
                    store.set_deleted(store.at(path), True)
            else:
                if step != "play" and len(lines) > 3:
                    given_up.add(lines.pop())
                device.save("\n".join(lines + ([] if step == "undo" else [line()])) + "\n", path.name, step == "play")

    bring(phone, exported(laptop)), bring(laptop, exported(phone))
    settled = sorted(phone.games)
    assert settled == sorted(laptop.games)
    for device in phone, laptop:
        assert written - given_up <= set("".join(device.games + device.deleted).splitlines())
        histories = [game.info.states for game in all_games()]
        assert not any(a == b[: len(a)] for a, b in permutations(histories, 2)), "one game is there twice"
        for data in chance.sample(exports, min(2, len(exports))):
            bring(device, data)
        assert sorted(device.games) == settled


def test_games_whose_names_differ_only_in_their_encoding_are_both_exported(phone, laptop):
    laptop.put("caf\u00e9.txt", GIN)
    laptop.put("cafe\u0301.txt", OTHER_DEAL)
    phone.take(laptop.export())
    assert sorted(phone.games) == sorted(laptop.games)


@pytest.mark.parametrize("name", ["photos.zip", "games.xlsx"])
def test_export_replaces_no_zip_but_an_export(phone, name):
    with zipfile.ZipFile(name, "w") as other:
        other.writestr("sheet.xml", "mine")
    before = Path(name).read_bytes()
    phone.run("export", name, status=2)
    assert Path(name).read_bytes() == before
    phone.run("export", phone.export())


def test_what_a_system_adds_to_a_folder_is_no_game(phone, laptop):
    phone.save(GIN)
    with zipfile.ZipFile(file := phone.export(), "a") as repacked:
        repacked.writestr("games/desktop.ini", "[ViewState]")
    laptop.take(file)
    assert laptop.games == [GIN]


def test_a_log_whose_game_is_open_keeps_no_other_file_out(phone):
    name = phone.save(DEAL)
    Path(name).write_bytes(GIN.encode()), Path("other.txt").write_bytes(OTHER_DEAL.encode())
    with held(phone.folder / "games" / name):
        assert "is open in another" in phone.take(name, "other.txt", status=1)
    assert phone.games == [DEAL, OTHER_DEAL]
