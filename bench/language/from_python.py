#!/usr/bin/env python3
"""The Python package beside pycld2, fastText and lingua, and a column beside `--lines`."""

import argparse
import random
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import parlor_identifier
import pyarrow
import pycld2
import serve
from compare import ROUNDS, read, table
from contenders import parlor

LINES = 15_000
# lingua reads fewer, or it would take minutes.
LINGUA_LINES = 300
COLUMN_COPIES = 20


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def one_by_one(identify: Callable[[str], object], texts: list[str]) -> float:
    return len(texts) / cpu_seconds(lambda: [identify(text) for text in texts])


def together(column: list[str]) -> float:
    return len(column) / cpu_seconds(lambda: parlor_identifier.identify_many(column).languages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parlor", type=Path, help="the binary")
    parser.add_argument("texts", type=Path, help="a folder that samples.py wrote")
    arguments = parser.parse_args()
    samples = read(
        arguments.texts, "sentences", sorted(it.name for it in arguments.texts.iterdir())
    )
    # pycld2 refuses control characters.
    texts = random.Random(0).sample([text for _, text in samples if text.isprintable()], LINES)
    column = texts * COLUMN_COPIES
    command = parlor(arguments.parlor.resolve())
    speeds: dict[str, Callable[[], float]] = {
        "identify": partial(one_by_one, parlor_identifier.identify, texts),
        "identify_many, a list": partial(together, column),
        "identify_many, an Arrow column": partial(together, pyarrow.array(column)),
        "--lines": lambda: len(column) / command.run(column)[1].cpu_seconds,
        "pycld2": partial(one_by_one, pycld2.detect, texts),
        "fastText": partial(one_by_one, serve.fasttext([]), texts),
        "lingua": partial(one_by_one, serve.lingua([]), texts[:LINGUA_LINES]),
    }
    rounds = [{name: measure() for name, measure in speeds.items()} for _ in range(ROUNDS)]
    rows = (
        [
            name,
            f"{median(it[name] for it in rounds):,.0f}",
            f"{median(it[name] / it['pycld2'] for it in rounds):.3f}",
        ]
        for name in speeds
    )
    table(["", "Sentences per CPU second", "× pycld2"], rows)


if __name__ == "__main__":
    main()
