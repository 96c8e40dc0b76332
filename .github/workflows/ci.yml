name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  PROPTEST_RNG_SEED: 1

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - run: cargo test --locked

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - run: >
          sudo apt-get update &&
          sudo apt-get install -y --no-install-recommends advancecomp
          gcc-mingw-w64-x86-64 wine wine64 qemu-user libc6-arm64-cross libgcc-s1-arm64-cross
      - run: scripts/release target/published
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: target/published
