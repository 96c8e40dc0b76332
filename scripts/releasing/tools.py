"""Finding or installing compilers and linkers for other systems.

What is installed goes into the folder `tools` in Cargo's target folder. What needs root is only named.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from .targets import ROOT

BUILD_FOLDER = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
TOOLS_FOLDER = BUILD_FOLDER / "tools"
PYTHON_PACKAGES = ["ziglang==0.17.1", "cargo-zigbuild==0.24.1", "maturin==1.17.3"]
CONDA_RUST = "1.96.0"
# conda-forge has these standard libraries ready built. The others are built from `rust-src`.
CONDA_TRIPLES = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]


def run(*command: str | Path, **variables: str) -> None:
    subprocess.run(command, cwd=ROOT, env=os.environ | variables, check=True)


def require(program: str, debian_packages: str) -> None:
    if not shutil.which(program):
        sys.exit(f"{program} is missing. On Debian or Ubuntu: apt-get install {debian_packages}")


def put_first_on_path(folder: Path) -> None:
    os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"


def install_linkers() -> None:
    """Zig compiles SQLite and links for Linux and macOS, with no need for Apple's SDK."""
    folder = TOOLS_FOLDER / "python"
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "--quiet", "--disable-pip-version-check", *PYTHON_PACKAGES)
    put_first_on_path(folder / "bin")


def has_standard_library(triple: str) -> bool:
    command = ["rustc", "--print=target-libdir", f"--target={triple}"]
    return any(Path(subprocess.check_output(command, text=True).strip()).glob("libstd-*.rlib"))


def install_rust(triples: Sequence[str]) -> None:
    """Makes `cargo` able to build for these targets: by micromamba if it is here, or by rustup."""
    if all(map(has_standard_library, triples)):
        return
    if not shutil.which("micromamba"):
        require("rustup", "rustup")
        run("rustup", "target", "add", *triples)
        return
    folder = TOOLS_FOLDER / f"rust-{CONDA_RUST}"
    if not (folder / "bin/cargo").exists():
        names = ["rust", "rust-src", *(f"rust-std-{triple}" for triple in CONDA_TRIPLES)]
        options = ["--quiet", "--yes", "--no-deps", "--channel=conda-forge", f"--prefix={folder}"]
        run("micromamba", "create", *options, *(f"{name}={CONDA_RUST}" for name in names))
    put_first_on_path(folder / "bin")
    # This allows `-Zbuild-std`. It is set for every target, since a change of it causes rebuilds.
    os.environ["RUSTC_BOOTSTRAP"] = "1"


def target_options(triple: str) -> list[str]:
    """What Cargo needs to be told, beside `--target`, to build for this target."""
    return [] if has_standard_library(triple) else ["-Zbuild-std"]
