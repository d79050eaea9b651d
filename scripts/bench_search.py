"""Measures what the search kills, and how long stab check takes."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

from bench_statements import PUBLIC, public_copy
from bench_tools import CODECONTESTS, ROOT, RUNS, STAB, number, oracle, report, stab_run

# All that a search may see. A group's settings are kept too, as they hold the validators' arguments.
SEEN = (*PUBLIC, "input_validators", "input_format_validators", "submissions")
EXAMPLE = ROOT / "docs" / "example"


def search() -> None:
    if not (folder := os.environ.get("STAB_PACKAGES")):
        print("search: skipped; set STAB_PACKAGES to a folder of problem packages")
        return
    packages = Path(folder)
    data = public_copy(packages, SEEN)
    for settings in packages.glob("*/data/**/testdata.yaml"):
        target = data / settings.relative_to(packages)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(settings, target)
    # The scorer's rosters, which the part "packages" leaves, tell which problems count towards the kill rate.
    slow = [r.parent.name for r in packages.glob("*/.roster.json") if json.loads(r.read_text()).get("slow")]
    only = ["--only", ",".join(slow)] if slow else []
    flags = ["--data", str(data), "--train", str(CODECONTESTS), "--search", "30s", "--until", "search", *only]
    run, _ = stab_run("search", *flags)
    report("search kill_rate", oracle("kills.py", run, folder, "--verbose")["kill_rate"], (">=", 0.80))
    report("search, trials", number(run, "trials", "count(DISTINCT (problem_id, trial))"))


def check() -> None:
    out = RUNS / "check"
    shutil.rmtree(out, ignore_errors=True)
    command: list[str | Path] = [
        STAB,
        "check",
        EXAMPLE / "pairs.txt",
        EXAMPLE,
        "--json",
        "--out",
        out,
        "--cache-dir",
        out / "cache",
    ]
    start = time.monotonic()
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    seconds = time.monotonic() - start
    print("check:", ", ".join(f"{p['name']} {p['verdict']}" for p in result["programs"]))
    report("check, wall seconds", seconds)
    report("check, seconds beyond the programs' own", seconds - result["programs_wall_ms"] / 1000, ("<=", 15))


PARTS = {"search": search}
