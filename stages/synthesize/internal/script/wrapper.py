"""Runs the program in SCRIPT, and returns what its generate() returns or what it prints."""

import contextlib
import io
import linecache
import sys
import threading
from typing import Any, Callable

SCRIPT = ""
DEFINES_GENERATE = False


class Capture(io.BytesIO):
    def close(self) -> None:
        """Stay readable, even if the script closes its output."""


def printed_by(action: Callable[[], object]) -> str:
    capture = Capture()
    stream = io.TextIOWrapper(capture, encoding="utf-8", newline="\n")
    threads = set(threading.enumerate())
    with contextlib.redirect_stdout(stream):
        try:
            action()
        except SystemExit as stop:
            if stop.code:
                raise
        for thread in set(threading.enumerate()) - threads:
            if not thread.daemon:
                thread.join()
        sys.stdout.flush()
    stream.flush()
    return capture.getvalue().decode()


def load(name: str) -> dict[str, Any]:
    sys.argv = ["script.py"]
    linecache.cache["script.py"] = (len(SCRIPT), None, SCRIPT.splitlines(True), "script.py")
    names = {"__name__": name, "__file__": "script.py"}
    exec(compile(SCRIPT, "script.py", "exec"), names)
    return names


def generate() -> str:
    results: list[object] = []
    printed = ""
    if DEFINES_GENERATE:
        names: dict[str, Any] = {}
        printed_by(lambda: names.update(load(__name__)))
        if "generate" in names:
            printed = printed_by(lambda: results.append(names["generate"]()))
    if results and isinstance(results[0], str):
        return results[0]
    text = printed_by(lambda: load("__main__")) or printed
    if results and not text:
        raise TypeError(f"generate() returned {type(results[0]).__name__}, not str")
    return text
