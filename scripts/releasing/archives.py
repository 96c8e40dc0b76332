"""Packing a binary with its launcher, the page on starting and the notices."""

import hashlib
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

from .targets import ROOT, VERSION, System, Target
from .tools import run

MOST_BYTES = 35_000_000
CONTENTS = Path(__file__).parent / "contents"
LAUNCHERS = {
    System.LINUX: "start-parlor.sh",
    System.MACOS: "Start parlor.command",
    System.WINDOWS: "Start parlor.cmd",
}


def pack(target: Target, binary: Path, folder: Path) -> Path:
    name = f"parlor-{VERSION}-{target.triple}"
    with tempfile.TemporaryDirectory() as staging:
        fill(Path(staging, name), target, binary)
        if target.system is System.WINDOWS:
            archive = Path(shutil.make_archive(str(folder / name), "zip", staging, name))
            # This packs 3% tighter than Python's zlib, and Windows can still unpack it.
            run("advzip", "--quiet", "--recompress", "--shrink-normal", archive)
        else:
            archive = folder / f"{name}.tar.xz"
            with tarfile.open(archive, "w:xz") as tar:
                tar.add(Path(staging, name), name, filter=without_owner)
    if archive.stat().st_size > MOST_BYTES:
        sys.exit(f"{archive} has {archive.stat().st_size:,} bytes, and may have {MOST_BYTES:,}")
    return archive


def fill(folder: Path, target: Target, binary: Path) -> None:
    launcher = LAUNCHERS[target.system]
    page = [CONTENTS / f"{target.system.value}.txt", CONTENTS / "everywhere.txt"]
    texts = {
        launcher: (CONTENTS / launcher).read_text("utf-8"),
        "README.txt": "\n".join(part.read_text("utf-8") for part in page),
        "NOTICES.txt": (ROOT / "frontends/cli/NOTICES.txt").read_text("utf-8"),
    }
    line_end = "\r\n" if target.system is System.WINDOWS else "\n"
    folder.mkdir()
    shutil.copyfile(binary, folder / target.program)
    for name, text in texts.items():
        (folder / name).write_text(text, "utf-8", newline=line_end)
        (folder / name).chmod(0o644)
    for path in (folder, folder / launcher, folder / target.program):
        path.chmod(0o755)


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def write_checksums(folder: Path) -> None:
    """For every archive and wheel of this version in the folder, in the form of `sha256sum`."""
    files = sorted(folder.glob(f"parlor*-{VERSION}-*"))
    lines = (f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in files)
    (folder / "SHA256SUMS").write_text("".join(lines))
