#!/usr/bin/env python3
"""An ICPC output validator that asks checker.txt, a script that takes INPUT EXPECTED ACTUAL and prints a score."""

import subprocess
import sys
from pathlib import Path

ACCEPTING = {"ok", "ac", "accepted", "correct", "true", "yes"}


def accepts(printed: str) -> bool:
    word = printed.strip().rpartition("\n")[2].split()[0].strip(":.,!").lower() if printed.strip() else "ok"
    try:
        return float(word) in (1, 100)
    except ValueError:
        return word in ACCEPTING


def main() -> None:
    given, expected, feedback = sys.argv[1:4]
    actual = Path(feedback, "actual.txt")
    actual.write_bytes(sys.stdin.buffer.read())
    command = [sys.executable, str(Path(__file__).with_name("checker.txt")), given, expected, str(actual)]
    result = subprocess.run(command, capture_output=True, check=False)
    actual.unlink()
    Path(feedback, "judgemessage.txt").write_bytes(result.stdout[-2000:] + result.stderr[-2000:])
    # Such scripts crash on output that they cannot read, and a judge must not stop for that.
    sys.exit(42 if result.returncode == 0 and accepts(result.stdout.decode(errors="replace")) else 43)


main()
