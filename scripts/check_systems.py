#!/usr/bin/env python3
"""Checks on Linux that parlor's Rust compiles for Windows and macOS, without warnings."""

from releasing.tools import TOOLS_FOLDER, install_rust, run

TRIPLES = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"]
# Nothing is linked, so the C in SQLite and BLAKE3 is left out, and no cross compiler is needed.
WITHOUT_C = {"LIBSQLITE3_SYS_USE_PKG_CONFIG": "1", "CARGO_FEATURE_PURE": "1"}


def main() -> None:
    install_rust(TRIPLES)
    targets = [f"--target={triple}" for triple in TRIPLES]
    # A folder of its own, or these settings would make the ordinary build start again.
    folder = f"--target-dir={TOOLS_FOLDER / 'check'}"
    run("cargo", "check", "--locked", *targets, folder, RUSTFLAGS="-Dwarnings", **WITHOUT_C)


if __name__ == "__main__":
    main()
