#!/usr/bin/env python3
"""Parlor beside its peers: accuracy, speed, start-up and memory. Needs Linux, gcc and GNU time."""

import argparse
import json
import random
import subprocess
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import mean, median

from contenders import FIVE, Contender, parlor, parlors_code, peers

KINDS = ["single-words", "word-pairs", "sentences"]
CONFIDENCE_EDGES = [0.5, 0.7, 0.85, 0.95, 0.99, 1.0]
ROUNDS = 7
LONG_RUN_LINES = 300_000
# A slow contender reads fewer lines, and sits out the rounds after it has taken this long.
PATIENCE_SECONDS = 5

Samples = list[tuple[str, str]]
"""Each text after the name of its folder."""


def read(root: Path, kind: str, folders: Iterable[str]) -> Samples:
    texts = ((name, (root / name / f"{kind}.txt").read_text("utf-8")) for name in folders)
    lines = ((name, " ".join(line.split())) for name, text in texts for line in text.split("\n"))
    return [(name, line) for name, line in lines if line]


def table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def percent_right(contender: Contender, samples: Samples) -> dict[str, float]:
    right = defaultdict(list)
    for (name, _), answer in zip(samples, contender.run([text for _, text in samples])[0]):
        right[name].append(parlors_code(answer) == parlors_code(name))
    return {name: 100 * mean(answers) for name, answers in right.items()}


def accuracy(contenders: list[Contender], kinds: list[Samples]) -> None:
    """The mean over languages, and then each language in which a peer beats the first contender."""
    results = {it.name: [percent_right(it, samples) for samples in kinds] for it in contenders}
    means = {name: [f"{mean(it.values()):.2f}" for it in row] for name, row in results.items()}
    table(["% right", *KINDS], ([name, *row] for name, row in means.items()))

    def losses() -> Iterator[list[str]]:
        rivals = [name for name in results if not name.startswith("parlor")]
        for index, own in enumerate(results[contenders[0].name]):
            for code, percent in own.items():
                best, rival = max((results[name][index][code], name) for name in rivals)
                if best > percent + (2 if KINDS[index] == "sentences" else 8):
                    yield [KINDS[index], code, f"{percent:.1f}", f"{rival} {best:.1f}"]

    table(["Losses", "Language", contenders[0].name, "Best peer"], losses())


def verdicts(contender: Contender, samples: Samples) -> Iterator[tuple[str, str | None, float]]:
    for (name, _), line in zip(samples, contender.run([text for _, text in samples], "--json")[0]):
        verdict = json.loads(line)
        yield name, verdict["language"], verdict["confidence"]


def calibration(contender: Contender, samples: Samples) -> None:
    bands = defaultdict(list)
    for name, language, confidence in verdicts(contender, samples):
        if language:
            edge = CONFIDENCE_EDGES[bisect_left(CONFIDENCE_EDGES, confidence)]
            bands[edge].append((100 * confidence, 100 * (language == parlors_code(name))))
    rows = (
        [str(edge), str(len(band)), *(f"{mean(column):.1f}" for column in zip(*band))]
        for edge, band in sorted(bands.items())
    )
    table([f"{contender.name}: confidence up to", "Answers", "% claimed", "% right"], rows)


def strangers(contender: Contender, samples: Samples) -> None:
    sure = defaultdict(list)
    for name, _, confidence in verdicts(contender, samples):
        sure[name].append(100 * (confidence >= 0.9))
    rates = {name: mean(answers) for name, answers in sure.items()}
    worst = sorted(rates, key=rates.__getitem__, reverse=True)[:6]
    rows = [[f"Mean of {len(rates)}", f"{mean(rates.values()):.1f}"]]
    rows += [[name, f"{rates[name]:.1f}"] for name in worst]
    table(["Languages that do not ship", "% of sentences named at 0.9 or more"], rows)


def spans(contender: Contender, sentences: Samples) -> None:
    """On pairs of sentences in two languages, joined by a space."""
    chance = random.Random(0)
    right = []
    pairs = (chance.sample(sentences, 2) for _ in range(3_000))
    mixes = [(a, b) for a, b in pairs if parlors_code(a[0]) != parlors_code(b[0])]
    lines, _ = contender.run([f"{a[1]} {b[1]}" for a, b in mixes], "--json", "--spans")
    for mix, line in zip(mixes, lines):
        found = json.loads(line)["spans"]
        named = {at: it["language"] for it in found for at in range(it["start"], it["end"])}
        at = 0
        for name, text in mix:
            for letter in f"{text} ":
                right += [named.get(at) == parlors_code(name)] * letter.isalpha()
                at += len(letter.encode())
    table(["Spans", "% of letters right"], [[contender.name, f"{100 * mean(right):.1f}"]])


