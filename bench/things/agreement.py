#!/usr/bin/env python3
"""Report how often the shipped trees agree with public tables.

Usage: agreement.py FOLDER [--parlor PROGRAM]

FOLDER holds awa.csv, zoo.csv, intel218.csv and leuven_animal_rater*.csv, each with a row per
thing and 1, 0 or nothing in its cells. A tree's overlap.csv says which columns ask the same.
"""

import argparse
import csv
import json
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

BENCH = Path(__file__).parent.parent
TREES = ["things", "animals"]
SOURCES = {
    "awa": "awa.csv",
    "zoo": "zoo.csv",
    "intel218": "intel218.csv",
    "leuven": "leuven_animal_rater*.csv",
}

Verdicts = dict[tuple[str, str], bool]


class Comparison(NamedTuple):
    """A cell that both tables answer."""

    ours: bool
    theirs: bool


def ask(parlor: str, *arguments: str) -> list[str]:
    """The lines that parlor prints, on a log that has learned nothing."""
    with tempfile.TemporaryDirectory() as folder:
        command = [parlor, "--db", f"{folder}/log.db", *arguments]
        return subprocess.check_output(command, encoding="utf-8").splitlines()


def bare(name: str) -> str:
    """A name without the differences that a reader overlooks."""
    return name.strip().lower().removeprefix("the ")


def read_verdicts(tables: Iterable[list[str]], names: dict[str, str]) -> Verdicts:
    """The majority's answer for each known thing and heading, without blanks and ties."""
    lead: Counter[tuple[str, str]] = Counter()
    for lines in tables:
        headings, *rows = csv.reader(lines)
        for name, *cells in rows:
            if thing := names.get(bare(name)):
                for heading, cell in zip(headings[1:], cells, strict=True):
                    lead[thing, heading] += {"1": 1, "0": -1, "": 0}[cell]
    return {cell: votes > 0 for cell, votes in lead.items() if votes}


def share(cells: list[Comparison]) -> str:
    """The agreement, and how many cells it rests on."""
    agreed = sum(cell.ours == cell.theirs for cell in cells)
    return f"{agreed / len(cells):.1%} of {len(cells):,}"


def report(parlor: str, tree: str, tables: dict[str, list[Path]]) -> None:
    """Most cells are no, so the agreement on the public table's yes cells is shown too."""
    things = map(json.loads, ask(parlor, "--json", "twenty", "things", tree))
    names = {bare(name): row["thing"] for row in things for name in (*row["also"], row["thing"])}
    ours = read_verdicts([ask(parlor, "twenty", "export", tree, "--format", "csv")], names)
    with (BENCH / tree / "overlap.csv").open(encoding="utf-8", newline="") as file:
        overlap = list(csv.DictReader(file))
    for source in filter(overlap[0].__contains__, tables):
        headings = {row["question"]: row[source] for row in overlap if row[source]}
        files = (path.read_text(encoding="utf-8").split("\n") for path in tables[source])
        theirs = read_verdicts((list(filter(None, lines)) for lines in files), names)
        cells = [
            Comparison(answer, theirs[thing, headings[question]])
            for (thing, question), answer in ours.items()
            if (thing, headings.get(question)) in theirs
        ]
        yes = [cell for cell in cells if cell.theirs]
        print(f"| `{tree}` | `{source}` | {len(headings)} | {share(cells)} | {share(yes)} |")


def main() -> None:
    """Print a Markdown table with a row per tree and source."""
    parser = argparse.ArgumentParser(description="Compare the shipped trees with public tables.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--parlor", default="parlor", help="the program to ask")
    arguments = parser.parse_args()

    tables = {source: sorted(arguments.folder.glob(name)) for source, name in SOURCES.items()}
    for source, paths in tables.items():
        if not paths:
            parser.error(f"{arguments.folder} has no {SOURCES[source]}")
    print("| Tree | Table | Questions paired | Cells that agree | Where it says yes |")
    print("|---|---|---|---|---|")
    for tree in TREES:
        report(arguments.parlor, tree, tables)


if __name__ == "__main__":
    main()
