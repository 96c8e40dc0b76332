#!/usr/bin/env python3
"""Writes folders of labelled text for the benchmark: CODE/{single-words,word-pairs,sentences}.txt.

`lingua` copies lingua's test files, less every fourth line, on which parlor's constants were tuned.
`gettext` takes the translated messages of the programs on this machine, in languages that ship and
that do not. Parlor is taught from neither.
"""

import argparse
import contextlib
import gettext
import json
import random
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import count, pairwise
from pathlib import Path

import regex

LOCALES = Path("/usr/share/locale")
LINES = 200
FEWEST_SENTENCES = 25
WORD = regex.compile(r"[\p{L}\p{M}]{4,}")
PROSE = regex.compile(r"(?!.*--)[\p{L}\p{M} ,.'’?!¿¡،।-]+")
LINGUA = {
    "afrikaans": "af",
    "albanian": "sq",
    "arabic": "ar",
    "armenian": "hy",
    "azerbaijani": "az",
    "basque": "eu",
    "belarusian": "be",
    "bengali": "bn",
    "bokmal": "nb",
    "bosnian": "bs",
    "bulgarian": "bg",
    "catalan": "ca",
    "chinese": "zh",
    "croatian": "hr",
    "czech": "cs",
    "danish": "da",
    "dutch": "nl",
    "english": "en",
    "esperanto": "eo",
    "estonian": "et",
    "finnish": "fi",
    "french": "fr",
    "ganda": "lg",
    "georgian": "ka",
    "german": "de",
    "greek": "el",
    "gujarati": "gu",
    "hebrew": "he",
    "hindi": "hi",
    "hungarian": "hu",
    "icelandic": "is",
    "indonesian": "id",
    "irish": "ga",
    "italian": "it",
    "japanese": "ja",
    "kazakh": "kk",
    "korean": "ko",
    "latin": "la",
    "latvian": "lv",
    "lithuanian": "lt",
    "macedonian": "mk",
    "malay": "ms",
    "maori": "mi",
    "marathi": "mr",
    "mongolian": "mn",
    "nynorsk": "nn",
    "persian": "fa",
    "polish": "pl",
    "portuguese": "pt",
    "punjabi": "pa",
    "romanian": "ro",
    "russian": "ru",
    "serbian": "sr",
    "shona": "sn",
    "slovak": "sk",
    "slovene": "sl",
    "somali": "so",
    "sotho": "st",
    "spanish": "es",
    "swahili": "sw",
    "swedish": "sv",
    "tagalog": "tl",
    "tamil": "ta",
    "telugu": "te",
    "thai": "th",
    "tsonga": "ts",
    "tswana": "tn",
    "turkish": "tr",
    "ukrainian": "uk",
    "urdu": "ur",
    "vietnamese": "vi",
    "welsh": "cy",
    "xhosa": "xh",
    "yoruba": "yo",
    "zulu": "zu",
}


def copy_lingua(folder: Path) -> None:
    """Cargo downloads them, in the crates that hold lingua's models."""
    codes = {f"lingua-{name}-language-model": code for name, code in LINGUA.items()}
    manifest = '[package]\nname = "texts"\n[lib]\npath = "lib.rs"\n[dependencies]\n'
    with tempfile.TemporaryDirectory() as project:
        Path(project, "Cargo.toml").write_text(
            manifest + "".join(f'{it} = "=1.3.0"\n' for it in codes)
        )
        metadata = subprocess.check_output(["cargo", "metadata", "--format-version=1"], cwd=project)
    crates = {it["name"]: Path(it["manifest_path"]) for it in json.loads(metadata)["packages"]}
    for kind in "single-words", "word-pairs", "sentences":
        numbers = count()
        for crate, code in codes.items():
            text = (crates[crate].with_name("testdata") / f"{kind}.txt").read_text("utf-8")
            held_out = [line for line in text.split("\n") if line.strip() and next(numbers) % 4]
            write_lines(folder / code / f"{kind}.txt", held_out)


def write_lines(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")


def translated(code: str) -> Iterator[str]:
    """English comes from the originals of the German. The iso_* catalogues hold only names."""
    folder = LOCALES / ("de" if code == "en" else code) / "LC_MESSAGES"
    for path in sorted(set(folder.glob("*.mo")) - set(folder.glob("iso*"))):
        with path.open("rb") as file, contextlib.suppress(ValueError, IndexError):
            for original, message in vars(gettext.GNUTranslations(file))["_catalog"].items():
                if isinstance(original, str) and message != original:
                    yield " ".join((original if code == "en" else message).split())


def write(folder: Path, sentences: list[str], chance: random.Random) -> None:
    """Words and pairs are distinct ones, so that the commonest few do not decide the result."""
    found = [WORD.findall(sentence.lower()) for sentence in sentences]
    kinds = {
        "single-words": {word for words in found for word in words},
        "word-pairs": {" ".join(pair) for words in found for pair in pairwise(words)},
        "sentences": set(sentences),
    }
    for kind, texts in kinds.items():
        sample = chance.sample(sorted(texts), min(LINES, len(texts)))
        write_lines(folder / f"{kind}.txt", sample)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=["lingua", "gettext"])
    parser.add_argument("folder", type=Path, help="where to write them")
    arguments = parser.parse_args()
    if arguments.source == "lingua":
        return copy_lingua(arguments.folder)
    for code in sorted({"en", *(path.name for path in LOCALES.iterdir() if path.name.isalpha())}):
        sentences = [it for it in translated(code) if it.count(" ") >= 5 and PROSE.fullmatch(it)]
        if len(set(sentences)) >= FEWEST_SENTENCES:
            write(arguments.folder / code, sentences, random.Random(code))


if __name__ == "__main__":
    main()
