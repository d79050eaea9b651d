"""Measures how well function problems are read, and how many slow functions their tests kill."""

from __future__ import annotations

import hashlib
import json
import os
from collections import Counter

from bench_tools import CODECONTESTS, RUNS, SHARED, oracle, report, stab_run, table

LEETCODE = SHARED / "corpus" / "leetcode" / "test.jsonl"
KILL_TARGETS = {"kill_rate": (">=", 0.82), "kill_rate_of_those": (">=", 0.45), "valid_claims_true": (">=", 0.99)}
# The columns of a LeetCodeDataset row that generation may see.
PUBLIC = ("task_id", "problem_description", "starter_code", "entry_point", "prompt")


def part_of(task: str) -> str:
    """A fifth of the tasks are never opened while the reader and the constructions are worked on."""
    return "held out" if hashlib.sha256(task.encode()).digest()[0] % 5 == 0 else "studied"


def statements_alone() -> str:
    data = RUNS / "leetcode" / "test.jsonl"
    data.parent.mkdir(parents=True, exist_ok=True)
    with LEETCODE.open() as rows, data.open("w") as out:
        for row in map(json.loads, rows):
            print(json.dumps({key: row[key] for key in PUBLIC} | {"input_output": []}), file=out)
    return str(data)


def signatures() -> None:
    run, _ = stab_run("signatures", "--data", statements_alone(), "--until", "parse")
    formats = table(run, "formats").project("problem_id, status = 'confirmed' and coalesce(len(unread), 0) = 0")
    read = Counter(part_of(task) for task, whole in formats.fetchall() if whole)
    total = Counter(part_of(task) for (task,) in table(run, "problems").project("problem_id").fetchall())
    report("signatures, LeetCode statements read in full", read.total() / total.total(), (">=", 0.75))
    for part in sorted(total):
        report(f"signatures, {part}, {read[part]} of {total[part]}", read[part] / total[part])


def calls() -> None:
    if not (articles := os.environ.get("STAB_ARTICLES")):
        print("calls: skipped; set STAB_ARTICLES to the folder of NeetCode's articles")
        return
    header, *pairs = (SHARED / "oracle" / "call_pairs.tsv").read_text().splitlines()
    tasks = ",".join(pair.split()[0] for pair in pairs)
    flags = ["--data", statements_alone(), "--train", str(CODECONTESTS), "--only", tasks, "--until", "generate"]
    run, _ = stab_run("calls", *flags)
    hits: Counter[str] = Counter()
    sizes: Counter[str] = Counter()
    for part in ("studied", "held out"):
        some = RUNS / "call_pairs.tsv"
        some.write_text("\n".join([header, *(pair for pair in pairs if part_of(pair.split()[0]) == part)]))
        figures = oracle("calls.py", run, LEETCODE, articles, "--pairs", some)
        for name, value in figures.items():
            report(f"calls, {part}, {name}", value, KILL_TARGETS[name] if name == "valid_claims_true" else None)
        for name, of in (("kill_rate", "tasks"), ("kill_rate_of_those", "survive_random")):
            sizes[name] += int(figures[of] or 0)
            hits[name] += round((figures[name] or 0) * (figures[of] or 0))
    for name, size in sizes.items():
        report(f"calls {name}, {hits[name]} of {size}", hits[name] / size, KILL_TARGETS[name])


PARTS = {"signatures": signatures, "calls": calls}
