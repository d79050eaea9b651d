"""Packs a built program as a wheel. Usage: pack_wheel.py PROGRAM VERSION OS/ARCH FOLDER"""

from __future__ import annotations

import base64
import hashlib
import re
import sys
import zipfile
from pathlib import Path

# The program is static, so it needs no particular C library.
PLATFORMS = {
    "linux/amd64": ["manylinux2014_x86_64", "musllinux_1_1_x86_64"],
    "linux/arm64": ["manylinux2014_aarch64", "musllinux_1_1_aarch64"],
    "darwin/amd64": ["macosx_12_0_x86_64"],
    "darwin/arm64": ["macosx_12_0_arm64"],
}
SUMMARY = "Efficiency tests from the statements of programming problems"


def python_version(version: str) -> str:
    """A tag such as v1.2 is a release; whatever else git says becomes a local label."""
    match = re.fullmatch(r"v?(\d+(?:\.\d+)+)(.*)", version)
    release, rest = match.groups() if match else ("0", version)
    label = ".".join(re.findall(r"[a-z0-9]+", rest.lower()))
    return f"{release}+{label}" if label else release


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def main(program: str, version: str, platform: str, folder: str) -> None:
    version = python_version(version)
    stem, tags = f"stab-{version}", PLATFORMS[platform]
    texts = {
        "METADATA": f"Metadata-Version: 2.1\nName: stab\nVersion: {version}\nSummary: {SUMMARY}\n",
        "WHEEL": "Wheel-Version: 1.0\nGenerator: stab\nRoot-Is-Purelib: false\n"
        + "".join(f"Tag: py3-none-{tag}\n" for tag in tags),
    }
    files = {f"{stem}.data/scripts/stab": Path(program).read_bytes()}
    files |= {f"{stem}.dist-info/{name}": text.encode() for name, text in texts.items()}
    record = f"{stem}.dist-info/RECORD"
    files[record] = ("".join(record_line(*file) for file in files.items()) + f"{record},,\n").encode()
    with zipfile.ZipFile(Path(folder, f"{stem}-py3-none-{'.'.join(tags)}.whl"), "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name.endswith("/stab") else 0o100644) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main(*sys.argv[1:])
