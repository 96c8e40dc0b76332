"""Times every command through the CLI, the pipe and the web, on logs of three sizes, and flags
whatever grows faster than its job. docs/performance.md says how to run it.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from cases import Case, cases
from world import ForbiddenError, World, grow, milliseconds, pipe, web

SCALES = (1, 10, 100)
INTERFACES = ("cli", "pipe", "web")
# How much longer a command may take on a log of ten times the size, if its job grows and if not.
ALLOWED = {True: 20, False: 3}
# Below this, a ratio is mostly noise.
FLOOR_MS = 5


def once(world: World, command: str, case: Case, interface: str) -> float | None:
    """Milliseconds in a new process, so with nothing cached. None if the interface lacks it."""
    if interface == "cli":
        if case.cli is None:
            return None
        if case.after:
            with pipe(world) as call:
                call(*case.after)
        argv, nothing = world.argv(*case.cli.split()), subprocess.DEVNULL
        return milliseconds(
            lambda: subprocess.run(
                argv, cwd=world.folder, stdin=nothing, stdout=nothing, check=True
            )
        )
    with pipe(world) if interface == "pipe" else web(world) as call:
        call(*case.after or ("hello", {}))
        try:
            return milliseconds(lambda: call(command, case.args))
        except ForbiddenError:
            return None


def best(world: World, command: str, case: Case, interface: str, turns: int) -> float | None:
    scratch = world.folder.with_name("scratch")
    times = [once(world.copy(scratch), command, case, interface) for _ in range(turns)]
    return min((time for time in times if time is not None), default=None)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folder", type=Path, help="where the logs are made, and kept")
    parser.add_argument("only", nargs="*", help="only the commands that hold one of these words")
    parser.add_argument("--turns", type=int, default=3)
    options = parser.parse_args()
    binary, folder = options.binary.resolve(), options.folder.resolve()
    worlds = [World(binary, folder / str(scale), scale) for scale in SCALES]
    for world in worlds:
        grow(world)
    known = [cases(world) for world in worlds]
    with pipe(worlds[0]) as call:
        commands = call("hello", {})["commands"]
    if missing := [command for command in commands if command not in known[0]]:
        sys.exit(f"cases.py lacks {json.dumps(missing)}")

    flagged = False
    print("| Command | Through | 1 x | 10 x | 100 x | |\n|---|---|---|---|---|---|")
    for command in commands:
        if options.only and not any(word in command for word in options.only):
            continue
        for interface in INTERFACES:
            times = [
                best(world, command, its_cases[command], interface, options.turns)
                for world, its_cases in zip(worlds, known, strict=True)
            ]
            if times[0] is None:
                continue
            middle, large = times[1] or 0, times[2] or 0
            is_steep = large > ALLOWED[known[0][command].grows] * max(middle, FLOOR_MS)
            flag = "grows too fast" if is_steep else "not timed in full" if None in times else ""
            flagged |= bool(flag)
            cells = " | ".join("refused" if time is None else f"{time:.1f} ms" for time in times)
            print(f"| `{command}` | {interface} | {cells} | {flag} |", flush=True)
    return int(flagged)


if __name__ == "__main__":
    sys.exit(main())
