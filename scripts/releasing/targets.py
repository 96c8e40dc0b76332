"""The systems that parlor is released for."""

import tomllib
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text("utf-8"))["workspace"]["package"]["version"]
OLDEST_GLIBC = "2.17"
OLDEST_MACOS = "11.0"


class System(Enum):
    LINUX = "linux"
    MACOS = "macos"
    WINDOWS = "windows"


@dataclass(frozen=True)
class Target:
    triple: str
    system: System

    @property
    def processor(self) -> str:
        return self.triple.split("-")[0]

    @property
    def program(self) -> str:
        """The name of the binary's file."""
        return "parlor.exe" if self.system is System.WINDOWS else "parlor"


TARGETS = [
    Target("x86_64-unknown-linux-gnu", System.LINUX),
    Target("aarch64-unknown-linux-gnu", System.LINUX),
    Target("x86_64-pc-windows-gnu", System.WINDOWS),
    Target("aarch64-apple-darwin", System.MACOS),
    Target("x86_64-apple-darwin", System.MACOS),
]
