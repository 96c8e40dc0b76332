#!/usr/bin/env python3
"""Times the full-screen interface from a key press to the frame that answers it, on Linux.

Usage: bench/tui/measure.py target/release/parlor [TREE_FILE]

Each figure stands beside a baseline from the same run: a key that only moves the menu's cursor.
"""

import fcntl
import json
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from statistics import median
from typing import NamedTuple

SAMPLES = 120
IDLE_SECONDS = 10
UP, DOWN, PAGE_DOWN = "\x1b[A", "\x1b[B", "\x1b[6~"


class Sample(NamedTuple):
    wall_ms: float
    cpu_ms: float


class Terminal:
    def __init__(self, pid: int, fd: int) -> None:
        self.pid, self.fd = pid, fd

    def drain(self, quiet_seconds: float) -> float:
        """Reads until the program falls silent, and returns when it last wrote."""
        last = time.perf_counter()
        while select.select([self.fd], [], [], quiet_seconds)[0]:
            os.read(self.fd, 1 << 20)
            last = time.perf_counter()
        return last

    def press(self, keys: str) -> None:
        os.write(self.fd, keys.encode())
        self.drain(1)

    def cpu_ms(self) -> float:
        """What all of the program's threads have used, on the clock that Linux keeps for it."""
        return time.clock_gettime(~self.pid << 3 | 2) * 1000

    def time_keys(self, keys: Sequence[str], quiet_seconds: float = 0.05) -> list[Sample]:
        samples = []
        for key in islice(cycle(keys), SAMPLES):
            start, cpu_ms = time.perf_counter(), self.cpu_ms()
            os.write(self.fd, key.encode())
            select.select([self.fd], [], [])
            wall_ms = (self.drain(quiet_seconds) - start) * 1000
            samples.append(Sample(wall_ms, self.cpu_ms() - cpu_ms))
        return samples


@contextmanager
def opened(command: list[str], columns: int, rows: int) -> Iterator[Terminal]:
    pid, fd = pty.fork()
    if pid == 0:
        fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        os.execv(command[0], command)
    terminal = Terminal(pid, fd)
    try:
        yield terminal
    finally:
        os.close(fd)
        os.waitpid(pid, 0)


def report(name: str, samples: list[Sample], baseline: list[Sample]) -> None:
    wall, cpu = median(it.wall_ms for it in samples), median(it.cpu_ms for it in samples)
    ratio, worst = cpu / median(it.cpu_ms for it in baseline), max(it.cpu_ms for it in samples)
    print(f"  {name:26} wall {wall:5.1f} ms, CPU {cpu:5.1f} ms ({ratio:.1f}x), at most {worst:.1f}")


def measure_latency(parlor: list[str], has_tree: bool, columns: int, rows: int) -> None:
    print(f"{columns}x{rows}")
    with opened(parlor, columns, rows) as terminal:
        terminal.drain(1)
        baseline = terminal.time_keys([DOWN, UP])
        report("menu cursor (baseline)", baseline, baseline)
        if has_tree:
            terminal.press("6+")
            report("tree: page down", terminal.time_keys([PAGE_DOWN]), baseline)
            report("tree: fold and unfold all", terminal.time_keys("-+"), baseline)
            terminal.press("/")
            report("tree: search", terminal.time_keys([*"fly", *"\x7f" * 3]), baseline)
            terminal.press("\r")
            report("tree: step in time", terminal.time_keys(",,,...", 0.3), baseline)
    with opened([*parlor, "replay", "snake-1"], columns, rows) as terminal:
        select.select([terminal.fd], [], [])
        terminal.press(" ")
        report("replay: seek", terminal.time_keys("9183726450"), baseline)


def measure_idling(parlor: list[str]) -> None:
    print(f"CPU time in {IDLE_SECONDS} idle seconds")
    screens = {"home": "", "round": "1\r", "snake": "2", "languages": "3", "tree": "6", "log": "8"}
    for name, keys in screens.items():
        with opened(parlor, 80, 24) as terminal:
            terminal.drain(1)
            terminal.press(keys)
            terminal.drain(2)
            before_ms = terminal.cpu_ms()
            time.sleep(IDLE_SECONDS)
            print(f"  {name:26} {terminal.cpu_ms() - before_ms:.1f} ms")


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    binary, *tree_file = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        parlor = [binary, "--db", f"{folder}/log.db"]

        def run(*args: str) -> str:
            return subprocess.check_output([*parlor, *args], input="", text=True)

        game = json.loads(run("--json", "snake", "auto", "--pilot", "cycle", "--seed", "1"))
        print(f"The replay has {game['ticks']} ticks.")
        for file in tree_file:
            run("twenty", "import", "large", file)
            things = json.loads(run("--json", "twenty", "stats", "large"))["things"]
            print(f"The tree has {things} things.")
            for number in range(3):
                run("twenty", "reword", "large", "#1", f"Is it wording {number}?")
            # The browser opens on the tree that was played last.
            run("twenty", "play", "large")
        for columns, rows in (80, 24), (200, 60):
            measure_latency(parlor, bool(tree_file), columns, rows)
        measure_idling(parlor)


if __name__ == "__main__":
    main()
