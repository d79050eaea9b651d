"""Values that are hard for arithmetic, as arrays and as a few scalars."""

import itertools
import math
import random

_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53)


def _is_prime(value: int) -> bool:
    """Miller-Rabin, exact below 3 * 10^24."""
    if value < 2 or any(value % p == 0 for p in _SMALL_PRIMES):
        return value in _SMALL_PRIMES
    twos = ((value - 1) & (1 - value)).bit_length() - 1
    odd = (value - 1) >> twos
    return all(
        pow(p, odd, value) == 1 or any(pow(p, odd << i, value) == value - 1 for i in range(twos))
        for p in _SMALL_PRIMES
    )


def _largest_prime(low: int, high: int) -> int:
    """Gives high if the range has no prime, or is too large to search."""
    candidates = range(high, max(low, 2) - 1, -1) if high < 2**400 else range(0)
    return next(filter(_is_prime, candidates), high)


def _divisor_rich(low: int, high: int) -> list[int]:
    """Numbers of the range with many divisors, the most first."""
    limit = min(high, 2**64)
    layer, found = [(1, 1, 64)], [(1, 1)]
    for p in _SMALL_PRIMES:
        layer = [
            (value * p**power, divisors * (power + 1), power)
            for value, divisors, most in layer
            for power in range(1, most + 1)
            if value * p**power <= limit
        ]
        found += [(divisors, value) for value, divisors, _ in layer]
    multiples = (high - high % value for _, value in sorted(found, reverse=True))
    return [value for value in multiples if value >= low]


def largest_prime(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [_largest_prime(low, high)] * n


def repeated_prime(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [_largest_prime(low, high)] * n


def distinct_primes(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    """The largest primes, then other values. Above 10^10, numbers with no small factor."""
    start = max(low, high - min(30 * n + 300, max(n, 6_000_000)))
    rough = bytearray(min(high - start + 1, max(0, 2 - start)))
    rough += b"\1" * (high - start + 1 - len(rough))
    for p in range(2, math.isqrt(max(0, min(high, 10**10, 10**4 * (n + 9) ** 2))) + 1):
        if p < 6 or math.gcd(p, 30) == 1:
            first = max(p * p - start, -start % p)
            rough[first::p] = bytes(len(range(first, len(rough), p)))
    values = list(itertools.compress(range(high, start - 1, -1), reversed(rough)))[:n]
    others = (start + i for i in range(len(rough) - 1, -1, -1) if not rough[i])
    values += itertools.islice(others, n - len(values))
    rng.shuffle(values)
    return list(itertools.islice(itertools.cycle(values), n))


def most_divisors(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [_divisor_rich(low, high)[0]] * n


def repeated_most_divisors(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [_divisor_rich(low, high)[0]] * n


def divisor_rich_values(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    values = _divisor_rich(low, high)
    return rng.choices(values[: len(values) // 4 + 1], k=n)


def balanced_semiprime(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    larger = _largest_prime(2, math.isqrt(max(high, 0)))
    product = larger * _largest_prime(2, larger - 1)
    return [product if low <= product <= high else high] * n


def largest_power_of_two(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    power = 1 << high.bit_length() >> 1
    return [power if low <= power <= high else high] * n


def fibonacci_neighbours(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    smaller, larger = 1, 1
    while smaller + larger <= high:
        smaller, larger = larger, smaller + larger
    return [max(low, min(high, smaller if i % 2 else larger)) for i in range(n)]


def maximum_and_one(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [max(low, min(high, 1)) if i % 2 else high for i in range(n)]
