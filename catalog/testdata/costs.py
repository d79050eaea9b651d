"""Counts the lines that a victim executes, on a construction and on random input of its size."""

import functools
import importlib
import random
import sys
from pathlib import Path

from victims import VICTIMS

for module in Path(__file__).parent.glob("victims/[a-z]*.py"):
    importlib.import_module(f"victims.{module.stem}")
sys.setrecursionlimit(10_000)


def lines_executed(run, data):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += event == "line"
        return trace

    sys.settrace(trace)
    try:
        run(data)
    finally:
        sys.settrace(None)
    return count


def random_array(rng, n, low, high):
    return [rng.randint(low, high) for _ in range(n)]


def random_graph(rng, n, m, low, high):
    pairs = {(rng.randrange(v), v) for v in range(1, n)}
    while len(pairs) < m:
        pairs.add(tuple(sorted(rng.sample(range(n), 2))))
    return [(*rng.sample(pair, 2), rng.randint(low, high)) for pair in rng.sample(sorted(pairs), m)]


def random_points(rng, n, low, high):
    return [tuple(random_array(rng, 2, low, high)) for _ in range(n)]


RANDOM = {
    "array": random_array,
    "scalars": random_array,
    "string": lambda rng, n, alphabet: "".join(rng.choices(alphabet, k=n)),
    "tree": lambda rng, n: [rng.randrange(v) for v in range(1, n)],
    "graph": random_graph,
    "grid": lambda rng, rows, columns: [random_array(rng, columns, 0, 1) for _ in range(rows)],
    "ranges": lambda *args: [tuple(sorted(ends)) for ends in random_points(*args)],
    "points": random_points,
}


def ratios(implementation, constructions):
    """Each construction's cost over the mean cost of random input."""
    if implementation not in VICTIMS:
        return {}
    run, arguments = VICTIMS[implementation]

    def cost(build, seed):
        return lines_executed(run, build(random.Random(seed), *arguments))

    @functools.cache
    def control(shape):
        draws = 20 if shape == "scalars" else 2
        return sum(cost(RANDOM[shape], seed) for seed in range(draws)) / draws

    return {c["ID"]: cost(c["build"], 0) / control(c["Shape"]) for c in constructions}
