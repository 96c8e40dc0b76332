#!/usr/bin/env python3
"""Report how often the shipped animals table agrees with public tables.

Usage: agreement.py FOLDER [--list]

FOLDER holds awa.csv, zoo.csv, intel218.csv and leuven_animal_rater*.csv, each with a row per
thing and 1, 0 or nothing in its cells. overlap.csv says which columns ask the same.
"""

import argparse
import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
ANIMALS = HERE / "../../core/data/trees/animals.csv"
SOURCES = {
    "awa": "awa.csv",
    "zoo": "zoo.csv",
    "intel218": "intel218.csv",
    "leuven": "leuven_animal_rater*.csv",
}
OUR_NAMES = {
    "boar": "wild boar",
    "flee": "flea",
    "giant panda": "panda",
    "grizzly bear": "bear",
    "gull": "seagull",
    "honeybee": "bee",
    "housefly": "fly",
    "killer whale": "orca",
    "ladybird": "ladybug",
    "parakeet": "budgie",
    "puma": "cougar",
    "pussycat": "cat",
    "sealion": "sea lion",
    "wood louse": "woodlouse",
}


class Comparison(NamedTuple):
    """A cell that both tables answer."""

    thing: str
    question: str
    ours: bool
    theirs: bool


def read_verdicts(paths: list[Path]) -> dict[tuple[str, str], bool]:
    """The majority's answer for each thing and heading, without blanks and ties."""
    lead: Counter[tuple[str, str]] = Counter()
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            headings, *rows = csv.reader(file)
        for name, *cells in rows:
            thing = name.strip().lower()
            for heading, cell in zip(headings[1:], cells, strict=True):
                lead[OUR_NAMES.get(thing, thing), heading] += {"1": 1, "0": -1, "": 0}[cell]
    return {cell: votes > 0 for cell, votes in lead.items() if votes}


def compare(source: str, paths: list[Path]) -> Iterator[Comparison]:
    """Every cell of the overlap with one source."""
    with (HERE / "overlap.csv").open(encoding="utf-8", newline="") as file:
        headings = {row["question"]: row[source] for row in csv.DictReader(file)}
    public = read_verdicts(paths)
    for (thing, question), ours in read_verdicts([ANIMALS]).items():
        theirs = public.get((thing, headings.get(question, "")))
        if theirs is not None:
            yield Comparison(thing, question, ours, theirs)


def share(cells: list[Comparison]) -> str:
    """The agreement, and how many cells it rests on."""
    agreed = sum(cell.ours == cell.theirs for cell in cells)
    return f"{agreed / len(cells):.1%} of {len(cells):,}"


def report(name: str, cells: list[Comparison]) -> None:
    """Most cells are no, so the agreement on the yes cells alone is shown too."""
    yes = [cell for cell in cells if cell.theirs]
    print(f"| {name} | {share(cells)} | {share(yes)} |")


def main() -> None:
    """Print a Markdown table with a row per source."""
    parser = argparse.ArgumentParser(description="Compare the animals table with public tables.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--list", action="store_true", help="list the cells that differ")
    arguments = parser.parse_args()

    compared = {}
    for source, pattern in SOURCES.items():
        paths = sorted(arguments.folder.glob(pattern))
        if not paths:
            parser.error(f"{arguments.folder} has no {pattern}")
        compared[source] = list(compare(source, paths))

    print("| Table | Cells that agree | Where it says yes |\n|---|---|---|")
    for source, cells in compared.items():
        report(source, cells)
    report("all", [cell for cells in compared.values() for cell in cells])
    for source, cells in compared.items() if arguments.list else ():
        for thing, question, ours, theirs in cells:
            if ours != theirs:
                print(f"{source}: {thing}: {question} {'yes' if ours else 'no'} here")


if __name__ == "__main__":
    main()
