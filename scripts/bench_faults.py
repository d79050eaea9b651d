"""Measures how stab takes faults: the known kinds, being killed, a full disk, and input past its limits."""

from __future__ import annotations

import base64
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import threading
import time
import zipfile
import zlib
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from bench_tools import ROOT, RUNS, SHARED, STAB, report, table

WORK = RUNS / "faults"
EXAMPLE = ROOT / "docs" / "example"
KILLS = 4
MEMORY_CAP = 2 << 30
SMALL = ["--jobs", "2", "--cache-dir", "cache"]
SEARCHING = ["--tests", "2", "--max-input-bytes", "20KB", "--search", "1s"]
# Each command, and the tables whose keys must come out the same.
COMMANDS = {
    "run": (
        ["run", "--data", "rows.jsonl", *SEARCHING, *SMALL],
        {"timings": "stage, problem_id", "solutions": "problem_id, solution_id"},
    ),
    "grade": (["grade", "--data", "rows.jsonl", *SMALL], {"grades": "problem_id, candidate"}),
    "check": (
        [
            "check",
            str(EXAMPLE / "pairs.txt"),
            str(EXAMPLE / "halves.py"),
            str(EXAMPLE / "sorting.py"),
            *SEARCHING,
            "--cache-dir",
            "cache",
        ],
        {},
    ),
}
# Runs a command with its --out on a file system of that size, and keeps what it wrote.
ON_SMALL_DISK = (
    'mount -t tmpfs -o size=$0 tmpfs disk && "$@" --out disk/out; status=$?; cp -r disk/out out; exit $status'
)


def kinds() -> None:
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    said = subprocess.run([SHARED / "cases" / "run", STAB], env=environment, text=True, stdout=subprocess.PIPE).stdout
    print(said, end="")
    report("kinds of fault that fail", int(said.split()[-2]), ("<=", 0))


def fresh() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    (WORK / "disk").mkdir(parents=True)


def write_rows() -> None:
    row = {"description": (EXAMPLE / "pairs.txt").read_text()}
    solutions = {"language": [3] * 6, "solution": [f"{(EXAMPLE / 'sorting.py').read_text()}# {i}" for i in range(6)]}
    lines = [json.dumps(row | {"name": f"p{i}", "solutions": solutions}) for i in range(4)]
    (WORK / "rows.jsonl").write_text("\n".join(lines))


def finish(name: str) -> object:
    """Runs a command to its end, and returns what must not depend on earlier attempts."""
    command, tables = COMMANDS[name]
    done = subprocess.run([STAB, *command, "--out", "out"], cwd=WORK, capture_output=True, text=True)
    keys = [table(WORK / "out", t).project(columns).order(columns).fetchall() for t, columns in tables.items()]
    verdicts = [line for line in done.stdout.splitlines() if ".py: " in line]
    shutil.rmtree(WORK / "out", ignore_errors=True)
    return done.returncode, keys, verdicts


def interruptions() -> None:
    fresh()
    write_rows()
    rng = random.Random(1)
    for name, (command, _) in COMMANDS.items():
        start = time.monotonic()
        whole = finish(name)
        seconds = time.monotonic() - start
        for _ in range(KILLS):
            with subprocess.Popen(
                [STAB, *command, "--out", "out"], cwd=WORK, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            ) as process:
                time.sleep(rng.uniform(0, seconds / 2))
                process.kill()
        report(f"{name}, killed {KILLS} times, results that differ", finish(name) != whole, ("<=", 0))
        size = {"run": "400k", "grade": "24k", "check": "4k"}[name]
        full = subprocess.run(
            ["unshare", "-Urm", "sh", "-c", ON_SMALL_DISK, size, STAB, *command],
            cwd=WORK,
            capture_output=True,
            text=True,
        )
        report(f"{name}, disk full, cause named", full.returncode != 0 and "no space left" in full.stderr, (">=", 1))
        report(f"{name}, disk full, results that differ", finish(name) != whole, ("<=", 0))


class EndlessReply(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.send_response(200)
        self.end_headers()
        try:
            while True:
                self.wfile.write(b" " * (1 << 20))
        except OSError:
            return

    def log_message(self, format: str, *args: object) -> None:
        return


def excesses(port: int) -> Iterator[tuple[str, list[str], str]]:
    """Writes input past each limit, and yields the command that meets it and the words of its refusal."""
    with (WORK / "long.jsonl").open("w") as file:
        file.writelines(['{"name": "a", "description": "', *["a" * (1 << 20)] * 600, '"}\n'])
    yield "row", ["run", "--data", "long.jsonl", "--until", "load"], "MiB"
    (WORK / "long.txt").write_text("Input n. " * 200_000)
    yield "statement", ["gen", "long.txt"], "at most"
    (WORK / "deep.txt").write_text("Input\n\nThe line has n (1 ≤ n ≤ " + "(" * 100_000 + "9).")
    yield "nesting", ["gen", "deep.txt"], "deep"
    with zipfile.ZipFile(WORK / "huge.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("problem.yaml", "name: Huge\n")
        with archive.open("problem_statement/problem.en.tex", "w", force_zip64=True) as entry:
            for _ in range(3 << 10):
                entry.write(bytes(1 << 20))
    yield "archive", ["gen", "huge.zip"], "iB"
    packer = zlib.compressobj(1)
    header = packer.compress(b"\x80\x04X" + (3 << 30).to_bytes(4, "little"))
    pickled = b"".join([header, *(packer.compress(bytes(1 << 20)) for _ in range(3 << 10)), packer.flush()])
    row = {"question_id": "1", "question_content": "Add.", "public_test_cases": "[]", "metadata": "{}"}
    (WORK / "pickled.jsonl").write_text(json.dumps(row | {"private_test_cases": base64.b64encode(pickled).decode()}))
    yield "pickle", ["run", "--data", "pickled.jsonl", "--until", "load"], "iB"
    model = ["--synth", "llm", "--model", "m", "--base-url", f"http://127.0.0.1:{port}/v1"]
    yield "model reply", ["gen", str(EXAMPLE / "pairs.txt"), *model], "over 64 MiB"


def limits() -> None:
    fresh()
    with HTTPServer(("127.0.0.1", 0), EndlessReply) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for name, command, words in excesses(server.server_port):
            out, start = WORK / name, time.monotonic()
            done = subprocess.run(
                [STAB, *command, "--out", out, "--cache-dir", "cache"],
                cwd=WORK,
                capture_output=True,
                text=True,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
            )
            report(f"limit on {name}, seconds", time.monotonic() - start, ("<=", 2))
            said = done.stderr.strip().splitlines()[-1]
            if done.returncode == 0:
                said = str(table(out, "failures").project("reason").fetchall())
            report(f"limit on {name}, named", words in said, (">=", 1))
            print(f"  {said[:200]}")
        server.shutdown()
    shutil.rmtree(WORK)


PARTS = {"kinds": kinds, "interruptions": interruptions, "limits": limits}
