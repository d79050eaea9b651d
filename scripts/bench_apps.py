"""Grading on the APPS corpus: agreement with recorded verdicts, and the human solutions that pass."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from bench_tools import RUNS, SHARED, STAB, report, table

APPS = SHARED / "corpus" / "apps"
GENERATIONS = SHARED / "corpus" / "apps-generations"


def stab_grade(name: str, *flags: str) -> Path:
    """Grades afresh with this interpreter, which has the numpy that APPS' programs count on."""
    out = RUNS / name
    shutil.rmtree(out, ignore_errors=True)
    command = [str(STAB), "grade", "--out", str(out), "--python", sys.executable, *flags]
    subprocess.run(command, check=True, stdout=sys.stderr)
    return out


def grades(run: Path) -> list[tuple[Any, ...]]:
    joined = table(run, "grades").join(table(run, "graded_problems"), "problem_id")
    columns = "problem_id, candidate, solved, verdict, reason, many_answers"
    return joined.project(columns).order("problem_id, candidate").fetchall()


def cause(verdict: str, reason: str, many_answers: bool) -> str:
    if verdict == "wrong_answer" and many_answers:
        return "wrong_answer, where the statement accepts several"
    if detail := re.search(r"\w+Error|once wrapped in a function", reason):
        return f"{verdict}: {detail.group()}"
    return verdict


def generations() -> None:
    run = stab_grade("generations", "--data", str(GENERATIONS), "--codes", str(GENERATIONS / "all_codes.json"))
    recorded = json.loads((GENERATIONS / "recorded_solved.json").read_text())
    programs = sum(map(len, recorded.values()))
    agreed = 0
    for problem, candidate, solved, verdict, reason, _ in grades(run):
        if solved == recorded[problem][candidate]:
            agreed += 1
        else:
            print(f"  problem {problem}, candidate {candidate}: recorded {not solved}, here {verdict} {reason or ''}")
    report("APPS programs with a recorded verdict", programs)
    report("APPS verdicts that agree with the record", agreed / programs, (">=", 0.97))


def humans() -> None:
    rows = grades(stab_grade("humans", "--data", str(APPS), "--compare", "apps"))
    causes = Counter(cause(verdict, reason or "", many) for _, _, solved, verdict, reason, many in rows if not solved)
    for name, count in causes.most_common():
        print(f"  {count:>4}  {name}")
    report("APPS human solutions", len(rows))
    report("APPS human solutions that pass", 1 - sum(causes.values()) / len(rows), (">=", 0.93))


PARTS = {"apps-generations": generations, "apps-humans": humans}
