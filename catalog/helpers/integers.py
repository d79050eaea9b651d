"""Draws integers. A generator holds only the functions that it calls."""

import itertools
import math
import random
import typing


def anywhere(rng: random.Random, low: int, high: int) -> int:
    span = high - low + 1
    return low + (int(rng.random() * span) if span < 2**40 else rng.randrange(span))


def near_top(rng: random.Random, low: int, high: int) -> int:
    return anywhere(rng, high + (low - high) // 16, high)


def near_bottom(rng: random.Random, low: int, high: int) -> int:
    return anywhere(rng, low, low - (low - high) // 16)


def near_root(low: int, high: int) -> int:
    return low + math.isqrt(high - low)


def draw_again(rng: random.Random, low: int, high: int, attempt: int) -> int:
    """Draws after a rejection. Later attempts also try both ends, where rare rules tend to hold."""
    if attempt < 16 or attempt % 2:
        return anywhere(rng, low, high)
    offset = anywhere(rng, 0, (high - low) >> rng.randrange((high - low).bit_length() + 1))
    return low + offset if attempt % 4 else high - offset


def aligned(value: int, low: int, step: int, rest: int) -> int:
    """Moves a value to one that leaves rest when divided by step, downwards if low allows."""
    value -= (value - rest) % step
    return value if value >= low else value + step


def uniform_values(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    if high - low < 2**40:
        return rng.choices(range(low, high + 1), k=n)
    span, bits = high - low + 1, (high - low).bit_length() + 16
    return [low + rng.getrandbits(bits) % span for _ in range(n)]


def large_values(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return uniform_values(rng, n, high + (low - high) // 16, high)


def small_values(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return uniform_values(rng, n, low, low - (low - high) // 16)


def unrepeated_values(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    if high - low < 4 * n:
        return rng.sample(range(low, high + 1), n)
    found: dict[int, None] = {}
    while len(found) < n:
        found.update(dict.fromkeys(uniform_values(rng, n - len(found), low, high)))
    return list(found)


def unrepeated_large_values(rng: random.Random, n: int, low: int, high: int) -> list[int]:
    return unrepeated_values(rng, n, max(low, high - max(2 * n, (high - low) // 16)), high)


def unrepeated_stream(rng: random.Random, low: int, high: int) -> typing.Iterator[int]:
    """Yields the whole range in random order, shuffling only as far as it is read."""
    moved: dict[int, int] = {}
    for place in range(low, high + 1):
        other = anywhere(rng, place, high)
        yield moved.get(other, other)
        moved[other] = moved.get(place, place)


def next_values(stream: typing.Iterator[int], n: int) -> list[int]:
    return list(itertools.islice(stream, n))


def unrepeated_tuples(rng: random.Random, n: int, ranges: list[tuple[int, int]]) -> list[list[int]]:
    """Returns a column for each range, so that no row repeats."""
    codes = unrepeated_values(rng, n, 0, math.prod(high - low + 1 for low, high in ranges) - 1)
    columns = []
    for low, high in ranges:
        span = high - low + 1
        columns.append([low + code % span for code in codes])
        codes = [code // span for code in codes]
    return columns


def uniform_ranges(rng: random.Random, n: int, low: int, high: int, gap: int) -> list[tuple[int, int]]:
    """Returns pairs (l, r) with l + gap <= r, all equally likely."""
    ends = zip(uniform_values(rng, n, low, high - gap + 1), uniform_values(rng, n, low, high - gap))
    return [(a, b + gap) if a <= b else (b, a - 1 + gap) for a, b in ends]


def unequal_pairs(rng: random.Random, n: int, low: int, high: int) -> list[list[int]]:
    """Returns two columns that differ in every row."""
    first = uniform_values(rng, n, low, high)
    return [first, [b + (b >= a) for a, b in zip(first, uniform_values(rng, n, low, high - 1))]]


def unrepeated_ranges(rng: random.Random, n: int, low: int, high: int) -> list[list[int]]:
    ends = unrepeated_values(rng, 2 * n, low, high)
    return [sorted(pair) for pair in zip(ends[:n], ends[n:])]


def mostly(rng: random.Random, n: int, low: int, high: int, common: int) -> list[int]:
    """Returns values of which nine in ten are the common one, ending with one of each."""
    every = list(range(low, high + 1))
    return (rng.choices(every + [common] * 9 * len(every), k=n) + every)[len(every) :]


def as_columns(rows: typing.Sequence[typing.Sequence[int]], width: int) -> list[list[int]]:
    return [[row[column] for row in rows] for column in range(width)]


def with_sum(values: list[int], low: int, high: int, least: int, most: int) -> list[int]:
    """Scales values towards low or high until their sum is within [least, most]. Their order stays."""
    total = sum(values)
    if least <= total <= most:
        return values
    end, target = (low, most) if total > most else (high, least)
    have, want = abs(total - end * len(values)), abs(target - end * len(values))
    distances = [abs(value - end) * want // have for value in values]
    farthest = sorted(range(len(values)), key=lambda i: -abs(values[i] - end))
    for i in farthest[: want - sum(distances)]:
        distances[i] += 1
    return [end + distance if total > most else end - distance for distance in distances]


def with_swapped_in(values: list[int], place: int, value: int) -> list[int]:
    """Puts a value at a place without repeating it."""
    if place < len(values):
        if value in values:
            values[values.index(value)] = values[place]
        values[place] = value
    return values


def mirrored_cells(cells: list[int], n: int) -> list[int]:
    """Makes a square matrix, given row after row, symmetric."""
    for i in range(n):
        cells[i * n : i * n + i] = cells[i : i * n : n]
    return cells


def as_decimal(scaled: int, places: int) -> str:
    whole, part = divmod(abs(scaled), 10**places)
    return f"{'-' if scaled < 0 else ''}{whole}.{part:0{places}}"


def passes_as_prime(n: int) -> bool:
    """Miller-Rabin with bases that make it exact below 3 * 10^23."""
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if n < 2 or math.gcd(n, 7420738134810) > 1:
        return n in bases
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for base in bases[:4] if n < 3215031751 else bases:
        x = pow(base, (n - 1) >> twos, n)
        if x != 1 and all(pow(x, 1 << i, n) != n - 1 for i in range(twos)):
            return False
    return True


def primes_within(rng: random.Random, low: int, high: int, count: int) -> list[int]:
    """Returns, in order, all primes of a small range, or count of them from a large one."""
    low = max(low, 2)
    if high < 2 * 10**7 or high - low < 50 * count and high < 10**13:
        sieve = bytearray([1]) * (high - low + 1)
        for p in range(2, math.isqrt(high) + 1):
            start = max(p * p, -(-low // p) * p) - low
            sieve[start::p] = bytes(len(range(start, len(sieve), p)))
        return list(itertools.compress(range(low, high + 1), sieve))
    return sorted(itertools.islice(filter(passes_as_prime, unrepeated_stream(rng, low, high)), count))


def composites_within(rng: random.Random, low: int, high: int, count: int) -> list[int]:
    """Returns, in order, up to count composites of a range. Up to half are products of two primes near its root."""
    root = math.isqrt(high)
    factors = list(itertools.islice(filter(passes_as_prime, range(root, 1, -1)), math.isqrt(count // 2)))
    found = {p * q for p in factors for q in factors if p * q >= low}
    for value in unrepeated_stream(rng, max(low, 4), high):
        if len(found) >= count:
            break
        if not passes_as_prime(value):
            found.add(value)
    return sorted(found)
