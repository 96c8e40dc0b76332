#!/usr/bin/env python3
"""Times the web's list of games on a short log and on a long one, on Linux.

Usage: bench/web/replays.py target/release/parlor [FOLDER]

The logs are made in FOLDER, or used again if they are there. A figure is the server's CPU time for
one request, as the mean of several.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen

SIZES = [10_000, 100_000]
PLAYERS = 20
REPEATS = 10
SHARK_ROUND = "y\nn\ny\ny\n"


def make_log(binary: str, log: Path, games: int) -> None:
    for player in range(PLAYERS):
        command = [binary, "--db", str(log), "--player", f"pupil{player}x", "twenty", "play"]
        replies = (SHARK_ROUND * (games // PLAYERS)).removesuffix("y\n") + "n\n"
        subprocess.run(
            [*command, "starter"], input=replies, text=True, capture_output=True, check=True
        )


def fetch(url: str, secret: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, {"Authorization": f"Bearer {secret}"})) as response:
        return json.load(response)


def cpu_ms(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e6


def measure(binary: str, log: Path) -> dict[str, float]:
    serve = ["--json", "web", "--share", "--listen", "127.0.0.1:0", "--no-open"]
    server = subprocess.Popen([binary, "--db", str(log), *serve], stdout=subprocess.PIPE)
    try:
        assert server.stdout
        links = json.loads(server.stdout.readline())
        site, host = links["host"].split("#")
        invitation = links["guest"].split("#")[1]
        guest = fetch(f"{site}join", invitation, {"name": f"guest {os.getpid()}"})["token"]
        fetch(f"{site}api", guest, {"command": "twenty.start", "args": {"tree": "starter"}})
        cases = {
            "The newest 50": (host, ""),
            "The oldest 50": (host, "before=300"),
            "A guest's own": (guest, ""),
            "A search that finds nothing": (host, "search=unicorn"),
        }
        times = {}
        for case, (secret, query) in cases.items():
            url = f"{site}games?newest=50&{query}"
            fetch(url, secret)
            start = cpu_ms(server.pid)
            for _ in range(REPEATS):
                fetch(url, secret)
            times[case] = (cpu_ms(server.pid) - start) / REPEATS
        return times
    finally:
        server.terminate()
        server.wait()


def main() -> None:
    binary = sys.argv[1]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[2] if len(sys.argv) > 2 else scratch)
        for games in SIZES:
            log = folder / f"{games}.db"
            if not log.exists():
                make_log(binary, log, games)
            for case, milliseconds in measure(binary, log).items():
                print(f"{games:>7} games  {case:<28} {milliseconds:6.1f} ms")


if __name__ == "__main__":
    main()
