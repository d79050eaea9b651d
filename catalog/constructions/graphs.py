"""Simple graphs, as edges (u, v, weight) with u < v unless the direction is the point."""

import itertools
import math
import random
from collections.abc import Iterable

_Edges = list[tuple[int, int, int]]


def _completed(edges: Iterable[tuple[int, int, int]], n: int, m: int, weight: int) -> _Edges:
    """Cuts or pads edges to m. Padding joins near vertices, so that long paths stay long."""
    kept = list(itertools.islice(edges, m))
    if len(kept) < m:
        used = {abs(u - v) * n + (u if u < v else v) for u, v, _ in kept}
        spare = ((u, u + gap, weight) for gap in range(1, n) for u in range(n - gap) if gap * n + u not in used)
        kept += itertools.islice(spare, m - len(kept))
    return kept


def _weighted(rng: random.Random, pairs: Iterable[tuple[int, int]], low: int, high: int) -> _Edges:
    span = high - low + 1
    bits = span.bit_length() + 8
    return [(u, v, low + rng.getrandbits(bits) % span) for u, v in pairs]


def forward_path(rng: random.Random, n: int, m: int, low: int, high: int) -> _Edges:
    light = max(low, min(high, 1))
    return _completed(((v - 1, v, light) for v in range(1, n)), n, m, high)


def backward_path(rng: random.Random, n: int, m: int, low: int, high: int) -> _Edges:
    return forward_path(rng, n, m, low, high)[::-1]


def flipped_path(rng: random.Random, n: int, m: int, low: int, high: int) -> _Edges:
    return [(v, u, weight) for u, v, weight in forward_path(rng, n, m, low, high)]


def outward_star(rng: random.Random, n: int, m: int, low: int, high: int) -> _Edges:
    return _completed(_weighted(rng, ((0, v) for v in range(1, n)), low, high), n, m, high)


def inward_star(rng: random.Random, n: int, m: int, low: int, high: int) -> _Edges:
    return [(v, u, weight) for u, v, weight in outward_star(rng, n, m, low, high)]


def improving_hub(rng: random.Random, n: int, m: int, low: int, high: int) -> _Edges:
    """Each vertex of a light chain offers a hub with many leaves a shorter distance."""
    light = max(low, min(high, 1))
    hub = max(1, min(n // 2, m - n + 2, (high - light) // (abs(light) + 1)))
    chain = [(v - 1, v, light) for v in range(1, min(hub, n))]
    offers = [(v, hub, high - v * (abs(light) + 1)) for v in range(hub) if hub < n]
    leaves = [(hub, v, high) for v in range(hub + 1, n)]
    return _completed(offers[::-1] + chain + leaves, n, m, high)


def weighted_grid(rng: random.Random, n: int, m: int, low: int, high: int) -> _Edges:
    """A long, narrow grid: light edges across it and random ones along it."""
    width = max(2, min(10, math.isqrt(n)))
    light = max(low, min(high, 1))
    across = [(v - 1, v, light) for v in range(1, n) if v % width]
    # The first column comes first, so that the first n - 1 edges are connected.
    along = ((v - width, v) for column in range(width) for v in range(width + column, n, width))
    edges = _completed(across + _weighted(rng, along, light, high), n, m, high)
    rng.shuffle(edges)
    return edges


def clique_with_tail(rng: random.Random, n: int, m: int, low: int, high: int) -> _Edges:
    path = ((v - 1, v) for v in range(1, n))
    chords = ((u, v) for v in range(n) for u in range(v - 1))
    return _weighted(rng, itertools.islice(itertools.chain(path, chords), m), low, high)


def separate_cliques(rng: random.Random, n: int, m: int, low: int, high: int) -> _Edges:
    """The largest cliques that the edges make, the first around the source. Other vertices stay alone."""
    pairs: list[tuple[int, int]] = []
    start = 0
    while len(pairs) < m and start < n:
        size = min(n - start, (1 + math.isqrt(1 + 8 * (m - len(pairs)))) // 2)
        pairs += itertools.combinations(range(start, start + size), 2)
        start += size
    return _completed(_weighted(rng, pairs, low, high), n, m, high)


def layered_graph(rng: random.Random, n: int, m: int, low: int, high: int) -> _Edges:
    """Narrow layers, each joined fully to the next, so that shortest paths multiply."""
    width = max(2, m // max(n, 1))
    layers = [range(min(1, n))] + [range(start, min(n, start + width)) for start in range(1, n, width)]
    steps = list(zip(layers, layers[1:]))
    spanning = ((before[0], v, high) for before, layer in steps for v in layer)
    others = ((u, v, high) for before, layer in steps for u in before[1:] for v in layer)
    return _completed(itertools.chain(spanning, others), n, m, high)
