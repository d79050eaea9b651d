"""Exports problem packages, and counts the errors that Kattis' verifier finds in them."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from bench_tools import RUNS, STAB, VALID, report, stab_run

PROBLEMS = int(os.environ.get("STAB_VERIFY_PROBLEMS", "20"))
PACKAGES = RUNS / "verify-packages"
# Small inputs and few solutions keep it cheap; a package's soundness depends on neither.
CHEAP = ["--tests", "2", "--max-input-bytes", "100KB", "--max-candidates", "1", "--max-official-tests", "3"]
# A package that export itself set apart for want of a checker fails right submissions.
WANTS_CHECKER = re.compile(r"accepted/.* got WA")


def errors(package: Path) -> list[str]:
    folder = package.with_suffix("")
    with zipfile.ZipFile(package) as archive:
        archive.extractall(folder)
    # The statement part needs a TeX installation.
    parts = ["config", "data", "validators", "submissions", *(["statement"] if shutil.which("pdflatex") else [])]
    command = [sys.executable, "-m", "problemtools.verifyproblem", str(folder), "--fixed_timelim", "20", "-p", *parts]
    env = os.environ | {"PATH": f"{os.environ['PATH']}{os.pathsep}{PACKAGES / 'bin'}"}
    result = subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    found = [line for line in result.stdout.splitlines() if line.startswith("ERROR")]
    return found or ([] if " tested: 0 errors" in result.stdout else [f"no verdict: {result.stdout[-300:]}"])


def verify() -> None:
    # Some problems get no package, so a few more are run.
    run, _ = stab_run("verify", *VALID, "--limit", str(PROBLEMS + PROBLEMS // 4 + 1), "--match", "none", *CHEAP)
    shutil.rmtree(PACKAGES, ignore_errors=True)
    subprocess.run([STAB, "export", run, "--format", "package", "--unchecked", "--to", PACKAGES], check=True)
    # The verifier runs Python only as pypy3. Where there is none, this interpreter stands in.
    (PACKAGES / "bin").mkdir()
    (PACKAGES / "bin" / "pypy3").symlink_to(sys.executable)
    entries = [json.loads(line) for line in (PACKAGES / "index.jsonl").read_text().splitlines()][:PROBLEMS]
    ours = others = 0
    for entry in entries:
        for error in errors(PACKAGES / entry["package"]):
            excused = entry["needs_checker"] and bool(WANTS_CHECKER.search(error))
            ours, others = ours + (not excused), others + excused
            print(entry["problem_id"], "(needs a checker)" if excused else "(ours)", error[:300])
    report("verify packages", len(entries), (">=", PROBLEMS))
    report("verify errors for want of a checker", others)
    report("verify errors that are ours", ours, ("<=", 0))


PARTS = {"verify": verify}
