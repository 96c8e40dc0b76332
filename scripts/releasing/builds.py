"""Building the program and the Python package for a target."""

from pathlib import Path

from .targets import OLDEST_GLIBC, OLDEST_MACOS, System, Target
from .tools import BUILD_FOLDER, run, target_options


def build_program(target: Target) -> Path:
    match target.system:
        case System.LINUX:
            command = ["zigbuild", f"--target={target.triple}.{OLDEST_GLIBC}"]
        case System.MACOS:
            command = ["zigbuild", f"--target={target.triple}"]
        case System.WINDOWS:
            command = ["build", f"--target={target.triple}"]
    run("cargo", *command, "--package=parlor", *options(target), **variables(target))
    return BUILD_FOLDER / target.triple / "dist" / target.program


def build_wheel(target: Target, folder: Path) -> None:
    linker = [] if target.system is System.WINDOWS else ["--zig"]
    package = ["--manifest-path=frontends/python/Cargo.toml", f"--target={target.triple}"]
    command = ["maturin", "build", *package, *linker, f"--out={folder}"]
    run(*command, *options(target), **variables(target))


def options(target: Target) -> list[str]:
    return ["--locked", "--profile=dist", *target_options(target.triple)]


def variables(target: Target) -> dict[str, str]:
    return {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS} if target.system is System.MACOS else {}
