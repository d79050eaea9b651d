"""Values that are hard for arithmetic, as arrays and as a few scalars."""

import functools
import itertools
import math
import random

from .arrays import all_bits_set

_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53)


def _is_prime(value: int) -> bool:
    """Miller-Rabin, exact below 3 * 10^24."""
    if value < 2 or any(value % p == 0 for p in _SMALL_PRIMES):
        return value in _SMALL_PRIMES
    twos = ((value - 1) & (1 - value)).bit_length() - 1
    odd = (value - 1) >> twos
    return all(
        pow(p, odd, value) == 1 or any(pow(p, odd << i, value) == value - 1 for i in range(twos)) for p in _SMALL_PRIMES
    )


@functools.cache
def _largest_prime(low: int, high: int) -> int:
    """Gives high if the range has no prime, or is too large to search."""
    candidates = range(high, max(low, 2) - 1, -1) if high < 2**400 else range(0)
    return next(filter(_is_prime, candidates), high)


@functools.cache
def _divisor_rich(low: int, high: int) -> list[int]:
    """Numbers of the range with many divisors, the most first."""
    limit = min(high, 2**64)
    # Exponents never rise from one prime to the next in a number with the most divisors.
    layer, found = [(1, 1, 64)], [(-1, 1)]
    for p in _SMALL_PRIMES:
        layer = [
            (value * p**power, divisors * (power + 1), power)
            for value, divisors, most in layer
            for power in range(1, most + 1)
            if value * p**power <= limit
        ]
        found += [(-divisors, value) for value, divisors, _ in layer]
    multiples = (high - high % value for _, value in sorted(found))
    return list(itertools.islice((value for value in multiples if value >= low), 64))


@functools.cache
def _primes_first(count: int, low: int, high: int) -> list[int]:
    """The top of the range, primes first. Above 10^10, having no small factor has to do."""
    start = max(low, high - min(30 * count + 300, max(count, 6_000_000)))
    values = range(start, high + 1)
    composite = bytearray(value < 2 for value in values[: max(0, 2 - start)])
    composite += bytes(len(values) - len(composite))
    for p in range(2, math.isqrt(max(0, min(high, 10**10))) + 1):
        if p < 6 or math.gcd(p, 30) == 1:
            first = max(p * p - start, -start % p)
            composite[first::p] = b"\1" * len(values[first::p])
    prime = composite.translate(bytes([1, 0]) * 128)
    ranked = (itertools.compress(values[::-1], flags[::-1]) for flags in (prime, composite))
    return list(itertools.islice(itertools.chain(*ranked), count))


def largest_prime(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [_largest_prime(low, high)] * n


def repeated_prime(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [_largest_prime(low, high)] * n


def distinct_primes(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    values = _primes_first(1 << n.bit_length(), low, high)[:n]
    rng.shuffle(values)
    return list(itertools.islice(itertools.cycle(values), n))


def most_divisors(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [_divisor_rich(low, high)[0]] * n


def repeated_most_divisors(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return [_divisor_rich(low, high)[0]] * n


def divisor_rich_values(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    values = _divisor_rich(low, high)
    return rng.choices(values[: len(values) // 2 + 1], k=n)


def balanced_semiprime(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    larger = _largest_prime(2, math.isqrt(max(high, 0)))
    product = larger * _largest_prime(2, larger - 1)
    return [product if low <= product <= high else high] * n


def largest_power_of_two(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    power = 1 << high.bit_length() >> 1
    return [power if low <= power <= high else high] * n


def most_set_bits(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return all_bits_set(rng, n, low, high)


def fibonacci_neighbours(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    smaller, larger = 1, 1
    while smaller + larger <= high:
        smaller, larger = larger, smaller + larger
    return ([max(low, min(high, value)) for value in (larger, smaller)] * n)[:n]


def maximum_and_one(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return ([high, max(low, min(high, 1))] * n)[:n]
