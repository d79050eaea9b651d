"""Grading on LiveCodeBench, LeetCodeDataset and HumanEval+, its growth with the rows, and the programs found too slow.

STAB_GRADING_EVERY=N takes every N-th problem.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

from bench_apps import stab_grade
from bench_tools import RUNS, SHARED, STAB, report, stab_run, table

CORPUS = SHARED / "corpus"
EVERY = int(os.environ.get("STAB_GRADING_EVERY", "1"))
JOBS = ["--jobs", os.environ.get("STAB_GRADING_JOBS", str(os.cpu_count()))]


def write_rows(name: str, rows: list[Any]) -> str:
    path = RUNS / f"{name}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


def sample(name: str) -> list[Any]:
    with open(CORPUS / name / "test.jsonl") as lines:
        return [json.loads(line) for line in lines][::EVERY]


def failures(run: Path, name: str, target: float) -> None:
    """Reports the share that passes, of the programs that have a test, and prints why each other one fails."""
    rows = table(run, "grades").order("problem_id, candidate")
    graded = rows.filter("total > 0")
    failed = graded.filter("not solved").project("problem_id, candidate, verdict, reason").fetchall()
    for problem, candidate, verdict, reason in failed:
        print(f"  {problem}, candidate {candidate}: {verdict}: {reason}")
    report(f"{name} without a test", len(rows) - len(graded))
    report(name, len(graded))
    report(f"{name} that pass", 1 - len(failed) / len(graded), (">=", target))


def accepted_programs() -> tuple[str, str]:
    """Returns the paths of LiveCodeBench's problems that have a program recorded as accepted, and of those programs."""
    accepted = {
        row["question_id"]: [code for code, passed in zip(row["code_list"], row["graded_list"]) if passed]
        for row in json.loads((CORPUS / "livecodebench" / "generations.json").read_text())
    }
    rows = [row for row in sample("livecodebench") if accepted.get(row["question_id"])]
    codes = [{"question_id": row["question_id"], "code_list": accepted[row["question_id"]]} for row in rows]
    return write_rows("livecodebench-rows", rows), write_rows("livecodebench-accepted", codes)


def livecodebench() -> None:
    data, codes = accepted_programs()
    run = stab_grade("livecodebench", "--data", data, "--codes", codes, *JOBS)
    failures(run, "LiveCodeBench accepted programs", 0.99)


def references(name: str) -> None:
    run = stab_grade(name, "--data", write_rows(f"{name}-rows", sample(name)), *JOBS)
    failures(run, f"{name} references", 0.98)


def too_slow() -> None:
    data, codes = accepted_programs()
    tests, _ = stab_run("livecodebench-tests", "--data", data, "--until", "generate", *JOBS)
    run = stab_grade("livecodebench-slow", "--data", data, "--codes", codes, "--efficiency", str(tests), *JOBS)
    grades = table(run, "grades").order("problem_id, candidate")
    tested = grades.filter("efficiency_verdict is not null")
    beaten = tested.filter("efficiency_verdict != 'ok'").project("problem_id, candidate, efficiency_verdict").fetchall()
    for problem, candidate, verdict in beaten:
        print(f"  {problem}, candidate {candidate}: {verdict}")
    slow = sum(verdict == "time_limit" for _, _, verdict in beaten)
    report("o1 programs recorded as accepted", len(grades))
    report("  that pass here and have a valid test", len(tested))
    report("  driven past the time limit", slow)
    report("  as a share of those with a valid test", slow / len(tested))
    report("  as a share of all", slow / len(grades))


def grading_cost(rows: int) -> tuple[float, float]:
    """Returns the seconds and the peak memory of grading a small program on so many problems."""
    statement = "Print the sum of two integers. " * 50
    tests = json.dumps([{"input": "1 2\n", "output": "3\n", "testtype": "stdin"}])
    ids = [f"q{i}" for i in range(rows)]
    problems = [{"question_id": i, "question_content": statement + i, "public_test_cases": tests} for i in ids]
    programs = [{"question_id": i, "code_list": [f"print(sum(map(int, input().split())))  # {i}"]} for i in ids]
    out, cache = RUNS / "grading-scale", RUNS / "grading-scale.cache"
    for folder in (out, cache):
        shutil.rmtree(folder, ignore_errors=True)
    files = ["--data", write_rows("scale-rows", problems), "--codes", write_rows("scale-codes", programs)]
    start = time.monotonic()
    command = [str(STAB), "grade", *files, "--out", str(out), "--cache-dir", str(cache), *JOBS]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=sys.stderr).pid, 0)
    if status != 0:
        sys.exit(f"stab grade failed on {rows} rows")
    return time.monotonic() - start, usage.ru_maxrss


def scale() -> None:
    rows = max(1, 200 // EVERY)
    (seconds, memory), (more_seconds, more_memory) = grading_cost(rows), grading_cost(10 * rows)
    report(f"grading {10 * rows} rows over {rows}: time", more_seconds / seconds, ("<=", 11))
    report(f"grading {10 * rows} rows over {rows}: memory", more_memory / memory, ("<=", 1.5))


def apps_called_wrong() -> None:
    with open(CORPUS / "apps" / "train.jsonl") as lines:
        data = write_rows("apps-rows", [json.loads(line) for line in lines][::EVERY])
    grades = table(stab_grade("apps-default", "--data", data, *JOBS), "grades").filter("total > 0")
    wrong = grades.filter("verdict = 'wrong_answer'").project("problem_id, candidate, reason").fetchall()
    for problem, candidate, reason in sorted(wrong):
        print(f"  {problem}, candidate {candidate}: {reason}")
    report("APPS human programs", len(grades))
    report("  undecided", len(grades.filter("verdict = 'undecided'")))
    report("  that do not run", len(grades.filter("verdict not in ('ok', 'undecided', 'wrong_answer')")))
    report("APPS human programs called wrong", len(wrong) / len(grades), ("<=", 0.005))


PARTS = {
    "livecodebench": livecodebench,
    "leetcode-references": lambda: references("leetcode"),
    "humaneval-references": lambda: references("humaneval"),
    "apps-wrong": apps_called_wrong,
    "grading-scale": scale,
    "too-slow": too_slow,
}
