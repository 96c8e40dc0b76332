#!/usr/bin/env python3
"""Prints NOTICE-CRATES: the licence files of the Rust libraries that the package links."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path

NAMES = ("LICENSE", "LICENCE", "NOTICE", "COPYING")


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.check_output(command, cwd=Path(__file__).parent, text=True)


def main() -> None:
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", "--target=all")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates_by_text = defaultdict(set)
    for crate in json.loads(cargo("metadata", "--format-version=1"))["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            folder = Path(crate["manifest_path"]).parent
            files = sorted(it for it in folder.iterdir() if it.name.upper().startswith(NAMES))
            # Of a choice of licences, parlor takes the MIT License.
            mit = [path for path in files if "MIT" in path.name and " AND " not in crate["license"]]
            texts = [path.read_text("utf-8").strip() for path in mit or files if path.is_file()]
            for text in texts or [f"Under {crate['license']}."]:
                crates_by_text[text].add(crate["name"])
    for names, text in sorted((sorted(names), text) for text, names in crates_by_text.items()):
        print(f"==== {', '.join(names)} ====\n\n{text}\n")


if __name__ == "__main__":
    main()
