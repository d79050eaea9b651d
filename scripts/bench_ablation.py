"""The ablations on the valid split, and what eight variants cost beside one run."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from bench_tools import RUNS, SOME_VALID, VALID, number, release, report, stab, table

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


def against_release() -> None:
    """Times today's tests and the last release's together, so both meet the same rules, baselines and drift."""
    old = RUNS / "release-generators"
    shutil.rmtree(old, ignore_errors=True)
    subprocess.run(
        [release(), "run", *SOME_VALID, "--until", "synthesize", "--out", old], check=True, stdout=sys.stderr
    )
    variants = f"full,full+generators={os.path.relpath(old / 'generators')}+name=release"
    out, _ = stab("ablate", "release", *SOME_VALID, *FLAGS, "--variants", variants)
    rows = table(out, "ablation").filter("language = 'all' AND metric = 'asr_confirmed' AND variant = 'release'")
    value, difference, low, high = rows.project("value, difference, difference_low, difference_high").fetchall()[0]
    report("asr_confirmed of the release's tests", value)
    report("asr_confirmed of today's tests", value - difference)
    report("asr_confirmed, today's less the release's", -difference, (">=", 0))
    if low is not None:
        print(f"its 95% interval: {-high:+.3f} to {-low:+.3f}")


PARTS = {"matchers": matchers, "ablation": ablation, "release": against_release}
