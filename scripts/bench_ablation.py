"""The ablations on the valid split, and what eight variants cost beside one run."""

from __future__ import annotations

import os
import shlex
from pathlib import Path

from bench_tools import VALID, number, report, stab, table

# Eight variants take over an hour at the default caps, so the published ablation times one solution a language.
FLAGS = shlex.split(os.environ.get("STAB_ABLATION_FLAGS", "--max-candidates 1"))


def cpu_seconds(run: Path) -> float:
    """The CPU time of the generators, compilers and solutions behind a run's rows."""
    sums = (("tests", "generator_ms"), ("solutions", "compile_cpu_ms"), ("runs", "cpu_ms"))
    return sum(number(run, name, f"sum({column})") for name, column in sums) / 1000


def matchers() -> None:
    variants = ["--variants", "keyword,knn,paper,hybrid", "--until", "retrieve"]
    out, seconds = stab("ablate", "matchers", *VALID, *variants)
    for variant, metric, other, value in table(out, "matchers").project("variant, metric, other, value").fetchall():
        report(f"{variant} {metric} {other or ''}", value)
    report("matchers wall seconds", seconds)


def ablation() -> None:
    out, seconds = stab("ablate", "ablation", *VALID, *FLAGS)
    columns = "variant, metric, value, low, high, difference, difference_low, difference_high, inputs_differ"
    print(columns)
    for row in table(out, "ablation").filter("language = 'all'").project(columns).fetchall():
        print(*(f"{cell:.3f}" if isinstance(cell, float) else cell for cell in row), sep=", ")
    together, alone = cpu_seconds(out / "shared"), cpu_seconds(out / "variant=full")
    report("ablation wall seconds", seconds)
    report("ablation CPU seconds, eight variants", together)
    report("ablation CPU seconds, the rows of full alone", alone)
    report("ablation cost over one run", together / alone, ("<=", 5))


PARTS = {"matchers": matchers, "ablation": ablation}
