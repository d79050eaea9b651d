"""Measures stab dedup: what it finds in the corpus, and what 13,000 statements cost."""

from __future__ import annotations

import itertools
import json
import os
import random
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import duckdb
from bench_tools import CODECONTESTS, ROOT, RUNS, STAB, report, table

STATEMENTS = 13_000
PLANTED = 100
REWORDINGS = ROOT / "stages" / "dedup" / "testdata" / "rewordings.txtar"
WORD = re.compile(r"[A-Za-z]{3,}")
SENTENCE_END = re.compile(r"(?<=\.)\s")
VERSION = re.compile(r"\d+_[A-Z](?=\d\.)")

Pair = frozenset[str]


def corpus() -> dict[str, str]:
    """Returns the statements of every split, by name."""
    files = sorted(str(path) for path in CODECONTESTS.rglob("*.parquet"))
    return dict(duckdb.read_parquet(files).select("name, description").fetchall())


def dedup(name: str, statements: dict[str, str]) -> tuple[Path, float, float]:
    """Runs stab dedup afresh, and returns its directory, its seconds and its peak megabytes."""
    out, data = RUNS / name, RUNS / f"{name}.jsonl"
    shutil.rmtree(out, ignore_errors=True)
    RUNS.mkdir(parents=True, exist_ok=True)
    with data.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps({"name": key, "description": text}) + "\n" for key, text in statements.items())
    start = time.monotonic()
    process = subprocess.Popen([str(STAB), "dedup", "--data", str(data), "--out", str(out)], stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    data.unlink()
    return out, time.monotonic() - start, usage.ru_maxrss / 1024


def garble(text: str, share: float, words: list[str], rng: random.Random) -> str:
    """Replaces a share of the different words, drops half that share of the sentences, and shuffles the rest."""
    swaps = {word: rng.choice(words) for word in sorted(set(WORD.findall(text))) if rng.random() < share}
    sentences = SENTENCE_END.split(WORD.sub(lambda word: swaps.get(word[0], word[0]), text))
    kept = [sentence for sentence in sentences if rng.random() >= share / 2]
    rng.shuffle(kept)
    return " ".join(kept)


def title(name: str) -> str:
    return name.split(". ", 1)[-1].split("(")[0].strip().lower()


def quality() -> None:
    statements, rng = corpus(), random.Random(0)
    real = set(statements)
    versions: dict[str, list[str]] = {}
    for name in statements:
        if match := VERSION.match(name):
            versions.setdefault(match[0], []).append(name)
    wanted = {"easy and hard": {Pair(p) for names in versions.values() for p in itertools.combinations(names, 2)}}

    words = [word for text in list(statements.values())[::10] for word in WORD.findall(text)]
    originals = iter(rng.sample(sorted(name for name in real if len(statements[name]) > 500), 2 * PLANTED))
    for share in (0.15, 0.3):
        planted = wanted[f"{share:.0%} of words changed"] = set()
        for name in itertools.islice(originals, PLANTED):
            statements[f"copy of {name}"] = garble(statements[name], share, words, rng)
            planted.add(Pair((name, f"copy of {name}")))
    _, *parts = re.split(r"(?m)^-- (.+) --\n", REWORDINGS.read_text(encoding="utf-8"))
    statements.update(zip(parts[::2], parts[1::2], strict=True))
    wanted["retold"] = {Pair(pair) for pair in zip(parts[::4], parts[2::4], strict=True)}

    out, _, _ = dedup("dedup-quality", statements)
    found = {Pair(row) for row in table(out, "duplicates").select("name, other_name").fetchall()}
    for kind, pairs in wanted.items():
        report(f"dedup: found, of {len(pairs)} {kind}", len(pairs & found) / len(pairs))
    others = [pair for pair in found - wanted["easy and hard"] if pair <= real]
    same_title = sum(len({title(name) for name in pair}) == 1 for pair in others)
    report("dedup: other pairs, with one title", same_title)
    report("dedup: other pairs, with two titles", len(others) - same_title)


def scale() -> None:
    """The corpus is too small, so the other statements are drawn from its sentences."""
    statements, rng = corpus(), random.Random(0)
    split = [SENTENCE_END.split(text) for text in statements.values()]
    sentences = list(itertools.chain.from_iterable(split))
    for number in range(len(statements), STATEMENTS):
        statements[f"mixed {number}"] = " ".join(rng.sample(sentences, len(rng.choice(split))))
    _, seconds, megabytes = dedup("dedup-scale", statements)
    report(f"dedup: seconds for {STATEMENTS} statements", seconds, ("<=", 30))
    report("dedup: peak MB", megabytes, ("<=", 1024))


def both() -> None:
    quality()
    scale()


PARTS = {"dedup": both}
