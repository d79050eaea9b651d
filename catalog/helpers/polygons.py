"""Draws convex polygons and points in general position. A box is (left, right, bottom, top)."""

import itertools
import math
import random

from .integers import anywhere, passes_as_prime, unrepeated_values


def tightest_polygon(n: int, side: int) -> list[tuple[int, int]]:
    """Returns about n corners within 0..side, or as many as fit, counterclockwise."""
    vectors = ((x, size - x) for size in itertools.count(1) for x in range(1, size + 1) if math.gcd(x, size) == 1)
    quarter: list[tuple[int, int]] = []
    for x, y in vectors:
        side -= x + y
        if 4 * len(quarter) >= n or side < 0:
            break
        quarter.append((x, y))
    quarter.sort(key=lambda vector: vector[1] / vector[0])
    half = quarter + [(-y, x) for x, y in quarter]
    steps = half + [(-x, -y) for x, y in half]
    start = sum(y for _, y in quarter)
    return list(
        zip([start + x for x in itertools.accumulate(x for x, _ in steps)], itertools.accumulate(y for _, y in steps))
    )


def some_in_order(rng: random.Random, points: list[tuple[int, int]], n: int) -> list[tuple[int, int]]:
    """Keeps n points of a ring, from a random start."""
    if len(points) < n:
        raise ValueError(f"only {len(points)} of {n} points fit in the range of the coordinates")
    kept = [points[i] for i in sorted(rng.sample(range(len(points)), n))]
    start = int(rng.random() * n)
    return kept[start:] + kept[:start]


def round_polygon(rng: random.Random, n: int, box: tuple[int, int, int, int]) -> list[tuple[int, int]]:
    """Returns a strictly convex polygon that is stretched over the box."""
    left, right, bottom, top = box
    corners = tightest_polygon(2 * n, min(right - left, top - bottom))
    side = max((x for x, _ in corners), default=1)
    wide, tall = (right - left) // side, (top - bottom) // side
    left, bottom = anywhere(rng, left, right - wide * side), anywhere(rng, bottom, top - tall * side)
    return [(left + wide * x, bottom + tall * y) for x, y in some_in_order(rng, corners, n)]


def thin_polygon(rng: random.Random, n: int, box: tuple[int, int, int, int]) -> list[tuple[int, int]]:
    """Returns a strictly convex sliver along the diagonal of the box."""
    left, right, bottom, top = box
    corners = tightest_polygon(n + 4, min(right - left, top - bottom))
    side = max((x for x, _ in corners), default=1)
    wide, slope = (right - left) // side, (top - bottom) // side - 1
    return [(left + wide * x, bottom + slope * x + y) for x, y in some_in_order(rng, corners, n)]


def box_polygon(rng: random.Random, n: int, box: tuple[int, int, int, int]) -> list[tuple[int, int]]:
    """Returns the corners of the box, and other points of its sides, counterclockwise."""
    left, right, bottom, top = box
    width, height = right - left, top - bottom
    if n > 2 * (width + height):
        raise ValueError(f"{n} points do not fit around the range of the coordinates")
    corners = [0, width, width + height, 2 * width + height]
    places = dict.fromkeys(corners + unrepeated_values(rng, n, 0, 2 * (width + height) - 1))
    points = []
    for place in sorted(itertools.islice(places, n)):
        back = max(place - width - height, 0)
        x = min(place, width) - min(back, width)
        y = min(max(place - width, 0), height) - max(back - width, 0)
        points.append((left + x, bottom + y))
    return points


def has_corners(n: int, box: tuple[int, int, int, int]) -> bool:
    return len(tightest_polygon(n, min(box[1] - box[0], box[3] - box[2]))) >= n


def scattered_polygon(rng: random.Random, n: int, box: tuple[int, int, int, int]) -> list[tuple[int, int]]:
    """Returns points in convex position, in no order, or a parabola if they do not fit."""
    return rng.sample(round_polygon(rng, n, box), n) if has_corners(n, box) else modular_parabola(rng, n, box)


def modular_parabola(rng: random.Random, n: int, box: tuple[int, int, int, int]) -> list[tuple[int, int]]:
    """Returns points of a parabola modulo a prime, which meets no line three times."""
    left, right, bottom, top = box
    p = next(filter(passes_as_prime, range(min(right - left, top - bottom) + 1, 1, -1)), 1)
    if p < n:
        return [(left, bottom), (right, top)] if n == 2 else round_polygon(rng, n, box)
    step, bend = anywhere(rng, 1, max(p - 1, 1)), anywhere(rng, 1, max(p - 1, 1))
    x, y = anywhere(rng, 0, p - 1), anywhere(rng, 0, p - 1)
    # On one half of the parabola, no two points share a row either.
    places = unrepeated_values(rng, n, 0, p // 2 if 2 * n <= p else p - 1)
    return [(left + (x + step * k) % p, bottom + (y + bend * k * k) % p) for k in places]


def packed_parabola(rng: random.Random, n: int, box: tuple[int, int, int, int]) -> list[tuple[int, int]]:
    left, right, bottom, top = box
    return modular_parabola(rng, n, (max(left, right - 4 * n - 4), right, max(bottom, top - 4 * n - 4), top))