def cost(contenders: list[Contender], sentences: Samples) -> None:
    """Each figure is the median of its rounds, in which the contenders take turns."""
    texts = [text for _, text in sentences] * (1 + LONG_RUN_LINES // len(sentences))
    random.Random(0).shuffle(texts)
    texts = texts[:LONG_RUN_LINES]
    speeds = defaultdict(list)
    starts = defaultdict(list)
    peaks = defaultdict(list)
    spent: dict[str, float] = defaultdict(float)
    for _ in range(ROUNDS):
        for it in (it for it in contenders if spent[it.name] < PATIENCE_SECONDS):
            is_slow = it.name in ("lingua", "fastText", "whatlang")
            some = texts[: len(texts) // 20] if is_slow else texts
            _, first = it.run(some[:1])
            _, whole = it.run(some)
            spent[it.name] += whole.cpu_seconds
            # What a shortened run spends on starting would weigh twenty times too much.
            speeds[it.name].append(len(some) / (whole.cpu_seconds - is_slow * first.cpu_seconds))
            starts[it.name].append(first.cpu_seconds)
            peaks[it.name].append(whole.megabytes)
    rows = (
        [
            name,
            f"{median(speed):,.0f}",
            f"{median(own / other for own, other in zip(speed, speeds['whichlang'])):.3f}",
            f"{1000 * median(starts[name]):.0f} ms",
            f"{median(peaks[name]):.0f} MB",
        ]
        for name, speed in speeds.items()
    )
    table(["", "Sentences per CPU second", "× whichlang", "First answer", "Peak memory"], rows)


def pipe(binary: Path, sentences: Samples) -> None:
    texts = [text for _, text in sentences]
    random.Random(0).shuffle(texts)
    hundreds = (texts[start : start + 100] for start in range(0, len(texts), 100))
    ways: dict[str, tuple[str, list[dict[str, object]]]] = {
        "100 at a time": ("lang.identify_many", [{"texts": some} for some in hundreds]),
        "One, without words": ("lang.identify", [{"text": it, "words": False} for it in texts]),
        "One, word by word": ("lang.identify", [{"text": it} for it in texts]),
    }
    server = Contender("pipe", [binary, "pipe"])
    rows = []
    for way, (command, all_args) in ways.items():
        lines = [
            json.dumps({"command": command, "args": it}, ensure_ascii=False) for it in all_args
        ]
        seconds = median(server.run(lines)[1].cpu_seconds for _ in range(3))
        rows.append([way, f"{len(texts) / seconds:,.0f}"])
    table(["On the pipe", "Sentences per CPU second"], rows)


def main() -> None:
    parts = ["accuracy", "confidence", "spans", "cost", "pipe"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parlor", type=Path, help="the binary")
    parser.add_argument("texts", type=Path, help="a folder that samples.py wrote")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    arguments = parser.parse_args()
    binary = arguments.parlor.resolve()
    root = arguments.texts
    listing = subprocess.check_output([binary, "--json", "lang", "shipped"]).splitlines()
    shipped = {json.loads(line).get("language") for line in listing}
    folders = sorted(path.name for path in root.iterdir())
    known = [name for name in folders if parlors_code(name) in shipped]

    default = parlor(binary)
    world = [default, parlor(binary, "--all", "--closest"), *peers()]
    five = [default, parlor(binary, "--only", ",".join(FIVE)), parlor(binary, "--classic")]
    for codes, contenders in (known, world), (FIVE, five + peers(FIVE)):
        print(f"## {len(codes)} languages\n")
        kinds = [read(root, kind, codes) for kind in KINDS]
        if "accuracy" in arguments.parts:
            accuracy(contenders, kinds)
        if "confidence" in arguments.parts:
            for contender in default, parlor(binary, "--all"):
                calibration(contender, [sample for samples in kinds for sample in samples])
        if "spans" in arguments.parts:
            spans(default, kinds[-1])
        if "cost" in arguments.parts:
            cost(contenders, kinds[-1])
    if "pipe" in arguments.parts:
        pipe(binary, read(root, "sentences", known))
    if "confidence" in arguments.parts and known != folders:
        strangers(default, read(root, "sentences", sorted(set(folders) - set(known))))


if __name__ == "__main__":
    main()
