"""Trying what was built as a user would, from its unpacked archive or its installed wheel."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

from .targets import Target

PATIENCE_SECONDS = 600
# With the clock frozen, the same commands must give the same log on every system.
FROZEN_CLOCK = {"PARLOR_NOW": "1700000000000"}


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(f"A trial failed: {otherwise}")


@dataclass(frozen=True)
class Installed:
    """An unpacked archive, which keeps its log in its own folder."""

    target: Target
    folder: Path
    runner: Sequence[str]

    def command(self, *arguments: str, log: str = "log.db") -> list[str]:
        return [*self.runner, str(self.folder / self.target.program), "--db", log, *arguments]

    def run(self, *arguments: str, log: str = "log.db", typed: str = "") -> str:
        return subprocess.check_output(
            self.command(*arguments, log=log),
            input=typed,
            cwd=self.folder,
            env=os.environ | FROZEN_CLOCK,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
        )

    def replies(self, *arguments: str, typed: str = "") -> list[Any]:
        lines = self.run("--json", *arguments, typed=typed).splitlines()
        return [json.loads(line) for line in lines]


def unpack(archive: Path, target: Target, runner: Sequence[str], scratch: Path) -> Installed:
    # People's folders have spaces and accents in their names.
    place = scratch / f"café {target.triple}"
    shutil.unpack_archive(archive, place)
    return Installed(target, next(place.iterdir()), runner)


def try_program(parlor: Installed) -> None:
    round_ = parlor.replies("twenty", "play", typed="y\nn\nn\n" * 10 + "y\n" * 10)
    expect(any("winner" in line for line in round_), f"the first round did not end: {round_}")
    language = parlor.replies("lang", "identify", "Где здесь вокзал?")[0]["language"]
    expect(language == "ru", f"Russian was taken for {language}")
    parlor.run("snake", "auto", "--seed", "7", "--size", "12x12")
    parlor.run("backup", "backup.db")
    expect(parlor.run("export", log="backup.db") == parlor.run("export"), "the backup differs")
    notices = (parlor.folder / "NOTICES.txt").read_text("utf-8")
    expect(parlor.run("licenses") == notices, "the notices differ from the archive's")
    try_pages(parlor)


def try_pages(parlor: Installed) -> None:
    command = parlor.command("--json", "web", "--listen=127.0.0.1:0", "--no-open")
    browser = build_opener(ProxyHandler({}))
    with subprocess.Popen(command, cwd=parlor.folder, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            site, secret = json.loads(server.stdout.readline())["host"].split("#")
            page = browser.open(site, timeout=PATIENCE_SECONDS).read().decode()
            parts = re.findall(r'(?:src|href)="/?([^"#]+\.(?:js|css))"', page)
            expect(parts, "the first page names no script or style")
            for part in parts:
                expect(browser.open(site + part).read(), f"{part} is empty")
            browser.addheaders = [("Authorization", f"Bearer {secret}")]
            reply = json.load(browser.open(site + "api", b'{"command": "room.describe"}'))
            expect("ok" in reply, f"the server answered {reply}")
        finally:
            server.terminate()


def compare(parlors: Sequence[Installed]) -> None:
    """After `try_program`: each verifies the others' logs, and all have played the same games."""
    for writer in parlors:
        for reader in parlors:
            copy = f"from-{writer.target.triple}.db"
            shutil.copy(writer.folder / "log.db", reader.folder / copy)
            reader.run("verify", log=copy)
            pair = f"{writer.target.triple} and {reader.target.triple}"
            expect(reader.run("export", log=copy) == reader.run("export"), f"{pair} differ")


def try_wheel(wheel: Path, scratch: Path) -> None:
    folder = scratch / "wheel"
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-index"]
    subprocess.run([sys.executable, *install, f"--target={folder}", wheel], check=True)
    program = "from parlor_identifier import identify; print(identify('guten Morgen').language)"
    answer = subprocess.check_output([sys.executable, "-c", program], cwd=folder, text=True)
    expect(answer == "de\n", f"the wheel took German for {answer}")
