"""Measures how statements and problem packages are read, and what reading costs."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from bench_scale import CORES, metered
from bench_tools import CODECONTESTS, RUNS, STAB, oracle, release, report, stab_run

STATEMENT_TARGETS = {"misread": ("<=", 0.0), "fully_read": (">=", 37.0)}
PACKAGE_TARGETS = {
    "with_a_legal_test": (">=", 0.82),
    "with_a_test_marked_valid": (">=", 0.55),
    "valid_claims_true": (">=", 0.99),
    "kill_rate": (">=", 0.62),
}
# The parts of a package that a contestant sees.
PUBLIC = ("problem.yaml", "problem_statement", "statement", "data/sample")


def statements() -> None:
    for name, value in oracle("statements.py", STAB).items():
        report(f"hard statements {name}", value, STATEMENT_TARGETS.get(name))


def public_copy(packages: Path, parts: tuple[str, ...] = PUBLIC) -> Path:
    """Copies some parts of the packages: by default, none of their validators, submissions and secret tests."""
    copy = RUNS / "packages.data"
    shutil.rmtree(copy, ignore_errors=True)
    for package in (marker.parent for marker in packages.glob("*/problem.yaml")):
        (copy / package.name).mkdir(parents=True)
        for part in parts:
            source, target = package / part, copy / package.name / part
            if source.is_dir():
                # Go's tools would take a submission in Go for a part of this module.
                shutil.copytree(source, target, ignore=shutil.ignore_patterns("*.go"), ignore_dangling_symlinks=True)
            elif source.exists():
                shutil.copy(source, target)
    return copy


def packages() -> None:
    if not (folder := os.environ.get("STAB_PACKAGES")):
        print("packages: skipped; set STAB_PACKAGES to a folder of problem packages")
        return
    data = public_copy(Path(folder))
    run, _ = stab_run("packages", "--data", str(data), "--train", str(CODECONTESTS), "--until", "generate")
    figures = oracle("kills.py", run, folder)
    for name, value in figures.items():
        report(f"packages {name}", value, PACKAGE_TARGETS.get(name))
    margin = (figures["kill_rate"] or 0) - (figures["kill_rate_of_controls"] or 0)
    report("packages kill_rate over that of controls", margin, (">=", 0.15))


def cpu_seconds(program: Path, until: str) -> float:
    out = RUNS / "parse-cost"
    shutil.rmtree(out, ignore_errors=True)
    flags: list[str | Path] = ["--data", CODECONTESTS, "--split", "train", "--jobs", str(CORES)]
    return metered(program, "run", *flags, "--out", out, "--until", until).cpu_seconds


def parse_cost() -> None:
    """What parse and saturate add to loading the train split. The builds take turns, and each keeps its best."""
    rounds = [[cpu_seconds(p, "saturate") - cpu_seconds(p, "load") for p in (STAB, release())] for _ in range(3)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    report("parse and saturate, CPU seconds", ours)
    report("parse and saturate, the release's CPU seconds", theirs)
    report("parse and saturate, times the release's", ours / theirs, ("<=", 1.5))


PARTS = {"statements": statements, "packages": packages, "parse": parse_cost}
