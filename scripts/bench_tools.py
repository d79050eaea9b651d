"""What the parts of the benchmark share."""

from __future__ import annotations

import json
import operator
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import duckdb

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("STAB_SHARED", ROOT.parent / "shared"))
CODECONTESTS = SHARED / "corpus" / "codecontests"
RUNS = ROOT / "runs" / "bench"
VALID = ["--data", str(CODECONTESTS), "--split", "valid"]
# The parts valid and release take only the first problems if this is set.
SOME_VALID = [*VALID, "--limit", os.environ.get("STAB_VALID_PROBLEMS", "0")]

STAB = ROOT / "bin" / "stab"
# The last release, which some figures are measured beside.
RELEASE = "0bfd244"
COMPARE = {">=": operator.ge, "<=": operator.le}


def report(name: str, value: float | None, target: tuple[str, float] | None = None) -> None:
    if value is None:
        return
    verdict = ""
    if target:
        relation, bound = target
        verdict = f"target {relation} {bound}: {'met' if COMPARE[relation](value, bound) else 'MISSED'}"
    print(f"{name:<44} {round(value, 4):>10}   {verdict}".rstrip(), flush=True)


def oracle(script: str, *arguments: str | Path) -> dict[str, float | None]:
    """Runs one of the independent scorers."""
    command = [sys.executable, "-B", str(SHARED / "oracle" / script), *map(str, arguments)]
    figures: dict[str, float | None] = json.loads(subprocess.check_output(command))
    return figures


def release() -> Path:
    """Builds the last release from this clone's history, once."""
    program = RUNS / f"stab-{RELEASE}"
    if not program.exists():
        source = RUNS / f"source-{RELEASE}"
        shutil.rmtree(source, ignore_errors=True)
        source.mkdir(parents=True)
        subprocess.run(
            ["tar", "-x"], input=subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT), cwd=source, check=True
        )
        subprocess.run(["go", "build", "-o", program, "./cmd/stab"], cwd=source, check=True)
        shutil.rmtree(source)
    return program


def stab_run(name: str, *flags: str) -> tuple[Path, float]:
    return stab("run", name, *flags)


def stab(job: str, name: str, *flags: str) -> tuple[Path, float]:
    """Runs stab afresh, with an empty cache, and returns the run directory and the seconds taken."""
    out, cache = RUNS / name, RUNS / f"{name}.cache"
    for folder in (out, cache):
        shutil.rmtree(folder, ignore_errors=True)
    command = [str(STAB), job, "--out", str(out), "--cache-dir", str(cache), *flags]
    start = time.monotonic()
    subprocess.run(command, check=True, stdout=sys.stderr)
    seconds = time.monotonic() - start
    shutil.rmtree(cache, ignore_errors=True)
    return out, seconds


def table(run: Path, name: str) -> duckdb.DuckDBPyRelation:
    return duckdb.read_parquet(str(run / name / "*.parquet"))


def number(run: Path, name: str, aggregate: str) -> float:
    return float(table(run, name).aggregate(f"coalesce({aggregate}, 0)").fetchall()[0][0])
