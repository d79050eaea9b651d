"""Trees, as the parents of vertices 1 to n - 1."""

import math
import random


def path_tree(rng: random.Random, n: int) -> list[int]:
    return list(range(n - 1))


def star_tree(rng: random.Random, n: int) -> list[int]:
    return [0] * (n - 1)


def caterpillar_tree(rng: random.Random, n: int) -> list[int]:
    return [(v - 1) // 2 * 2 for v in range(1, n)]


def broom_tree(rng: random.Random, n: int) -> list[int]:
    return [min(v - 1, n // 2) for v in range(1, n)]


def binary_tree(rng: random.Random, n: int) -> list[int]:
    return [(v - 1) // 2 for v in range(1, n)]


def spider_tree(rng: random.Random, n: int) -> list[int]:
    """About sqrt(n) legs of that length."""
    legs = math.isqrt(n)
    return [max(0, v - legs) for v in range(1, n)]


def deep_random_tree(rng: random.Random, n: int) -> list[int]:
    return [max(0, v - 1 - rng.getrandbits(2)) for v in range(1, n)]
