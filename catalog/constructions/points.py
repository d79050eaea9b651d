"""Points with integer coordinates."""

import itertools
import math
import random


def vertical_line(rng: random.Random, n: int, low: int, high: int) -> list[tuple[int, int]]:
    """One column of points, or as few as hold them."""
    side = high - low + 1
    step = max(1, side // max(n, 1))
    points = [(high - i // side % side, low + i % side * step) for i in range(n)]
    rng.shuffle(points)
    return points


def square_lattice(rng: random.Random, n: int, low: int, high: int) -> list[tuple[int, int]]:
    side = min(high - low, math.isqrt(n)) + 1
    return [(low + i // side % side, low + i % side) for i in range(n)]


def convex_polygon(rng: random.Random, n: int, low: int, high: int) -> list[tuple[int, int]]:
    """Short coprime vectors summed in angle order. Points that do not fit go in a lattice."""
    vectors = ((x, size - x) for size in itertools.count(1) for x in range(1, size + 1))
    quarter: list[tuple[int, int]] = []
    width = 0
    for x, y in (vector for vector in vectors if math.gcd(*vector) == 1):
        if 4 * len(quarter) >= n or width + x + y > high - low:
            break
        quarter.append((x, y))
        width += x + y
    quarter.sort(key=lambda vector: vector[1] / vector[0])
    half = quarter + [(-y, x) for x, y in quarter]
    x, y = low + sum(dy for _, dy in quarter), low
    points = []
    for dx, dy in half + [(-dx, -dy) for dx, dy in half]:
        x, y = x + dx, y + dy
        points.append((x, y))
    if len(points) < n:
        side = min(high - low, math.isqrt(n))
        corner = (low + high - side) // 2
        points = list(dict.fromkeys(points + square_lattice(rng, n, corner, corner + side)))
    return list(itertools.islice(itertools.cycle(points), n))
