"""Bring every translation up to date with the sentences in the code, and list what each lacks.

Name a language, such as `de` or `pt-BR`, to begin its file.
"""

import ast
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
LOCALE_FOLDER = ROOT / "ginreplay" / "locale"
BROWSER = "browser"  # The comment on a message that the browser's own code uses, and so downloads.

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
# tr("Deal"), tr("Deal", { context: "noun" }) and trn("{count} game", "{count} games", count).
_JAVASCRIPT_CALL = re.compile(
    rf"\b(?:tr|trn|template)\(\s*({_STRING})(?:,\s*({_STRING})|,\s*\{{(?:[^{{}}]*?,)?\s*context:\s*({_STRING}))?"
)


class Sentence(NamedTuple):
    english: str
    plural: str | None = None
    context: str | None = None


def sentences_in_code() -> dict[Sentence, bool]:
    """Each one, and whether the browser's code uses it. Sorted, so that moving code changes no catalogue."""
    python = {each for file in (ROOT / "ginreplay").rglob("*.py") for each in _in_python(file)}
    scripts = [*(ROOT / "ginreplay/web").rglob("*.js"), *(ROOT / "static_site/web").rglob("*.js")]
    browser = {each for file in scripts for each in in_javascript(file)}
    return {each: each in browser for each in sorted(python | browser, key=lambda each: [part or "" for part in each])}


def _in_python(file: Path) -> Iterator[Sentence]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        match node:
            case ast.Call(ast.Name("trn"), [ast.Constant(str(english)), ast.Constant(str(plural)), *_]):
                yield Sentence(english, plural)
            case ast.Call(ast.Name("tr" | "template"), [ast.Constant(str(english)), *_], keywords):
                contexts = (ast.literal_eval(keyword.value) for keyword in keywords if keyword.arg == "context")
                yield Sentence(english, context=next(contexts, None))


def in_javascript(file: Path) -> Iterator[Sentence]:
    code = re.sub(r"(?m)^\s*(?://|/?\*).*", "", file.read_text("utf-8"))
    for english, *others in _JAVASCRIPT_CALL.findall(code):
        yield Sentence(ast.literal_eval(english), *(ast.literal_eval(each) if each else None for each in others))


def catalogues(folder: Path = LOCALE_FOLDER) -> list[Path]:
    return sorted(folder.glob("*/ginreplay.po"))


def read(file: Path) -> Catalog:
    with file.open("rb") as stream:
        return read_po(stream, abort_invalid=True)


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def faults(catalogue: Catalog, in_code: dict[Sentence, bool]) -> Iterator[str]:
    messages = {_sentence(message): message for message in catalogue if message.id}
    yield from (f"stale: {sentence.english}" for sentence in messages if sentence not in in_code)
    for sentence, in_browser in in_code.items():
        message = messages.get(sentence)
        if not message or message.fuzzy or not all(forms(message.string)):
            yield f"missing: {sentence.english}"
        elif in_browser != (BROWSER in message.auto_comments):
            yield f"moved to or from the browser: {sentence.english}"
        elif not _has_right_fields(message):
            yield f"different fields: {sentence.english}"


def _sentence(message: Message) -> Sentence:
    english, *plural = forms(message.id)
    return Sentence(english, plural[0] if plural else None, message.context)


def _has_right_fields(message: Message) -> bool:
    """Of several forms, one may leave out the count, as "a game" does."""
    wanted, translated = _fields(forms(message.id)[-1]), list(map(_fields, forms(message.string)))
    return wanted in translated and all(each in (wanted, wanted - {("count", "")}) for each in translated)


def _fields(template: str) -> set[tuple[str, str | None]]:
    try:
        return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None}
    except ValueError:
        return {("an unmatched brace", "")}


def update(file: Path, in_code: dict[Sentence, bool]) -> None:
    """Add the new sentences untranslated, and drop those that are gone."""
    catalogue = read(file) if file.exists() else Catalog(file.parent.name.replace("-", "_"), header_comment="")
    old = {_sentence(message): message for message in catalogue if message.id}
    for message in old.values():
        catalogue.delete(message.id, message.context)
    for sentence, in_browser in in_code.items():
        english = (sentence.english, sentence.plural) if sentence.plural else sentence.english
        if catalogue.get(english, sentence.context):
            sys.exit(f"This is used with two different plurals, or with one and without: {sentence.english}")
        message = catalogue[english] = old.get(sentence) or Message(english, context=sentence.context)
        message.auto_comments = [BROWSER] if in_browser else []
        message.flags &= {"fuzzy"}
    write(file, catalogue)


def write(file: Path, catalogue: Catalog) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("wb") as stream:
        write_po(stream, catalogue, width=0, ignore_obsolete=True)


def compile_all(folder: Path = LOCALE_FOLDER) -> None:
    """Beside each translation, write what Python reads and what the browser reads. What it lacks stays English."""
    for file in catalogues(folder):
        catalogue = read(file)
        catalogue.fuzzy = False
        for message in list(catalogue):
            if message.id and (message.fuzzy or not all(forms(message.string)) or not _has_right_fields(message)):
                catalogue.delete(message.id, message.context)
        with file.with_name("ginreplay.mo").open("wb") as stream:
            write_mo(stream, catalogue)
        file.with_name("browser.js").write_text(_browser_module(file.parent.name, catalogue), "utf-8")


def _browser_module(language: str, catalogue: Catalog) -> str:
    labels = [
        ("\x04".join(filter(None, (message.context, forms(message.id)[0]))), forms(message.string))
        for message in catalogue
        if BROWSER in message.auto_comments
    ]
    return (
        f"export const code = {json.dumps(language)};\n"
        f"export const form = (n) => Number({catalogue.plural_expr});\n"  # gettext's C is also JavaScript.
        f"export const labels = new Map({json.dumps(labels, ensure_ascii=False)});\n"
    )


def main(new_languages: list[str]) -> None:
    in_code, found = sentences_in_code(), []
    for file in sorted({*catalogues(), *(LOCALE_FOLDER / language / "ginreplay.po" for language in new_languages)}):
        before = faults(read(file), in_code) if file.exists() else ()
        for fault in before:
            if fault.startswith("stale"):
                print(f"{file.parent.name}: dropped as {fault}")
        update(file, in_code)
        found += [f"{file.parent.name}: {fault}" for fault in faults(read(file), in_code)]
    compile_all()
    print("\n".join(found) or "Every sentence is translated.")
    sys.exit(bool(found))


if __name__ == "__main__":
    main(sys.argv[1:])
