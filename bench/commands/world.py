"""A log of a given size, and the three ways of sending a command to a copy of it."""

import http.client
import json
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Json = Any
Call = Callable[[str, Json], Json]

# What a class leaves after an afternoon. Larger logs have 10 and 100 times as much.
LESSONS = 100
SNAKE_GAMES = 10
SECRETS = 10
WORDS = 1000
PUPILS = 10


class ForbiddenError(Exception):
    """The interface does not serve the command."""


@dataclass(frozen=True)
class World:
    binary: Path
    folder: Path
    scale: int

    @property
    def log(self) -> Path:
        return self.folder / "log.db"

    @property
    def things(self) -> list[int]:
        """Numbers, in an order that keeps their tree shallow."""
        return [nth * 0x9E3779B9 % 2**32 for nth in range(1, LESSONS * self.scale + 1)]

    @property
    def text(self) -> str:
        syllables = ["ka", "lo", "mi", "nu", "pe", "ra", "si", "tu", "ve", "zo"]
        words = (str(nth * 7919 % 100_003) for nth in range(WORDS * self.scale))
        return " ".join("".join(syllables[int(digit)] for digit in word) for word in words)

    def argv(self, *args: str) -> list[str]:
        return [str(self.binary), "--db", str(self.log), *args]

    def copy(self, folder: Path) -> "World":
        shutil.rmtree(folder, ignore_errors=True)
        # Only `cases` reads the whole export, and it is large.
        shutil.copytree(self.folder, folder, ignore=shutil.ignore_patterns("log.jsonl"))
        # Otherwise the first command that syncs the log would be charged for writing the copy.
        os.sync()
        return World(self.binary, folder, self.scale)


def grow(world: World) -> None:
    """Plays every round, so the log is kept for the next run."""
    if (world.folder / "log.jsonl").exists():
        return
    shutil.rmtree(world.folder, ignore_errors=True)
    world.folder.mkdir(parents=True)
    with pipe(world) as call:
        call("twenty.new", {"tree": "t", "thing": "0"})
    seat_pupils(world)
    for pupil in range(PUPILS):
        with pipe(world, "--player", f"pupil{pupil}") as call:
            for secret in world.things[pupil::PUPILS]:
                teach(call, secret)
    with pipe(world) as call:
        for seed in range(SNAKE_GAMES * world.scale):
            call("snake.play", {"setup": {"seed": seed, "wrap": True}, "moves": ["right"] * 500})
        for seed in range(SECRETS * world.scale):
            game = {"game": call("twenty.hide", {"tree": "t", "seed": seed})["game"]}
            call("twenty.ask", game | {"text": f"Is it above {world.things[0] // 2}?"})
            call("twenty.give_up", game)
        call("lang.learn_text", {"language": "toy", "text": world.text})
        call("twenty.new", {"tree": "twin", "thing": str(world.things[0])})
        call("twenty.reword", {"tree": "t", "node": "1", "text": "zero"})
        (world.folder / "words.txt").write_text(world.text)
        (world.folder / "tree.txt").write_text(call("twenty.export", {"tree": "t", "format": "qa"}))
        call("history.export", {"game": "snake-1", "file": "game.jsonl"})
        call("history.export", {"file": "log.jsonl"})


def seat_pupils(world: World) -> None:
    with serving(world) as links:
        for pupil in range(PUPILS):
            with closing(Client(links["guest"])) as client:
                client.post("/join", {"name": f"pupil{pupil}"})


def teach(call: Call, secret: int) -> None:
    step, bound = call("twenty.start", {"tree": "t"}), 0
    while prompt := step["prompt"]:
        match prompt["prompt"]:
            case "question":
                text = "ny"[secret > int(prompt["text"][12:-1])]
            case "new_question":
                bound = (secret + int(prompt["thing"])) // 2
                text = f"Is it above {bound}?"
            case "new_answer":
                text = "ny"[secret > bound]
            case other:
                text = "n" if other == "guess" else str(secret)
        step = call("twenty.reply", {"game": step["game"], "text": text})


def unwrap(command: str, reply: Json) -> Json:
    if "error" not in reply:
        return reply["ok"]
    kind = ForbiddenError if reply["error"]["code"] == "forbidden" else RuntimeError
    raise kind(f"{command}: {reply['error']['message']}")


@contextmanager
def started(world: World, *args: str) -> Iterator[subprocess.Popen[str]]:
    pipes = subprocess.PIPE
    with subprocess.Popen(
        world.argv(*args), cwd=world.folder, stdin=pipes, stdout=pipes, encoding="utf-8"
    ) as process:
        yield process


@contextmanager
def pipe(world: World, *options: str) -> Iterator[Call]:
    with started(world, *options, "pipe") as process:

        def call(command: str, args: Json) -> Json:
            assert process.stdin and process.stdout
            print(json.dumps({"command": command, "args": args}), file=process.stdin, flush=True)
            return unwrap(command, json.loads(process.stdout.readline()))

        yield call


@contextmanager
def serving(world: World) -> Iterator[dict[str, str]]:
    """Runs the web server, and gives its links."""
    with started(world, "--json", "web", "--listen", "127.0.0.1:0", "--no-open") as process:
        assert process.stdout
        try:
            yield json.loads(process.stdout.readline())
        finally:
            process.terminate()


class Client(http.client.HTTPConnection):
    def __init__(self, link: str) -> None:
        parts = urlsplit(link)
        super().__init__("127.0.0.1", parts.port)
        self.secret = parts.fragment

    def post(self, route: str, body: Json) -> Json:
        headers = {"Authorization": f"Bearer {self.secret}", "Content-Type": "application/json"}
        self.request("POST", route, json.dumps(body), headers)
        response = self.getresponse()
        if response.status == http.client.REQUEST_ENTITY_TOO_LARGE:
            raise ForbiddenError(route)
        return json.load(response)

    def call(self, command: str, args: Json) -> Json:
        return unwrap(command, self.post("/api", {"command": command, "args": args}))


@contextmanager
def web(world: World) -> Iterator[Call]:
    with serving(world) as links, closing(Client(links["host"])) as client:
        yield client.call


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000
