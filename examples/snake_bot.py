#!/usr/bin/env python3
"""A Snake bot that plays through `parlor pipe`, with the standard library alone.

    python3 examples/snake_bot.py [SEED]

Copied onto the PATH as `parlor-bot`, it also runs as `parlor bot`.
"""

import itertools
import json
import os
import subprocess
import sys
from collections import deque
from typing import Any

Cell = tuple[int, int]

WIDTH, HEIGHT = 12, 12
STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


class Parlor:
    """A request per line, and a reply per line."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.requests, self.replies = process.stdin, process.stdout
        self.ids = itertools.count(1)

    def call(self, command: str, **args: object) -> Any:
        request = {"id": next(self.ids), "protocol": 1, "command": command, "args": args}
        print(json.dumps(request), file=self.requests, flush=True)
        reply = json.loads(self.replies.readline() or sys.exit("parlor has stopped"))
        if "error" in reply:
            sys.exit(f"{command}: {reply['error']['message']}")
        return reply["ok"]


def routes(body: list[Cell]) -> dict[Cell, list[str]]:
    """The shortest way to each cell that the head can reach, nearest first."""
    free_after = {cell: len(body) - index for index, cell in enumerate(body)}
    found: dict[Cell, list[str]] = {body[0]: []}
    queue = deque([body[0]])
    while queue:
        here = queue.popleft()
        for direction, (dx, dy) in STEPS.items():
            x, y = there = (here[0] + dx, here[1] + dy)
            route = [*found[here], direction]
            is_free = len(route) >= free_after.get(there, 0)
            if 0 <= x < WIDTH and 0 <= y < HEIGHT and is_free and there not in found:
                found[there] = route
                queue.append(there)
    return found


def choose_moves(board: dict[str, Any]) -> list[str]:
    """The way to the apple, or else one step towards the farthest cell, to buy time."""
    reachable = routes([(x, y) for x, y, _colour in board["body"]])
    x, y = board["apple"]
    return reachable.get((x, y)) or max(reachable.values(), key=len)[:1] or [board["heading"]]


def main() -> None:
    command = [os.environ.get("PARLOR_BIN", "parlor"), "pipe"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        parlor = Parlor(process)
        seed = int(sys.argv[1]) if sys.argv[1:] else parlor.call("snake.fresh_seed")
        board = parlor.call("snake.start", setup={"seed": seed, "size": [WIDTH, HEIGHT]})
        while board["outcome"] == "unfinished":
            board = parlor.call("snake.steer", game=board["game"], moves=choose_moves(board))
    print(f"{board['game']}: {board['score']} apples in {board['tick']} ticks")


if __name__ == "__main__":
    main()
