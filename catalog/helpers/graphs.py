"""Draws trees and graphs. A generator holds only the functions that it calls."""

import array
import random
import typing

from .integers import uniform_values


def quickly_shuffled(rng: random.Random, values: typing.Iterable[int]) -> list[int]:
    """Faster than rng.shuffle, for a bias below one in a billion."""
    items = list(values)
    for i in range(1, len(items)):
        j = int(rng.random() * (i + 1))
        items[i], items[j] = items[j], items[i]
    return items


def uniform_tree(rng: random.Random, n: int) -> list[int]:
    """Returns the parents of vertices 1..n-1 in a uniformly random tree, numbered from the root down."""
    # Aldous' construction: grow a path, and now and then jump back to a random earlier vertex.
    return [min(child - 1, jump) for child, jump in enumerate(uniform_values(rng, max(n - 1, 0), 0, n - 1), 1)]


def shuffled_tree_edges(rng: random.Random, parents: list[int]) -> list[tuple[int, int, int]]:
    return [(parents[i], i + 1, 0) for i in quickly_shuffled(rng, range(len(parents)))]


def earlier_parents(rng: random.Random, n: int) -> list[int]:
    return [int(rng.random() * child) for child in range(1, n)]


def tree_edges(parents: list[int]) -> list[tuple[int, int, int]]:
    return [(parent, child, 0) for child, parent in enumerate(parents, 1)]


def uniform_graph(rng: random.Random, n: int, m: int, connected: bool) -> list[tuple[int, int, int]]:
    """Returns m edges of a random simple graph on 0..n-1."""
    # An edge is u * n + v, since integers are far cheaper than tuples to hash and to move.
    codes = dict.fromkeys([u * n + v for v, u in enumerate(uniform_tree(rng, n if connected else 0), 1)])
    if 8 * m > n * n:
        codes.update(dict.fromkeys(rng.sample([u * n + v for v in range(n) for u in range(v)], m)))
    while len(codes) < m:
        ends = zip(uniform_values(rng, m - len(codes), 0, n - 1), uniform_values(rng, m - len(codes), 0, n - 1))
        codes.update(dict.fromkeys([u * n + v if u < v else v * n + u for u, v in ends if u != v]))
    kept = list(codes)[:m]
    return [(code // n, code % n, 0) for code in (quickly_shuffled(rng, kept) if connected else kept)]


def with_extra_edges(
    edges: list[tuple[int, int, int]], n: int, m: int, reverse: bool, loops: bool
) -> list[tuple[int, int, int]]:
    """Fills a complete graph up to m edges: with reversed edges and loops where allowed, then repeats."""
    weight = edges[0][2] if edges else 0
    edges = edges + [(v, u, w) for u, v, w in edges if reverse] + [(v, v, weight) for v in range(n) if loops]
    return (edges * (m // max(len(edges), 1) + 1))[:m]


def shuffled_labels(rng: random.Random, n: int, first: int, kept: int) -> typing.Sequence[int]:
    """Returns a label for each vertex; `kept` vertices at each end stay in place."""
    labels = list(range(first, first + n))
    labels[kept : n - kept] = quickly_shuffled(rng, labels[kept : n - kept])
    return array.array("q", labels)  # Packed, so that a look-up misses the cache only once.


def far_pairs(rng: random.Random, n: int, labels: typing.Sequence[int]) -> list[list[int]]:
    """Returns a column of vertices among the first few, and one among the last few."""
    few = len(labels) // 16
    return [rng.choices(labels[:few], k=n), rng.choices(labels[-few:], k=n)]


def labels_by_first_mention(edges: list[tuple[int, int, int]], first: int, keys: list[int]) -> list[int]:
    """Gives vertex 0 the first label, and the others the keys in the order in which the edges name them."""
    mentions = [0] + [end for u, v, _ in edges for end in (u, v)] + list(range(len(keys) + 1))
    labels = [first] * (len(keys) + 1)
    for vertex, key in zip(dict.fromkeys(mentions), [first, *keys]):
        labels[vertex] = key
    return labels


def either_way(rng: random.Random, edges: list[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    return [(u, v, w) if rng.random() < 0.5 else (v, u, w) for u, v, w in edges]


def relabelled_parents(parents: list[int], labels: typing.Sequence[int]) -> list[int]:
    """Returns the parents, in the order of their children's labels. The root's label must be the least."""
    return [labels[parent] for _, parent in sorted(zip(labels[1:], parents))]
