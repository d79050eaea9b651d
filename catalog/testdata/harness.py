"""Checks the constructions that come as JSON on standard input, as generators would hold them.

usage: harness.py contracts|costs|speeds|emit; prints one JSON value.
"""

import json
import random
import sys
import time

import contracts
import costs


def compiled(construction):
    namespace = {}
    exec("\n".join(construction["Imports"] + construction["Source"]), namespace)  # noqa: S102
    return {**construction, "build": namespace[construction["ID"]]}


def seconds_at_full_size(construction):
    n = 10**6
    arguments = {
        "string": (n, "abcdefghijklmnopqrstuvwxyz"),
        "tree": (n,),
        "graph": (n // 2, n, 1, 10**9),
        "grid": (1000, 1000),
    }.get(construction["Shape"], (n, 1, 10**9))
    start = time.process_time()
    construction["build"](random.Random(1), *arguments)
    return time.process_time() - start


def main(job):
    request = json.load(sys.stdin)
    constructions = {c["ID"]: compiled(c) for c in request["Constructions"]}
    if job == "contracts":
        return {name: contracts.first_breach(c) for name, c in constructions.items()}
    if job == "speeds":
        return {name: seconds_at_full_size(c) for name, c in constructions.items()}
    if job == "emit":
        return constructions[request["ID"]]["build"](random.Random(1), *request["Arguments"])
    return {
        impl["ID"]: costs.ratios(impl["ID"], [constructions[c] for c in impl["Constructions"]])
        for scenario in request["Scenarios"]
        for impl in scenario["Implementations"]
        if impl["Constructions"]
    }


if __name__ == "__main__":
    print(json.dumps(main(sys.argv[1])))
