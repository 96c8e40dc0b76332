#!/usr/bin/env python3
"""Writes the notices that the program and the Python package must carry.

Each gets one file, NOTICES.txt, with the full texts for everything that is compiled into it. Run
this after a change of dependencies. With --check it writes nothing, and fails if a file is stale.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from releasing.targets import ROOT, TARGETS

IDENTIFIER = ROOT / "core/identifier"
STANDARD_TEXTS = ROOT / "scripts/releasing/licenses"
NOTICE_NAMES = ("LICENSE", "LICENCE", "NOTICE", "COPYING", "COPYRIGHT")
RULE = "=" * 80


@dataclass(frozen=True)
class Notice:
    subject: str
    text: str


def read(path: Path) -> str:
    return path.read_text("utf-8").strip()


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


@cache
def all_crates() -> Any:
    return json.loads(cargo("metadata", "--format-version=1"))["packages"]


def linked_crates(package: str) -> Iterator[Any]:
    """Other people's crates that end up in the package, on any system that it is released for."""
    targets = [f"--target={target.triple}" for target in TARGETS]
    tree = cargo("tree", "-p", package, "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    for crate in all_crates():
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            yield crate


def standard_text(licence: str, holders: str) -> str:
    return f"Copyright (c) {holders}\n\n{read(STANDARD_TEXTS / f'{licence}.txt')}"


def texts_of(crate: Any) -> list[str]:
    """The crate's licence files. If it offers MIT or Apache-2.0, parlor takes the first."""
    files = sorted(Path(crate["manifest_path"]).parent.iterdir())
    files = [it for it in files if it.is_file() and it.name.upper().startswith(NOTICE_NAMES)]
    offers_mit = "MIT" in crate["license"] and "AND Apache" not in crate["license"]
    if offers_mit and any("MIT" in file.name.upper() for file in files):
        files = [file for file in files if "APACHE" not in file.name.upper()]
    if files:
        return [read(file) for file in files]
    # Some crates name a licence and leave out its text. One that is not known here fails.
    authors = ", ".join(author.split(" <")[0] for author in crate["authors"])
    licence = "MIT" if offers_mit else crate["license"]
    return [standard_text(licence, authors or f"the authors of {crate['name']}")]


def crate_notices(package: str) -> list[Notice]:
    """Each text once, under the names of all the crates that have it."""
    groups: dict[str, tuple[set[str], str]] = {}
    for crate in sorted(linked_crates(package), key=lambda it: (it["name"], it["version"])):
        for text in texts_of(crate):
            names, _ = groups.setdefault(" ".join(text.split()), (set(), text))
            names.add(crate["name"])
    return [Notice(f"Crates: {', '.join(sorted(names))}", text) for names, text in groups.values()]


def common_notices() -> Iterator[Notice]:
    yield Notice(
        "parlor, under this licence or the next, as you choose", read(ROOT / "LICENSE-MIT")
    )
    yield Notice("The Apache License 2.0", read(ROOT / "LICENSE-APACHE"))
    yield Notice("The word lists", read(IDENTIFIER / "data/NOTICE"))
    for file in sorted((IDENTIFIER / "licenses").iterdir()):
        yield Notice(f"The word lists: {file.stem}", read(file))
    yield Notice("Rust's standard library", standard_text("MIT", "The Rust Project Contributors"))
    yield Notice("Zig's runtime, where Zig linked it", standard_text("MIT", "Zig contributors"))
    yield Notice("MinGW-w64's runtime, on Windows", read(STANDARD_TEXTS / "MinGW-w64.txt"))


def program_notices() -> Iterator[Notice]:
    yield from common_notices()
    yield Notice("The typeface, Young Serif", read(ROOT / "frontends/web/pages/fonts/OFL.txt"))
    yield Notice("SQLite", "SQLite's authors have put it in the public domain.")
    yield from crate_notices("parlor")


def python_notices() -> Iterator[Notice]:
    yield from common_notices()
    yield from crate_notices("parlor-python")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a file is stale")
    only_check = parser.parse_args().check
    for name, notices in (
        ("frontends/cli/NOTICES.txt", program_notices()),
        ("frontends/python/NOTICES.txt", python_notices()),
    ):
        text = "\n".join(f"{RULE}\n{it.subject}\n{RULE}\n\n{it.text}\n" for it in notices)
        if not only_check:
            (ROOT / name).write_bytes(text.encode())
        elif (ROOT / name).read_bytes() != text.encode():
            sys.exit(f"{name} is stale: run scripts/notices.py")


if __name__ == "__main__":
    main()
