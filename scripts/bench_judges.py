"""Measures, judge by judge, the share of statements that are confirmed with nothing unread."""

from __future__ import annotations

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import duckdb
from bench_tools import CODECONTESTS, RUNS, SHARED, report, stab_run, table

TARGETS = {"Codeforces": 0.84, "AtCoder": 0.80, "CSES": 0.75, "CodeChef": 0.50, "USACO": 0.40}
CODEFORCES_SOURCE = 2
FIRST_CONTEST = 1200
# TACO's rows do not name their judge, so its habits do. The first that matches decides.
HABITS = {
    "USACO": r"(?s)INPUT FORMAT.*SAMPLE INPUT",
    "CSES": r"(?is)your task is to.*\nInput\n.*\nOutput\n.*\nConstraints\n.*\nExample\n+Input:",
    "CodeChef": r"Chef|codechef|Subtask|Mandarin|-----Input:?-----\n+ ?- ",
}


class Statement(NamedTuple):
    judge: str
    id: str
    text: str
    examples: list[str]

    @property
    def held_out(self) -> bool:
        """A fifth of the statements are never opened while the reader is worked on."""
        return hashlib.sha256(self.id.encode()).digest()[0] % 5 == 0


def rows(name: str) -> Iterator[dict[str, str]]:
    with (SHARED / "corpus" / name / "test.jsonl").open() as lines:
        yield from map(json.loads, lines)


def statements() -> Iterator[Statement]:
    train = duckdb.read_parquet(str(CODECONTESTS / "**" / "train*.parquet")).filter(f"source = {CODEFORCES_SOURCE}")
    for name, text, examples in train.project("name, description, public_tests.input").fetchall():
        if (contest := re.match(r"\d+", name)) and int(contest[0]) >= FIRST_CONTEST:
            yield Statement("Codeforces", name, text, examples)
    for row in rows("livecodebench"):
        if row["platform"] == "atcoder":
            examples = [test["input"] for test in json.loads(row["public_test_cases"])]
            yield Statement("AtCoder", row["question_id"], row["question_content"], examples)
    for position, row in enumerate(rows("taco")):
        if judge := next((judge for judge, habit in HABITS.items() if re.search(habit, row["question"])), None):
            yield Statement(judge, f"taco-{position}", row["question"], [])


def judges() -> None:
    all_statements = list(statements())
    data = RUNS / "judges.jsonl"
    data.parent.mkdir(parents=True, exist_ok=True)
    with data.open("w") as out:
        for position, s in enumerate(all_statements):
            tests = {"input": s.examples, "output": [""] * len(s.examples)}
            print(json.dumps({"name": f"p{position}", "description": s.text, "public_tests": tests}), file=out)
    run, _ = stab_run("judges", "--data", str(data), "--until", "parse")
    read = table(run, "formats").filter("status = 'confirmed' and coalesce(len(unread), 0) = 0").project("problem_id")
    names = {name for (name,) in table(run, "problems").join(read, "problem_id").project("name").fetchall()}
    total = Counter((s.judge, s.held_out) for s in all_statements)
    full = Counter((s.judge, s.held_out) for position, s in enumerate(all_statements) if f"p{position}" in names)
    for judge, target in TARGETS.items():
        for held_out, part in ((False, "studied"), (True, "held out")):
            if count := total[judge, held_out]:
                name = f"judges {judge}, {part}, {full[judge, held_out]} of {count}"
                report(name, full[judge, held_out] / count, (">=", target) if held_out else None)
            else:
                print(f"judges {judge}, {part}: the corpus has no statement; target >= {target}")


PARTS = {"judges": judges}
