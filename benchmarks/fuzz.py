"""Fuzz one log reader with atheris (pip install atheris). Later arguments go to libFuzzer.

    python benchmarks/fuzz.py text -max_total_time=600

Any input must give matches or problems, never a traceback, and a legal log must survive every conversion.
"""

import argparse
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ginreplay"]):
    from ginreplay.logs import BUILT_IN_READERS, LogError, Problem, convert_text, replay_bytes, replay_text, write_match
    from ginreplay.logs.files import decode
    from ginreplay.logs.words import LABELS, WORDS

TESTS = Path(__file__).parent.parent / "tests"
SAMPLES = [TESTS / "data/messy", TESTS / "data/broken", TESTS / "data/misread", TESTS / "logs/released"]
READERS = {reader.name: reader for reader in BUILT_IN_READERS}
LONGEST_INPUT = 2500  # Bytes: a few rounds, enough for every line that can stand between two.
SECONDS_AN_INPUT = 10


def check(data: bytes, format: str) -> None:
    try:
        text = decode(data)
    except LogError:
        return
    if not READERS[format].recognises(text):
        return
    items = list(replay_bytes(data, "log"))
    problems = [item for item in items if isinstance(item, Problem)]
    assert items, "the input vanished without a word"
    for problem in problems:
        problem.describe().encode()
    if all(problem.level == "warning" for problem in problems):
        to = list(READERS)[len(data) % len(READERS)]
        converted, _ = convert_text(text, "log", to)
        if converted:
            assert games(replay_text(converted, "log")) == games(items), f"conversion to {to} changed the game"


def games(items) -> list[object]:
    return [(write_match(item), item.score) for item in items if not isinstance(item, Problem)]


def seed(folder: Path, format: str) -> None:
    """Start from the test logs, and give the fuzzer the words that it could not stumble on."""
    (folder / "corpus").mkdir()
    for path in (path for samples in SAMPLES for path in samples.glob("*.*")):
        (folder / "corpus" / path.name).write_bytes(path.read_bytes())
        if converted := convert_text(decode(path.read_bytes()), path.name, format)[0]:
            (folder / "corpus" / f"converted-{path.name}").write_bytes(converted.encode())
    labels = [word for words in LABELS.values() for word in words.split()]
    words = [*WORDS, *labels, *(f"\n{label}: " for label in labels), "\nRound 1\n", "\nScore: 0-0\n", "null", "true"]
    words += ["result", "notes", "turn", '"joined": true', '{"action": "restate", "stock": 30}', '"note": "x"']
    words += ["\n| Turn | Draw | Discard |\n", " # note", " (taken)", "?!"]
    lines = ('"' + "".join(f"\\x{byte:02x}" for byte in word.encode()) + '"\n' for word in words)
    (folder / "words").write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("format", choices=READERS)
    arguments, rest = parser.parse_known_args()
    folder = Path(tempfile.mkdtemp(prefix="ginreplay-fuzz-"))
    seed(folder, arguments.format)
    options = [f"-dict={folder}/words", f"-artifact_prefix={folder}/", f"-max_len={LONGEST_INPUT}"]
    options += [f"-timeout={SECONDS_AN_INPUT}", "-print_final_stats=1", *rest, str(folder / "corpus")]
    atheris.Setup([sys.argv[0], *options], lambda data: check(data, arguments.format))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
