#!/usr/bin/env python3
"""Parlor on text as people type it, and with taught languages. Needs Linux and GNU time."""

import argparse
import random
import subprocess
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path
from statistics import mean, median

from compare import KINDS, ROUNDS, Samples, calibration, percent_right, read, table
from contenders import Contender, parlor

# Rough percentages of all that is written. They are a model's estimates.
MOST_WRITTEN = {"en": 25, "zh": 12, "es": 8, "ru": 5, "id": 3}
MOST_WRITTEN |= dict.fromkeys(["ar", "de", "fr", "ja", "pt"], 4)
MOST_WRITTEN |= dict.fromkeys(["fa", "hi", "it", "ko", "pl", "tr", "vi"], 2)
MOST_WRITTEN |= dict.fromkeys(["nl", "th", "uk"], 1)
SHARE_OF_ANY_OTHER = 0.18
ACCENTED = ["cs", "es", "fr", "hu", "lt", "lv", "pl", "pt", "ro", "sk", "tr", "vi"]
GREETINGS = [
    "Hello everyone, ",
    "Hi! ",
    "Good morning, hope you are well. ",
    "Dear Sir or Madam, ",
    "hey guys ",
    "Hi team, thanks for the update! ",
    "Thank you for your message. ",
]
TAUGHT = ["ca", "da", "fi", "hu", "nl", "pl", "pt", "ro", "sv"]


def without_accents(text: str) -> str:
    plain = unicodedata.normalize("NFD", text.translate(str.maketrans("đĐłı", "dDli")))
    return "".join(letter for letter in plain if not unicodedata.combining(letter))


def accuracy(contender: Contender, root: Path, codes: list[str]) -> None:
    chance = random.Random(0)
    foreign = read(root, "sentences", [code for code in codes if code != "en"])
    sets = {f"The 20 most written: {kind}": read(root, kind, MOST_WRITTEN) for kind in KINDS} | {
        "Five words without accents": [
            (code, " ".join(without_accents(text).split()[:5]))
            for code, text in read(root, "sentences", ACCENTED)
        ],
        "Behind an English greeting": [
            (code, chance.choice(GREETINGS) + text) for code, text in foreign
        ],
    }
    rates = {name: mean(percent_right(contender, it).values()) for name, it in sets.items()}
    table(["", "% right"], ([name, f"{rate:.2f}"] for name, rate in rates.items()))


def as_much_as_written(samples: Samples) -> Samples:
    lines = Counter(code for code, _ in samples)
    weights = [MOST_WRITTEN.get(code, SHARE_OF_ANY_OTHER) / lines[code] for code, _ in samples]
    return random.Random(0).choices(samples, weights, k=len(samples))


def taught(binary: Path, root: Path, sentences: Samples) -> None:
    """Each is taught under a new name from its own sentences, some 13,000 words."""
    texts = [text for _, text in sentences]
    random.Random(0).shuffle(texts)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log.db")
        for code in TAUGHT:
            learn = ["lang", "learn", f"taught {code}", str(root / code / "sentences.txt")]
            subprocess.run([str(binary), "--db", str(log), *learn], check=True, capture_output=True)
        plain = parlor(binary)

        def ratio(some: list[str]) -> float:
            return plain.run(some, "--db", str(log))[1].cpu_seconds / plain.run(some)[1].cpu_seconds

        runs = [["guten Morgen"], texts[:5_000], texts * 5]
        rows = [[f"{len(it):,}", f"{median(ratio(it) for _ in range(ROUNDS)):.1f}"] for it in runs]
    table(["Lines", f"CPU time with {len(TAUGHT)} taught languages ÷ with none"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parlor", type=Path, help="the binary")
    parser.add_argument("texts", type=Path, help="a folder that `samples.py lingua` wrote")
    arguments = parser.parse_args()
    binary = arguments.parlor.resolve()
    root = arguments.texts
    codes = sorted(path.name for path in root.iterdir())
    accuracy(parlor(binary), root, codes)
    samples = [sample for kind in KINDS for sample in read(root, kind, codes)]
    calibration(parlor(binary), as_much_as_written(samples))
    taught(binary, root, read(root, "sentences", codes))


if __name__ == "__main__":
    main()
