"""What each shape promises, checked on edge cases and on seeded random arguments."""

import random

SIZES = [0, 1, 2, 3, 4, 5, 7, 16, 33]
BOUNDS = [
    *[(0, 0), (1, 1), (-1, -1), (0, 1), (1, 2), (-1, 1), (2, 5), (24, 28), (-9, -4), (1, 100)],
    *[(1, 10**9), (-(10**9), 10**9), (-(10**18), -1), (1, 10**18), (10**18, 10**18)],
    *[(10**18 - 40, 10**18), (-(10**40), 10**40), (10**400, 10**401)],
]
ALPHABETS = ["a", "01", "()", "AaB", "abcdefghijklmnopqrstuvwxyz", "é中"]


def bounded_sizes(rng):
    yield from ((n, low, high) for n in SIZES for low, high in BOUNDS)
    yield from [(3000, 1, 3000), (3000, -(10**9), 10**9), (3000, -5000, -1), (900, 1, 2**61 + 9)]
    for _ in range(60):
        n = rng.randrange(2 ** rng.randrange(1, 10))
        low = rng.choice([0, 1, rng.randint(-99, 99), rng.randint(-(10**12), 10**12)])
        yield n, low, low + rng.choice([max(0, n - 1), n, rng.getrandbits(rng.randrange(1, 40))])


def arguments(shape, rng):
    sizes = SIZES + [rng.randrange(3000) for _ in range(8)]
    if shape == "string":
        return [(n, alphabet) for n in sizes for alphabet in ALPHABETS]
    if shape == "tree":
        return [(n,) for n in sizes]
    if shape == "grid":
        return [(rows, columns) for rows in SIZES for columns in SIZES]
    if shape == "graph":
        return [
            (n, max(0, min(m, n * (n - 1) // 2)), low, high)
            for n, low, high in bounded_sizes(rng)
            for m in (n - 1, rng.choice([0, n // 2, n, 2 * n, min(n * n, 600)]))
        ]
    return list(bounded_sizes(rng))


def within(values, low, high):
    return all(type(value) is int and low <= value <= high for value in values)


def check_array(values, distinct, n, low, high):
    assert len(values) == n, "size"
    assert within(values, low, high), "bounds"
    assert not distinct or high - low + 1 < n or len(set(values)) == n, "repeats"


def check_string(text, distinct, n, alphabet):
    assert isinstance(text, str), "type"
    assert len(text) == n, "size"
    assert set(text) <= set(alphabet), "alphabet"


def check_tree(parents, distinct, n):
    assert len(parents) == max(0, n - 1), "size"
    assert all(within([parent], 0, i) for i, parent in enumerate(parents)), "parent after child"


def check_simple_graph(edges, distinct, n, m, low, high):
    assert len(edges) == m, "size"
    assert all(within([u, v], 0, n - 1) and within([w], low, high) for u, v, w in edges), "bounds"
    assert len({frozenset((u, v)) for u, v, _ in edges if u != v}) == m, "not simple"


def check_graph(edges, distinct, n, m, low, high):
    check_simple_graph(edges, distinct, n, m, low, high)
    groups = [{v} for v in range(n)]
    for u, v, _ in edges:
        small, large = sorted((groups[u], groups[v]), key=len)
        if small is not large:
            large |= small
            for member in small:
                groups[member] = large
    assert m < n - 1 or n == 0 or len(groups[0]) == n, "not connected"


def check_grid(grid, distinct, rows, columns):
    assert [len(row) for row in grid] == [columns] * rows, "size"
    assert all(within(row, 0, 1) for row in grid), "cells"


def check_ranges(ranges, distinct, n, low, high):
    assert len(ranges) == n, "size"
    assert all(within(ends, low, high) for ends in ranges), "bounds"
    assert low == high or all(left < right for left, right in ranges), "order"


def check_points(points, distinct, n, low, high):
    assert len(points) == n, "size"
    assert all(within((x, y), low, high) for x, y in points), "bounds"
    assert not distinct or (high - low + 1) ** 2 < n or len(set(points)) == n, "repeats"


CHECKS = {
    "array": check_array,
    "scalars": check_array,
    "string": check_string,
    "tree": check_tree,
    "graph": check_graph,
    "grid": check_grid,
    "ranges": check_ranges,
    "points": check_points,
}


def first_breach(construction):
    """Describes the first arguments for which the contract is broken, or gives ''."""
    build, shape = construction["build"], construction["Shape"]
    check = check_simple_graph if "disconnected" in (construction["Traits"] or []) else CHECKS[shape]
    for seed, args in enumerate(arguments(shape, random.Random(construction["ID"]))):
        try:
            result = build(random.Random(seed), *args)
            check(result, construction["Distinct"], *args)
            assert seed % 7 or result == build(random.Random(seed), *args), "not repeatable"
        except (AssertionError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            return f"{error!r} for {args}"
    return ""
