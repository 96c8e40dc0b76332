"""Running another system's binary on Linux, under Wine or QEMU."""

import os
import platform
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .targets import System, Target
from .tools import TOOLS_FOLDER, require, run

WINE_FOLDER = TOOLS_FOLDER / "wine"


def require_runner(target: Target) -> None:
    if target.system is System.WINDOWS and platform.machine() == target.processor:
        require("wine", "wine wine64")
    if target.system is System.LINUX and platform.machine() != target.processor:
        debian = {"aarch64": "arm64", "x86_64": "amd64"}[target.processor]
        require(f"qemu-{target.processor}", f"qemu-user libc6-{debian}-cross")


@contextmanager
def runner(target: Target) -> Iterator[list[str] | None]:
    """The words that go before the binary's path in a command, or None if it cannot run here."""
    is_native = platform.machine() == target.processor
    match target.system:
        case System.LINUX if is_native:
            yield []
        case System.LINUX:
            yield [f"qemu-{target.processor}", "-L", f"/usr/{target.processor}-linux-gnu"]
        case System.WINDOWS if is_native:
            with wine():
                yield ["wine"]
        case _:
            yield None


@contextmanager
def wine() -> Iterator[None]:
    """Keeps a Windows of the release's own running, apart from any that the user has."""
    WINE_FOLDER.mkdir(parents=True, exist_ok=True)
    os.environ.update(WINEPREFIX=str(WINE_FOLDER), WINEDEBUG="-all", LC_ALL="C.UTF-8")
    # Started by a command under trial, Wine's services would inherit its pipes and never close them.
    for command in (["wineserver", "--persistent"], ["wine", "wineboot"]):
        nowhere = subprocess.DEVNULL
        subprocess.run(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, check=True)
    try:
        supply_random_numbers()
        yield
    finally:
        run("wineserver", "--kill")


def supply_random_numbers() -> None:
    """Wine 8 lacks the library from which Rust's standard library gets random numbers."""
    library = WINE_FOLDER / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        source = Path(__file__).with_name("bcryptprimitives.c")
        run("x86_64-w64-mingw32-gcc", "-shared", "-o", library, source, "-ladvapi32")
