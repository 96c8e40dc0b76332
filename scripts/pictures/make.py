#!/usr/bin/env python3
"""Plays the real program in tmux and saves its screens in docs/pictures.

Usage: scripts/pictures/make.py target/release/parlor
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from terminal_svg import render

PICTURES = Path(__file__).resolve().parents[2] / "docs" / "pictures"
PATIENCE_SECONDS = 120
START_MS = 1_773_500_000_000
BETWEEN_GAMES_MS = 900_000

# The answers that lead to a wrong guess, the thing, its question and the answer to that.
LESSONS = [
    ("yy", "bat", "Can it fly?", "y"),
    ("yn", "owl", "Does it have feathers?", "y"),
    ("ny", "oak", "Is it a tree?", "y"),
    ("yny", "penguin", "Does it swim?", "y"),
    ("nn", "piano", "Can you play a tune on it?", "y"),
    ("yyn", "otter", "Does it live in rivers?", "y"),
]


class Parlor:
    """The program, with a log and a tmux server of its own in `folder`."""

    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder = binary, folder
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "TZ": "UTC",
            "PARLOR_DB": str(folder / "log.db"),
            "PARLOR_NOW": str(START_MS),
        }

    def run(self, args: str, typed: str = "") -> None:
        self.env["PARLOR_NOW"] = str(int(self.env["PARLOR_NOW"]) + BETWEEN_GAMES_MS)
        self.call([str(self.binary), *args.split()], typed)

    def call(self, command: list[str], typed: str = "") -> str:
        return subprocess.check_output(command, input=typed, env=self.env, encoding="utf-8")

    def tmux(self, *args: str) -> str:
        return self.call(["tmux", "-u", "-f", os.devnull, "-S", str(self.folder / "tmux"), *args])

    @contextmanager
    def opened(self, args: str, columns: int, rows: int, name: str) -> Iterator[None]:
        """Opens the interface, and saves what it shows once the block has set the scene."""
        command = shlex.join([str(self.binary), *args.split()])
        self.tmux("new-session", "-d", "-x", str(columns), "-y", str(rows), command)
        try:
            self.wait_for("parlor")
            yield
            screen = self.tmux("capture-pane", "-e", "-p", "-N")
            (PICTURES / f"{name}.svg").write_text(render(screen, columns), encoding="utf-8")
        finally:
            self.tmux("kill-server")

    def press(self, *keys: str) -> None:
        self.tmux("send-keys", *keys)

    def wait_for(self, words: str) -> None:
        """Waits until the screen shows `words` and has stopped moving."""
        deadline, before = time.monotonic() + PATIENCE_SECONDS, ""
        while (screen := self.tmux("capture-pane", "-p")) != before or words not in screen:
            if time.monotonic() > deadline:
                sys.exit(f"never saw {words!r} in\n{screen}")
            before = screen
            time.sleep(0.3)


def snake(parlor: Parlor) -> None:
    parlor.run("snake auto --seed 7 --size 20x20")
    with parlor.opened("replay last", 84, 28, "snake"):
        parlor.press("Space", "5", "[")
        parlor.wait_for("paused")


def tree(parlor: Parlor) -> None:
    for answers, *lesson in LESSONS:
        parlor.run("twenty play starter", "\n".join([*answers, "n", *lesson, ""]))
    with parlor.opened("", 84, 28, "tree"):
        parlor.press("6", ",")
        parlor.wait_for("★ piano")


def languages(parlor: Parlor) -> None:
    with parlor.opened("", 92, 22, "languages"):
        parlor.press("3")
        for phrase in "dove si trova la stazione", "morgen wird es wieder regnen":
            parlor.press(phrase, "Enter")
        parlor.press("the weather is lovely, mais il pleut depuis ce matin, ")
        parlor.press("und wir bleiben heute zu Hause")
        parlor.wait_for("Hause")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for scene in snake, tree, languages:
        with tempfile.TemporaryDirectory() as folder:
            scene(Parlor(Path(sys.argv[1]).resolve(), Path(folder)))


if __name__ == "__main__":
    main()
