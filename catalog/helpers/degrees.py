"""Draws graphs and trees with bounded degrees, two sides, or a source."""

import bisect
import itertools
import math
import random
import typing

from .graphs import tree_edges, uniform_graph
from .integers import unrepeated_values
from .multisets import shares


def edges_of_degrees(rng: random.Random, degrees: list[int]) -> list[tuple[int, int, int]]:
    """Returns a simple graph with these degrees, or no edges if there is none.

    Joining the lowest degree to the highest ones (Havel and Hakimi) connects the graph if anything can.
    """
    vertices = sorted(range(len(degrees)), key=lambda v: -degrees[v])
    lacking = [-degrees[v] for v in vertices]
    edges = []
    while vertices:
        u, degree = vertices.pop(), -lacking.pop()
        if not degree:
            continue
        if degree > len(vertices):
            return []
        # Of the vertices that tie, random ones move to the end and are taken, so the list stays sorted.
        start, end = bisect.bisect_left(lacking, lacking[degree - 1]), bisect.bisect_right(lacking, lacking[degree - 1])
        tied = range(end - 1, end - 1 - degree + start, -1)
        for i in tied:
            j = start + int(rng.random() * (i - start + 1))
            vertices[i], vertices[j] = vertices[j], vertices[i]
        for i in (*range(start), *tied):
            edges.append((u, vertices[i], 0))
            lacking[i] += 1
    return edges


def bounded_graph(rng: random.Random, n: int, m: int, least: int, most: int, spread: str) -> list[tuple[int, int, int]]:
    """Returns m edges with degrees from least to most: simple and connected as far as m allows."""
    if 2 * m > n * (n - 1):
        return [(2 * i % n, (2 * i + 1) % n, 0) for i in range(m)]
    floors, most = [max(least, int(m >= n - 1 > 0))] * n, min(most, n - 1)
    edges = edges_of_degrees(rng, shares(rng, 2 * m, floors, most, spread))
    edges = edges or edges_of_degrees(rng, shares(rng, 2 * m, floors, most, "even"))
    rng.shuffle(edges)
    return edges


def even_arcs(rng: random.Random, n: int, m: int, both_ways: bool, acyclic: bool) -> list[tuple[int, int, int]]:
    """Returns m arcs, in rounds in which each vertex is left once and entered once. The first round is a ring."""
    far = n - 1 if both_ways or acyclic else (n - 1) // 2
    steps = [
        1,
        *(range(2, far + 1) if acyclic else rng.sample(range(2, far + 1), max(far - 1, 0))),
        *range(far + 1, n + 1),
    ]
    arcs = ((u, (u + step) % n, 0) for step in itertools.cycle(steps) for u in range(n - step * acyclic))
    edges = list(itertools.islice(arcs, m if n > acyclic else 0))
    rng.shuffle(edges)
    return edges


def bipartite_graph(rng: random.Random, n: int, m: int, lopsided: bool) -> list[tuple[int, int, int]]:
    """Returns m edges between two sides: connected, and without repeats, as far as m allows."""
    small = n // 2
    if lopsided and 4 * m <= n * n:
        small = min(small, (n - math.isqrt(n * n - 4 * m)) // 2 + 1)
    large = n - small
    path = [(i // 2, small + (i - 1) // 2) for i in range(1, 2 * small)]
    pairs = dict.fromkeys(path + [(0, v) for v in range(2 * small, n)])
    codes = unrepeated_values(rng, min(m, small * large), 0, small * large - 1)
    pairs.update(dict.fromkeys((code % small, small + code // small) for code in codes))
    edges = [(u, v, 0) for u, v in itertools.islice(itertools.cycle(pairs), m)]
    rng.shuffle(edges)
    return edges


def rooted_graph(rng: random.Random, parents: list[int], m: int) -> list[tuple[int, int, int]]:
    """Returns the arcs from each parent to its child, and random others, for a simple graph of m edges."""
    edges = {(u, v): (u, v, 0) for u, v, _ in tree_edges(parents)}
    for u, v, _ in uniform_graph(rng, len(parents) + 1, m, False):
        edges.setdefault((u, v), (u, v, 0) if rng.random() < 0.5 else (v, u, 0))
    return rng.sample(list(edges.values())[:m], m)


def with_few_children(rng: random.Random, parents: list[int], at_root: int, elsewhere: int) -> list[int]:
    """Moves each child that is one too many to one of the earliest vertices with room."""
    room = [at_root] + [elsewhere] * len(parents)
    first = 0
    for i, parent in enumerate(parents):
        while first < i and room[first] < 1:
            first += 1
        if room[parent] < 1:
            parents[i] = first + (first < i and room[first + 1] > 0 and rng.random() < 0.25)
        room[parents[i]] -= 1
    return parents


def as_children(
    rng: random.Random, parents: list[int], labels: typing.Sequence[int], none: int, leftward: float
) -> list[list[int]]:
    """Returns the left and the right child of each label. A first child goes left with the given chance."""
    sides = [[none] * len(labels), [none] * len(labels)]
    for child, parent in enumerate(parents, 1):
        place, side = labels[parent] - 1, int(rng.random() >= leftward)
        sides[side if sides[side][place] == none else 1 - side][place] = labels[child]
    return sides
