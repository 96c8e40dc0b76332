#!/usr/bin/env python3
"""Report how often a misspelt name finds its thing at the end of a round on `things`.

Usage: spelling.py PARLOR

The misspellings are those that codespell has collected from real text (`pip install codespell`).
About half of them were used to tune the matcher.
"""

import json
import subprocess
import sys
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Any


class Parlor:
    def __init__(self, binary: str, log: Path) -> None:
        self.process = subprocess.Popen(
            [binary, "--db", log, "pipe"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def call(self, command: str, **args: Any) -> Any:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"command": command, "args": args}), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())["ok"]

    def reply(self, step: Any, choice: Any) -> Any:
        return self.call("twenty.reply", game=step["game"], choice=choice)

    def offers(self, typed: str) -> list[str]:
        """The things that parlor takes the name for, or asks about, after a round that it lost."""
        step = self.call("twenty.start", tree="things")
        while step["prompt"]["prompt"] != "thing":
            step = self.reply(step, "no")
        step = self.reply(step, {"thing": typed})
        if step.get("result"):
            return [step["result"]["thing"]]
        offers = []
        while step.get("meant"):
            offers.append(step["meant"])
            step = self.reply(step, "no")
        return offers


def misspellings() -> list[tuple[str, str]]:
    """Each misspelling that has only one correction, with that."""
    lines = (files("codespell_lib") / "data/dictionary.txt").read_text("utf-8").splitlines()
    pairs = (line.partition("->") for line in lines)
    return [(typed, meant) for typed, _, meant in pairs if "," not in meant]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        parlor = Parlor(sys.argv[1], Path(folder, "log.db"))
        things = parlor.call("twenty.things", tree="things")
        names = {it["thing"].lower(): it["thing"] for it in things}
        cases = [(typed, names[meant]) for typed, meant in misspellings() if meant in names]
        results = [(meant, parlor.offers(typed)) for typed, meant in cases]
    first = sum(offers[:1] == [meant] for meant, offers in results) / len(results)
    among = sum(meant in offers for meant, offers in results) / len(results)
    print(f"Of {len(results)} misspellings: first offer {first:.1%}, any offer {among:.1%}")


if __name__ == "__main__":
    main()
