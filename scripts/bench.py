"""Measures the project's targets. `make bench` runs it; docs/results.md explains the figures."""

from __future__ import annotations

import os
import subprocess
import sys
from pathlib import Path

import bench_ablation
import bench_apps
import bench_calls
import bench_dedup
import bench_export
import bench_faults
import bench_grading
import bench_judges
import bench_reading
import bench_scale
import bench_search
import bench_statements
import bench_tools
from bench_tools import CODECONTESTS, ROOT, SHARED, SOME_VALID, VALID, number, stab_run, table

# The uncapped run times every solution on every official test, so it takes only this many problems.
CAPS_PROBLEMS = os.environ.get("STAB_CAPS_PROBLEMS", "20")

TARGETS = {
    "valid boundary_right": (">=", 0.98),
    "valid problems_covered": (">=", 0.96),
    "valid valid_yield": (">=", 0.90),
    "valid valid_claims_true": (">=", 1),
    "valid marked_valid": (">=", 0.88),
    "valid repeatable": (">=", 1),
    "valid invalid_official_caught": (">=", 0.90),
    "valid valid_official_rejected": ("<=", 0.005),
    "valid hit_at_2": (">=", 0.78),
    "valid median generator seconds": ("<=", 0.5),
    "labelled valid_yield": (">=", 0.90),
    "labelled valid_claims_true": (">=", 0.995),
    "labelled marked_valid": (">=", 0.80),
    "labelled problems_covered": (">=", 0.91),
    "demo wall seconds": ("<=", 120),
    "valid wall over CPU per core": ("<=", 1.25),
    "valid wall seconds": ("<=", 1800),
    "valid asr all": (">=", 0.80),
    "valid asr_confirmed all": (">=", 0.60),
    "valid structure_gain all": (">=", 0.25),
    "valid structure_gain_null all": ("<=", 0.01),
    "valid generate, slowest over median": ("<=", 30),
    "valid slowdown_vs_control all": (">=", 1.5),
    "valid asr_confirmed_null cpp": ("<=", 0.01),
    "valid asr_confirmed_null python": ("<=", 0.01),
    "java asr_confirmed_null java": ("<=", 0.01),
}


def report(name: str, value: float | None) -> None:
    bench_tools.report(name, value, TARGETS.get(name))


def report_oracle(prefix: str, script: str, *arguments: str | Path) -> None:
    for name, value in bench_tools.oracle(script, *arguments).items():
        report(f"{prefix} {name}", value)


def scores(run: Path) -> dict[str, float]:
    rows = table(run, "scores").project("metric, language, value").order("metric, language").fetchall()
    return {f"{metric} {language}": value for metric, language, value in rows}


def report_scores(prefix: str, run: Path) -> None:
    for name, value in scores(run).items():
        report(f"{prefix} {name}", value)
    finds = table(run, "time_limit_finds").aggregate("problem_id, solution_id, language, min(construction)")
    for find in finds.order("problem_id, solution_id").fetchall():
        print(f"{prefix} time limit find:", *find)


def report_generate(run: Path) -> None:
    timings = table(run, "timings").filter("stage = 'generate' AND problem_id IS NOT NULL")
    ratio, slowest = timings.aggregate("max(wall_ms) / median(wall_ms), arg_max(problem_id, wall_ms)").fetchall()[0]
    report("valid generate, slowest over median", ratio)
    print("valid generate, slowest problem:", slowest)


def go_benchmarks() -> None:
    command = ["go", "test", "-p=1", "-run=^$", "-bench=^BenchmarkTarget", "-benchtime=1x", "-timeout=30m", "./..."]
    subprocess.run(command, check=True, cwd=ROOT)


def demo() -> None:
    report("demo wall seconds", stab_run("demo")[1])


def quality() -> None:
    run, _ = stab_run("quality", *VALID, "--until", "generate")
    report_oracle("valid", "check.py", run, "--data", CODECONTESTS)
    report_oracle("valid", "retrieval.py", run, CODECONTESTS)
    report("valid median generator seconds", number(run, "tests", "median(generator_ms)") / 1000)
    report_generate(run)
    labelled = SHARED / "corpus" / "labelled"
    run, _ = stab_run("labelled", "--data", str(labelled), "--split", "valid", "--until", "generate")
    report_oracle("labelled", "check.py", run, "--grammars", labelled)


def valid() -> None:
    run, seconds = stab_run("valid", *SOME_VALID, "--jobs", "2")
    cpu_seconds = (number(run, "runs", "sum(cpu_ms)") + number(run, "solutions", "sum(compile_cpu_ms)")) / 1000
    report_scores("valid", run)
    report_generate(run)
    report("valid wall seconds", seconds)
    report("valid CPU seconds of solutions and compilers", cpu_seconds)
    report("valid wall over CPU per core", seconds / (cpu_seconds / 2))


def java() -> None:
    data = SHARED / "corpus" / "java"
    run, _ = stab_run("java", "--data", str(data), "--split", "valid", "--train", str(CODECONTESTS))
    report_scores("java", run)


def caps() -> None:
    some = [*VALID, "--limit", CAPS_PROBLEMS]
    capped, _ = stab_run("capped", *some)
    uncapped, _ = stab_run("uncapped", *some, "--max-candidates", "0")
    for name in ("asr all", "asr_confirmed all"):
        report(f"first {CAPS_PROBLEMS}, capped, {name}", scores(capped)[name])
        report(f"first {CAPS_PROBLEMS}, uncapped, {name}", scores(uncapped)[name])


STANDALONE = {"go": go_benchmarks, "demo": demo} | {"check": bench_search.check} | bench_reading.PARTS
ON_CORPUS = {"quality": quality, "valid": valid, "java": java, "caps": caps}
for module in (
    bench_ablation,
    bench_apps,
    bench_calls,
    bench_dedup,
    bench_export,
    bench_faults,
    bench_grading,
    bench_judges,
    bench_scale,
    bench_search,
    bench_statements,
):
    ON_CORPUS |= module.PARTS


def main(wanted: list[str]) -> None:
    parts = STANDALONE | ON_CORPUS
    if unknown := [name for name in wanted if name not in parts]:
        sys.exit(f"there is no part {unknown[0]}; the parts are {', '.join(parts)}")
    for name in wanted or parts:
        if name in ON_CORPUS and not CODECONTESTS.is_dir():
            print(f"{name}: skipped, since there is no corpus in {SHARED}; set STAB_SHARED")
        else:
            parts[name]()


if __name__ == "__main__":
    main(sys.argv[1:])
