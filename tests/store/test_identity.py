"""A saved game stays one game, in its place in the order, whatever happens to its file."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from ginreplay.store import all_games, mark, new_name, played_games, saved_games
from tests.store.devices import DEAL, GIN, OTHER_DEAL, layout_1

SEEDED = "Seed: 7\n" + DEAL


def test_a_game_survives_a_rename_and_an_edit_by_hand(phone, laptop):
    name = phone.save(DEAL)
    laptop.take(phone.export())
    path = (phone.folder / "games" / name).rename(phone.folder / "games/best.txt")
    assert phone.games == [DEAL]
    corrected = GIN.replace("Kc", "Tc")
    path.write_bytes(corrected.encode())
    assert phone.games == [corrected]
    path.unlink()
    phone.put("renamed and edited.txt", corrected + "# mine\n")
    laptop.take(phone.export())
    assert laptop.games == [corrected + "# mine\n"]


def test_another_game_under_the_same_name_is_another_game(phone, laptop):
    phone.put("tonight.txt", GIN)
    laptop.take(phone.export())
    phone.put("tonight.txt", OTHER_DEAL)
    laptop.take(phone.export())
    assert sorted(laptop.games) == sorted([GIN, OTHER_DEAL])


def test_two_logs_that_swap_names_keep_their_games(phone, laptop):
    phone.put("a.txt", GIN), phone.put("b.txt", OTHER_DEAL)
    laptop.take(phone.export())
    phone.put("b.txt", GIN), phone.put("a.txt", OTHER_DEAL)
    phone.save(GIN + "Joker deadwood: 17\n", "b.txt")
    laptop.take(phone.export())
    assert sorted(laptop.games) == sorted([GIN + "Joker deadwood: 17\n", OTHER_DEAL])


def test_two_plays_of_one_seed_are_two_games(phone, laptop):
    phone.save(SEEDED), laptop.save(SEEDED), laptop.save(SEEDED + "9h 8s\n")
    phone.take(laptop.export())
    assert phone.games == [SEEDED, SEEDED, SEEDED + "9h 8s\n"]


def test_the_order_is_by_play_and_not_by_the_files_times(phone, laptop):
    old, new = phone.save(DEAL), phone.save(OTHER_DEAL)
    phone.save(DEAL + "# a note\n", old, played=False)
    os.utime(phone.folder / "games" / new, (10**9, 10**9))
    laptop.take(phone.export())
    assert phone.games == laptop.games == [DEAL + "# a note\n", OTHER_DEAL]
    phone.save(GIN, old)
    assert phone.games == [OTHER_DEAL, GIN]


def test_two_devices_give_a_released_game_one_identity(phone, laptop):
    os.utime(phone.put("2026-12-20-101010-follow.txt", DEAL), (1e9, 1e9))
    laptop.put("2026-12-20-101010-follow.txt", GIN)
    from_phone, from_laptop = phone.export(), laptop.export()
    phone.take(from_laptop), laptop.take(from_phone)
    assert phone.games == laptop.games == [GIN]
    assert phone.deleted == laptop.deleted == []


def test_a_downloaded_copy_is_the_same_game_on_another_device(phone, laptop):
    name = phone.save(DEAL)
    Path(name).write_bytes(DEAL.encode())
    laptop.take(name)
    phone.save(GIN + "Joker deadwood: 14\n", name)
    for count in 14, 1:
        again = Path(name.replace(".txt", f" ({count}).txt"))
        again.write_bytes(f"{GIN}Joker deadwood: {count}\n".encode())
        laptop.take(again)
        assert laptop.games == [again.read_text()]
    assert "here already" in phone.take(name)


@pytest.mark.parametrize("step", [1, -1])
def test_of_two_downloads_the_newer_wins_and_of_two_typed_copies_the_longer(phone, laptop, step):
    taken_back, name = GIN.replace(" gin", ""), new_name("follow")
    for time, text in enumerate([GIN, taken_back], 1):
        for file in name, "typed.txt":
            os.utime(phone.put(f"{time}/{file}", text), (time * 1e8,) * 2)
    folders = [phone.folder / "games/1", phone.folder / "games/2"][::step]
    laptop.take(*(folder / name for folder in folders))
    phone.take(*(folder / "typed.txt" for folder in folders))
    assert (laptop.games, laptop.deleted, phone.games) == ([taken_back], [GIN], [GIN])


def test_a_copy_under_any_name_is_known_by_its_content(phone, laptop):
    name = phone.save(DEAL)
    Path("attachment.txt").write_bytes(DEAL.encode())
    laptop.take("attachment.txt", "attachment.txt")
    phone.save(GIN, name)
    phone.take(laptop.export()), laptop.take(phone.export())
    assert phone.games == laptop.games == [GIN]


def test_deleting_a_duplicate_leaves_the_other(phone, laptop):
    phone.put("a.txt", GIN), phone.put("copy of a.txt", GIN)
    phone.ask("games/delete", game="copy of a.txt")
    exported = phone.export()
    phone.take(exported), laptop.take(exported)
    assert phone.games == laptop.games == [GIN]


def test_a_backup_brings_back_logs_that_were_lost(phone):
    name = phone.save(GIN)
    backup = phone.export()
    (phone.folder / "games" / name).unlink()
    assert phone.games == []
    phone.take(backup)
    assert phone.games == [GIN]


def test_damaged_info_costs_no_game(phone):
    name = phone.save(GIN)
    backup = phone.export()
    (phone.folder / "info/games" / f"{name}.json").write_bytes(b"")
    phone.take(backup)
    assert phone.games == [GIN]


def test_a_second_try_travels_and_is_left_out_of_the_figures(phone, laptop):
    first, second = phone.save(SEEDED), phone.save(SEEDED)
    mark(phone.folder / "games" / second, second_try=True)
    laptop.take(phone.export())
    assert [path.name for path in saved_games()] == [first, second]
    assert [path.name for path in played_games()] == [first]


def test_a_listing_reads_no_file_again(phone, monkeypatch):
    phone.take(layout_1("many.zip", [(f"{number}.txt", f"{DEAL}# {number}") for number in range(20)]))
    all_games()
    monkeypatch.delattr(Path, "read_bytes")
    assert len(all_games()) == 20


def test_two_processes_that_save_under_one_name_overwrite_nothing(root, phone):
    script = f"""
