"""Recordings in the commands. The samples are simulated, by benchmarks/films/samples.py."""

import shutil
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest

from ginreplay.video import watching

SAMPLES = Path(__file__).parent
ROUND = (SAMPLES / "round.txt").read_text()


@pytest.mark.parametrize("name", ["round.mp4", "round.mov", "round.webm"])
def test_each_codec_is_read_at_a_variable_rate_and_turned_upright(cli, name):
    result = cli("convert", SAMPLES / name, "--to", "text", "--rules", "two-jokers")
    assert result.stdout == ROUND
    assert "warning: at 0:11, round 1: The Joker's deadwood is read as 8" in result.stderr
    assert "rules" not in result.stderr


def test_a_recording_is_reviewed_as_its_log_is_whatever_its_name(cli_json):
    shutil.copy(SAMPLES / "round.webm", "http:game %d")
    recorded, written = cli_json("review", "http:game %d"), cli_json("review", SAMPLES / "round.txt")
    assert recorded["matches"][0]["rounds"] == written["matches"][0]["rounds"]
    assert any("does not show the rules" in warning["message"] for warning in recorded["warnings"])


def test_an_imported_recording_is_one_ordinary_saved_game(cli, tmp_path):
    cli("import", SAMPLES / "round.mp4", SAMPLES / "round.mp4")
    assert [game.read_text() for game in (tmp_path / "data" / "games").glob("*.txt")] == [ROUND]


def test_a_screenshot_gives_the_deal(cli):
    assert cli("convert", SAMPLES / "deal.png", "--to", "text").stdout == ROUND[: ROUND.index("take")]


def test_a_video_with_no_game_is_refused(cli):
    with av.open("noise.mp4", "w") as video:
        stream = video.add_stream("libx264", 1, width=320, height=240)
        for pixels in np.random.default_rng(0).integers(0, 256, (3, 240, 320, 3), np.uint8):
            video.mux(stream.encode(av.VideoFrame.from_ndarray(pixels)))
        video.mux(stream.encode())
    assert (
        "noise.mp4: no game of gin rummy was found" in cli("convert", "noise.mp4", "--output", "a.txt", status=1).stderr
    )
    assert not Path("a.txt").exists()


def test_a_file_that_is_cut_short_gives_what_it_holds_or_says_why_not(cli):
    for name in "round.mp4", "round.webm":
        data = (SAMPLES / name).read_bytes()
        Path(name).write_bytes(data[: len(data) * 6 // 10])
    assert "no picture in it can be decoded" in cli("review", "round.mp4", status=1).stderr
    result = cli("convert", "round.webm", "--to", "text")
    assert "take 4d discard Jc" in result.stdout
    assert "No ending was seen" in result.stderr


def test_a_recording_over_the_limit_is_refused(cli, monkeypatch):
    monkeypatch.setattr(watching, "LONGEST_HOURS", 0)
    assert "longer than the limit" in cli("review", SAMPLES / "round.mp4", status=1).stderr


def test_only_a_recording_loads_the_decoder():
    code = (
        "import sys, ginreplay.cli.convert, ginreplay.cli.review, ginreplay.video.reading; print('av' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("command", ["review --html", "stats --csv --output", "convert --to text --output"])
@pytest.mark.parametrize("kept", [SAMPLES / "round.mp4", SAMPLES.parent / "store/exports/layout-2.zip"])
def test_no_output_replaces_a_recording_or_an_export(cli, command, kept):
    name, *options = command.split()
    cli(name, SAMPLES / "round.txt", *options, shutil.copy(kept, kept.name), status=2)
    assert Path(kept.name).read_bytes() == kept.read_bytes()
