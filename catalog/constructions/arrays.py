"""Arrays whose order or repeats do the harm."""

import itertools
import math
import random


def _sorted_sample(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """Ascending values across the range, distinct if it has room."""
    span = high - low + 1
    gap = span // max(n, 1)
    if 8 * span < n:
        runs = ([low + k] * ((k + 1) * n // span - k * n // span) for k in range(span))
        return list(itertools.chain.from_iterable(runs))
    if gap < 2:
        return [low + i * span // n for i in range(n)]
    bits = gap.bit_length() - 2
    values = (low + i * span // n + rng.getrandbits(bits) for i in range(n))
    # Exactly half are odd, which tasks that pair or interleave them need to get past their first check.
    return [value + (value - i) % 2 for i, value in enumerate(values)]


def all_maximal(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [high] * n


def flat_valley(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """The maximum at both ends, and one less between them."""
    return [high if i in (0, n - 1) else max(low, high - 1) for i in range(n)]


def light_values(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """Ascending values so small that many, or half of a few, fit into a budget as large as the range."""
    least = max(low, min(high, 1))
    room = min(high - least, max(math.isqrt(high - least), 4 * (high - least) // max(n, 1))) + 1
    # Multiples of three never add up to a round target.
    step = 3 if room > 300 else 1
    first, count, bits = least + -least % step, room // step, room.bit_length() + 8
    return sorted(first + step * (rng.getrandbits(bits) % count) for _ in range(n))


def one_wide_gap(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """Consecutive values at both ends of the range."""
    return [min(high, low + i) if 2 * i < n else max(low, high - (n - 1 - i)) for i in range(n)]


def all_minimal(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [low] * n


def all_equal(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [rng.randint(low, high)] * n


def two_values(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return rng.choices((low, high), k=n)


def few_values(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return rng.choices([rng.randint(low, high) for _ in range(n.bit_length() + 1)], k=n)


def alternating_extremes(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [low if i % 2 else high for i in range(n)]


def ascending_values(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return _sorted_sample(rng, n, low, high)


def descending_values(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return _sorted_sample(rng, n, low, high)[::-1]


def shuffled_distinct(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    values = _sorted_sample(rng, n, low, high)
    rng.shuffle(values)
    return values


def shuffled_consecutive(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return shuffled_distinct(rng, n, low, min(high, low + n - 1))


def organ_pipe(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    values = _sorted_sample(rng, n, low, high)
    return values[::2] + values[1::2][::-1]


def inward_zigzag(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    values = _sorted_sample(rng, n, low, high)
    values[::2], values[1::2] = values[: n - n // 2], values[n - n // 2 :][::-1]
    return values


def interleaved_halves(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    values = _sorted_sample(rng, n, low, high)
    return [values[i // 2 if i % 2 else (n + i) // 2] for i in range(n)]


def median_of_three_killer(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """Musser's sequence: each partition splits off two values."""
    values = _sorted_sample(rng, n, low, high)
    half = n // 4 * 2
    front = [values[half + i - 1 if i % 2 else i] for i in range(half)]
    return front + values[1 : 2 * half : 2] + values[2 * half :]


def staircase_frequencies(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """One value once, the next twice, and so on."""
    kinds = shuffled_distinct(rng, math.isqrt(2 * n) + 1, low, high)
    return [value for i, value in enumerate(kinds) for _ in range(i + 1)][:n]


def all_bits_set(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    value = low
    while value < value | (value + 1) <= high:
        value |= value + 1
    return [value] * n


def powers_of_two(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    powers = [1 << i for i in range(high.bit_length()) if low <= 1 << i <= high] or [high]
    return [powers[~(i % len(powers))] for i in range(n)]


def one_bit_cleared(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    full = all_bits_set(rng, 1, low, high)[0]
    values = [full & ~(1 << i) for i in range(full.bit_length())]
    values = [value for value in values if value >= low] or [full]
    return [values[i % len(values)] for i in range(n)]