import sys
from ginreplay.store import Store
from ginreplay.store.merging import Merger
print(flush=True), input()
for number in range(25):
    with Store.open() as store:
        Merger(store).opened("game.txt", f"# {{sys.argv[1]}} {{number}}\\n".encode() + {DEAL.encode()!r})
"""
    phone.use()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    processes = [subprocess.Popen([sys.executable, "-c", script, name], cwd=root, **pipes) for name in "ab"]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n"), process.stdin.flush()
    for process in processes:
        process.communicate()
    assert sorted(phone.games) == sorted(f"# {name} {number}\n{DEAL}" for name in "ab" for number in range(25))


def test_a_game_that_went_on_elsewhere_becomes_the_latest(phone, laptop):
    old, _ = phone.save(DEAL), phone.save(OTHER_DEAL)
    laptop.take(phone.export())
    phone.save(GIN, old)
    laptop.take(phone.export())
    assert laptop.games == [OTHER_DEAL, GIN]


def test_a_deleted_game_is_left_out_of_the_figures(phone):
    kept, deleted = phone.save(GIN), phone.save(OTHER_DEAL)
    phone.ask("games/delete", game=deleted)
    assert [path.name for path in played_games()] == [kept]


@pytest.mark.parametrize("goes_on", ["phone", "laptop", None])
def test_a_game_that_came_by_download_and_by_export_is_there_once(phone, laptop, goes_on):
    name = phone.save(DEAL)
    laptop.take(phone.export())
    phone.save(DEAL + "take 9h discard 8s\n", name), phone.save(latest := GIN, name)
    laptop.take(phone.folder / "games" / name)
    if goes_on:
        {"phone": phone, "laptop": laptop}[goes_on].save(latest := GIN + "Joker deadwood: 14\n", name)
    from_phone, from_laptop = phone.export(), laptop.export()
    phone.take(from_laptop), laptop.take(from_phone)
    assert phone.games == laptop.games == [latest]


def test_a_corrected_log_that_goes_on_adds_no_further_copies(phone):
    for turns in "9h 2d\n", "9h 8s\n", "9h 8s\nTd -\n", "9h 8s\nTd -\n3c -\n":
        Path("mine.txt").write_bytes((DEAL + turns).encode())
        phone.take("mine.txt")
    assert sorted(phone.games) == [DEAL + "9h 2d\n", DEAL + turns]


def test_erasing_a_released_game_deletes_its_other_state_elsewhere(phone, laptop):
    name = "2026-12-20-101010-follow.txt"
    phone.put(name, GIN), laptop.put(name, DEAL)
    phone.ask("games/erase", games=[phone.ask("games/delete", game=name)["game"]])
    assert "deleted on the other device" in laptop.take(phone.export())
    assert (laptop.games, laptop.deleted) == ([], [DEAL])


def test_a_downloaded_second_try_that_goes_on_stays_a_second_try(phone, laptop):
    name = phone.save(DEAL)
    mark(phone.folder / "games" / name, second_try=True, last_round=1)
    laptop.take(phone.folder / "games" / name)
    laptop.save(GIN, name)
    from_phone, from_laptop = phone.export(), laptop.export()
    for device, file in (phone, from_laptop), (laptop, from_phone):
        device.take(file)
        assert device.games == [GIN]
        assert [(game.info.second_try, game.info.last_round) for game in all_games()] == [(True, 1)]
