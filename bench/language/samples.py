#!/usr/bin/env python3
"""Writes folders of labelled text for the benchmark: CODE/{single-words,word-pairs,sentences}.txt.

`lingua` copies lingua's test files, which are for measuring only. Settings are fitted on the
others: `wordfreq` draws from the whole of its lists, most of whose words parlor never counted, and
`gettext` takes the translated messages of the programs on this machine.
"""

import argparse
import contextlib
import gettext
import json
import random
import re
import shutil
import subprocess
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

HERE = Path(__file__).resolve().parent
LINES = 2_000
SENTENCES_DRAWN = 10_000
WORD = re.compile(r"[^\W\d_]{4,}")
PROSE = re.compile(r"(?:[^\W\d_]|[ ,.'’?!¿¡])+")


def copy_lingua(folder: Path) -> None:
    """Into folders named as lingua names its languages, which the benchmark also understands."""
    metadata = subprocess.check_output(["cargo", "metadata", "--format-version=1"], cwd=HERE)
    for package in json.loads(metadata)["packages"]:
        if match := re.fullmatch("lingua-(.*)-language-model", package["name"]):
            files = Path(package["manifest_path"]).with_name("testdata")
            shutil.copytree(files, folder / match[1], dirs_exist_ok=True)


def drawn(code: str, chance: random.Random) -> list[str]:
    import wordfreq

    listed = wordfreq.get_frequency_dict(code)
    words = iter(chance.choices(list(listed), list(listed.values()), k=20 * SENTENCES_DRAWN))
    lengths = (chance.randint(4, 20) for _ in range(SENTENCES_DRAWN))
    return [" ".join(next(words) for _ in range(length)) for length in lengths]


def translated(code: str) -> Iterator[str]:
    """English comes from the originals of the German. The iso_* catalogues hold only names."""
    folder = Path("/usr/share/locale", "de" if code == "en" else code, "LC_MESSAGES")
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
        "sentences": {sentence for sentence in sentences if sentence.count(" ") >= 3},
    }
    folder.mkdir(parents=True, exist_ok=True)
    for kind, texts in kinds.items():
        sample = chance.sample(sorted(texts), min(LINES, len(texts)))
        (folder / f"{kind}.txt").write_text("".join(f"{text}\n" for text in sample), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=["lingua", "wordfreq", "gettext"])
    parser.add_argument("folder", type=Path, help="where to write them")
    parser.add_argument("codes", nargs="*", help="the languages, for wordfreq and gettext")
    arguments = parser.parse_args()
    if arguments.source == "lingua":
        return copy_lingua(arguments.folder)
    for code in arguments.codes:
        chance = random.Random(code)
        if arguments.source == "wordfreq":
            sentences = drawn(code, chance)
        else:
            sentences = list(filter(PROSE.fullmatch, translated(code)))
        write(arguments.folder / code, sentences, chance)


if __name__ == "__main__":
    main()
