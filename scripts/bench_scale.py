"""Measures how the stages up to synthesize scale, and the embedder against scikit-learn."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import duckdb
from bench_tools import CODECONTESTS, ROOT, RUNS, STAB, release, report

# As many statements as CodeContests has.
STATEMENTS = 13_600
CORES = 2
TRAIN = CODECONTESTS / "data" / "train-*.parquet"

# Runs a command and prints its seconds, CPU seconds and peak memory. Linux starts a child's peak at
# its parent's size, so the parent must be a small process of its own.
METER = """
import resource, subprocess, sys, time
start = time.monotonic()
subprocess.run(sys.argv[1:], check=True, stdout=sys.stderr)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.monotonic() - start, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mb: float


def copies(count: int) -> Iterator[duckdb.DuckDBPyRelation]:
    """Repeats the train split until it has count rows. Each row gets a name and an opening sentence of its own."""
    train = duckdb.read_parquet(str(TRAIN))
    for copy, done in enumerate(range(0, count, train.aggregate("count(*)").fetchall()[0][0])):
        place = f"translate(md5('{copy}' || name)[:10], '0123456789', 'ghijklmnop')"
        statement = f"'This tale is told in ' || {place} || '. ' || description"
        yield train.project(f"* REPLACE ('copy{copy}_' || name AS name, {statement} AS description)").limit(
            count - done
        )


def write_dataset(count: int) -> Path:
    folder = RUNS / f"scale-{count}.data"
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "data").mkdir(parents=True)
    parts = list(copies(count))
    for index, part in enumerate(parts):
        part.write_parquet(str(folder / "data" / f"train-{index:05}-of-{len(parts):05}.parquet"))
    return folder


def metered(*command: str | Path) -> Cost:
    environment = os.environ | {"GOMAXPROCS": str(CORES)}
    printed = subprocess.check_output([sys.executable, "-I", "-c", METER, *command], env=environment)
    return Cost(*map(float, printed.split()))


def run_twice(count: int, program: Path = STAB) -> tuple[Cost, Cost]:
    """Returns the cost of a fresh run up to synthesize, and of the same command once it has finished."""
    data, out = write_dataset(count), RUNS / f"scale-{count}"
    shutil.rmtree(out, ignore_errors=True)
    flags: list[str | Path] = ["--data", data, "--out", out, "--until", "synthesize", "--jobs", str(CORES)]
    first, again = metered(program, "run", *flags), metered(program, "run", *flags)
    loaded = duckdb.read_parquet(str(out / "problems" / "*.parquet")).aggregate("count(DISTINCT statement)")
    if (distinct := loaded.fetchall()[0][0]) != count:
        sys.exit(f"the run has {distinct} distinct statements, not {count}")
    for folder in (data, out):
        shutil.rmtree(folder)
    return first, again


def report_run(count: int, targets: bool) -> Cost:
    first, again = run_twice(count)
    report(f"{count} statements, seconds", first.seconds)
    report(f"{count} statements, CPU seconds", first.cpu_seconds)
    report(f"{count} statements, peak MB", first.peak_mb, ("<=", 1000) if targets else None)
    report(f"{count} statements, seconds to run again", again.seconds, ("<=", 2) if targets else None)
    return first


def beside_release() -> None:
    """The builds take turns, and each keeps its best time, since the machine's speed drifts."""
    rounds = [[run_twice(STATEMENTS, program)[0].seconds for program in (STAB, release())] for _ in range(3)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    report(f"{STATEMENTS} statements, best seconds", ours)
    report(f"{STATEMENTS} statements, the release's best seconds", theirs)
    report(f"{STATEMENTS} statements, times the release's seconds", ours / theirs, ("<=", 1.25))


def scale() -> None:
    beside_release()
    once = report_run(STATEMENTS, targets=True)
    tenfold = report_run(10 * STATEMENTS, targets=False)
    report("ten times as many, times the seconds", tenfold.seconds / once.seconds, ("<=", 11))
    report("ten times as many, times the memory", tenfold.peak_mb / once.peak_mb, ("<=", 1.5))


def sklearn_seconds(texts: list[str]) -> float:
    """Fits with the settings of stages/internal/embed. Unlike that, it does not stem words."""
    import numpy
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer
    from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

    tfidf = TfidfVectorizer(
        token_pattern=r"[^\W\d_]{2,}", ngram_range=(1, 2), max_features=10_000, sublinear_tf=True, dtype=numpy.float32
    )
    svd = TruncatedSVD(n_components=256, n_oversamples=16, n_iter=2, random_state=0)
    with threadpool_limits(CORES):
        start = time.monotonic()
        svd.fit_transform(tfidf.fit_transform(texts))
        return time.monotonic() - start


def stab_seconds() -> float:
    command = ["go", "test", "-run=^$", "-bench=^BenchmarkTargetFitLocal$", "-benchtime=1x", f"-cpu={CORES}"]
    printed = subprocess.check_output([*command, "./stages/internal/embed"], cwd=ROOT, text=True)
    if not (found := re.search(rf"([\d.]+) s_per_{STATEMENTS}_statements", printed)):
        sys.exit(f"the embedder's benchmark gave no time:\n{printed}")
    return float(found[1])


def embedder() -> None:
    """Both sides repeat the train statements up to the same number."""
    statements = [text for (text,) in duckdb.read_parquet(str(TRAIN)).project("description").fetchall()]
    ours = stab_seconds()
    baseline = sklearn_seconds([statements[i % len(statements)] for i in range(STATEMENTS)])
    report("fitting the embedder, seconds", ours)
    report("fitting with scikit-learn, seconds", baseline)
    report("fitting the embedder, times as fast", baseline / ours, (">=", 2))


PARTS = {"scale": scale, "embedder": embedder}
