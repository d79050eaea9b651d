"""Runs each generator of a JSON list on standard input, and prints what came of them as JSON."""

import json
import resource
import signal
import sys
import time
import traceback
import typing

SECONDS_ALLOWED = 30
BYTES_ALLOWED = 2**31


def give_up(*_: object) -> None:
    raise TimeoutError


def run(source: str) -> dict[str, typing.Any]:
    start = time.process_time()
    signal.alarm(SECONDS_ALLOWED)
    try:
        scope: dict[str, typing.Any] = {"__name__": "generator"}
        exec(source, scope)
        return {"Input": scope["generate"](), "Seconds": time.process_time() - start}
    except Exception:
        return {"Failure": traceback.format_exc(limit=-1)}
    finally:
        signal.alarm(0)


if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (BYTES_ALLOWED, BYTES_ALLOWED))
signal.signal(signal.SIGALRM, give_up)
json.dump([run(source) for source in json.load(sys.stdin)], sys.stdout)
