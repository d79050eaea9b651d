"""Ranges (l, r), with l < r wherever the bounds allow it."""

import random


def widest_ranges(rng: random.Random, n: int, low: int, high: int) -> list[tuple[int, int]]:
    return [(low, high)] * n


def almost_widest_ranges(rng: random.Random, n: int, low: int, high: int) -> list[tuple[int, int]]:
    """Ranges that just miss both ends, varied so that remembering answers does not help."""
    bits = ((high - low) // 64).bit_length()
    gap = int(high - low > 2)
    return [(low + gap + rng.getrandbits(bits), high - gap - rng.getrandbits(bits)) for _ in range(n)]


def nested_ranges(rng: random.Random, n: int, low: int, high: int) -> list[tuple[int, int]]:
    half = (high - low + 1) // 2
    return [(low + i * half // n, high - i * half // n) for i in range(n)]


def disjoint_ranges(rng: random.Random, n: int, low: int, high: int) -> list[tuple[int, int]]:
    starts = (low + i * (high - low) // n for i in range(n))
    return [(start, min(high, start + 1)) for start in starts]


def narrow_and_wide_ranges(rng: random.Random, n: int, low: int, high: int) -> list[tuple[int, int]]:
    """Short ranges at either end, taking turns with nearly the whole."""
    ranges = almost_widest_ranges(rng, n, low, high)
    ranges[0::4] = [(left, min(high, left + 1)) for left, _ in ranges[0::4]]
    ranges[2::4] = [(max(low, right - 1), right) for _, right in ranges[2::4]]
    return ranges
