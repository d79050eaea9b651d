"""Reads a 2 GB Parquet file of the hub's shape with stab's reader and with pyarrow."""

from __future__ import annotations

import os
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from bench_tools import ROOT, RUNS, report

FILE_BYTES = 2_000_000_000
ROUNDS = 3
FOLDER = RUNS / "reading"
HUB_FILE = [sys.executable, str(ROOT / "dataset" / "testdata" / "hub_file.py")]


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float
    solutions: int


def hub_file() -> Path:
    """Makes the file once; later runs find it."""
    path = FOLDER / "test.parquet"
    if not path.exists():
        draft = path.with_suffix(".draft")
        subprocess.run([*HUB_FILE, "write", str(draft), str(FILE_BYTES)], check=True)
        draft.rename(path)
    return path


def run(command: list[str], env: dict[str, str] | None = None) -> tuple[str, float, float]:
    """Returns a command's output, CPU seconds and peak MB. The peak is never below this process's own."""
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed:\n{output}")
    unit = 1 if sys.platform == "darwin" else 1024
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6


def read_with_stab(reader: Path, path: Path) -> Usage:
    command = [str(reader), "-test.run=^$", "-test.bench=^BenchmarkReadFile$", "-test.benchtime=1x"]
    output, cpu_seconds, peak_mb = run(command, os.environ | {"STAB_BENCH_FILE": str(path)})
    nanoseconds, solutions = re.findall(r"(\d+) ns/op\s+(\d+) solutions", output)[0]
    return Usage(int(nanoseconds) / 1e9, cpu_seconds, peak_mb, int(solutions))


def read_with_pyarrow(path: Path) -> Usage:
    output, cpu_seconds, peak_mb = run([*HUB_FILE, "read", str(path)])
    seconds, solutions = output.split()
    return Usage(float(seconds), cpu_seconds, peak_mb, int(solutions))


def reading() -> None:
    """The readers take turns. Each is given its best time, which leaves out start-up, and its worst peak."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    path, reader = hub_file(), FOLDER / "reader"
    build = ["go", "test", "-c", "-o", str(reader), "./dataset"]
    subprocess.run(build, check=True, cwd=ROOT, env=os.environ | {"CGO_ENABLED": "0"})
    ours, theirs = zip(*[(read_with_stab(reader, path), read_with_pyarrow(path)) for _ in range(ROUNDS)], strict=True)
    if len({usage.solutions for usage in ours + theirs}) != 1:
        sys.exit(f"the readers disagree on the number of solutions: {ours + theirs}")
    report("reading: file, MB", round(path.stat().st_size / 1e6))
    for name, usages in (("pyarrow", theirs), ("stab", ours)):
        report(f"reading: {name}, s", round(min(usages).seconds, 2))
        report(f"reading: {name}, CPU s", round(min(usages).cpu_seconds, 2))
        peak_mb = round(max(usage.peak_mb for usage in usages))
        report(f"reading: {name}, peak MB", peak_mb, ("<=", 500) if usages is ours else None)
    report("reading: stab's time over pyarrow's", round(min(ours).seconds / min(theirs).seconds, 2), ("<=", 1.25))


PARTS = {"reading": reading}
