"""Each identifier as a command that answers every line of its input with a language's code."""

import importlib.util
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import langcodes

HERE = Path(__file__).resolve().parent
BUILT = HERE / "target"
FIVE = ["de", "en", "es", "fr", "it"]
AS_ONE = {"bs": "sh", "hr": "sh", "sr": "sh", "no": "nb", "tl": "fil", "un": "und"}


@cache
def parlors_code(tag: str) -> str:
    """Bosnian, Croatian and Serbian count as one for every contender."""
    if not langcodes.tag_is_valid(tag):
        return AS_ONE.get(tag, tag)
    code = str(langcodes.standardize_tag(tag, macro=True)).split("-")[0]
    return AS_ONE.get(code, code)


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    megabytes: float


@dataclass(frozen=True)
class Contender:
    name: str
    command: Sequence[str | Path]

    def run(self, texts: Sequence[str], *flags: str) -> tuple[list[str], Cost]:
        """In a home folder of its own, so that no log is read and nothing is cached."""
        with tempfile.TemporaryDirectory() as home:
            given, printed, peak = (Path(home, name) for name in ("given", "printed", "peak"))
            given.write_text("".join(f"{text}\n" for text in texts), "utf-8")
            timed = ["time", "-f", "%M", "-o", peak, *self.command, *flags]
            environment = {"HOME": home, "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
            with given.open() as stdin, printed.open("w") as stdout:
                cpu = children_cpu_seconds()
                subprocess.run(timed, stdin=stdin, stdout=stdout, env=environment, check=True)
                cpu = children_cpu_seconds() - cpu
            lines = printed.read_text("utf-8").splitlines()
            assert len(lines) == len(texts), f"{self.name} lost count"
            return lines, Cost(cpu, int(peak.read_text()) / 1024)


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def parlor(binary: Path, *flags: str) -> Contender:
    name = " ".join(["parlor", *flags])
    return Contender(name, [binary, "lang", "identify", "--lines", *flags])


@cache
def rust_peers() -> Path:
    subprocess.run(
        ["cargo", "build", "-q", "--release", "--target-dir", BUILT], cwd=HERE, check=True
    )
    return BUILT / "release/language-peers"


@cache
def eldc() -> Path:
    """Its own command, compiled as its manual says from the sources in its package."""
    package = importlib.util.find_spec("eldc")
    binary = BUILT / "eldc"
    assert package and package.origin, "install requirements.txt"
    if not binary.exists():
        BUILT.mkdir(exist_ok=True)
        source = Path(package.origin).with_name("eld.c")
        subprocess.run(["gcc", "-O3", "-march=native", "-o", binary, source, "-lm"], check=True)
    return binary


def peers(only: Sequence[str] = ()) -> list[Contender]:
    """Those that can be told the languages are told `only`. whichlang comes last."""
    serve = sys.executable, HERE / "serve.py"
    long_codes = [langcodes.Language.get(code).to_alpha3() for code in only]
    return [
        Contender("lingua", [*serve, "lingua", *only]),
        Contender("ELD-C", [eldc(), *(["-l", ",".join(only)] if only else [])]),
        Contender("CLD2", [*serve, "cld2"]),
        Contender("fastText", [*serve, "fasttext"]),
        Contender("whatlang", [rust_peers(), "whatlang", *long_codes]),
        Contender("whichlang", [rust_peers(), "whichlang"]),
    ]
